"""Runs Moonshine, the second ear's frozen model: its encoder for the phone head, its decoder for English."""

import json
import re
from functools import cached_property
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np

from gibble_speech.audio import RATE, Samples
from gibble_speech.ear_model import DECODER, ENCODER, TOKENIZER
from gibble_speech.errors import SpeechError

# The lower layers keep what a sound was like, and the upper ones which sound was meant.
LAYERS = (1, 3, 5, 7)
FRAME = 384
FRAME_SECONDS = FRAME / RATE
LEVEL = 0.1
# The decoder can repeat itself for ever.
TOKENS_A_SECOND, SPARE_TOKENS = 6.5, 3
_START, _END = 1, 2
_WINDOW = RATE // 50
# In a room it writes a word's echo too: "Left. Left. Left."
_ECHOED = re.compile(r"((.+?)[.,?!]*)(?: \2[.,?!]*)+", re.IGNORECASE)


class Encoded(NamedTuple):
    """A row for each frame."""

    layers: Samples
    last: Samples


class Written(NamedTuple):
    text: str = ""
    # The geometric mean of its tokens' chances, which falls as the speech gets harder to make out.
    sureness: float = 0.0


def session(model: bytes | Path, *, keeps_memory: bool = False) -> Any:
    """On one core."""
    try:
        import onnxruntime
    except ImportError as error:
        raise SpeechError(f"onnxruntime cannot be loaded ({error}).") from error

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena, options.enable_mem_pattern = keeps_memory, False
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception as error:
        raise SpeechError("A file of the second ear's model is damaged, or is not Moonshine base.") from error


def _with_outputs(model: bytes, names: list[str]) -> bytes:
    """Protocol buffers merge when joined, so `graph { output { name } }` can simply be appended."""

    def field(number: int, content: bytes) -> bytes:
        return bytes([number << 3 | 2, len(content)]) + content

    return model + b"".join(field(7, field(12, field(1, name.encode()))) for name in names)


def _levelled(samples: Samples) -> Samples:
    samples = np.pad(samples - samples.mean(), (0, max(-len(samples) % _WINDOW, RATE // 5 - len(samples))))
    loudness = np.quantile(np.sqrt((samples.reshape(-1, _WINDOW) ** 2).mean(axis=1)), 0.9)
    return np.asarray(samples * LEVEL / max(loudness, np.abs(samples).max() / 20, 1e-5), np.float32)


class Moonshine:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._outputs = [f"/layers.{layer}/Add_1_output_0" for layer in LAYERS]
        self._encoder = session(_with_outputs((folder / ENCODER).read_bytes(), self._outputs))

    def encode(self, samples: Samples) -> Encoded:
        outputs = [*self._outputs, "last_hidden_state"]
        *inner, last = self._encoder.run(outputs, {"input_values": _levelled(samples)[None]})
        # A layer's scale says how sure it is of itself, and drifts with the room.
        scaled = [layer[0] / layer[0].std(axis=1, keepdims=True) for layer in inner]
        return Encoded(np.concatenate(scaled, axis=1), last[0])

    def transcribe(self, encoded: Encoded) -> Written:
        """With capitals and punctuation. It always writes something, so ask only about speech."""
        decoder, pieces = self._writer
        kept = {
            one.name: np.zeros((1, one.shape[1], 0, one.shape[3]), np.float32)
            for one in decoder.get_inputs()
            if one.name.startswith("past")
        }
        tokens, chances = [_START], []
        for step in range(int(len(encoded.last) * FRAME_SECONDS * TOKENS_A_SECOND) + SPARE_TOKENS):
            inputs = {
                "input_ids": np.array([tokens[-1:]]),
                "encoder_hidden_states": encoded.last[None],
                "use_cache_branch": np.array([step > 0]),
            }
            logits, *present = decoder.run(None, inputs | kept)
            kept |= {
                name: new for name, new in zip(kept, present, strict=True) if not step or "decoder" in name
            }
            if not step:
                logits[0, -1, _END] = -np.inf  # Or a lone word often comes out as nothing.
            chances.append(1 / float(np.exp(logits[0, -1] - logits[0, -1].max()).sum()))
            if (token := int(logits[0, -1].argmax())) == _END:
                break
            tokens.append(token)
        text = "".join(pieces.get(token, "") for token in tokens).replace("▁", " ").strip()
        echoed = _ECHOED.fullmatch(text)
        return Written(echoed[1] if echoed else text, geometric_mean(chances))

    @cached_property
    def _writer(self) -> tuple[Any, dict[int, str]]:
        """Loaded at first use, since refereeing needs none of it."""
        vocabulary = json.loads((self._folder / TOKENIZER).read_bytes())["model"]["vocab"]
        # Marks and raw bytes are written in angle brackets, and English speech needs neither.
        pieces = {token: text for text, token in vocabulary.items() if not text.startswith("<")}
        # It unpacks its table of words for every word, which is four times slower in fresh memory.
        return session(self._folder / DECODER, keeps_memory=True), pieces
