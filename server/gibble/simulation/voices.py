"""Whose voices the simulated players borrow."""

from dataclasses import dataclass
from importlib.util import find_spec
from typing import Literal

from gibble.folders import cache_folder
from gibble_speech.downloads import Progress
from gibble_speech.errors import SpeechError
from gibble_speech.speaking import Speaker, piper

Engine = Literal["system", "piper"]


@dataclass(frozen=True)
class Voices:
    speaker: Speaker
    engine: Engine = "system"

    @property
    def names(self) -> tuple[str, ...]:
        return ("host", "mentor") if self.engine == "piper" else ("guest1", "guest2", "guest3")

    def close(self) -> None:
        self.speaker.close()


def open_voices(engine: Engine | None = None, progress: Progress | None = None) -> Voices:
    """By default Piper's, if they are already here."""
    if engine is None:
        engine = "piper" if find_spec("piper") and piper.has_voices(cache_folder()) else "system"
    speaker = Speaker(engine, cache_folder())
    speaker.start(progress)
    # Figures from a stand-in would pass for Piper's.
    if speaker.notice:
        speaker.close()
        raise SpeechError(f"The players cannot speak in Piper's voices. {speaker.notice.partition('. ')[2]}")
    return Voices(speaker, engine)
