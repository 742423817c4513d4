"""One utterance, readied for whichever ear asks."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from typing import Literal

from gibble_speech.audio import RATE, to_samples
from gibble_speech.listening.capturing.cleaning import clean, sounding
from gibble_speech.listening.recognizing.frames import Frames
from gibble_speech.listening.recognizing.moonshine import Written
from gibble_speech.listening.recognizing.readings import Span
from gibble_speech.listening.recognizing.second_ear import Pieces, SecondEar

# In seconds: what is kept around a word that is cut out, and the quiet that Vosk needs on each side of it.
MARGIN, QUIET = 0.03, 0.1

_BESIDE = ThreadPoolExecutor(1, "second-ear")


class Sound:
    """Each form is worked out once. Times count from the start of the audio."""

    def __init__(self, audio: bytes, ear: SecondEar | None) -> None:
        self.audio, self._ear = audio, ear

    @cached_property
    def sounding(self) -> slice | None:
        """The bytes between its quiet ends, unless it is all quiet."""
        return sounding(self.audio)

    @cached_property
    def cleaned(self) -> tuple[bytes, float]:
        """For Vosk, with the second at which it starts."""
        return clean(self.audio)

    @cached_property
    def _encoded(self) -> Pieces:
        assert self._ear and self.sounding
        return self._ear.encode(to_samples(self.audio[self.sounding]))

    @cached_property
    def frames(self) -> Frames | None:
        """None if there is no second ear, or nothing for it to hear."""
        if not self._ear or not (kept := self.sounding):
            return None
        return self._ear.hear(self._encoded, kept.start / 2 / RATE)

    @contextmanager
    def meanwhile(self, form: Literal["frames", "written"]) -> Iterator[None]:
        """Works out one of the second ear's forms on another core."""
        work = _BESIDE.submit(getattr, self, form)
        try:
            yield
        finally:
            work.result()

    @cached_property
    def written(self) -> Written:
        """The second ear's free transcript. Its writer would make words of any noise, so the head decides."""
        if not (self._ear and self.sounding and self.frames and self.frames.phones):
            return Written(sureness=1 if self._ear else 0)
        return self._ear.write_down(self._encoded)

    def cut(self, span: Span) -> "Sound":
        """One word of it. The second ear keeps what it heard there, since the words around it helped."""
        audio, opens = self.cleaned
        first, last = (2 * max(0, int((time - opens) * RATE)) for time in (span.start, span.end + MARGIN))
        quiet = bytes(2 * int(QUIET * RATE))
        word = Sound(quiet + audio[first:last] + quiet, self._ear)
        word.frames = self.frames and self.frames.between(span.start - MARGIN, span.end + MARGIN)
        return word
