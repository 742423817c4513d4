"""The awards at the end of either kind of Flibble. Each is for something that happened in play."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby

from gibble.games.flibble.board import Award, Coinage
from gibble.games.flibble.credit import word_of
from gibble.games.moves import Line, line

MOST_KINDS = 4
# Fewer would be chance.
LEAST_COUNT = 2
LONG_WORD = 5
# An award that more words or pairs than this would share tells nothing.
MOST_TIED = 3


def awards(coinages: Sequence[Coinage]) -> tuple[Award, ...]:
    """Players who tie share one Award. Words and pairs that tie get one each, of the same kind."""
    given = [_word_of_the_night(coinages)]
    for contest in CONTESTS:
        words = [(award.word, award.definition) for tied in given for award in tied if award.word]
        # A word wins only once, and the runner-up would not be what the award says.
        best = _best(contest(coinages))
        if len(best) <= MOST_TIED and all((award.word, award.definition) not in words for award in best):
            given.append(best)
    return tuple(award for tied in [*filter(None, given)][:MOST_KINDS] for award in tied)


def award_lines(given: Sequence[Award]) -> list[Line]:
    """The word of the night comes last."""
    others = groupby((award for award in given if award.kind != "starred"), key=lambda award: award.kind)
    starred = [award for award in given if award.kind == "starred"]
    return [*(_award_line(list(tied)) for _, tied in others), *_starred_lines(starred)]


def _award_line(tied: Sequence[Award]) -> Line:
    count = len(tied[0].names) if tied[0].kind == "reader" else len(tied)
    return line(f"flibble.award_{tied[0].kind}", winners=tuple(map(_winner, tied)), count=count)


def _starred_lines(tied: Sequence[Award]) -> list[Line]:
    tie = line("flibble.award_starred_tie")
    if len(tied) > MOST_TIED:
        return [tie, line("flibble.award_starred_many", winners=tuple(map(_winner, tied)))]
    key = "flibble.award_starred_tied" if len(tied) > 1 else "flibble.award_starred"
    each = [line(key, winner=_winner(award), definition=award.definition) for award in tied]
    return [tie, *each] if len(tied) > 1 else each


def _winner(award: Award) -> Line:
    if award.word:
        return word_of(award.word, award.names[0], award.stand_in)
    return line("common.list", items=award.names)


def _best(entrants: Sequence[Award]) -> list[Award]:
    most = max((award.count for award in entrants), default=0)
    return [award for award in entrants if award.count == most]


def _for_word(kind: str, made: Coinage, count: int) -> Award:
    return Award(kind, (made.author,), count, made.word, made.definition, made.stand_in)


def _word_of_the_night(coinages: Sequence[Coinage]) -> list[Award]:
    standing = [made for made in coinages if made.stars and not made.disqualified]
    tied = [made for made in standing if made.stars == max(other.stars for other in standing)]
    if len(tied) > MOST_TIED:
        tied = [made for made in tied if made.matched == max(other.matched for other in tied)]
    return [_for_word("starred", made, made.stars) for made in tied]


def _clearest(coinages: Sequence[Coinage]) -> list[Award]:
    return [
        _for_word("clearest", made, made.matched)
        for made in coinages
        if made.matched and not made.disqualified
    ]


def _reader(coinages: Sequence[Coinage]) -> list[Award]:
    counts = Counter(name for made in coinages for name in made.readers)
    most = max(counts.values(), default=0)
    names = tuple(name for name, count in counts.items() if count == most)
    return [Award("reader", names, most)] if most >= LEAST_COUNT else []


def _baffling(coinages: Sequence[Coinage]) -> list[Award]:
    return [_for_word("baffling", made, made.misread) for made in coinages if made.misread > made.matched]


def _scandal(coinages: Sequence[Coinage]) -> list[Award]:
    return [_for_word("scandal", made, 1) for made in coinages if made.disqualified]


def _kindred(coinages: Sequence[Coinage]) -> list[Award]:
    read = Counter((name, made.author) for made in coinages if not made.stand_in for name in made.readers)
    return [
        Award("kindred", (one, other), count + read[other, one])
        for (one, other), count in read.items()
        if one < other and read[other, one]
    ]


def _longest(coinages: Sequence[Coinage]) -> list[Award]:
    long = (made for made in coinages if len(made.word.spelling) >= LONG_WORD and not made.disqualified)
    return [_for_word("longest", made, len(made.word.spelling)) for made in long]


CONTESTS: tuple[Callable[[Sequence[Coinage]], list[Award]], ...] = (
    _reader,
    _scandal,
    _clearest,
    _baffling,
    _kindred,
    _longest,
)
