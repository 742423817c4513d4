"""A sentence that is asked for word for word, such as a player's own card."""

from dataclasses import replace

from gibble.voice.intents import Meant, Readings
from gibble.voice.scene import Scene
from gibble.voice.understanding import wording

# Anything shorter is more likely "never mind" or the like.
FEWEST_WORDS = 3


def dictation(readings: Readings, scene: Scene) -> Meant | None:
    """None for what may be a reply or a request. After a page's "say it" button, nothing is."""
    text = readings.dictated
    if not text or not scene.question:
        return None
    woken = any(wording.is_woken(reading.heard) for reading in readings.english[:1])
    if not scene.dictating and (woken or len(text.split()) < FEWEST_WORDS):
        return None
    return Meant(replace(scene.question, value=text[0].upper() + text[1:]))
