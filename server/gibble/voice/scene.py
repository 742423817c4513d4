"""What can be said to one microphone at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from gibble.games.moves import Line, Offer
from gibble.games.party.views import PartyView
from gibble.lines.catalogue import spec_of
from gibble.voice import menus
from gibble.voice.announcer import question_of
from gibble.voice.intents import Reply, Take


@dataclass(frozen=True)
class Scene:
    device: str
    view: PartyView
    # In seconds.
    time: float = 0
    # What the host itself has asked: a value to give, or one to confirm.
    question: Take | None = None
    # The views of the phones whose players share this microphone.
    phones: Mapping[str, PartyView] = field(default_factory=dict)
    # The host has just been called by name, so what follows needs no wake word.
    attentive: bool = False
    # A page's "say it" button asked the question, so that nobody else is meant to hear the reply.
    dictating: bool = False
    # What the table was last told, and whether that was moments ago.
    news: tuple[Line, ...] = ()
    fresh: bool = False
    # How a phone joins this room.
    directions: tuple[Line, ...] = ()
    # A value whose read-back was not answered in time, and whether the game has asked nothing since.
    lapsed: Take | None = None
    asked_last: bool = False
    # The host was stopped with more to say.
    cut_short: bool = False
    # The move that a second thought could still be about, and whether that was this same breath.
    made: "Made | None" = None
    same_breath: bool = False

    @cached_property
    def game_asks(self) -> bool:
        return menus.is_question(self.view)

    @cached_property
    def takes(self) -> tuple[Take, ...]:
        """Every offer within reach, as yet without a value: those that need no wake word first."""
        own = [Take(self.device, offer, None) for offer in self.view.offers]
        theirs = [
            Take(device, offer, None)
            for device, view in self.phones.items()
            for offer in view.offers
            if offer.voice.words
            or (offer is menus.main_offer(view) and view.seat in view.waiting and _is_shared(offer))
        ]
        asked = [Take(self.question.device, self.question.offer, None)] if self.question else []
        rest = [take for take in (*own, *theirs) if not take.is_of(self.question)]
        return tuple(asked + sorted(rest, key=lambda take: (not self.invites(take), take.offer.aside)))

    def invites(self, take: Take) -> bool:
        """Whether it answers an open question."""
        if take.is_of(self.question):
            return True
        if self.question and (self.dictating or not _gets_past(take.offer, self.question)):
            return False
        if take.device != self.device:
            return take.offer.voice.aloud
        return (
            self.game_asks
            and take.offer.takes != "sentence"
            and (not take.offer.aside or take.offer.voice.invited or self._amends(take.offer))
        )

    @cached_property
    def asked(self) -> tuple[Take, ...]:
        return tuple(filter(self.invites, self.takes))

    @cached_property
    def replies(self) -> dict[str, Take | Reply]:
        """What a plain yes, no or "cancel" does."""
        if self.question:
            if self.question.value is None:
                voice, given = self.question.offer.voice, {"no": Reply("no"), "cancel": Reply("cancel")}
                values = {"yes": voice.yes, "no": voice.no}
                return given | {
                    name: replace(self.question, value=value) for name, value in values.items() if value
                }
            no = Reply("cancel" if self.question.offer.takes == "nothing" else "no")
            return {"yes": Reply("yes"), "no": no, "cancel": Reply("cancel")}
        prompt, found = spec_of(question_of(self.view.prompt).key), dict[str, Take | Reply]()
        for take in self.takes:
            offer = take.offer
            if take.device == self.device or offer.voice.aloud:
                for reply, value in (
                    ("yes", offer.voice.yes),
                    ("no", offer.voice.no),
                    ("cancel", offer.voice.cancel),
                ):
                    if value is not None:
                        found.setdefault(reply, Take(take.device, offer, value))
                for reply, kind in (("yes", prompt.yes), ("no", prompt.no)):
                    if kind == offer.kind:
                        found.setdefault(reply, Take(take.device, offer, menus.obvious_value(offer)))
        if self.lapsed and (self.asked_last or "yes" not in found):
            found["yes"] = Reply("yes")
        return {"no": found["cancel"]} | found if "cancel" in found else found

    @property
    def talk(self) -> Take | None:
        """The offer to say a sentence, while only the table's language may be spoken."""
        sentences = (take for take in self.takes if take.offer.takes == "sentence")
        return next((take for take in sentences if not take.offer.voice.disputes), None)

    @property
    def call(self) -> Take | None:
        """The offer that is answered with one word of the table's language."""
        return next((take for take in self.takes if take.offer.voice.in_language), None)

    @property
    def mends(self) -> tuple[Take, ...]:
        """The offers to put a doubtful sentence right: the one that is asked for, or the latest, first."""
        return tuple(one for one in self.takes if one.offer.takes == "sentence" and one.offer.voice.disputes)

    @property
    def lingers(self) -> bool:
        return any(take.offer.voice.lingers for take in self.asked)

    def bare_take(self, kind: str) -> Take | None:
        """The move of a kind that needs no value, if it is on offer."""
        return next((replace(take, value="") for take in self.takes if take.offer.kind == kind), None)

    def view_of(self, take: Take) -> PartyView:
        return self.phones.get(take.device, self.view)

    def is_overheard(self, take: Take) -> bool:
        return not self.dictating and menus.is_overheard(take.offer, self.view_of(take))

    def _amends(self, offer: Offer) -> bool:
        """The game is reading this offer's value back, so it may simply be given again."""
        return offer.voice.checked and offer.kind == spec_of(question_of(self.view.prompt).key).no


@dataclass(frozen=True)
class Made:
    """The last move, the scene in which it was made, and the view that it left."""

    take: Take
    scene: Scene
    left: PartyView | None = None


def goes_first(question: Take) -> bool:
    """Whether it reads back a name or a choice that the game asked for, which moving on would lose."""
    offer = question.offer
    joining = offer.voice.person and offer.voice.amended_by
    return bool(question.value and (joining or offer.takes == "choice") and not offer.aside)


def _gets_past(offer: Offer, question: Take) -> bool:
    """Whether the game's own question may still be answered with it, while the host's is open."""
    asked = question.offer
    if goes_first(question):
        return offer.takes in ("nothing", "choice") and offer.takes != asked.takes and not offer.aside
    if not asked.aside:
        return question.value is None and offer.takes == "nothing"
    distinct = offer.takes == "choice" or asked.voice.person or asked.takes in ("nothing", "choice")
    return distinct and not offer.aside and offer.takes != "nothing"


def _is_shared(offer: Offer) -> bool:
    """Whether a phone's player can take it at another microphone: aloud, or as a name and a colour."""
    return offer.voice.aloud or any(choice.code for choice in offer.choices)
