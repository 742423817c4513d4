"""What an idea brings to mind: its clues, and whatever those bring to mind in turn."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from gibble.games.bots.world_facts import Claim, Sentence, WorldFacts, plain
from gibble.games.cards import Entry, Icon
from gibble.games.moves import Phonics
from gibble.games.resemblance import telling_words

Profile = Mapping[Claim, float]

# How much of an association survives each step, and how many steps are taken.
FADE = 0.45
STEPS = 2
# In meaning: an idea that can stand for an unfamiliar one, and how far behind the best a second may be.
AKIN, AS_NEAR, MOST_KIN = 0.48, 0.1, 2
ICON_CLUES: dict[Icon, Sentence] = {
    "daily": (Claim("home"), Claim("thing")),
    "concept": (Claim("think"), Claim("thing", holds=False)),
    "military": (Claim("fight"),),
    "science": (Claim("know"), Claim("tool")),
    "wonder": (Claim("magic"),),
}


@dataclass(frozen=True)
class Likened(Entry):
    """An unfamiliar entry, with the familiar ideas that are nearest to it in meaning."""

    kin: tuple[str, ...] = ()


def likened(entry: Entry, facts: WorldFacts, phonics: Phonics) -> Entry:
    if facts.idea(entry.meanings):
        return entry
    try:
        return Likened(
            entry.meanings, entry.icons, entry.picture, _kin(plain(entry.name), facts, phonics.closeness)
        )
    except LookupError:
        return entry


@lru_cache(maxsize=1024)
def _kin(
    name: str, facts: WorldFacts, compare: Callable[[str, Sequence[str]], Sequence[float] | None]
) -> tuple[str, ...]:
    ideas = sorted({*facts.clues, *facts.paraphrases})
    if (closeness := compare(name, ideas)) is None:
        # Raised so as not to be cached: the model may only be starting.
        raise LookupError(name)
    nearest = sorted(zip(closeness, ideas, strict=True), reverse=True)[:MOST_KIN]
    return tuple(idea for near, idea in nearest if near >= max(AKIN, nearest[0][0] - AS_NEAR))


def clues_for_idea(idea: str, facts: WorldFacts) -> tuple[Sentence, ...]:
    return facts.clues.get(idea) or facts.paraphrases.get(idea, ())


def clues_for(entry: Entry, facts: WorldFacts) -> tuple[Sentence, ...]:
    """An entry of a player's own deck is pieced together from its name's words, its kin and its icons."""
    idea = facts.idea(entry.meanings)
    if idea and idea in facts.clues:
        return facts.clues[idea]
    icons = tuple(ICON_CLUES[icon] for icon in dict.fromkeys(entry.icons))
    if idea:
        return (*clues_for_idea(idea, facts), *icons)
    names = [parts(meaning, facts) for meaning in entry.meanings]
    names += [(Claim(idea),) for idea in (entry.kin if isinstance(entry, Likened) else ())]
    # A truck is a vehicle and a horse has clues of its own; the looser ways to say "fire" would add nothing.
    ways = [(part.idea, clues_for_idea(part.idea, facts)) for name in names for part in name]
    about_parts = [
        clue for part, clues in ways if part in facts.clues or len(clues) == 1 for clue in clues[:2]
    ]
    return tuple(dict.fromkeys(clue for clue in (*names, *about_parts, *icons) if clue))


def parts(meaning: str, facts: WorldFacts) -> Sentence:
    """The familiar ideas in a name such as "fire truck" or "snowman"."""
    found: list[str | None] = []
    for word in telling_words(meaning):
        halves = ((facts.names.get(word[:cut]), facts.idea([word[cut:]])) for cut in range(3, len(word) - 2))
        whole = facts.idea([word])
        found += [whole] if whole else next((pair for pair in halves if all(pair)), ())
    return tuple(Claim(idea) for idea in dict.fromkeys(found) if idea)


def idea_of(meanings: tuple[str, ...], facts: WorldFacts) -> str:
    """An unfamiliar meaning is an idea of its own, which brings only its parts to mind."""
    return facts.idea(meanings) or plain(meanings[0])


def importance(place: int) -> float:
    """Of a clue's sentence, by its place."""
    return max(0.5, 1 - 0.15 * place)


@lru_cache(maxsize=8192)
def associations(claim: Claim, facts: WorldFacts, steps: int = STEPS) -> Profile:
    """The claim itself at full strength, and more faintly the words that could stand for it."""
    found = {claim: 1.0}
    if not steps:
        return found
    ways = facts.paraphrases.get(claim.idea) or (parts(claim.idea, facts),)
    if not claim.holds:
        # "Not small" suggests "big", but "not a bird" does not suggest "not an animal".
        return {Claim(way[0].idea): FADE for way in ways if len(way) == 1 and not way[0].holds} | found
    for place, way in enumerate(ways):
        for part in way:
            for other, strength in associations(part, facts, steps - 1).items():
                found[other] = max(found.get(other, 0), FADE * importance(place) * strength)
    return found


@lru_cache(maxsize=2048)
def profile(clues: tuple[Sentence, ...], facts: WorldFacts) -> Profile:
    """How strongly each claim goes with the thing that the clues describe, from 0 to 1."""
    doubt: dict[Claim, float] = {}
    for place, clue in enumerate(clues):
        for claim in clue:
            for other, strength in associations(claim, facts).items():
                doubt[other] = doubt.get(other, 1) * (1 - 0.8 * importance(place) * strength)
    return {claim: 1 - left for claim, left in doubt.items()}


def implied(claims: Iterable[Claim], facts: WorldFacts, steps: int = STEPS) -> set[Claim]:
    """What follows from the claims: a horse is a big fast animal. A neighbouring word only comes to mind."""
    found = set(claims)
    if not steps:
        return found
    ways = (way for claim in found if claim.holds for way in facts.paraphrases.get(claim.idea, ())[:1])
    return found | implied((part for way in ways if len(way) > 1 for part in way), facts, steps - 1)


@lru_cache(maxsize=4)
def _totals(facts: WorldFacts) -> Mapping[Claim, float]:
    totals: dict[Claim, float] = {}
    for clues in facts.clues.values():
        for claim, strength in profile(clues, facts).items():
            totals[claim] = totals.get(claim, 0) + strength
    return totals


def rarity(claim: Claim, facts: WorldFacts) -> float:
    """How much a claim narrows things down: "person" a little, "horse" a lot."""
    return math.log((len(facts.clues) + 10) / (_totals(facts).get(claim, 0) + 5))
