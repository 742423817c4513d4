"""Fits the second ear's head, which turns the encoder's layers into the chances of each phone."""

import math
import time
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from fitting.features import STEPS, Example, unpacked
from fitting.folders import WORK
from gibble_speech.sounds import PHONES

WIDTH, REACHES = 256, (1, 1, 2, 3, 1)
# With more epochs, or less dropped, it learns the recordings' words and hears other languages worse.
EPOCHS, BATCH_FRAMES = 3, 4500
MATRIX_RATE, OTHER_RATE, DECAY, MOMENTUM = 0.012, 0.002, 0.12, 0.93
DROPPED_FEATURES, DROPPED_INSIDE = 0.35, 0.2
# Past this loss for each phone, the text is taken not to be what was said.
MISLABELLED = 3.0
BLANK = len(PHONES)


class Head(nn.Module):
    def __init__(self, mean: Tensor, spread: Tensor) -> None:
        super().__init__()
        self.mean, self.spread = mean, spread
        self.first = nn.Linear(len(mean), WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in (*REACHES, None))
        # Convolutions as plain products, which train faster and can be stored in bytes.
        self.blocks = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in REACHES)
        self.last = nn.Linear(WIDTH, BLANK + 1)

    def forward(self, layers: Tensor) -> Tensor:
        return self.from_standard((layers - self.mean) / self.spread)

    def from_standard(self, features: Tensor) -> Tensor:
        """Logarithms of chances, by utterance, frame and phone."""
        hidden = self.first(features)
        for norm, block, reach in zip(self.norms, self.blocks, REACHES, strict=False):
            now = functional.gelu(norm(hidden))
            now = functional.dropout(now, DROPPED_INSIDE, self.training)
            padded = functional.pad(now, (0, 0, reach, reach))
            hidden = hidden + block(torch.cat([padded[:, : -2 * reach], now, padded[:, 2 * reach :]], 2))
        return functional.log_softmax(self.last(self.norms[-1](hidden)), 2)


def _orthogonal(update: Tensor) -> Tensor:
    """As the Muon optimizer does. PyTorch's own works in bfloat16, which most processors are slow at."""
    update = update / (update.norm() + 1e-7)
    for _ in range(4):
        square = update @ update.T
        update = 3.4445 * update + (-4.775 * square + 2.0315 * square @ square) @ update
    return update


def _batches(examples: Sequence[Example], chance: np.random.Generator) -> list[list[Example]]:
    """Of like length, so that little is padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda one: len(one.packed) + chance.uniform(0, 3)):
        if len(batches[-1]) * len(example.packed) > BATCH_FRAMES:
            batches.append([])
        batches[-1].append(example)
    return [batches[place] for place in chance.permutation(len(batches))]


def _losses(head: Head, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
    """Each example's loss, and its number of phones."""
    packed = nn.utils.rnn.pad_sequence(
        [torch.from_numpy(one.packed) for one in batch], batch_first=True
    ).float()
    kept = (
        (torch.rand(len(batch), 1, packed.shape[2]) > DROPPED_FEATURES) / (1 - DROPPED_FEATURES) / head.spread
    )
    features = packed.mul_(packed.abs()).mul_(kept / STEPS**2).sub_(head.mean * kept)
    targets = torch.tensor([PHONES.index(phone) for one in batch for phone in one.phones], dtype=torch.long)
    frames, counts = torch.tensor([(len(one.packed), len(one.phones)) for one in batch]).T
    chances = head.from_standard(features).transpose(0, 1)
    return functional.ctc_loss(chances, targets, frames, counts, BLANK, "none", zero_infinity=True), counts


def fit(examples: Sequence[Example], epochs: int = EPOCHS) -> Iterator[Head]:
    """The head after each epoch."""
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    sample = torch.from_numpy(
        np.concatenate([unpacked(one.packed) for one in examples[:: len(examples) // 300]])
    )
    head = Head(sample.mean(0), sample.std(0))
    matrices = [layer.weight for layer in (head.first, *head.blocks)]
    speeds = [torch.zeros_like(matrix) for matrix in matrices]
    rest = [one for one in head.parameters() if not any(one is matrix for matrix in matrices)]
    adam = torch.optim.AdamW(rest, OTHER_RATE, (0.9, 0.98), weight_decay=0)
    for epoch in range(epochs):
        batches, total, phones, began = _batches(examples, chance), 0.0, 0, time.monotonic()
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / epochs
            share = min(done / 0.02 + 0.01, 1 - done + 0.01, 0.8) / 0.8
            losses, counts = _losses(head, batch)
            limit = MISLABELLED * (counts + 3) if epoch else math.inf
            head.zero_grad()
            (losses[losses < limit].sum() / BATCH_FRAMES).backward()
            nn.utils.clip_grad_norm_(head.parameters(), 1.0)
            adam.param_groups[0]["lr"] = OTHER_RATE * share
            adam.step()
            with torch.no_grad():
                for matrix, speed in zip(matrices, speeds, strict=True):
                    update = _orthogonal(matrix.grad + MOMENTUM * speed.mul_(MOMENTUM).add_(matrix.grad))
                    matrix.mul_(1 - DECAY * MATRIX_RATE * share).sub_(update, alpha=MATRIX_RATE * share)
            total, phones = total + float(losses.detach().sum()), phones + int(counts.sum())
        print(
            f"Epoch {epoch + 1}: loss {total / phones:.3f} a phone, {time.monotonic() - began:.0f} s",
            flush=True,
        )
        yield head


def export(head: Head, file: Path) -> None:
    whole = WORK / f"whole-{file.name}"
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            head,
            (torch.zeros(1, 20, len(head.mean)),),
            whole,
            input_names=["layers"],
            output_names=["chances"],
            dynamic_axes={"layers": {1: "frames"}, "chances": {1: "frames"}},
            opset_version=17,
            dynamo=False,
        )
    # Seven bits, since some processors overflow when they multiply eight.
    quantize_dynamic(whole, file, per_channel=True, reduce_range=True)
