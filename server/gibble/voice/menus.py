"""How an offer's choices are told, and what each is called when it is said back."""

import re
from functools import lru_cache

from gibble.games.moves import Choice, Line, Offer, Word, line
from gibble.games.party.views import PartyView
from gibble.games.resemblance import fold
from gibble.lines.catalogue import plain, render, section, spec_of
from gibble.voice.announcer import question_of
from gibble_speech.sounds import sounds_of
from gibble_speech.written import in_words

LONGEST_NAME_WORDS = 5
MOST_LISTED = 8
EXAMPLES = 5


@lru_cache(maxsize=4096)
def as_said(english: str) -> str:
    """In lower case, without punctuation, and with its numbers in words."""
    return " ".join(re.findall("[a-z][a-z']*", fold(in_words(english))))


def words_in(label: Line) -> tuple[Word, ...]:
    return tuple(part for part in render(label) if isinstance(part, Word))


def is_question(view: PartyView) -> bool:
    """Whether the prompt asks something that this device can answer."""
    asked = spec_of(question_of(view.prompt).key)
    return asked.asks and any(
        not offer.aside or (offer.voice.invited and offer.kind == asked.yes) for offer in view.offers
    )


def main_offer(view: PartyView) -> Offer | None:
    """The one that the prompt is about."""
    return next((offer for offer in view.offers if not offer.aside), None)


def is_overheard(offer: Offer, view: PartyView) -> bool:
    """Whether to name one of its choices would tell a secret: so, unless the others have stepped out."""
    return offer.secret and offer.takes != "letters" and view.role != "table"


def cannot_be_said(offer: Offer, view: PartyView) -> bool:
    """A secret can be said by its colour, but not in English."""
    free_english = offer.takes == "english" and not (offer.voice.remark or offer.choices)
    return free_english and is_overheard(offer, view)


def number_of(choice: Choice, offer: Offer) -> int:
    number = choice.label.arguments.get("number")
    return number if isinstance(number, int) else offer.choices.index(choice) + 1


def obvious_value(offer: Offer) -> str | None:
    if offer.takes == "nothing":
        return ""
    return (
        offer.choices[0].value
        if offer.voice.presumed or (offer.takes == "choice" and len(offer.choices) == 1)
        else None
    )


def numbered(offer: Offer) -> dict[int, Choice]:
    """Its choices by number, unless they are too many to be told so."""
    if len(offer.choices) > len(section("phrases")["numbers"]):
        return {}
    return {number_of(choice, offer): choice for choice in offer.choices}


def names_of(choice: Choice, offer: Offer) -> list[str]:
    """What a choice is called in English. One that has no name, or shares it, goes by its number."""
    head = _head(choice)
    shared = len(offer.choices) <= MOST_LISTED and [_head(other) for other in offer.choices].count(head) > 1
    # "Flip two Daily tokens" is also "daily", and "Mizoku, by Ada" is also "Ada".
    parts = (part for part in choice.label.arguments.values() if isinstance(part, Line))
    others = [as_said(str(choice.label.arguments.get(key, ""))) for key in ("name", "meaning", "key_word")]
    others += [
        as_said(plain(render(part))) for part in list(parts)[:1] if "meaning" not in choice.label.arguments
    ]
    return [name for name in ("" if shared else head, *others) if name]


def sounded_names(choice: Choice) -> tuple[Word, ...]:
    """Names that the listener may not know how to spell: invented words, and players'."""
    head = _head(choice)
    is_player = bool(head) and choice.value.isdigit() and choice.label.key == "common.verbatim"
    return words_in(choice.label) or ((Word(head, sounds_of(head)),) if is_player else ())


def _head(choice: Choice) -> str:
    if "number" in choice.label.arguments or words_in(choice.label):
        return ""
    head = re.split(r",| \(", plain(render(choice.label)))[0]
    return as_said(head) if len(head.split()) <= LONGEST_NAME_WORDS else ""


def reminder_lines(offer: Offer, view: PartyView) -> list[Line]:
    """For choices that have been read out before: by their key words, where each has one."""
    labels = [choice.label.arguments for choice in offer.choices]
    if is_overheard(offer, view) or not labels or not all(label.get("key_word") for label in labels):
        return choice_lines(offer, view)
    keys = tuple(
        line("voice.keyed_choice", number=label["number"], key_word=label["key_word"]) for label in labels
    )
    return [line("voice.keyed_choices", choices=keys)]


def choice_lines(offer: Offer, view: PartyView) -> list[Line]:
    if not offer.choices:
        return [line("voice.no_choices")]
    if is_overheard(offer, view):
        if view.role == "player":
            return [line("voice.secret_choices")]
        return [line("voice.coded_choice", code=choice.code, label=choice.label) for choice in offer.choices]
    if all(_head(choice) or words_in(choice.label) for choice in offer.choices):
        labels = tuple(choice.label for choice in offer.choices)
        if len(labels) > MOST_LISTED and not offer.secret:
            return [line("voice.some_choices", choices=labels[:EXAMPLES])]
        return [line("voice.choices", choices=labels)]
    return [
        choice.label
        if "number" in choice.label.arguments
        else line("voice.numbered_choice", number=number_of(choice, offer), label=choice.label)
        for choice in offer.choices[: len(section("phrases")["numbers"])]
    ]
