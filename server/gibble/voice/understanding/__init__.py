"""From readings and what is on offer, to what was meant. Pure."""

from functools import partial

from gibble.voice.intents import Meant, Readings
from gibble.voice.scene import Scene
from gibble.voice.understanding.classifier import Classifier
from gibble.voice.understanding.dictation import dictation
from gibble.voice.understanding.language_rule import quoted, under_the_rule
from gibble.voice.understanding.weighing import weigh

__all__ = ["Classifier", "understand"]


def understand(readings: Readings, scene: Scene, classifier: Classifier) -> Meant:
    if mend := quoted(readings, scene):
        return Meant(mend, woken=True)
    if (taken_down := dictation(readings, scene)) is not None:
        return taken_down
    in_english = partial(weigh, readings.english, classifier=classifier)
    return under_the_rule(readings.refereed, scene, in_english) if readings.refereed else in_english(scene)
