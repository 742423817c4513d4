"""What the voice reads off Gibberers' board."""

from collections import Counter
from collections.abc import Mapping

from gibble.games.cards import SHORT_SCHEDULE
from gibble.games.gibberers.board import Talk, Term
from gibble.games.gibberers.mentors_rules import MentorsRules
from gibble.games.gibberers.setting_up import FULL_MINUTES, SHORT_MINUTES
from gibble.games.gibberers.state import ELDER
from gibble.games.moves import Argument, Line, Word, line

RECAP_SENTENCES, MENTORS_NAMED = 4, 3


class GibberersTelling(MentorsRules):
    def terms(self) -> tuple[Term, ...]:
        return self.board.dictionary

    def names(self) -> tuple[str, ...]:
        return self.board.names

    def replies(self) -> Mapping[str, str]:
        basic = (term for term in self.board.dictionary if term.origin == "basic")
        return {term.word.spelling: term.meanings[0] for term in basic if term.meanings[0] in ("yes", "no")}

    def ideas(self) -> tuple[str, ...]:
        return tuple(entry.name for entry in self.board.cards[0].entries) if self.board.open_card else ()

    def words(self) -> tuple[Word, ...]:
        return (self.board.word,) if self.board.word else ()

    def last_clue(self) -> tuple[Word | str, ...]:
        """The Mentor's last sentence or, where a shared microphone cannot tell who spoke, anybody's."""
        sentences = self._sentences()
        taught = [talk for talk in sentences if talk.seat == self.board.mentor] or sentences
        return self._sounded(taught[-1]) if taught else ()

    def turn(self) -> Line:
        if self.phase != "enlighten":
            return super().turn()
        return line("gibberers.is_mentor", name=self.players[self.board.mentor])

    def score(self) -> list[Line]:
        board, rounds = self.board, sum(self.board.schedule)
        if self.phase in ("tally", "over"):
            return [line("gibberers.final_score", score=board.score, level=board.level)]
        tokens = line("gibberers.pool", count=board.tokens)
        return [
            line("gibberers.progress", round=board.round, rounds=rounds, score=board.score, tokens=tokens)
        ]

    def recap(self) -> list[Line]:
        board = self.board
        lines = self.score() if board.round else []
        if board.open_card and self.phase in ("prepare", "enlighten", "disclose"):
            lines.append(line("gibberers.open_card", entries=line("common.list", items=self.ideas())))
        if self.phase != "enlighten" or not board.word:
            return [*lines, self.prompt]
        lines.append(line("gibberers.recap_word", word=board.word))
        lines += map(self._translated, self._sentences()[-RECAP_SENTENCES:])
        if wrong := self._wrong_answers():
            lines.append(line("gibberers.recap_wrong", answers=wrong))
        return lines

    def facts(self, settings: Mapping[str, str], seat: int | None) -> dict[str, Argument]:
        board, rounds = self.board, sum(self.board.schedule)
        left = rounds - board.round + (self.phase in ("prepare", "enlighten"))
        basic = {term.meanings[0]: term.word for term in board.dictionary if term.origin == "basic"}
        held = {
            "open_cards": board.open_card,
            "no_gestures": not board.gestures,
            "over": not left,
        }
        facts: dict[str, Argument] = {name: "" for name, holds in held.items() if holds}
        facts |= {
            "rounds": rounds,
            "rounds_left": line("gibberers.rounds", count=left),
            "minutes": left * (SHORT_MINUTES if board.schedule == SHORT_SCHEDULE else FULL_MINUTES) // rounds,
            "levels": board.levels,
            "timer": line(f"settings.timer_{settings['timer']}"),
        }
        if {"I", "know"} <= basic.keys():
            facts["i_know"] = line("common.sentence", items=(basic["I"], basic["know"]))
        if self.phase in ("prepare", "enlighten"):
            facts["mentor"] = self.players[board.mentor]
        if board.open_card:
            facts["ideas"] = self.ideas()
        if board.pointed:
            facts["drawing"] = board.pointed.meaning
        if sentences := self._sentences()[-RECAP_SENTENCES:]:
            facts["translated"] = line("common.sentence", items=tuple(map(self._translated, sentences)))
        return facts | self._standing() | self._so_far(seat) | self._mentors(seat)

    def _standing(self) -> dict[str, Argument]:
        board = self.board
        facts: dict[str, Argument] = {"score": board.score, "level": board.level}
        facts |= {"civilization": board.civilization} if board.civilization else {}
        if board.round:
            facts |= {"round": board.round, "generation": board.generation, "slips": board.slips}
            facts["tokens"] = line("gibberers.tokens_left", count=board.tokens)
        if held := Counter(token.icon for token in board.development):
            kinds = (
                line("gibberers.badges_held", count=count, icon=line(f"gibberers.icon_{icon}"))
                for icon, count in held.items()
            )
            facts |= {"badges": tuple(kinds), "won": sum(lesson.success for lesson in board.lessons)}
        return facts

    def _so_far(self, seat: int | None) -> dict[str, Argument]:
        """What has been said in this round, and how it ended if it has."""
        board, facts = self.board, dict[str, Argument]()
        if wrong := self._wrong_answers():
            facts["wrong"] = wrong
        for talk in self._sentences():
            said = line("common.sentence", items=self._sounded(talk))
            if talk.seat not in self.players:
                facts["unsigned"] = said
            elif talk.seat == seat:
                facts["sentence"] = said
        if board.lessons and self.phase in ("apply", "tally", "over"):
            lesson = board.lessons[-1]
            facts["idea"] = lesson.entry.meanings[0]
            facts |= {"success": ""} if lesson.success else {}
            facts |= {"solver": lesson.solver} if lesson.success and lesson.solver else {}
        return facts

    def _mentors(self, seat: int | None) -> dict[str, Argument]:
        """Who is still to teach, if nobody comes or goes."""
        board = self.board
        if board.app_teaches:
            return {"app_teaches": ""}
        if not board.round:
            return {}
        seats = (one for one in board.seats if one != ELDER.seat)
        coming = sorted(seats, key=lambda one: (one <= board.mentor, one))[
            : sum(board.schedule) - board.round
        ]
        if seat is not None and seat in coming:
            own: dict[str, Argument] = {
                "player": self.players[seat],
                "own_round": board.round + coming.index(seat) + 1,
            }
        else:
            own = {}
        names = tuple(self.players[one] for one in coming[:MENTORS_NAMED])
        return own | ({"mentors": names} if names else {"last_round": ""})

    def _wrong_answers(self) -> tuple[str, ...]:
        return tuple(talk.answer for talk in self.board.talk if talk.kind == "wrong")

    def _sentences(self) -> list[Talk]:
        return [talk for talk in self.board.talk if talk.kind == "sentence"]

    def _sounded(self, talk: Talk) -> tuple[Word | str, ...]:
        known = {term.word.spelling: term.word for term in self.board.dictionary}
        return tuple(known.get(text, text) for text in talk.words)

    def _translated(self, talk: Talk) -> Line:
        meanings = {term.word.spelling: term.meanings[0] for term in self.board.dictionary if term.meanings}
        said = self._sounded(talk)
        glosses = tuple(meanings.get(text, word) for text, word in zip(talk.words, said, strict=True))
        key = "gibberers.recap_doubtful" if talk.doubt else "gibberers.recap_sentence"
        return line(key, sentence=line("common.sentence", items=said), glosses=glosses)
