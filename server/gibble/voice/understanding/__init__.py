"""From readings and what is on offer, to what was meant. Pure."""

from dataclasses import replace

from gibble.lines.catalogue import section
from gibble.voice.examples import QUESTION
from gibble.voice.intents import Meant, Readings, Reply, Request, Take
from gibble.voice.scene import Made, Scene
from gibble.voice.understanding import frames, sentence
from gibble.voice.understanding.classifier import Classifier
from gibble.voice.understanding.english import English
from gibble.voice.understanding.gist import Gist
from gibble.voice.understanding.language_rule import quoted, under_the_rule

__all__ = ["Classifier", "English", "Gist", "understand"]


def understand(readings: Readings, scene: Scene, english: English) -> Meant:
    meant, made = _in_scene(readings, scene, english), scene.made
    if not made or not made.take.offer.voice.undone_by or meant.also or meant.disputes:
        return meant
    if scene.same_breath and () in map(sentence.retracted, sentence.versions(readings)):
        return Meant(replace(made.take, value=None), corrects=True)
    # Any later than the same breath, "actually" is how the next player begins.
    if meant.opening == "denying" or (scene.same_breath and meant.opening == "rethinking"):
        return _corrected(_in_scene(readings, made.scene, english), made, scene) or meant
    return meant


def _in_scene(readings: Readings, scene: Scene, english: English) -> Meant:
    if mend := quoted(readings, scene):
        return Meant(mend, woken=True)
    if (text := readings.dictated) and scene.question:
        meant = Meant() if scene.dictating else english.understand(readings, scene)
        if meant.opening == "denying" and any(
            one in text.lower() for one in section("phrases")["retractions"]
        ):
            return Meant(Reply("cancel"))
        if meant.woken or (
            isinstance(meant.intent, Reply | Request) and (meant.plain or meant.opening == "denying")
        ):
            return meant
        return Meant(replace(scene.question, value=text[0].upper() + text[1:]), sure=False)

    word = frames.sole_word(readings, scene)
    look_up = Request("look_up_word", word.spelling if word else "")
    if word and frames.is_asking_for(word, readings):
        # "What's a Mentor?" has the same shape.
        rival = english.understand(readings, replace(scene, attentive=True))
        if not (rival.plain and isinstance(rival.intent, Request) and rival.intent.name == QUESTION):
            return Meant(look_up, woken=rival.woken)

    def in_english(scene: Scene) -> Meant:
        meant = english.understand(readings, scene)
        lost = meant.intent == Request("look_up_word") and readings.holds_an_unknown_word
        return replace(meant, intent=look_up) if lost else meant

    return under_the_rule(readings.refereed, scene, in_english) if readings.refereed else in_english(scene)


def _corrected(meant: Meant, made: Made, scene: Scene) -> Meant | None:
    """ "No, I said three", as understood in the scene of the last move."""
    take, last = meant.intent, made.take
    if scene.same_breath and take in (Reply("no"), Reply("cancel")):
        return replace(meant, intent=replace(last, value=None), corrects=True)
    if not (isinstance(take, Take) and take.is_of(last)) or take.value in (None, last.value):
        return None
    # Some values can simply be changed, such as a name.
    for other in scene.takes:
        if other.offer.kind == last.offer.voice.amended_by and other.offer.current == last.value:
            others = tuple(replace(one, offer=other.offer) for one in meant.others)
            return replace(meant, intent=replace(take, offer=other.offer), others=others)
    return replace(meant, corrects=True) if last.offer.takes == "choice" else None
