"""Utterances that may have been misheard, remembered until a player says what they really were."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gibble.games.moves import Offer
from gibble.games.party.views import PartyView
from gibble.games.resemblance import fold
from gibble.voice import boards
from gibble.voice.breaths import Breath
from gibble.voice.intents import Take
from gibble_speech.listening import Hearing
from gibble_speech.sounds import sound_distance

# More than can be in dispute at once.
REMEMBERED = 20
# A sentence is a doubtful one said again if it begins this soon after it, and sounds this close.
AGAIN_SECONDS, SAME_SENTENCE = 8.0, 0.25


@dataclass(frozen=True)
class _Doubted:
    hearing: Hearing
    device: str
    ended: float


def open_in(view: PartyView) -> set[str]:
    """The utterances that its viewer may dispute."""
    return {offer.voice.disputes for offer in view.offers if offer.voice.disputes}


class Disputes:
    """Keeps no audio, and is never saved."""

    def __init__(self) -> None:
        self._doubted: dict[str, _Doubted] = {}

    def remember(self, name: str, breath: Breath) -> None:
        # Names come round again in the next game.
        self._doubted.pop(name, None)
        if (heard := breath.readings.refereed) and breath.meant.guess:
            self._doubted[name] = _Doubted(heard, breath.scene.device, breath.said.manner.ended)
            self._doubted = dict(list(self._doubted.items())[-REMEMBERED:])

    def said_again(self, breath: Breath) -> Take | None:
        """The mend that a sentence amounts to, if it repeats the doubtful one before it."""
        sentence, scene = breath.sentence, breath.scene
        if not sentence or not scene.mends or sentence.offer.voice.disputes:
            return None
        mend = scene.mends[0]
        first = self._doubted.get(mend.offer.voice.disputes)
        if (
            not first
            or first.device != scene.device
            or breath.said.manner.started - first.ended > AGAIN_SECONDS
        ):
            return None
        guessed, said = mend.offer.current.split(), (sentence.value or "").split()
        # At a shared microphone, the same words with a yes or a no added are somebody's reply.
        if scene.view.role != "player" and len(said) != len(guessed):
            return None
        return replace(mend, value=sentence.value) if _sound_alike(guessed, said, scene.view) else None

    def settled_by(self, offer: Offer, value: str, view: PartyView) -> tuple[Hearing, tuple[str, ...]] | None:
        """If this move disputed a remembered utterance: how it was heard, and the words that were said."""
        doubted = self._doubted.get(offer.voice.disputes)
        if not doubted or (offer.voice.no and value != offer.voice.no):
            return None
        if offer.takes != "sentence":
            return doubted.hearing, doubted.hearing.allowed_words
        return doubted.hearing, boards.in_dictionary([fold(one.strip(".,!?")) for one in value.split()], view)


def _sound_alike(one: Sequence[str], other: Sequence[str], view: PartyView) -> bool:
    sounds = {term.word.spelling: term.word.sounds for term in view.telling.terms()}
    first, second = (" ".join(sounds[text] for text in words if text in sounds) for words in (one, other))
    return one == other or bool(first and second and sound_distance(first, second) <= SAME_SENTENCE)
