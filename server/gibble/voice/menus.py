"""How an offer's choices are told, and what each is called when it is said back."""

import re

from gibble.games.moves import Choice, Line, Offer, Word, line
from gibble.games.party.views import PartyView
from gibble.games.resemblance import fold
from gibble.lines.catalogue import Text, entry, plain, render, section
from gibble.voice.announcer import question_of

# English and invented words, in order. The English is in lower case, without punctuation.
Phrase = Text

LONGEST_NAME_WORDS = 5
MOST_LISTED = 8
EXAMPLES = 5


def as_phrase(text: Text) -> Phrase:
    parts = (part if isinstance(part, Word) else _as_said(part) for part in text)
    return tuple(part for part in parts if part)


def _as_said(english: str) -> str:
    digits = dict(zip("123456789", section("phrases")["numbers"], strict=False))
    return " ".join(digits.get(word, word) for word in re.findall("[a-z][a-z']*|[1-9]", fold(english)))


def words_in(label: Line) -> tuple[Word, ...]:
    return tuple(part for part in render(label) if isinstance(part, Word))


def is_question(view: PartyView) -> bool:
    """Whether the prompt asks something that this device can answer."""
    return entry(question_of(view.prompt).key).asks and main_offer(view) is not None


def main_offer(view: PartyView) -> Offer | None:
    """The one that the prompt is about."""
    return next((offer for offer in view.offers if not offer.aside), None)


def is_overheard(offer: Offer, view: PartyView) -> bool:
    """Whether to name one of its choices would tell a secret: so, unless the others have stepped out."""
    return offer.secret and offer.takes != "letters" and view.role != "table"


def number_of(choice: Choice, offer: Offer) -> int:
    number = choice.label.arguments.get("number")
    return number if isinstance(number, int) else offer.choices.index(choice) + 1


def name_of(choice: Choice, offer: Offer) -> Phrase:
    """The shortest natural name for a choice. One that has none, or shares it, goes by its number."""
    name = _head(choice)
    shared = len(offer.choices) <= MOST_LISTED and [_head(other) for other in offer.choices].count(name) > 1
    return () if shared else name


def _head(choice: Choice) -> Phrase:
    if words := words_in(choice.label):
        return words
    if "number" in choice.label.arguments:
        return ()
    head = re.split(r",| \(", plain(render(choice.label)))[0]
    return as_phrase((head,)) if len(head.split()) <= LONGEST_NAME_WORDS else ()


def numbered(choice: Choice, offer: Offer) -> list[Phrase]:
    phrases, number = section("phrases"), number_of(choice, offer)
    if len(offer.choices) > len(phrases["numbers"]):
        return []
    said = [template.format(phrases["numbers"][number - 1]) for template in phrases["numbered"]]
    return [(text,) for text in (*said, *phrases["ordinals"][number - 1 : number])]


def choice_lines(offer: Offer, view: PartyView) -> list[Line]:
    if not offer.choices:
        return [line("voice.no_choices")]
    if is_overheard(offer, view):
        if view.role == "player":
            return [line("voice.secret_choices")]
        return [line("voice.coded_choice", code=choice.code, label=choice.label) for choice in offer.choices]
    if all(name_of(choice, offer) for choice in offer.choices):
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
