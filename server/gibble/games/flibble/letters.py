"""The bag, the racks, and what can be spelt from them."""

import random
from collections import Counter

from gibble.games.chance import shuffled
from gibble.games.moves import Refusal
from gibble.games.resemblance import fold

RACK_SIZE = 7
SHORTEST_WORD = 2
VOWELS = "aeiou"
_COUNTS = {
    "a": 9, "e": 9, "i": 7, "o": 9, "u": 6,
    "b": 4, "c": 1, "d": 3, "f": 3, "g": 4, "h": 2, "j": 1, "k": 3, "l": 5, "m": 4, "n": 5,
    "p": 4, "q": 1, "r": 4, "s": 4, "t": 4, "v": 1, "w": 2, "x": 1, "y": 2, "z": 2,
}  # fmt: skip
BAG = "".join(letter * count for letter, count in _COUNTS.items())


def refill(rack: str, bag: str, chance: random.Random) -> tuple[str, str]:
    """The full rack, and what is left in the bag."""
    mixed = "".join(shuffled(bag, chance))
    missing = RACK_SIZE - len(rack)
    return rack + mixed[:missing], mixed[missing:]


def swap(rack: str, bag: str, chance: random.Random) -> tuple[str, str]:
    fresh, rest = refill("", bag, chance)
    return fresh, rest + rack


def may_swap(rack: str) -> bool:
    vowels = sum(letter in VOWELS for letter in rack)
    return vowels <= 1 or len(rack) - vowels <= 1


def without(rack: str, used: str) -> str:
    return "".join((Counter(rack) - Counter(used)).elements())


def spell(text: str, rack: str, *, secret: bool) -> str:
    spelling = "".join(fold(text).split())
    if not SHORTEST_WORD <= len(spelling) <= RACK_SIZE:
        raise Refusal("flibble.word_length", shortest=SHORTEST_WORD, longest=RACK_SIZE)
    for letter in without(spelling, rack):
        key = "flibble.too_few_of_letter" if letter in rack else "flibble.no_such_letter"
        raise Refusal(key, secret=secret, letter=letter.upper())
    return spelling


def sayable(rack: str, chance: random.Random, count: int = 3) -> tuple[str, ...]:
    """Words from the rack whose consonants and vowels take turns."""
    # Some racks, such as XQUOIOA, can neither be swapped nor spell an easy word.
    return _alternating(rack, chance, count, 3, "qx") or _alternating(rack, chance, count, SHORTEST_WORD, "")


def _alternating(rack: str, chance: random.Random, count: int, shortest: int, unused: str) -> tuple[str, ...]:
    found: dict[str, None] = {}
    for _ in range(count * 10):
        mixed = shuffled(rack, chance)
        piles = [
            [letter for letter in mixed if letter not in VOWELS + unused],
            [letter for letter in mixed if letter in VOWELS],
        ]
        spelling = ""
        first = 0 if len(piles[0]) >= len(piles[1]) else chance.randrange(2)
        for turn in range(first, first + chance.randint(3, 6)):
            if not piles[turn % 2]:
                break
            spelling += piles[turn % 2].pop()
        # At the end of a word these are silent or change the vowel, so it could not be spelt by ear.
        spelling = spelling.rstrip("hwy")
        if len(spelling) >= shortest:
            found[spelling] = None
    return tuple(found)[:count]
