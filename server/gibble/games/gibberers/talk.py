"""The talk of Enlighten: sentences of the new language, doubtful ones and their mending."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gibble.games.gibberers import familiarity
from gibble.games.gibberers.board import Talk
from gibble.games.gibberers.state import AnyPhase, Enlightening
from gibble.games.moves import GAP, LONGEST_SENTENCE, TABLE, Line, Move, Phonics, Refusal, Step, Word, line
from gibble.games.resemblance import fold

TALK_REMEMBERED = 60
TURNS_MENDABLE = 8


def add_talk(state: Enlightening, talk: Talk) -> Enlightening:
    turns = (*state.now.talk, talk)
    if len(turns) > TALK_REMEMBERED:
        # Answers stay, so that none is paid for twice. What may only be noise goes before any clue.
        spare = [place for place, turn in enumerate(turns) if not turn.answer]
        oldest = next((place for place in spare[:-TURNS_MENDABLE] if turns[place].doubt), spare[0])
        turns = turns[:oldest] + turns[oldest + 1 :]
    return state.with_now(talk=turns)


def _split(text: str) -> list[str]:
    return re.findall(r"[^\s.,!?]+", text)


def _allowed(state: Enlightening) -> dict[str, Word | str]:
    allowed: dict[str, Word | str] = {fold(part): part for name in state.names for part in _split(name)}
    return allowed | {term.word.spelling: term.word for term in state.terms}


def _spellings(words: Sequence[Word | str]) -> tuple[str, ...]:
    return tuple(word if isinstance(word, str) else word.spelling for word in words)


def _read_sentence(state: Enlightening, text: str, *, with_gaps: bool = False) -> tuple[Word | str, ...]:
    allowed = _allowed(state) | {GAP: GAP}
    said = [part if part == GAP else fold(part) for part in _split(text) if with_gaps or part != GAP]
    if set(said) <= {GAP}:
        raise Refusal("common.empty")
    if len(said) > LONGEST_SENTENCE:
        raise Refusal("gibberers.long_sentence", count=LONGEST_SENTENCE)
    for part in said:
        if part not in allowed:
            # Secret, since the stray word could be the answer.
            raise Refusal("gibberers.not_in_dictionary", secret=True, text=part)
    return tuple(allowed[part] for part in said)


def only_allowed(state: Enlightening, text: str) -> tuple[str, ...]:
    """As much of it as would pass for a sentence."""
    allowed = _allowed(state)
    return _spellings([allowed[part] for part in map(fold, _split(text)) if part in allowed])[
        :LONGEST_SENTENCE
    ]


def say(state: Enlightening, move: Move, _: Phonics) -> Step[AnyPhase]:
    words = _read_sentence(state, move.value, with_gaps=bool(move.guess))
    talk = Talk("sentence", move.seat, _spellings(words))
    if move.guess:
        doubt = state.now.doubts + 1
        state = add_talk(state.with_now(doubts=doubt), replace(talk, doubt=doubt))
        return Step(state, relayed=(_perhaps(words),))
    met = familiarity.meeting(add_talk(state, talk), *talk.words)
    by_the_app = any(player.bot and player.seat == move.seat for player in state.players)
    state = (familiarity.hearing if by_the_app else familiarity.using)(met.state, *talk.words)
    said = _as_said(state, move.seat, words)
    return Step(state, met.news, relayed=(said,)) if move.spoken else Step(state, (*met.news, said))


def _as_said(state: Enlightening, seat: int, words: tuple[Word | str, ...]) -> Line:
    key = "common.clue" if seat == state.now.mentor else "gibberers.student_says"
    return line(key, sentence=line("common.sentence", items=words))


def _perhaps(words: tuple[Word | str, ...]) -> Line:
    return line("gibberers.perhaps", sentence=line("common.sentence", items=words))


def doubtful_line(state: Enlightening, talk: Talk) -> Line:
    allowed = _allowed(state)
    return _perhaps(tuple(allowed.get(word, word) for word in talk.words))


def mendable(state: Enlightening, seat: int) -> tuple[Talk, ...]:
    """The latest first. Anyone may have spoken at the shared microphone."""
    recent = reversed(state.now.talk[-TURNS_MENDABLE:])
    return tuple(talk for talk in recent if talk.doubt and talk.seat in (seat, TABLE))


def mend(state: Enlightening, move: Move, _: Phonics) -> Step[AnyPhase]:
    """It is no news: its own home heard the sentence when it was said."""
    sentence = _read_sentence(state, move.value)
    words, doubt = _spellings(sentence), int(move.about)
    turns = (replace(talk, words=words, doubt=0) if talk.doubt == doubt else talk for talk in state.now.talk)
    return Step(state.with_now(talk=tuple(turns)), relayed=(_as_said(state, move.seat, sentence),))


def nudge(state: Enlightening, move: Move, _: Phonics) -> Step[AnyPhase]:
    return Step(add_talk(state, Talk("nudge", move.seat)))


def invite(state: Enlightening, move: Move, _: Phonics) -> Step[AnyPhase]:
    return Step(state.with_now(invited=True), (line("gibberers.over_to_you"),))
