"""Turning lines into sound, with invented words pronounced by their sounds."""

from gibble_speech.speaking.script import VOICES
from gibble_speech.speaking.speaker import Speaker

__all__ = ["VOICES", "Speaker"]
