"""Whichever of the two ears this computer has, and the graphs that they keep."""

import math
from collections.abc import Callable, Hashable
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from gibble_speech.errors import SpeechError
from gibble_speech.listening.recognizing.first_ear import VoskSearch
from gibble_speech.listening.recognizing.graph import PLAIN, Compiled, Transitions
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.phone_search import PhoneSearch
from gibble_speech.listening.recognizing.readings import Reading, Search
from gibble_speech.listening.recognizing.second_ear import SecondEar
from gibble_speech.listening.recognizing.sound import Sound
from gibble_speech.listening.results import Models

Built = TypeVar("Built")
Build = Callable[[Transitions], Compiled]
Decode = Callable[[Sound], list[Reading]]


class Shelf:
    """Keeps what was used last. Room is made before building, so that memory never holds one more."""

    def __init__(self, size: int, idle_seconds: float = math.inf) -> None:
        self._size, self._idle_seconds = size, idle_seconds
        self._kept: dict[Hashable, Any] = {}
        self._used: dict[Hashable, float] = {}

    def get(self, key: Hashable, build: Callable[[], Built]) -> Built:
        if key not in self._kept:
            recent = sorted(self._used, key=lambda old: -self._used[old])[: self._size - 1]
            self.drop(lambda old: old not in recent or monotonic() - self._used[old] > self._idle_seconds)
            self._kept[key] = build()
        self._used[key] = monotonic()
        kept: Built = self._kept[key]
        return kept

    def drop(self, is_outdated: Callable[[Any], bool]) -> None:
        for key in [*filter(is_outdated, self._kept)]:
            del self._kept[key], self._used[key]


class Ears:
    def __init__(self, models: Models, cache: Path) -> None:
        if not (models.vosk or models.ear):
            raise SpeechError("There is no model to listen with.")
        self.first, self.second = models.vosk, SecondEar(models.ear) if models.ear else None
        self.lexicon = Lexicon(models.vosk, cache)
        self._last = Sound(b"", self.second)

    def sound(self, audio: bytes) -> Sound:
        """Several requests may be made about one utterance, which is encoded only once."""
        if audio != self._last.audio:
            self._last = Sound(audio, self.second)
        return self._last

    def vosk(self, build: Build, search: Search) -> VoskSearch:
        assert self.first
        try:
            return VoskSearch(self.first, build(self.lexicon.transitions), search)
        except OSError as error:
            raise SpeechError(f"The listener could not write its graph: {error.strerror}.") from error

    def by_first(self, build: Build, search: Search) -> Decode:
        vosk = self.vosk(build, search)
        return lambda sound: vosk.decode(*sound.cleaned)

    def by_second(self, build: Build, search: Search) -> Decode:
        phones = PhoneSearch(build(PLAIN), search)
        return lambda sound: phones.decode(sound.frames) if sound.frames else []
