"""What the voice reads off Flibble's board."""

from collections.abc import Mapping

from gibble.games.flibble.board import Board
from gibble.games.flibble.by_ear import reading
from gibble.games.flibble.news import points_line
from gibble.games.moves import Argument, Line, Word, line
from gibble.games.telling import Telling, rack_line

# Rough guesses. The leader does not take every round's cube.
MINUTES_A_TURN, MINUTES_A_ROUND, ROUNDS_A_CUBE = 1, 3, 1.5


class FlibbleTelling(Telling[Board]):
    def definitions(self) -> tuple[str, ...]:
        """Those on the table, or else those in the viewer's hand."""
        return self.board.definitions or (self.board.hand.cards if self.board.hand else ())

    def rack(self) -> str:
        return self.board.rack or (self.board.hand.rack if self.board.hand else "")

    def words(self) -> tuple[Word, ...]:
        return tuple(shown.word for shown in self.board.words)

    def score(self) -> list[Line]:
        rows = self.board.standings
        cubes = tuple(line("flibble.has_cubes", name=row.name, count=row.cubes) for row in rows)
        points = tuple(points_line(row.name, row.score) for row in rows if row.score)
        return [
            line("flibble.standings", standings=cubes),
            *([line("flibble.this_round", points=points)] if points else []),
        ]

    def facts(self, settings: Mapping[str, str], seat: int | None) -> dict[str, Argument]:
        board, seats = self.board, [row.seat for row in self.board.standings]
        # Only with open cards is there a rack on the table.
        facts: dict[str, Argument] = {"open_cards": ""} if board.rack else {}
        if self.phase == "over":
            return facts | {"over": ""}
        needed = board.goal - max(row.cubes for row in board.standings)
        minutes = needed * ROUNDS_A_CUBE * (MINUTES_A_TURN * len(seats) if board.rack else MINUTES_A_ROUND)
        facts |= {"cubes_needed": line("flibble.more_cubes", count=needed), "minutes": round(minutes)}
        if board.rack and board.spotlight in seats:
            following = board.standings[(seats.index(board.spotlight) + 1) % len(seats)]
            facts |= {"coiner": self.players[board.spotlight], "following": following.name}
        return facts

    def recap(self) -> list[Line]:
        board = self.board
        names = {row.seat: row.name for row in board.standings}
        words = [line("flibble.word_by", name=names[shown.author], word=shown.word) for shown in board.words]
        letters = [rack_line(board.rack)] if board.rack else []
        return [*reading(board.definitions), *(words or letters), self.prompt]
