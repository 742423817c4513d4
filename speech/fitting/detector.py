"""Fits the detector that tells a voice from music and clatter."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from fitting import places
from fitting.corpora import clips
from fitting.features import MINUTES, NOISE
from gibble_speech.audio import RATE, Samples, to_samples
from gibble_speech.listening.capturing.detector import BANDS, WINDOW, measured
from gibble_speech.listening.capturing.echo import FRAME

# Each round has scenes of its own, since all of them would not fit in memory.
ROUNDS, SCENES, SCENE_FRAMES = 2, 4800, 300
WIDTH, EPOCHS, BATCH, RATE_OF_LEARNING = 96, 8, 32, 0.004
# In frames: a voice may be known this late, and it holds through a gap this long.
GRACE, HELD = 3, 5
LENGTH = SCENE_FRAMES * FRAME


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(2 * BANDS + 1, WIDTH)
        self.memory = nn.GRU(WIDTH, WIDTH, batch_first=True)
        self.last = nn.Linear(WIDTH, 1)

    def forward(self, measures: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        memories, memory = self.memory(self.first(measures).relu(), memory)
        return self.last(memories)[:, :, 0], memory


def _band(chance: places.Chance) -> Samples:
    """Made-up instruments, since the recordings of music are few."""
    sound, beat = np.zeros(LENGTH, np.float32), int(chance.uniform(0.1, 0.4) * RATE)
    for _ in range(chance.integers(1, 5)):
        length, lowest = beat * chance.choice((1, 1, 2, 4)), 55 * 2 ** chance.uniform(0, 3.5)
        time, overtones = np.arange(length) / RATE, np.arange(1, chance.integers(2, 14))
        wave = np.sin(np.outer(np.linspace(0, 2 * np.pi, 512), overtones)) @ (
            chance.random(len(overtones)) / overtones ** chance.uniform(0, 1.5)
        )
        waver = chance.choice((0, 0, 0.0006)) * np.sin(2 * np.pi * chance.uniform(4, 7) * time)
        shape = np.exp(-chance.uniform(0, 12) * time) * np.minimum(1, time / chance.uniform(0.002, 0.08))
        drum = chance.random() < 0.25
        for start in range(0, LENGTH, length):
            turns = lowest * 2 ** (chance.integers(14) / 12) * (time + waver)
            note = (
                chance.standard_normal(length) * shape**4
                if drum
                else wave[(turns * 512).astype(int) % 512] * shape
            )
            sound[start : start + length] += note[: LENGTH - start] * (chance.random() < 0.85)
    return places.coloured(sound, chance)


def _water(chance: places.Chance) -> Samples:
    """Bubbles, whose rising notes can pass for a voice's, in a rush."""
    sound, time = np.zeros(LENGTH + RATE, np.float32), np.arange(RATE // 12) / RATE
    lowest = chance.uniform(200, 900)
    for start in chance.integers(LENGTH, size=chance.integers(40, 600)):
        turns = lowest * 2 ** chance.uniform(0, 2.5) * time * (1 + chance.uniform(0, 8) * time)
        bubble = np.sin(2 * np.pi * turns) * np.exp(-chance.uniform(30, 200) * time)
        sound[start : start + len(time)] += bubble * chance.exponential()
    swell = np.interp(np.arange(LENGTH), np.linspace(0, LENGTH, 60), chance.lognormal(0, 0.4, 60))
    rush = chance.standard_normal(LENGTH) * swell * sound.std() * chance.uniform(0, 2)
    return places.coloured((sound[:LENGTH] + rush).astype(np.float32), chance)


def _scene(chance: places.Chance) -> tuple[Samples, Samples]:
    """What the detector measures, and for each frame 1 for a voice, 0 for none, or -1 for either."""
    voice, others = np.zeros((2, LENGTH), np.float32)
    at = int(chance.uniform(-1, 7) * RATE)
    while at < LENGTH:
        said = clips(chance.choice([name for name in MINUTES if name != NOISE]))
        dry = places.unit(places.at_speed(to_samples(said[chance.integers(len(said))].audio), chance))
        # A reply is often one syllable.
        dry = dry[: int(chance.uniform(0.25, 0.6) * RATE)] if chance.random() < 0.45 else dry
        piece = dry[max(0, -at) : LENGTH - at]
        voice[max(0, at) : max(0, at) + len(piece)] = piece * 10 ** chance.normal(0, 0.15)
        at += len(dry) + int(chance.uniform(0.3, 4) * RATE)
    for start in chance.integers(LENGTH, size=chance.poisson(0.7)):
        one = places.event(chance)[: LENGTH - start]
        others[start : start + len(one)] += one * chance.uniform(0.2, 1.5)
    dry = voice + others
    sound = (
        places.coloured(places.echoed(dry, chance) if chance.random() < 0.6 else dry, chance, 3) * dry.std()
    )
    kind = chance.random()
    behind = (
        _band(chance) if kind < 0.2 else _water(chance) if kind < 0.28 else places.background(LENGTH, chance)
    )
    behind = places.echoed(behind, chance) if chance.random() < 0.3 else behind
    sound += behind * 10 ** (
        -chance.choice((chance.uniform(-5, 20), chance.uniform(5, 45), 90), p=(0.5, 0.42, 0.08)) / 20
    )
    sound = places.on_a_telephone(sound, chance) if chance.random() < 0.1 else sound
    sound = np.clip(sound * 10 ** (chance.uniform(-52, -14) / 20), -1, 1)
    speaking = (voice.reshape(-1, FRAME) ** 2).mean(axis=1) > 0.01

    def within(frames: int) -> Samples:
        return np.asarray(np.convolve(speaking, np.ones(frames + 1))[:SCENE_FRAMES] > 0, np.float32)

    held = within(HELD)
    settled = np.convolve(held, np.ones(GRACE + 1))[:SCENE_FRAMES] > GRACE
    labels = np.where(settled, 1, -within(HELD + GRACE))
    return measured(np.pad(sound, (WINDOW, 0)).astype(np.float32)), labels


def _at_another_pitch(measures: Tensor, shift: int) -> Tensor:
    bands = (torch.arange(BANDS) + shift).clamp(0, BANDS - 1)
    return measures[:, :, torch.cat([bands, torch.tensor([BANDS]), bands + BANDS + 1])]


def fit(file: Path) -> None:
    torch.manual_seed(0)
    network = Network()
    for seed in range(ROUNDS):
        train(network, np.random.default_rng(seed))
    save(network, file)


def save(network: Network, file: Path) -> None:
    np.savez(file, **{name: array.half().numpy() for name, array in network.state_dict().items()})


def train(network: Network, chance: places.Chance) -> None:
    scenes = [_scene(chance) for _ in range(SCENES)]
    measures, labels = (torch.from_numpy(np.array(part, np.float32)) for part in zip(*scenes, strict=True))
    adam = torch.optim.AdamW(network.parameters(), RATE_OF_LEARNING, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        adam, RATE_OF_LEARNING, EPOCHS * SCENES // BATCH, pct_start=0.1
    )
    for epoch in range(EPOCHS):
        total, memory = 0.0, torch.zeros(1, BATCH, WIDTH)
        for batch in torch.randperm(SCENES).split(BATCH):
            known = labels[batch] >= 0
            # Half go on from another scene, since a microphone stays open for hours.
            guesses, memory = network(
                _at_another_pitch(measures[batch], int(chance.integers(-2, 3))),
                memory.detach() * (torch.rand(1, BATCH, 1) < 0.5),
            )
            loss = nn.functional.binary_cross_entropy_with_logits(guesses[known], labels[batch][known])
            adam.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            adam.step()
            schedule.step()
            total += float(loss.detach()) * len(batch) / SCENES
        print(f"Detector, epoch {epoch + 1}: loss {total:.3f}", flush=True)
