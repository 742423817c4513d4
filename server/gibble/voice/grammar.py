"""Everything that can be said to one device now, built from its offers and the catalogue's phrases."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from gibble.games.gibberers.board import Board as GibberersBoard
from gibble.games.moves import Choice, Offer, Word
from gibble.games.party.views import PartyView
from gibble.lines.catalogue import entry, render, section
from gibble.voice import menus
from gibble.voice.announcer import RATES, question_of
from gibble.voice.menus import Phrase, as_phrase

# What "yes", "no" and "never mind" do to an offer of each kind while the game is asking: the value they give.
PLAIN_REPLIES = {
    "yes": {
        "keep": "", "confirm": "", "agree": "", "lock": "", "insist": "",
        "vote": "allow", "judge": "right", "settle_slip": "yes", "admit": "yes",
    },
    "no": {"decline": "", "vote": "forbid", "judge": "wrong", "settle_slip": "no", "admit": "no"},
    "cancel": {"withdraw": "", "drop_support": "", "decline": ""},
}  # fmt: skip
# The moves of a player with a phone that are naturally made aloud, to the room.
SAID_TO_THE_ROOM = ("introduce", "judge")
ALWAYS_ANSWERED = ("undo", "pause", "resume", "skip", "slower", "faster")


@dataclass(frozen=True)
class Take:
    """Take an offer as `device`. With no value yet, the host asks for one."""

    device: str
    offer: Offer
    value: str | None
    sounds: str = ""
    alternatives: tuple[str, ...] = ()


@dataclass(frozen=True)
class Request:
    """Asks for something that is no move. A look-up is about a spelling or a meaning."""

    name: str
    about: str = ""


@dataclass(frozen=True)
class Reply:
    answer: Literal["yes", "no", "cancel"]


Intent = Take | Request | Reply


@dataclass
class Grammar:
    # Said after the wake word; said alone, to a direct question; and said before a dictated value.
    commands: dict[Phrase, Intent] = field(default_factory=dict)
    replies: dict[Phrase, Intent] = field(default_factory=dict)
    leads: dict[Phrase, Take | Request] = field(default_factory=dict)
    # The offer whose value may be dictated with no lead.
    dictation: Take | None = None
    # Whether a direct question is open, so that a lead needs no wake word.
    asking: bool = False

    def add(self, phrases: Iterable[Phrase], intent: Intent, *, bare: bool = False) -> None:
        """The first meaning given to a phrase stands."""
        for phrase in filter(None, phrases):
            self.commands.setdefault(phrase, intent)
            if bare:
                self.replies.setdefault(phrase, intent)


def build(
    device: str, view: PartyView, pending: Take | None = None, phones: Mapping[str, PartyView] | None = None
) -> Grammar:
    """`pending` is what the host has asked about; `phones` are the views of those who share the device."""
    grammar = Grammar(asking=pending is not None or menus.is_question(view))
    if pending:
        _add_pending(grammar, pending, view)
    elif grammar.asking and (main := menus.main_offer(view)):
        _add_question(grammar, Take(device, main, None), view)
        _add_plain_replies(grammar, device, view)
    for offer in sorted(view.offers, key=lambda offer: offer.aside):
        # While the host reads something back, only the wake word can change the subject.
        bare = (
            grammar.asking
            and not pending
            and (not offer.aside or offer.kind in ("challenge", "suggest", "swap"))
        )
        _add_offer(grammar, Take(device, offer, None), view, bare=bare)
    for other, their_view in (phones or {}).items():
        _add_phone(grammar, other, their_view, bare=not pending)
    _add_requests(grammar, device, view)
    return grammar


def fill(template: str, offer: Offer | None = None, value: Phrase = ()) -> Phrase:
    blanks = {"{}": value}
    if offer:
        blanks |= {"{label}": as_phrase(render(offer.label)), "{words}": menus.words_in(offer.label)}
    parts: list[str | Word] = []
    for piece in template.split():
        for part in blanks.get(piece, (piece,)):
            if isinstance(part, str) and parts and isinstance(parts[-1], str):
                parts[-1] += f" {part}"
            else:
                parts.append(part)
    return tuple(parts)


def _texts(texts: Iterable[str]) -> list[Phrase]:
    return [(text,) for text in texts]


def _names(choice: Choice, offer: Offer, view: PartyView) -> list[Phrase]:
    code = _texts([choice.code] if choice.code else [])
    if menus.is_overheard(offer, view):
        return code
    author = as_phrase((str(choice.label.arguments.get("name", "")),))
    name = menus.name_of(choice, offer) or next(iter(menus.numbered(choice, offer)), ())
    return [phrase for phrase in (name, author, *code) if phrase]


def _with_value(take: Take, value: str | None) -> Take:
    return Take(take.device, take.offer, value)


def _may_dictate(offer: Offer, view: PartyView) -> bool:
    return offer.takes not in ("nothing", "choice", "sentence") and not menus.is_overheard(offer, view)


def _add_pending(grammar: Grammar, pending: Take, view: PartyView) -> None:
    grammar.add(_replies("cancel", view), Reply("cancel"), bare=True)
    if pending.value is None:
        _add_question(grammar, pending, view)
        return
    # The Mentor's No, said again, confirms a verdict of No.
    for choice in pending.offer.choices:
        if pending.offer.kind == "judge" and choice.value == pending.value:
            grammar.add([menus.words_in(choice.label)], Reply("yes"), bare=True)
    grammar.add(_replies("yes", view), Reply("yes"), bare=True)
    grammar.add(_replies("no", view), Reply("no"), bare=True)


def _add_question(grammar: Grammar, take: Take, view: PartyView) -> None:
    offer = take.offer
    for choice in offer.choices:
        # A suggested word is left to dictation: as a phrase it would swallow every word near it.
        if offer.takes == "choice" or not menus.words_in(choice.label):
            grammar.add(_names(choice, offer, view), _with_value(take, choice.value), bare=True)
        grammar.add(_own_phrases(choice, offer), _with_value(take, choice.value), bare=True)
    if not menus.is_overheard(offer, view) and offer.kind != "join":
        for choice in offer.choices:
            grammar.add(menus.numbered(choice, offer), _with_value(take, choice.value), bare=True)
    if _may_dictate(offer, view):
        grammar.dictation = take


def _replies(reply: str, view: PartyView) -> list[Phrase]:
    """In Enlighten the table's own Yes and No count too, unless mere talk would then confirm a slip."""
    said = _texts(section("phrases")["replies"][reply])
    doubted_slip = any(offer.kind == "settle_slip" for offer in view.offers)
    if view.phase == "enlighten" and isinstance(view.board, GibberersBoard) and not doubted_slip:
        said += [
            (term.word,)
            for term in view.board.dictionary
            if term.meanings == (reply,) and term.origin == "basic"
        ]
    return said


def _add_plain_replies(grammar: Grammar, device: str, view: PartyView) -> None:
    question = entry(question_of(view.prompt).key)
    for reply, values in PLAIN_REPLIES.items():
        for offer in view.offers:
            if offer.kind in values:
                grammar.add(_replies(reply, view), Take(device, offer, values[offer.kind]), bare=True)
            elif offer.kind == {"yes": question.yes, "no": question.no}.get(reply):
                grammar.add(_replies(reply, view), Take(device, offer, _obvious_value(offer)), bare=True)


def _own_phrases(choice: Choice, offer: Offer) -> list[Phrase]:
    subject = f"{offer.about}." if offer.kind == "set" else ""
    return _texts(section("phrases")["choices"].get(f"{offer.kind}.{subject}{choice.value}", ()))


def _add_offer(grammar: Grammar, take: Take, view: PartyView, *, bare: bool) -> None:
    offer = take.offer
    for choice in offer.choices:
        grammar.add(_own_phrases(choice, offer), _with_value(take, choice.value), bare=bare)
    for template in section("phrases")["offers"][offer.kind]:
        if "{}" not in template:
            grammar.add([fill(template, offer)], _with_value(take, _obvious_value(offer)), bare=bare)
            continue
        if _may_dictate(offer, view):
            grammar.leads.setdefault(fill(template, offer), take)
            continue
        for choice in offer.choices:
            phrases = (fill(template, offer, name) for name in _names(choice, offer, view))
            grammar.add(phrases, _with_value(take, choice.value), bare=bare)


def _obvious_value(offer: Offer) -> str | None:
    if offer.takes == "nothing":
        return ""
    # These list the awaited player first, and are read back.
    return offer.choices[0].value if offer.kind in ("skip", "step_out") else None


def _add_phone(grammar: Grammar, device: str, view: PartyView, *, bare: bool) -> None:
    """A secret choice is made at the shared microphone as a name and a colour: "Gibble, Ada, blue"."""
    offer = menus.main_offer(view)
    if not offer or view.seat not in view.waiting:
        return
    take = Take(device, offer, None)
    if offer.kind in SAID_TO_THE_ROOM and bare:
        _add_question(grammar, take, view)
        _add_offer(grammar, take, view, bare=True)
    name = as_phrase((next(seat.name for seat in view.seats if seat.seat == view.seat),))
    for choice in offer.choices:
        if choice.code and name:
            grammar.add([fill(f"{{}} {choice.code}", value=name)], _with_value(take, choice.value))


def _add_requests(grammar: Grammar, device: str, view: PartyView) -> None:
    phrases = section("phrases")
    for name, texts in phrases["requests"].items():
        grammar.add(_texts(texts), Request(name), bare=grammar.asking and name in ("choices", "repeat"))
    if pace := next((offer for offer in view.offers if offer.about == "pace"), None):
        paces = sorted(RATES, key=RATES.__getitem__)
        for name, change in (("slower", -1), ("faster", 1)):
            wanted = paces[max(0, min(len(paces) - 1, paces.index(pace.current) + change))]
            grammar.add(_texts(phrases["shortcuts"][name]), Take(device, pace, wanted))
    # These are always understood. Where they are on offer, that meaning was given first.
    for kind in ALWAYS_ANSWERED:
        texts = phrases["offers"].get(kind) or phrases["shortcuts"][kind]
        grammar.add(_texts(text for text in texts if "{" not in text), Request("not_offered", kind))
    if not isinstance(view.board, GibberersBoard):
        return
    # The parts stay apart, so that the listener's graph holds each template once.
    for name in ("look_up_word", "look_up_meaning"):
        for template in phrases[name]:
            before, _, after = template.partition("{}")
            grammar.leads[as_phrase((before,))] = Request("not_found")
            for term in view.board.dictionary:
                about = (term.word,) if name == "look_up_word" else term.meanings
                for subject in about:
                    grammar.add([as_phrase((before, subject, after))], Request(name, term.word.spelling))
