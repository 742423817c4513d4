"""How either kind of Flibble ends: the winners, a reel of the best and the worst, and the awards."""

from collections.abc import Sequence
from dataclasses import replace

from gibble.games.evening import Highlight
from gibble.games.flibble.awards import award_lines, awards
from gibble.games.flibble.board import Board, Coinage
from gibble.games.flibble.credit import byline
from gibble.games.moves import Line, Player, line, names_of

OF_EACH_KIND = 2


def reel(coinages: Sequence[Coinage]) -> tuple[Highlight, ...]:
    """Each kind builds up to its best. The word of the night has a moment of its own."""
    saved = [(award.word, award.definition) for award in awards(coinages) if award.kind == "starred"]
    entries = [made for made in coinages if (made.word, made.definition) not in saved]
    best = _best_words(entries)[:OF_EACH_KIND]
    worst = _misunderstandings([made for made in entries if made not in best])[:OF_EACH_KIND]
    return (*reversed(worst), *map(_as_word, reversed(best)))


def highlights(board: Board) -> tuple[Highlight, ...]:
    """For the evening's picture. A game that was ended early shows only its recent words."""
    entries = board.coinages or board.recent
    words, worst = [*map(_as_word, _best_words(entries))], _misunderstandings(entries)
    return (*words[:OF_EACH_KIND], *worst[:OF_EACH_KIND], *words[OF_EACH_KIND:])


def _best_words(entries: Sequence[Coinage]) -> list[Coinage]:
    liked = (made for made in entries if (made.stars or made.matched) and not made.disqualified)
    return sorted(liked, key=lambda made: (made.stars, made.matched, len(made.word.spelling)), reverse=True)


def _as_word(made: Coinage) -> Highlight:
    return Highlight("word", made.word, made.definition, made.author, made.stand_in, stars=made.stars)


def _misunderstandings(entries: Sequence[Coinage]) -> list[Highlight]:
    """The worst is the one that most players shared and then, being quickest told, the shortest."""
    mistaken = [
        (made, max(made.mistakes, key=lambda mistake: len(mistake.names)))
        for made in entries
        if made.mistakes
    ]
    mistaken.sort(key=lambda pair: (-len(pair[1].names), len(pair[0].definition + pair[1].definition)))
    return [
        Highlight(
            "misunderstanding", made.word, made.definition, _joined(one.names), taken_for=one.definition
        )
        for made, one in mistaken
    ]


def _joined(names: Sequence[str]) -> str:
    return " & ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def finished(board: Board, winners: tuple[int, ...], coinages: tuple[Coinage, ...]) -> Board:
    return replace(board, winners=winners, coinages=coinages, awards=awards(coinages), reel=reel(coinages))


def ending(
    players: Sequence[Player], winners: Sequence[int], coinages: Sequence[Coinage]
) -> tuple[Line, ...]:
    won = line("flibble.won", names=names_of(players, winners), count=len(winners))
    return (won, *map(_told, reel(coinages)), *award_lines(awards(coinages)))


def _told(one: Highlight) -> Line:
    name = byline(one.by, one.stand_in)
    return line(
        f"flibble.reel_{one.kind}", word=one.word, name=name, meaning=one.meaning, taken_for=one.taken_for
    )
