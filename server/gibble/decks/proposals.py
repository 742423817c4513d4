"""Making a Knowledge deck of a list of words: the app's guess at each generation, icon and picture."""

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from statistics import fmean
from typing import Literal

from gibble.decks.checking import ICONS_IN_GENERATION, Draft
from gibble.decks.deck import ENTRIES_ON_A_CARD, MAX_CARDS
from gibble.decks.pictures import named_pictures, picture_for
from gibble.decks.starters import starter_decks, starter_drawings, starter_like
from gibble.decks.world_facts import load_world_facts
from gibble.games.bots.ideas import clues_for, parts, profile
from gibble.games.bots.rewording import reword
from gibble.games.bots.world_facts import Claim, Sentence, plain
from gibble.games.cards import BASIC_WORDS, ICONS, SCHEDULE, SHORT_SCHEDULE, Entry, Icon
from gibble.games.stems import IRREGULAR_PLURALS

Explained = Literal["well", "roughly", "no"]

ICON_IDEAS: dict[Icon, tuple[str, ...]] = {
    "daily": ("home", "food", "animal", "plant", "person"),
    "concept": ("think", "feel", "speak"),
    "military": ("fight", "weapon", "kill"),
    "science": ("tool", "machine", "sky", "know"),
    "wonder": ("magic", "god"),
}
ICON_ENDINGS: dict[Icon, tuple[str, ...]] = {
    "concept": ("ness", "ity", "ism", "ship", "dom", "ment", "ence", "ance", "cracy", "tion", "ous", "ful"),
    "science": ("logy", "sis", "meter", "scope", "sphere", "gen", "ium", "cule", "ics"),
}
FAINTEST_IDEA = 0.2
SHORTEST_STEM = 3
ODD_ENDINGS = (*IRREGULAR_PLURALS, "ying")
# Of an unfamiliar word nothing is known but that a long one tends to be harder, and so suits a later round.
LETTERS_A_GENERATION = 3


def proposed(drafts: Sequence[Draft]) -> list[Draft]:
    """Fills in whatever is None, and spreads the entries over as many cards as a game needs."""
    schedule = SCHEDULE if len(drafts) >= sum(SCHEDULE) else SHORT_SCHEDULE
    by_era = sorted((draft for draft in drafts if not draft.generation), key=_era)
    generations = dict(zip(by_era, _shared_out(len(by_era), schedule), strict=True))
    drafts = [draft._replace(generation=draft.generation or generations[draft]) for draft in drafts]
    filled = []
    for generation, rounds in enumerate(schedule, 1):
        own = [draft for draft in drafts if draft.generation == generation]
        cards = max(rounds, math.ceil(len(own) / ENTRIES_ON_A_CARD))
        for place, draft in enumerate(own):
            icons = draft.icons or _icons(draft.meanings)[: ICONS_IN_GENERATION[generation]]
            wanted = draft.picture is None and _may_be_familiar(draft.meanings)
            picture = picture_for(draft.meanings) if wanted else draft.picture
            card = draft.card or f"dealt {place * cards // len(own)}"
            filled.append(draft._replace(icons=icons, picture=picture, card=card))
    return filled


def explained(entry: Entry) -> Explained:
    """How the app would do as Mentor, with the words of a quick start."""
    facts = load_world_facts()
    if not (clues := _clues(entry.meanings)):
        return "no"
    if facts.idea(entry.meanings) in facts.clues:
        return "well"
    return "roughly" if any(reword(clue, _basic_ideas(), facts).claims for clue in clues) else "no"


@cache
def _basic_ideas() -> frozenset[str]:
    return frozenset(plain(drawing.meaning) for drawing in starter_drawings()[:BASIC_WORDS])


@lru_cache(maxsize=MAX_CARDS)
def _may_be_familiar(meanings: tuple[str, ...]) -> bool:
    """A quick test, which spares most words of a long list the search for their stems and parts."""
    word, starts = meanings[0].lower(), _starts_of_names()
    if len(meanings) > 1 or not (word.isascii() and word.isalpha()) or word.endswith(ODD_ENDINGS):
        return True
    return word in starts or any(word[:cut] in starts for cut in range(SHORTEST_STEM, len(word)))


@lru_cache(maxsize=MAX_CARDS)
def _clues(meanings: tuple[str, ...]) -> tuple[Sentence, ...]:
    return clues_for(Entry(meanings, ()), load_world_facts()) if _may_be_familiar(meanings) else ()


@cache
def _starts_of_names() -> frozenset[str]:
    """How any form or compound of a known word begins: "baking" and "berries" lose a letter."""
    meanings = (plain(one) for deck in starter_decks() for entry in deck.entries for one in entry.meanings)
    names = {*meanings, *named_pictures(), *load_world_facts().names}
    return frozenset(names | {re.sub("(e|y|s|ed|ing)$", "", name) for name in names})


@lru_cache(maxsize=1024)
def _strengths(clues: tuple[Sentence, ...]) -> dict[Icon, float]:
    found = profile(clues, load_world_facts())
    return {
        icon: max(FAINTEST_IDEA, *(found.get(Claim(idea), 0) for idea in ideas))
        for icon, ideas in ICON_IDEAS.items()
    }


def _era(draft: Draft) -> float:
    if _may_be_familiar(draft.meanings) and (known := starter_like(draft.meanings)):
        return known[0]
    familiar = parts(draft.name, load_world_facts()) if _clues(draft.meanings) else ()
    eras = [known[0] for part in familiar if (known := starter_like((part.idea,)))]
    return fmean(eras) if eras else min(len(draft.name) / LETTERS_A_GENERATION, len(SCHEDULE) - 1)


def _shared_out(entries: int, schedule: Sequence[int]) -> list[int]:
    """A generation for each entry, in order and in proportion to the rounds."""
    ends = [entries * rounds // sum(schedule) for rounds in accumulate(schedule)]
    return [next(number for number, end in enumerate(ends, 1) if place < end) for place in range(entries)]


def _icons(meanings: tuple[str, ...]) -> tuple[Icon, ...]:
    """The fittest first, and enough for any generation."""
    known = starter_like(meanings) if _may_be_familiar(meanings) else None
    strengths, name = _strengths(_clues(meanings)), meanings[0].lower()

    def fit(icon: Icon) -> float:
        return max(strengths[icon], 2 * FAINTEST_IDEA * name.endswith(ICON_ENDINGS.get(icon, ())))

    own = known[1].icons if known else ()
    return (*own, *(icon for icon in sorted(ICONS, key=fit, reverse=True) if icon not in own))
