"""Which of the listener's models this computer has, can fetch and can use, and what to do about the rest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from gibble.folders import cache_folder
from gibble.games.moves import Line, line
from gibble.voice.speech import Speech, sentences_at_hand
from gibble_speech.downloads import Progress
from gibble_speech.ear_model import download_ear, find_ear
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Models
from gibble_speech.model import download_model, find_model
from gibble_speech.sentences import download_sentences


@dataclass(frozen=True)
class _Kind:
    library: str
    find: Callable[[Path | None, Path], Path | None]
    download: Callable[[Path, Progress], Path]


# By their fields in `Models`. The second ear comes first, since alone it hears invented words better.
KINDS = {
    "ear": _Kind("onnxruntime", find_ear, download_ear),
    "vosk": _Kind("vosk", find_model, download_model),
}


@dataclass(frozen=True)
class Search:
    """Each model is found, has failed for a cause, or is still to be downloaded."""

    found: Mapping[str, Path] = field(default_factory=dict)
    failed: Mapping[str, str] = field(default_factory=dict)

    @staticmethod
    def at_hand(vosk: Path | None, ear: Path | None) -> "Search":
        """Those that were named or are cached."""
        return Search().with_what_is_at_hand("ear", ear).with_what_is_at_hand("vosk", vosk)

    def with_what_is_at_hand(self, name: str, chosen: Path | None) -> "Search":
        return self._trying(name, partial(KINDS[name].find, chosen, cache_folder()))

    @property
    def models(self) -> Models:
        return Models(**self.found)

    @property
    def wanted(self) -> list[str]:
        return [name for name in KINDS if name not in self.found and name not in self.failed]

    def with_next_download(self, progress: Progress) -> "Search":
        name = self.wanted[0]
        return self._trying(name, partial(KINDS[name].download, cache_folder(), progress))

    def used_by(self, start: Callable[[Models], object]) -> "Search":
        """Starts a listener with all that was found or, if that fails, with whichever works alone."""
        if not self.found:
            return self
        try:
            start(self.models)
            return self
        except SpeechError as error:
            if len(self.found) == 1:
                return self._without(next(iter(self.found)), str(error))
            search = self._without("ear", str(error)).used_by(start)
        # If Vosk has failed alone too, the second ear may have been blameless.
        return search if search.found else self._without("vosk", search.failed["vosk"]).used_by(start)

    def shortfall(self) -> Line | None:
        """What is missing, why, and how to mend it."""
        if not self.failed:
            return None
        causes = tuple(map(self.cause, self.failed))
        return line("listening.shortfall" if self.found else "listening.neither", causes=causes)

    def cause(self, name: str) -> Line:
        without = line(f"listening.without_{name}", cause=self.failed[name])
        return line("listening.cause", without=without, mend=line(f"listening.mend_{name}"))

    def _without(self, name: str, cause: str) -> "Search":
        found = {other: folder for other, folder in self.found.items() if other != name}
        return Search(found, {**self.failed, name: cause})

    def _trying(self, name: str, get: Callable[[], Path | None]) -> "Search":
        if find_spec(library := KINDS[name].library) is None:
            return self._without(
                name, f"{library} is not installed, and may have no build for this computer."
            )
        try:
            folder = get()
        except SpeechError as error:
            return self._without(name, str(error))
        except OSError as error:
            place = error.filename or cache_folder()
            return self._without(name, f"The model could not be read or kept ({error.strerror}: {place}).")
        return replace(self, found={**self.found, name: folder}) if folder else self


def add_sentence_model(speech: Speech, progress: Progress | None = None) -> Line | None:
    """It is downloaded only if there is `progress` to show. Gives the cause of any failure."""
    try:
        folder = sentences_at_hand() or (download_sentences(cache_folder(), progress) if progress else None)
        if folder:
            speech.use_sentences(folder)
    except (SpeechError, OSError) as error:
        return Search(failed={"sentences": str(error)}).cause("sentences")
    return None
