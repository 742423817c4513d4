"""What a few words could be as the value of an offer. Costs are -ln(chance)."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from gibble.games.moves import Choice, Offer, Word
from gibble.games.resemblance import telling_words
from gibble.games.stems import stem
from gibble.lines.catalogue import plain, render, section
from gibble.voice import examples, menus
from gibble.voice.intents import Take
from gibble.voice.understanding.wording import COLOUR, GAME, LETTERS, NUMBER, ORDINAL, PLAYER, UNKNOWN, Tokens
from gibble_speech.sounds import sound_distance, sounds_of, spelling_of, stressed

LISTED_COST, THING_COST, ENGLISH_COST = 2.5, 5.5, 9.0
UNKNOWN_COST, UNKNOWN_NAME_COST, NEXT_GUESS_COST = 1.0, 8.5, 1.5
NO_SUCH_CHOICE_COST = 12.0
# For an unknown word that could not be made out, which still deserves a reply.
UNHEARD_COST = 7.0
DESCRIBED_COST, REMARK_COST = 6.5, 4.5
# Of `sound_distance`: beyond the first nothing matches, and a suggestion must be all but the same.
FARTHEST, SAME_AS_SUGGESTED, COST_OF_DISTANCE = 0.4, 0.12, 22.0
NEXT_WORD_COST = 3.5
# For picking a suggestion by its number, or spelling a short word, when the host has not proposed that.
UNREAD_COST = 4.0
USUAL_NAME_PHONES = 7
NAMED_THING_GAIN = 3.0
AMONG_NAMES, AMONG_THINGS, AMONG_CHOICES = 2.0, 2.5, 4.0
NEAR_ENGLISH = 0.3
LISTED_SPELLING_GAIN, UNSPELLABLE_COST = 3.0, 4.0
LONGEST_ENGLISH, SHORT_SPELLING = 4, 2
SPELLABLE = ("word", "letters", "name", "english")

Fit = tuple[Take, float]


def foreseen(take: Take, cost: float) -> float:
    """How much likelier its value is than the listener, not knowing the question, took it to be."""
    if take.offer.voice.person:
        return AMONG_NAMES if (take.value or "").lower() in examples.names() else 1
    if take.offer.takes in ("choice", "english") and cost <= LISTED_COST:
        return AMONG_CHOICES
    return AMONG_THINGS if take.offer.takes == "english" and cost <= THING_COST else 1


def text_of(span: Tokens) -> str:
    return " ".join(token.text for token in span)


def name_in(span: Tokens) -> str:
    """ "The cow" is the choice that is called "cow"."""
    return text_of(span).removeprefix(f"{section('phrases')['article']} ")


def sounds_in(span: Tokens) -> list[str]:
    """The ways in which it may have been said."""
    ways = [
        [word.sounds for word in token.sounded] or ([sounds_of(token.text)] if token.text else [])
        for token in span
    ]
    if len(ways) == 1:
        return ways[0]
    return [" ".join(way[0] for way in ways)] if all(ways) else []


def cost_as(word: Word, span: Tokens, farthest: float = FARTHEST) -> float | None:
    """For hearing an invented word in these, if they are near enough."""
    if text_of(span) == word.spelling:
        return LISTED_COST
    if len(span) > 3:
        return None
    distance = min((_distance(word.sounds, sounds) for sounds in sounds_in(span)), default=1.0)
    return LISTED_COST + COST_OF_DISTANCE * distance if distance <= farthest else None


@lru_cache(maxsize=50_000)
def _distance(one: str, other: str) -> float:
    lengths = one.count(" ") + 1, other.count(" ") + 1
    return sound_distance(one, other) if min(lengths) >= (1 - FARTHEST) * max(lengths) else 1.0


def cost_as_english(text: str, span: Tokens) -> float | None:
    """For hearing a listed word in one that only sounds like it."""
    if len(span) > 1 or not text or {text, span[0].text} & section("phrases")["sounding_like_replies"].keys():
        return None
    return cost_as(Word(text, _english_sounds(text)), span, NEAR_ENGLISH)


@lru_cache(maxsize=4096)
def _english_sounds(text: str) -> str:
    return sounds_of(text, english=True)


def english_cost(span: Tokens) -> float | None:
    if len(span) > LONGEST_ENGLISH or any(token.form in (UNKNOWN, LETTERS) for token in span):
        return None
    if _is_thing(text_of(span)):
        return THING_COST
    return sum(THING_COST if _is_thing(token.text) else ENGLISH_COST for token in span) + NEXT_WORD_COST * (
        len(span) - 1
    )


def _is_thing(text: str) -> bool:
    return text in examples.things() or text.removesuffix("s") in examples.things()


def described(span: Tokens, texts: Sequence[str]) -> list[int]:
    """The places of the texts that share the most with it. Its ends must be among the words shared."""
    said = [stem(token.text) for token in span]
    stems = [set(map(stem, telling_words(text))) for text in texts]
    shared = [len(own.intersection(said)) * (said[0] in own and said[-1] in own) for own in stems]
    return [place for place, count in enumerate(shared) if count and count == max(shared)]


def number_in(said: Tokens, count: int) -> int | None:
    phrases = section("phrases")
    for token in reversed(said):
        if token.form in (NUMBER, ORDINAL):
            last = token.text == phrases["ordinals"][-1]
            return (
                count
                if last
                else int(phrases["numbers" if token.form == NUMBER else "ordinals"].index(token.text)) + 1
            )
    return None


def by_number(said: Tokens, offer: Offer) -> Choice | None:
    numbered = menus.numbered(offer)
    return numbered.get(number_in(said, max(numbered, default=0)) or 0)


class Values:
    """The values of one offer. One that may be `overheard` knows its choices only by their colours."""

    def __init__(self, take: Take, *, overheard: bool, read_out: bool) -> None:
        self._take, self._offer, self._overheard = take, take.offer, overheard
        self._unasked_cost = 0 if read_out or take.offer.takes == "choice" else UNREAD_COST

    def marked(self, said: Tokens) -> Fit | None:
        """The value that a number, colour, name or spelling in these words gives."""
        offer = self._offer
        for token in reversed(said):
            if token.form == COLOUR and (
                choice := next((c for c in offer.choices if c.code == token.text), None)
            ):
                return self._choosing(choice), 0
            if self._overheard:
                continue
            if token.form == LETTERS and offer.takes in SPELLABLE:
                return self._spelt(token.text)
            if token.form in (GAME, PLAYER) and token.text in self.names:
                return self._choosing(self.names[token.text]), 0
        # Beside a rack, a number is a definition's, unless suggestions have just been read out.
        choice = None if self._overheard or (offer.letters and self._unasked_cost) else by_number(said, offer)
        return (self._choosing(choice), self._unasked_cost) if choice else None

    def fits(self, span: Tokens, *, plain_word: bool) -> Iterator[Fit]:
        """`plain_word` is true if the span starts or ends in a word that mostly holds sentences together."""
        offer, text = self._offer, text_of(span)
        if self._overheard and not plain_word:
            colours = ((choice, cost_as_english(choice.code, span)) for choice in offer.choices)
            yield from ((self._choosing(choice), cost) for choice, cost in colours if cost)
        if self._overheard or offer.takes in ("nothing", "sentence"):
            return
        if choice := self.names.get(text) or self.names.get(name_in(span)):
            yield self._choosing(choice), LISTED_COST
        if offer.voice.remark:
            yield self._giving(text), REMARK_COST * len(span)
        if plain_word or offer.voice.remark:
            return
        # A word from a rack is heard closely enough without help from the suggestions.
        for word, choice in () if offer.letters else self._words:
            if (
                cost := cost_as(word, span, FARTHEST if offer.takes == "choice" else SAME_AS_SUGGESTED)
            ) is not None:
                yield self._choosing(choice), cost
        if offer.takes == "choice":
            yield from self._described(span)
            for name, choice in self.names.items() if text not in self.names else ():
                if cost := cost_as_english(name, span):
                    yield self._choosing(choice), cost
        elif offer.voice.person:
            yield from self._person(span)
        else:
            if offer.takes in ("english", "name") and (cost := english_cost(span)):
                yield self._giving(text), cost
            if offer.takes != "english":
                yield from self._invented(span)

    @cached_property
    def names(self) -> dict[str, Choice]:
        return {
            name: choice for choice in self._offer.choices for name in menus.names_of(choice, self._offer)
        }

    @cached_property
    def _words(self) -> list[tuple[Word, Choice]]:
        return [(word, choice) for choice in self._offer.choices for word in menus.sounded_names(choice)]

    @cached_property
    def _texts(self) -> list[str]:
        return [plain(render(choice.label)) for choice in self._offer.choices]

    def _choosing(self, choice: Choice) -> Take:
        words = menus.words_in(choice.label) if self._offer.takes in ("word", "sounds") else ()
        return replace(self._take, value=choice.value, sounds=words[0].sounds if words else "")

    def _giving(self, text: str, sounds: str = "") -> Take:
        return replace(self._take, value=text.title() if self._offer.takes == "name" else text, sounds=sounds)

    def _described(self, span: Tokens) -> Iterator[Fit]:
        places = described(span, self._texts)
        if len(places) == 1:
            yield self._choosing(self._offer.choices[places[0]]), DESCRIBED_COST
        elif len(span) <= 2 and not self._offer.aside:
            yield self._take, NO_SUCH_CHOICE_COST * len(span) - NAMED_THING_GAIN * _is_thing(text_of(span))

    def _person(self, span: Tokens) -> Iterator[Fit]:
        if len(span) == 1 and span[0].form != UNKNOWN and span[0].text in examples.names():
            yield self._giving(span[0].text), examples.names()[span[0].text] - 2
        elif len(span) == 1 and span[0].form == UNKNOWN:
            for place, word in enumerate(span[0].sounded):
                length = max(0, len(word.sounds.split()) - USUAL_NAME_PHONES)
                yield self._giving(word.spelling), UNKNOWN_NAME_COST + NEXT_GUESS_COST * (place + length)
        elif len(span) <= 2 and (cost := english_cost(span)):
            yield self._giving(text_of(span)), max(cost, ENGLISH_COST) + 2

    def _invented(self, span: Tokens) -> Iterator[Fit]:
        letters, text = self._offer.letters, text_of(span).replace(" ", "")
        if len(span) == 1 and span[0].form == UNKNOWN:
            if not span[0].sounded:
                yield self._take, UNHEARD_COST
            for place, word in enumerate(span[0].sounded):
                yield (
                    self._giving(word.spelling, "" if letters else word.sounds),
                    UNKNOWN_COST + NEXT_GUESS_COST * place,
                )
        elif english_cost(span) is None:
            return
        elif letters:
            if self._is_spellable(text):
                yield self._giving(text), (ENGLISH_COST - 2) * len(span)
        elif self._offer.takes != "name" and len(span) <= 2 and (ways := sounds_in(span)):
            sounds = stressed([phone.rstrip("012") for phone in ways[0].split()])
            yield self._giving(spelling_of(sounds), sounds), ENGLISH_COST * len(span) + 2

    def _spelt(self, said: str) -> Fit:
        text = re.sub(r"double (\w)", r"\1\1", said.lower()).replace("double", "w").replace(" ", "")
        listed = text in examples.names() if self._offer.voice.person else _is_thing(text)
        # A short word is easily heard as a letter or two.
        cost = self._unasked_cost * (len(text) <= SHORT_SPELLING)
        if self._offer.letters and not self._is_spellable(text):
            cost += UNSPELLABLE_COST
        elif listed and self._offer.takes in ("name", "english"):
            cost = -LISTED_SPELLING_GAIN
        return replace(self._giving(text), spelt=True), cost

    def _is_spellable(self, text: str) -> bool:
        return len(text) > 1 and not Counter(text) - Counter(self._offer.letters)
