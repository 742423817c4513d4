"""A word or two have no neighbours to vouch for them, so the question and the transcript do."""

from collections.abc import Container, Iterator
from dataclasses import replace

from gibble.lines.catalogue import section
from gibble.voice import examples, menus
from gibble.voice.intents import Readings, ranked
from gibble.voice.scene import Scene
from gibble.voice.understanding import sentence

# As natural logarithms. The listener leans towards talk at large, in which "that" far outweighs "cat".
AWAITED_GAIN, WRITTEN_GAIN, UNLISTED = 2.5, 2.5, 4.0
BRIEF_WORDS = 3


def reweighed(readings: Readings, scene: Scene) -> Readings:
    """A brief utterance's transcript is too often wrong to count for more than this."""
    written, awaited = sentence.typed(readings.written), list(_awaited(scene))
    english = list(readings.english)
    texts = [sentence.text_of(one.heard) for one in english]
    brief = readings.brief or len(written) == 1
    if written and sentence.text_of(written) not in texts and brief:
        english.append(sentence.reading_of(written, woken=False, behind=UNLISTED))
        texts.append(sentence.text_of(written))
    gains = [
        # The question makes no word likelier than a mere noise.
        AWAITED_GAIN * (not one.heard or (len(one.heard) == 1 and any(text in some for some in awaited)))
        + WRITTEN_GAIN * (text == sentence.text_of(written) and len(one.heard) <= BRIEF_WORDS)
        if all(item.text for item in one.heard)
        else 0
        for one, text in zip(english, texts, strict=True)
    ]
    gained = (replace(one, behind=one.behind - gain) for one, gain in zip(english, gains, strict=True))
    return replace(readings, english=ranked(gained), written="" if brief else readings.written)


def _awaited(scene: Scene) -> Iterator[Container[str]]:
    phrases = section("phrases")
    if scene.asked and "yes" in scene.replies:
        yield phrases["plain_replies"]
    # While a value is being read back, another is far less likely than a yes or a no.
    for take in scene.asked if "yes" not in scene.replies else ():
        offer = take.offer
        if offer.voice.person:
            yield examples.names()
        elif offer.takes == "english" and not offer.voice.remark:
            yield examples.things()
        elif offer.takes == "choice" and not scene.is_overheard(take):
            yield [name for choice in offer.choices for name in menus.names_of(choice, offer)]
            yield phrases["numbers"][: len(menus.numbered(offer))]
