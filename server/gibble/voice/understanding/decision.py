"""The one decision: to act, to read back, to ask, or to stay out of it.

A small fitted network gives each option its chance of being what was meant, with "none of these" among them.
The host then takes the way that is expected to cost the table least. `python3 run.py fit decision` refits it.
"""

from collections.abc import Container, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gibble.voice.intents import Intent, Meant, Option, Reply, Take, Unclear

WEIGHTS_FILE = Path(__file__).with_name("decision.npz")
# What each outcome costs the table, where having to say something again costs about 1.
ASKING, ASKING_CHATTER, IGNORING, READING_BACK, MISREADING = 1.1, 0.7, 1.7, 0.3, 1.2
WRONG_ANSWER, WRONG_REPLY, WRONG_MOVE, WRONG_NAME = 1.4, 2.5, 3.0, 25.0
# A table talks all evening, so a rare slip on a sentence that does not name the host comes round often.
OVERHEARD = 2.0
# For a yes in other words. A read-back is the last guard, and chatter may have opened it too.
OVERHEARD_YES = 5.5
# A value with less of the share than this is wrong twice as often as it is right.
TORN = 1 / 3

Evidence = Mapping[str, float]


@cache
def _weights() -> dict[str, NDArray[np.float32]]:
    with np.load(WEIGHTS_FILE) as kept:
        return dict(kept)


def chances(evidence: Sequence[Evidence]) -> list[float]:
    fitted = _weights()
    table = np.array([[one.get(name, 0) for name in fitted["names"].tolist()] for one in evidence])
    scores = table @ fitted["direct"] + np.tanh(table @ fitted["hidden"] + fitted["bias"]) @ fitted["out"]
    odds = np.exp(scores - scores.max())
    return list(odds / odds.sum())


def decide(
    options: Sequence[Option],
    likely: Sequence[float],
    replies: Container[Intent],
    *,
    overheard: bool,
    says_yes: bool = False,
) -> Meant:
    """To ask is to find it `Unclear`. A host that was named has no option to stay out of it."""
    ranked = sorted(zip(options, likely, strict=True), key=lambda pair: -pair[1])
    chatter = sum(chance for option, chance in ranked if option.intent is None)
    ways = [(IGNORING * (1 - chatter), Meant())]
    if any(option.intent == Unclear() for option in options):
        ways.append((ASKING * (1 - chatter) + ASKING_CHATTER * chatter, Meant(Unclear(), False, False, 0)))
    for option, chance in [pair for pair in ranked if pair[0].intent not in (None, Unclear())][:1]:
        intent, checking = option.intent, READING_BACK + MISREADING * (1 - chance)
        moves = (isinstance(intent, Take) and intent not in replies) or intent == Reply("yes")
        risk = OVERHEARD_YES if intent == Reply("yes") and not says_yes else OVERHEARD if moves else 1
        stake = _stake(intent) * (risk if overheard else 1)
        plain = WRONG_MOVE * (1 - chance) <= checking
        if isinstance(intent, Take):
            acting = stake * (1 - min(chance, option.value_share))
            meant = Meant(intent, plain, acting <= checking, chance, option.others, option.value_share < TORN)
            ways.append((min(acting, checking), meant))
        else:
            ways.append((stake * (1 - chance), Meant(intent, plain, plain, chance)))
    return min(ways, key=lambda way: way[0])[1]


def _stake(intent: Intent | None) -> float:
    if not isinstance(intent, Take):
        return WRONG_REPLY if isinstance(intent, Reply) else WRONG_ANSWER
    if intent.offer.voice.in_language:
        return WRONG_ANSWER
    listed = any(choice.value == intent.value for choice in intent.offer.choices)
    return WRONG_NAME if intent.offer.voice.person and not listed else WRONG_MOVE
