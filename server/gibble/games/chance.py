"""Chance as a value: a state holds a seed, and each use of it leaves the next one."""

import random
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


def roll(seed: int) -> tuple[random.Random, int]:
    chance = random.Random(seed)
    return chance, chance.getrandbits(62)


def shuffled(items: Sequence[Item], chance: random.Random) -> tuple[Item, ...]:
    return tuple(chance.sample(items, len(items)))
