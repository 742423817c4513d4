"""Piper, the natural voice: fetching it, and having it say a line."""

import ctypes
import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gibble_speech.audio import Samples, to_pcm, to_wav
from gibble_speech.downloads import Progress, download, put_in_place, staging_for
from gibble_speech.errors import SpeechError
from gibble_speech.speaking import stages
from gibble_speech.speaking.notations import piper_phonemes
from gibble_speech.speaking.script import Part, write
from gibble_speech.speaking.stages import REACH, Frames, Stages
from gibble_speech.worker import Worker


class Delivery(NamedTuple):
    model: str
    # How much the sound and the timing vary by chance.
    noise: float
    timing_noise: float


DELIVERIES = {
    "host": Delivery("ljspeech", 0.5, 0.3),
    "mentor": Delivery("john", 0.3, 0.3),
    # Without noise a word sounds the same each time, and the same as any other word's delivery.
    "flat": Delivery("john", 0, 0),
}
# What brings each model to the same loudness. A line cannot be measured first, since it sounds as it is made.
GAINS = {"ljspeech": 2.4, "john": 3.2}
HUB = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US"
SAMPLE_RATE = 22050
# A breath is planned whole before any of it can sound.
MAX_BREATH_CHARACTERS = 160
# Nearly a second of speech.
STEP_FRAMES = 80
SENTENCE_PAUSE_SECONDS, COMMA_PAUSE_SECONDS = 0.2, 0.1
CUTTING_SECONDS = 300
# Louder samples are rounded off, and never clipped.
KNEE = 0.7
TRIAL_LINE = "Here is a line that is about as long as most of them are."

# Runs a method of a `PiperVoice`, which may be in a worker.
Call = Callable[..., Any]


def is_installed() -> bool:
    return all(map(find_spec, ("piper", "onnx")))


def require_piper() -> None:
    if not is_installed():
        raise SpeechError('Piper is not installed: run pip install ".[piper]" in gibble\'s folder.')


def model_file(cache: Path, name: str) -> Path:
    return cache / "voices" / name / f"en_US-{name}-medium.onnx"


def _stages_folder(cache: Path, name: str) -> Path:
    return cache / "voices" / f"{name}-stages"


def has_voices(cache: Path) -> bool:
    return all(model_file(cache, name).is_file() for name in GAINS)


def fetch_voices(cache: Path, progress: Progress | None = None, hub: str = HUB) -> None:
    """Downloads the voices that are not cached yet and cuts them into stages, keeping each once it loads."""
    for name in GAINS:
        model, kept_stages = model_file(cache, name), _stages_folder(cache, name)
        if model.is_file() and kept_stages.is_dir():
            continue
        with staging_for(model.parent) as staging:
            made: dict[Path, Path] = {}
            source = model
            if not model.is_file():
                source = staging / name / model.name
                for file in (f"{model.name}.json", model.name):
                    download(f"{hub}/{name}/medium/{file}", source.with_name(file), progress)
                made[model.parent] = source.parent
            if made or not kept_stages.is_dir():  # Or another process made them while we waited.
                made[kept_stages] = staging / "stages"
                made[kept_stages].mkdir()
                with closing(Worker(stages.cut, source, made[kept_stages], timeout=CUTTING_SECONDS)) as cut:
                    cut.start()
            for destination, folder in made.items():
                put_in_place(folder, destination, staging)


def breaths(script: str) -> Iterator[str]:
    """The script in pieces of bounded length, cut after punctuation where there is some.

    Punctuation after an invented word always ends one, so that the word is not run into what follows.
    """
    for run in re.split(r"(?<=[.,;:!?]\]\] )", script):
        while len(run) > MAX_BREATH_CHARACTERS:
            head = run[:MAX_BREATH_CHARACTERS]
            cuts = (
                [*re.finditer("[.!?] ", head)] or [*re.finditer("[,;:] ", head)] or [*re.finditer(" ", head)]
            )
            cut = cuts[-1].end() if cuts else len(head)
            yield run[:cut]
            run = run[cut:]
        yield run


def steps(call: Call, parts: Sequence[Part], voice: str, rate: float) -> Iterator[tuple[Samples, bool]]:
    """A line's sound, about a second at a time, each with whether more follows."""
    sentences: list[tuple[list[int], float]] = call(PiperVoice.read, parts)
    for number, (phonemes, pause) in enumerate(sentences, 1):
        frames: Frames = call(PiperVoice.plan, phonemes, voice, rate)
        for start in range(0, frames.shape[-1], STEP_FRAMES):
            first, end = max(0, start - REACH), start + STEP_FRAMES
            sound = call(PiperVoice.sound, frames[..., first : end + REACH], start - first, voice)
            if end < frames.shape[-1]:
                yield sound, True
            elif number < len(sentences):
                yield np.pad(sound, (0, round(SAMPLE_RATE * pause / rate))), True
            else:
                yield sound, False


class PiperVoice:
    """Lives in a worker. It remembers nothing of a line, so several lines can take turns with it."""

    def __init__(self, cache: Path) -> None:
        import piper

        threads = max(1, min(4, (os.cpu_count() or 1) // 2))
        self._models = {name: Stages(_stages_folder(cache, name), threads) for name in GAINS}
        # The two models have one alphabet.
        settings = json.loads(Path(f"{model_file(cache, 'ljspeech')}.json").read_bytes())
        self._reader = piper.PiperVoice(None, piper.PiperConfig.from_dict(settings))
        for voice in ("host", "mentor"):
            self.say(["Hello."], voice, 1.0)  # A model's first line is slow.

    def read(self, parts: Sequence[Part]) -> list[tuple[list[int], float]]:
        """Each sentence's phonemes, and the seconds of silence after it."""
        # Piper drops punctuation that follows the brackets, and the space after it.
        script = re.sub(r"\]\]([.,;:!?]+)", r"\1]]", write(parts, piper_phonemes))
        # Without a full stop, a word's last sound is cut short.
        script = re.sub(r"(?<![.,;:!?])\]\]$", ".]]", script)
        sentences = [
            one for breath in breaths(script) for one in self._reader.phonemize(breath.strip()) if one
        ]
        return [
            (
                self._reader.phonemes_to_ids(one),
                SENTENCE_PAUSE_SECONDS if one[-1] in ".!?" else COMMA_PAUSE_SECONDS,
            )
            for one in sentences
        ]

    def plan(self, phonemes: list[int], voice: str, rate: float) -> Frames:
        model, noise, timing_noise = DELIVERIES[voice]
        return self._models[model].plan(phonemes, noise, 1 / rate, timing_noise)

    def sound(self, frames: Frames, start: int, voice: str) -> Samples:
        model = DELIVERIES[voice].model
        samples = self._models[model].sound(frames, start, start + STEP_FRAMES) * GAINS[model]
        _hand_back_memory()
        over = np.maximum(np.abs(samples) - KNEE, 0)
        rounded: Samples = samples + np.sign(samples) * ((1 - KNEE) * np.tanh(over / (1 - KNEE)) - over)
        return rounded

    def say(self, parts: Sequence[Part], voice: str, rate: float) -> bytes:
        """The whole line as a WAV file."""
        sounds = (sound for sound, _ in steps(self._call, parts, voice, rate))
        return to_wav(b"".join(map(to_pcm, sounds)), SAMPLE_RATE)

    def seconds_to_begin(self) -> float:
        """At best, and not counting the time that other programs take."""
        tries = []
        for _ in range(3):
            clock, processor = time.perf_counter(), time.process_time()
            next(steps(self._call, [TRIAL_LINE], "host", 1.0))
            tries += [time.perf_counter() - clock, time.process_time() - processor]
        return min(tries)

    def _call(self, method: Call, *arguments: object) -> Any:
        return method(self, *arguments)


def _hand_back_memory() -> None:
    """glibc would keep some 70 MB that the models have freed."""
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)
