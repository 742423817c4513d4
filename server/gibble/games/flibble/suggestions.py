"""Words from a rack for a player who is stuck, or out of time."""

import random
from functools import lru_cache
from itertools import islice

from gibble.games.family import is_rude
from gibble.games.flibble import letters
from gibble.games.moves import Phonics

SUGGESTED = 3
WEIGHED = 24
LONG_ENOUGH = 5


def suggestions(rack: str, phonics: Phonics) -> tuple[str, ...]:
    """Never a real word."""
    invented = (text for text in _candidates(rack) if not phonics.is_english(text))
    return tuple(islice(invented, SUGGESTED))


@lru_cache(maxsize=1024)
def _candidates(rack: str) -> tuple[str, ...]:
    # Seeded by the rack, so that they hold still from view to view.
    found = (text for text in letters.sayable(rack, random.Random(rack), WEIGHED) if not is_rude(text))
    return tuple(sorted(found, key=lambda text: -min(len(text), LONG_ENOUGH)))
