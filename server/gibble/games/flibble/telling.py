"""What the voice reads off Flibble's board."""

from collections.abc import Iterable, Mapping

from gibble.games.flibble.awards import award_lines
from gibble.games.flibble.board import Board
from gibble.games.flibble.by_ear import reading
from gibble.games.flibble.credit import byline
from gibble.games.flibble.length import minutes
from gibble.games.flibble.news import points_line
from gibble.games.moves import Argument, Line, Word, line
from gibble.games.telling import Telling, rack_line


def previously(round: int, cubes: Iterable[tuple[str, int]]) -> tuple[Line, ...]:
    held = tuple(line("flibble.has_cubes", name=name, count=count) for name, count in cubes if count)
    return (line("flibble.round", round=round), line("flibble.standings", standings=held)) if held else ()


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
        winners = tuple(row.name for row in rows if row.seat in self.board.winners)
        return [
            *([line("flibble.has_won", names=winners, count=len(winners))] if winners else []),
            line("flibble.standings", standings=cubes),
            *([line("flibble.this_round", points=points)] if points else []),
        ]

    def facts(self, settings: Mapping[str, str], seat: int | None) -> dict[str, Argument]:
        board, seats = self.board, [row.seat for row in self.board.standings]
        # Only with open cards is there a rack on the table.
        facts: dict[str, Argument] = {"open_cards": ""} if board.rack else {}
        facts |= self._last_result()
        if self.phase == "over":
            best = award_lines([one for one in board.awards if one.kind == board.awards[0].kind])
            return (
                facts | {"over": ""} | ({"award": line("common.sentence", items=tuple(best))} if best else {})
            )
        facts |= {"guessing": ""} if self.phase in ("match", "call", "tell") else {}
        needed = board.goal - max(row.cubes for row in board.standings)
        left = minutes(len(seats), needed, open_cards=bool(board.rack))
        facts |= {"cubes_needed": line("flibble.more_cubes", count=needed), "minutes": left}
        facts |= {"round": board.round} | self._words_on_the_table()
        if board.rack and board.spotlight in seats:
            following = board.standings[(seats.index(board.spotlight) + 1) % len(seats)]
            facts |= {"coiner": self.players[board.spotlight], "following": following.name}
        return facts

    def _last_result(self) -> dict[str, Argument]:
        """Of the word that was revealed last."""
        board, names = self.board, {row.seat: row.name for row in self.board.standings}
        shown = next((one for one in board.words if one.author == board.spotlight and one.number), None)
        camps: dict[str, tuple[str, ...]] = {}
        if shown and shown.number:
            word, meaning = shown.word, board.definitions[shown.number - 1]
            for guess in shown.guesses:
                guessed = board.definitions[guess.number - 1]
                camps[guessed] = (*camps.get(guessed, ()), names.get(guess.seat, ""))
        elif board.recent:
            word, meaning = board.recent[-1].word, board.recent[-1].definition
            camps = {one.definition: one.names for one in board.recent[-1].mistakes}
            camps |= {meaning: board.recent[-1].readers} if board.recent[-1].readers else {}
        else:
            return {}
        told = tuple(line("flibble.went_for", names=who, definition=text) for text, who in camps.items())
        facts: dict[str, Argument] = {"last_word": word, "last_meaning": meaning}
        facts |= {"guesses": line("common.sentence", items=told)} if told else {}
        return facts | ({"readers": line("common.list", items=camps[meaning])} if meaning in camps else {})

    def _words_on_the_table(self) -> dict[str, Argument]:
        words = self.board.words
        if len(words) == 1:
            word = words[0].word
            return {
                "author": self.players[words[0].author],
                "word": word,
                "letters": tuple(word.spelling.upper()),
            }
        return {"authors": line("common.sentence", items=tuple(self._bylines()))} if words else {}

    def _bylines(self) -> list[Line]:
        names = {row.seat: row.name for row in self.board.standings}
        return [
            line("flibble.word_by", name=byline(names[one.author], one.stand_in), word=one.word)
            for one in self.board.words
        ]

    def recap(self) -> list[Line]:
        board = self.board
        letters = [rack_line(board.rack)] if board.rack else []
        return [*reading(board.definitions), *(self._bylines() or letters), self.prompt]
