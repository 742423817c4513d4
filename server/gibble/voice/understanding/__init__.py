"""From readings and what is on offer, to what was meant. Pure."""

from gibble.voice.intents import Meant, Readings
from gibble.voice.scene import Scene
from gibble.voice.understanding.classifier import Classifier
from gibble.voice.understanding.dictation import dictation
from gibble.voice.understanding.english import English
from gibble.voice.understanding.gist import Gist
from gibble.voice.understanding.language_rule import quoted, under_the_rule
from gibble.voice.understanding.look_ups import with_its_word

__all__ = ["Classifier", "English", "Gist", "understand"]


def understand(readings: Readings, scene: Scene, english: English) -> Meant:
    if mend := quoted(readings, scene):
        return Meant(mend, woken=True)
    if (taken_down := dictation(readings, scene)) is not None:
        return taken_down

    def in_english(scene: Scene) -> Meant:
        return with_its_word(english.understand(readings, scene), readings)

    return under_the_rule(readings.refereed, scene, in_english) if readings.refereed else in_english(scene)
