"""What the App Mentor takes for a right answer. It leans to yes: the table shares one score."""

from collections.abc import Sequence

from rapidfuzz.distance import DamerauLevenshtein

from gibble.games.answers import CLOSE, NEAR_ENOUGH, matches, nearness
from gibble.games.bots.world_facts import WorldFacts, plain
from gibble.games.moves import Phonics
from gibble.games.stems import ByAnyForm

# A "giant sea monster" is a sea monster, but a "sea horse" is no horse.
TRIMMINGS = frozenset(
    {"big", "small", "little", "large", "huge", "giant", "old", "some", "kind", "sort", "of", "a"}
)
# In a shorter word, one letter is more often another word than a slip of the finger.
SHORTEST_MISTYPED = 8


def verdict(answer: str, meanings: Sequence[str], phonics: Phonics, facts: WorldFacts) -> str:
    """Right, wrong, or close: for the table to decide."""
    if is_near_enough(answer, meanings, phonics, facts):
        return "right"
    near = nearness(answer, meanings, phonics)
    # An "elevator" is much like a "space elevator", but is an idea of its own.
    named = facts.idea([answer])
    if near >= NEAR_ENOUGH and (named not in facts.clues or named == facts.idea(meanings)):
        return "right"
    return "close" if near >= CLOSE else "wrong"


def is_near_enough(answer: str, meanings: Sequence[str], phonics: Phonics, facts: WorldFacts) -> bool:
    near = [other for meaning in meanings for other in facts.near.get(plain(meaning), ())]
    accepted = [*map(plain, meanings), *near]
    said = plain(answer)
    bare = " ".join(word for word in said.split() if word not in TRIMMINGS) or said
    return (
        any(matches(one, (*meanings, *near), phonics) for one in (answer, bare))
        or bool(ByAnyForm(dict.fromkeys(accepted, True)).get(bare))
        or any(
            len(one) >= SHORTEST_MISTYPED and DamerauLevenshtein.distance(bare, one) <= 1 for one in accepted
        )
    )
