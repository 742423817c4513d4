"""Runs Vosk over a graph of our own."""

import json
import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

import numpy as np

from gibble_speech.audio import RATE, to_pcm
from gibble_speech.errors import SpeechError
from gibble_speech.listening.recognizing.graph import CONTINUED, PHONE_MARK, Compiled
from gibble_speech.listening.recognizing.noises import NOISE
from gibble_speech.model import load_model

_UNLISTED = 4.0
# In frames of 10 ms: how far past a sound the network listens before it scores it.
_LOOK_AHEAD = 16
_FRAME_BYTES = 2 * RATE // 100
_HISS = to_pcm(np.random.default_rng(0).standard_normal(RATE, np.float32) * 3e-4)
_EDGES = "graph/phones/word_boundary.int"
_SILENCES = "1:2:3:4:5:6:7:8:9:10"
# Vosk needs a phone named, and no graph of ours has this one.
_NO_SILENCE = "2"


@dataclass(frozen=True)
class Span:
    label: str
    start: float
    end: float
    phones: tuple["Span", ...] = ()


@dataclass(frozen=True)
class Reading:
    """One way to hear an utterance. Scores are log likelihoods: only their differences mean anything."""

    spans: tuple[Span, ...]
    score: float

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(span.label for span in self.spans if span.label != NOISE)


@dataclass(frozen=True)
class Search:
    beam: float
    lattice_beam: float
    max_active: int
    readings: int
    # Aligning gives each label its times, but needs exactly one label a word, or a phone.
    aligned: Literal["", "words", "phones"] = "words"
    # How many frames of 10 ms the network takes at a time. Fewer cost more, and give words sooner.
    chunk: int = 63
    # Vosk adapts to what its graph calls speech. If it adapts to all the audio, two graphs' scores compare.
    comparable: bool = False


def pooled(opinions: Sequence[Sequence[Reading]]) -> list[Reading]:
    """Several decodings of the same audio as one, best first, each reading with its mean score."""
    tables = [{r.labels: r.score - readings[0].score for r in reversed(readings)} for readings in opinions]
    # A reading that one decoding did not list was at least a little worse than all that it did.
    missing = [min(-_UNLISTED, min(table.values(), default=0) - 1) for table in tables]
    readings = {r.labels: r for readings in opinions for r in readings}
    merged = [
        Reading(
            r.spans, fmean(table.get(labels, worst) for table, worst in zip(tables, missing, strict=True))
        )
        for labels, r in readings.items()
    ]
    return sorted(merged, key=lambda reading: -reading.score)


class Recognizer:
    """Hears utterances one after another, and adapts to the voice and the room in each for the next."""

    def __init__(self, vosk: Any, search: Search) -> None:
        self._vosk, self._chunk = vosk, search.chunk * _FRAME_BYTES
        self._before = self._fed = 0
        vosk.SetWords(True)
        vosk.SetMaxAlternatives(search.readings)

    @property
    def heard_seconds(self) -> float:
        return self._fed / 2 / RATE

    @property
    def seconds(self) -> float:
        """How much audio the readings of what was fed will be scored on."""
        scored = self._before - self._before % self._chunk
        return (self._fed + -self._fed % self._chunk - scored) / 2 / RATE

    def feed(self, audio: bytes) -> None:
        self._vosk.AcceptWaveform(audio)
        self._fed += len(audio)

    def so_far(self) -> list[str]:
        """The labels of the likeliest reading, which may yet change."""
        labels: list[str] = json.loads(self._vosk.PartialResult())["partial"].split()
        return [label for label in labels if label != CONTINUED]

    def finish(self, *, last: bool = False) -> list[Reading]:
        """The likeliest readings of what was fed, best first. The `last` utterance costs a little less."""
        if not last:
            # The network takes only whole chunks.
            self.feed(_HISS[: -self._fed % self._chunk + _LOOK_AHEAD * _FRAME_BYTES])
        result = json.loads(self._vosk.FinalResult() if last else self._vosk.Result())
        skipped, self._before = self._before / 2 / RATE, self._fed
        readings = (
            Reading(_spans(alternative.get("result", []), skipped), alternative["confidence"])
            for alternative in result.get("alternatives", [])
        )
        return sorted(readings, key=lambda reading: -reading.score)


def _spans(items: list[dict[str, Any]], skipped: float) -> tuple[Span, ...]:
    spans: list[Span] = []
    phones: tuple[Span, ...] = ()
    for item in items:
        label, _, phone = item["word"].partition(PHONE_MARK)
        start, end = item["start"] - skipped, item["end"] - skipped
        if phone:
            phones += (Span(phone, start, end),)
        if label == CONTINUED and spans:
            spans[-1] = replace(spans[-1], end=end, phones=spans[-1].phones + phones)
        elif label and label != CONTINUED:
            spans.append(Span(label, phones[0].start if phones else start, end, phones))
        if label:
            phones = ()
    return tuple(spans)


def loaded(folder: Path, model: Path) -> Callable[[], Any]:
    """What makes Vosk's recognizers for this folder, which is the `model` or borrows its files."""
    # Imported late, so that a process which only cuts audio into utterances never loads the library.
    import vosk

    vosk.SetLogLevel(-2)
    try:
        return partial(vosk.KaldiRecognizer, load_model(folder), RATE)
    except Exception as error:
        raise SpeechError(f"Vosk cannot load the speech model at {model}: a file is damaged.") from error


class Decoder:
    def __init__(self, model: Path, graph: Compiled, search: Search) -> None:
        self._search = search
        # Vosk reads everything at once, so the folder need not outlive this call.
        with tempfile.TemporaryDirectory(prefix="gibble-graph-", ignore_cleanup_errors=True) as folder:
            _lay_out(Path(folder), model, graph, search)
            self._new_recognizer = loaded(Path(folder), model)

    def recognizer(self) -> Recognizer:
        return Recognizer(self._new_recognizer(), self._search)

    def decode(self, audio: bytes, rehearse: bool = False) -> list[Reading]:
        """The likeliest readings, best first. Rehearsing doubles the cost, to adapt to the voice first."""
        if not audio:
            return []
        recognizer = self.recognizer()
        if rehearse:
            recognizer.feed(audio)
            recognizer.finish()
        recognizer.feed(audio)
        return recognizer.finish(last=True)


def _lay_out(folder: Path, model: Path, graph: Compiled, search: Search) -> None:
    borrowed = [model / "am/final.mdl", *(model / "ivector").iterdir()]
    (folder / "graph/phones").mkdir(parents=True)
    if search.aligned:
        edges = (model / _EDGES).read_text()
        alone = re.sub("begin|internal|end", "singleton", edges)
        (folder / _EDGES).write_text(alone if search.aligned == "phones" else edges)
    for source in borrowed:
        target = folder / source.relative_to(model)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            target.symlink_to(source.resolve())
        except OSError:  # Windows grants links only in developer mode.
            shutil.copyfile(source, target)
    (folder / "graph/HCLG.fst").write_bytes(graph.fst)
    (folder / "graph/words.txt").write_bytes(graph.symbols)
    (folder / "conf").mkdir()
    # Without Kaldi's random dither the same audio always gets the same verdict.
    (folder / "conf/mfcc.conf").write_text((model / "conf/mfcc.conf").read_text() + "\n--dither=0\n")
    (folder / "conf/model.conf").write_text(
        f"--min-active=200\n--max-active={search.max_active}\n--beam={search.beam}\n"
        f"--lattice-beam={search.lattice_beam}\n--frames-per-chunk={search.chunk}\n"
        "--acoustic-scale=1.0\n--frame-subsampling-factor=3\n"
        f"--endpoint.silence-phones={_NO_SILENCE if search.comparable else _SILENCES}\n"
    )
