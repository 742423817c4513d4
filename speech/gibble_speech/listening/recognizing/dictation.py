"""Writes down a sentence of any English, with the model's own grammar."""

import json
from pathlib import Path

from gibble_speech.listening.recognizing.decoder import loaded


def written_down(model: Path, sound: bytes) -> str:
    """The model is loaded each time: that takes a moment, and keeping it would take memory all evening."""
    if not sound:
        return ""
    recognizer = loaded(model, model)()
    recognizer.AcceptWaveform(sound)
    return str(json.loads(recognizer.FinalResult()).get("text", ""))
