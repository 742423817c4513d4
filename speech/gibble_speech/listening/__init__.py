"""Everything that hears. Audio is bytes of 16 kHz mono 16-bit PCM."""

from gibble_speech.listening.listener import Listener
from gibble_speech.listening.results import (
    Candidate,
    Heard,
    Hearing,
    Models,
    Saying,
    Slot,
    Talk,
    Transcript,
    Usage,
    Vocabulary,
)

__all__ = [
    "Candidate",
    "Heard",
    "Hearing",
    "Listener",
    "Models",
    "Saying",
    "Slot",
    "Talk",
    "Transcript",
    "Usage",
    "Vocabulary",
]
