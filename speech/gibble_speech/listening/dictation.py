"""Writes down a sentence of any English, with the model's own grammar."""

import json
from pathlib import Path

from gibble_speech.audio import RATE
from gibble_speech.errors import SpeechError
from gibble_speech.model import vosk_path


def written_down(model: Path, sound: bytes) -> str:
    """The model is loaded each time: that takes a moment, and keeping it would take memory all evening."""
    import vosk

    if not sound:
        return ""
    try:
        recognizer = vosk.KaldiRecognizer(vosk.Model(vosk_path(model)), RATE)
    except Exception as error:
        raise SpeechError(f"Vosk cannot load the speech model at {model}: a file is damaged.") from error
    recognizer.AcceptWaveform(sound)
    return str(json.loads(recognizer.FinalResult()).get("text", ""))
