"""What a record's spreadsheet says of a game of Flibble."""

from gibble.games.flibble.board import Board
from gibble.games.game import Row, Summary


def summary(board: Board) -> Summary:
    rows: list[Row] = [("round", "word", "definition", "author", "matched", "forbidden", "stars")]
    for made in board.coinages:
        author = f"{made.author}'s bot" if made.stand_in else made.author
        forbidden = "yes" if made.disqualified else ""
        rows.append(
            (made.round, made.word.spelling, made.definition, author, made.matched, forbidden, made.stars)
        )
    winners = " / ".join(one.name for one in board.standings if one.seat in board.winners)
    cubes = " / ".join(f"{one.name}: {one.cubes}" for one in board.standings)
    return Summary({"winners": winners, "cubes": cubes}, rows)
