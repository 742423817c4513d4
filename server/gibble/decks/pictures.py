"""Finding a picture for an entry that has none, or composing one from the words of its name."""

from collections.abc import Iterator, Sequence
from functools import cache

from gibble.decks.checking import Draft
from gibble.decks.starters import starter_decks, starter_drawings, starter_like
from gibble.decks.text import EMOJI, MOST_IN_A_PICTURE
from gibble.games.bots.world_facts import plain
from gibble.games.resemblance import telling_words
from gibble.games.stems import ByAnyForm

# Older phones and TVs have no drawing for a later one.
NEWEST_EMOJI = 13
# Shorter halves are mostly chance: a carpet is no car and no pet.
SHORTEST_HALF = 4


def pictured(drafts: Sequence[Draft]) -> list[Draft]:
    return [draft._replace(picture=draft.picture or picture_for(draft.meanings)) for draft in drafts]


def picture_for(meanings: tuple[str, ...]) -> str:
    return next(filter(None, _candidates(meanings)), "")


def _candidates(meanings: tuple[str, ...]) -> Iterator[str | None]:
    """The surest first."""
    for meaning in meanings:
        yield _by_name().get(plain(meaning))
    if known := starter_like(meanings):
        yield known[1].picture
    for meaning in meanings:
        yield _composed(meaning)


def _composed(meaning: str) -> str:
    """An English name ends with the thing itself, which is drawn largest: a snow castle is a castle."""
    pictures = [picture for word in telling_words(meaning) for picture in _of_word(word)]
    emoji = (each[0] for picture in reversed(pictures) for each in EMOJI.finditer(picture))
    return "".join(list(dict.fromkeys(emoji))[:MOST_IN_A_PICTURE])


def _of_word(word: str) -> tuple[str, ...]:
    if whole := _by_name().get(word):
        return (whole,)
    for cut in range(SHORTEST_HALF, len(word) - SHORTEST_HALF + 1):
        if (first := _by_name().get(word[:cut])) and (second := _by_name().get(word[cut:])):
            return first, second
    return ()


@cache
def _by_name() -> ByAnyForm[str]:
    return ByAnyForm(named_pictures())


@cache
def named_pictures() -> dict[str, str]:
    # Imported here because its tables are large, and most evenings import no deck.
    import emoji

    whole = emoji.STATUS["fully_qualified"]
    known = {picture: facts for picture, facts in emoji.EMOJI_DATA.items() if facts["status"] == whole}
    known = {picture: facts for picture, facts in known.items() if facts["E"] <= NEWEST_EMOJI}
    aliases = {name: picture for picture, facts in known.items() for name in facts.get("alias", ())}
    # A flag's name has a capital, and would put a country on the card for a turkey.
    names = aliases | {facts["en"]: picture for picture, facts in known.items() if facts["en"].islower()}
    found = {
        plain(name.replace("_", " ")): picture for name, picture in names.items() if EMOJI.fullmatch(picture)
    }
    entries = [entry for deck in starter_decks() for entry in deck.entries]
    found |= {plain(entry.name): entry.picture for entry in reversed(entries)}
    return found | {plain(drawing.meaning): drawing.picture for drawing in starter_drawings()}
