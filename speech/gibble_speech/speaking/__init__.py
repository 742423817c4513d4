"""Turning lines into sound, with invented words pronounced by their sounds."""

from gibble_speech.speaking.script import VOICES, with_gaps
from gibble_speech.speaking.speaker import Engine, Speaker

__all__ = ["VOICES", "Engine", "Speaker", "with_gaps"]
