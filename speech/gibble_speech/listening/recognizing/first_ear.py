"""The first ear: runs Vosk over a graph of our own."""

import json
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from gibble_speech.audio import RATE
from gibble_speech.errors import SpeechError
from gibble_speech.listening.recognizing.graph import CONTINUED, Compiled
from gibble_speech.listening.recognizing.readings import Reading, Search, Span
from gibble_speech.model import load_model

_EDGES = "graph/phones/word_boundary.int"
_SILENCES = "1:2:3:4:5:6:7:8:9:10"
# Vosk needs a phone named, and no graph of ours has this one.
_NO_SILENCE = "2"


class Recognizer:
    """Hears one utterance, as it comes."""

    def __init__(self, vosk: Any, search: Search) -> None:
        self._vosk = vosk
        vosk.SetWords(True)
        vosk.SetMaxAlternatives(search.readings)

    def feed(self, audio: bytes) -> None:
        self._vosk.AcceptWaveform(audio)

    def so_far(self) -> list[str]:
        """The labels of the likeliest reading, which may yet change."""
        labels: list[str] = json.loads(self._vosk.PartialResult())["partial"].split()
        return [label for label in labels if label != CONTINUED]

    def finish(self, opens: float = 0.0) -> list[Reading]:
        """The likeliest readings, best first. What was fed began at the second `opens`."""
        readings = (
            Reading(_spans(alternative.get("result", []), opens), alternative["confidence"])
            for alternative in json.loads(self._vosk.FinalResult()).get("alternatives", [])
        )
        return sorted(readings, key=lambda reading: -reading.score)


def _spans(items: list[dict[str, Any]], opens: float) -> tuple[Span, ...]:
    spans: list[Span] = []
    for item in items:
        if item["word"] != CONTINUED:
            spans.append(Span(item["word"], opens + item["start"], opens + item["end"]))
        elif spans:
            spans[-1] = replace(spans[-1], end=opens + item["end"])
    return tuple(spans)


def written_down(model: Path, audio: bytes) -> str:
    """With the model's own grammar. It is loaded each time, or it would take memory all evening."""
    recognizer = _loaded(model, model)()
    recognizer.AcceptWaveform(audio)
    return str(json.loads(recognizer.FinalResult()).get("text", ""))


def _loaded(folder: Path, model: Path) -> Callable[[], Any]:
    """What makes Vosk's recognizers for this folder, which is the `model` or borrows its files."""
    try:
        # Late, so that a process which only cuts audio into utterances never loads the library.
        import vosk
    except (ImportError, OSError) as error:
        raise SpeechError(f"Vosk cannot be loaded ({error}).") from error

    vosk.SetLogLevel(-2)
    try:
        return partial(vosk.KaldiRecognizer, load_model(folder), RATE)
    except Exception as error:
        raise SpeechError(f"Vosk cannot load the speech model at {model}: a file is damaged.") from error


class VoskSearch:
    def __init__(self, model: Path, graph: Compiled, search: Search) -> None:
        self._search = search
        # Vosk reads everything at once, so the folder need not outlive this call.
        with tempfile.TemporaryDirectory(prefix="gibble-graph-", ignore_cleanup_errors=True) as folder:
            _lay_out(Path(folder), model, graph, search)
            self._new_recognizer = _loaded(Path(folder), model)

    def recognizer(self) -> Recognizer:
        return Recognizer(self._new_recognizer(), self._search)

    def decode(self, audio: bytes, opens: float = 0.0) -> list[Reading]:
        """The likeliest readings, best first."""
        if not audio:
            return []
        recognizer = self.recognizer()
        recognizer.feed(audio)
        return recognizer.finish(opens)


def _lay_out(folder: Path, model: Path, graph: Compiled, search: Search) -> None:
    borrowed = [model / "am/final.mdl", *(model / "ivector").iterdir()]
    (folder / "graph/phones").mkdir(parents=True)
    if search.timed:
        borrowed.append(model / _EDGES)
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
