"""Runs Vosk over a graph of our own."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np

from gibble_speech.audio import RATE, to_pcm
from gibble_speech.errors import SpeechError
from gibble_speech.listening.graph import CONTINUED, Compiled
from gibble_speech.listening.noises import NOISE
from gibble_speech.model import vosk_path

_UNLISTED = 4.0
# Long enough to push all of a rehearsal through the network.
_PAUSE = to_pcm(np.random.default_rng(0).standard_normal(RATE, np.float32) * 3e-4)


@dataclass(frozen=True)
class Span:
    label: str
    start: float
    end: float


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
    # Aligning gives each label its times, but needs exactly one label a word.
    aligned: bool = True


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


class Decoder:
    def __init__(self, model: Path, graph: Compiled, search: Search) -> None:
        # Imported late, so that a process which only cuts audio into utterances never loads the library.
        import vosk

        vosk.SetLogLevel(-2)
        self._vosk, self._readings = vosk, search.readings
        # Vosk reads everything at once, so the folder need not outlive this call.
        with tempfile.TemporaryDirectory(prefix="gibble-graph-") as folder:
            _lay_out(Path(folder), model, graph, search)
            try:
                self._model = vosk.Model(vosk_path(Path(folder)))
            except Exception as error:
                raise SpeechError(
                    f"Vosk cannot load the speech model at {model}: a file is damaged."
                ) from error

    def decode(self, audio: bytes, rehearse: bool = False) -> list[Reading]:
        """The likeliest readings, best first. Rehearsing doubles the cost, to adapt to the voice first."""
        if not audio:
            return []
        recognizer = self._vosk.KaldiRecognizer(self._model, RATE)
        recognizer.SetWords(True)
        recognizer.SetMaxAlternatives(self._readings)
        skipped = 0.0
        if rehearse:
            recognizer.AcceptWaveform(audio + _PAUSE)
            recognizer.Result()
            skipped = len(audio + _PAUSE) / 2 / RATE
        recognizer.AcceptWaveform(audio)
        readings = []
        for alternative in json.loads(recognizer.FinalResult()).get("alternatives", []):
            spans: list[Span] = []
            for item in alternative.get("result", []):
                if item["word"] != CONTINUED:
                    spans.append(Span(item["word"], item["start"] - skipped, item["end"] - skipped))
                elif spans:
                    spans[-1] = Span(spans[-1].label, spans[-1].start, item["end"] - skipped)
            readings.append(Reading(tuple(spans), alternative["confidence"]))
        return sorted(readings, key=lambda reading: -reading.score)


def _lay_out(folder: Path, model: Path, graph: Compiled, search: Search) -> None:
    borrowed = [model / "am/final.mdl", *(model / "ivector").iterdir()]
    if search.aligned:
        borrowed.append(model / "graph/phones/word_boundary.int")
    (folder / "graph").mkdir()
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
        f"--lattice-beam={search.lattice_beam}\n--frames-per-chunk=63\n"
        "--acoustic-scale=1.0\n--frame-subsampling-factor=3\n--endpoint.silence-phones=1:2:3:4:5:6:7:8:9:10\n"
    )
