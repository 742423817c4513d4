"""From the meanings of what was heard to the entries that it might describe."""

import math
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from gibble.games.bots.ideas import Profile, associations, profile
from gibble.games.bots.world_facts import Claim, Sentence, WorldFacts
from gibble.games.gibberers.board import Board
from gibble.games.gibberers.bots.language import Language
from gibble.games.moves import TABLE

Clues = tuple[Sentence, ...]

# Words that run the conversation, and describe nothing.
SMALL_TALK = frozenset({"yes", "question"})
# A Mentor may say something that the clues never thought of.
UNFORESEEN = 0.04
# Entries with many associations fit any words a little, and pay for it.
BREADTH = 0.6
SAME_PHRASE = 0.5
# Sharpens beliefs until they are about as often right as they claim.
CONFIDENCE = 2.0
# A player's own deck may put a familiar entry in any generation.
OTHER_GENERATION = -5.0


def evidence(board: Board, language: Language) -> list[Sentence]:
    """What the Mentor has said of the word. A Student's words count once they get a Yes or No."""
    heard: list[Sentence] = []
    asked: Sentence = ()
    for talk in board.talk:
        if talk.kind != "sentence":
            continue
        ideas = {language.ideas.get(word) for word in talk.words} - {None}
        claims = tuple(claim for claim in language.hear(talk.words) if claim.idea not in SMALL_TALK)
        if talk.seat not in (board.mentor, TABLE):
            asked = claims or asked
        elif ideas in ({"yes"}, {"no"}):
            if asked and heard and heard[-1] is asked:
                heard.pop()
            # A No to several words does not say which of them was wrong.
            if ideas == {"yes"} or len(asked) == 1:
                heard.append(tuple(Claim(idea, holds == (ideas == {"yes"})) for idea, holds in asked))
            asked = ()
        elif not ideas <= {"i", "know", "no", "you", *SMALL_TALK}:
            heard.append(claims)
            # A shared microphone cannot tell a statement from a Student's question until the reply comes.
            asked = claims if talk.seat == TABLE else ()
    return [claims for claims in heard if claims]


def rank(
    heard: Sequence[Sentence],
    candidates: Mapping[str, Clues],
    vocabulary: frozenset[str],
    facts: WorldFacts,
    in_era: Container[str] | None = None,
) -> dict[str, float]:
    """Each candidate's share of belief, likeliest first."""
    counts = Counter(claim for sentence in heard for claim in sentence)
    weights = {claim: 1 + math.log(count) / 2 for claim, count in counts.items()}
    phrases = {frozenset(pair) for sentence in heard for pair in pairwise(sentence)}
    scores = {}
    for name, clues in candidates.items():
        known = profile(clues, facts)
        breadth = BREADTH * math.log(_breadth(clues, vocabulary, facts))
        score = sum(
            weight * (math.log(_fit(claim, known, facts)) - breadth) for claim, weight in weights.items()
        )
        score += SAME_PHRASE * len(phrases & _phrases(clues))
        scores[name] = score if in_era is None or name in in_era else score + OTHER_GENERATION
    best = max(scores.values(), default=0)
    odds = {
        name: math.exp(CONFIDENCE * (scores[name] - best))
        for name in sorted(scores, key=lambda name: -scores[name])
    }
    total = sum(odds.values())
    return {name: share / total for name, share in odds.items()}


def _fit(claim: Claim, known: Profile, facts: WorldFacts) -> float:
    related = associations(claim, facts)
    loosely = sum(strength * known.get(other, 0) for other, strength in related.items()) / sum(
        related.values()
    )
    fit = UNFORESEEN + max(known.get(claim, 0), 0.6 * loosely)
    if claim.holds:
        return fit
    # Few denials are foreseen, so one mostly counts against entries that it is plainly false of.
    return (fit + 0.1) * (1 - 0.6 * known.get(Claim(claim.idea), 0) ** 2 * (1 - known.get(claim, 0)))


@lru_cache(maxsize=2048)
def _breadth(clues: Clues, vocabulary: frozenset[str], facts: WorldFacts) -> float:
    sayable = sum(strength for claim, strength in profile(clues, facts).items() if claim.idea in vocabulary)
    return sayable + UNFORESEEN * len(vocabulary) + 1


@lru_cache(maxsize=2048)
def _phrases(clues: Clues) -> frozenset[frozenset[Claim]]:
    return frozenset(frozenset(pair) for clue in clues for pair in pairwise(clue))
