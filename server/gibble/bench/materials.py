"""What the sections that listen all start from."""

import os
import random
from pathlib import Path

from gibble.folders import cache_folder
from gibble_speech.coining import invent
from gibble_speech.ear_model import find_ear
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Models
from gibble_speech.model import find_model
from gibble_speech.sounds import Pronounced


def speech_models() -> Models:
    """Those at hand. A bench downloads neither."""

    def named(variable: str) -> Path | None:
        return Path(folder) if (folder := os.environ.get(variable)) else None

    vosk, ear = (
        find_model(named("GIBBLE_MODEL"), cache_folder()),
        find_ear(named("GIBBLE_EAR"), cache_folder()),
    )
    if not (vosk or ear):
        raise SpeechError(
            "There is no speech model: run gibble while online, or name one with --model or --ear."
        )
    return Models(vosk, ear)


def invented_words(chance: random.Random, count: int) -> list[Pronounced]:
    words: list[Pronounced] = []
    for _ in range(count):
        words.append(invent(chance, words))
    return words
