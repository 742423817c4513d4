"""Which words a table has met, and how well it knows each."""

from collections.abc import Iterable
from dataclasses import replace

from gibble.games.gibberers.board import Term
from gibble.games.gibberers.phases import Taught
from gibble.games.gibberers.state import AnyPhase, Familiarity, Gibberers, Next
from gibble.games.moves import Line, Move, Phonics, Step, line

# A word's strength falls by one for each round in which nobody says it.
MET, KNOWN, STRONGEST = 1, 2, 6
RECALLED, USED = 2, 1


def strength(state: AnyPhase, term: Term) -> int:
    known = state.familiar[term.word.spelling]
    return known.strength - max(0, state.round_number - known.round - 1)


def unmet(state: AnyPhase) -> tuple[Term, ...]:
    """The words that a table which is being taught has yet to be told, the most useful first."""
    terms = state.dictionary if state.taught else ()
    return tuple(term for term in terms if term.meanings and term.word.spelling not in state.familiar)


def met(state: AnyPhase) -> tuple[Term, ...]:
    return tuple(term for term in state.dictionary if term.meanings and term.word.spelling in state.familiar)


def weak(state: AnyPhase) -> list[Term]:
    """The weakest first."""
    return sorted(
        (term for term in met(state) if strength(state, term) < KNOWN), key=lambda term: strength(state, term)
    )


def _noting(state: Gibberers[Next], spellings: Iterable[str], gain: int | None) -> Gibberers[Next]:
    familiar, said = dict(state.familiar), set(spellings)
    for term in state.dictionary:
        if term.meanings and (spelling := term.word.spelling) in said:
            now = MET if gain is None or spelling not in familiar else max(MET, strength(state, term)) + gain
            familiar[spelling] = Familiarity(min(STRONGEST, now), state.round_number)
    return replace(state, familiar=familiar)


def hearing(state: Gibberers[Next], *spellings: str) -> Gibberers[Next]:
    return _noting(state, spellings, 0)


def using(state: Gibberers[Next], *spellings: str) -> Gibberers[Next]:
    return _noting(state, spellings, USED)


def recalling(state: Gibberers[Next], *spellings: str) -> Gibberers[Next]:
    return _noting(state, spellings, RECALLED)


def forgetting(state: Gibberers[Next], *spellings: str) -> Gibberers[Next]:
    return _noting(state, spellings, None)


def looked_up(state: AnyPhase, move: Move, _: Phonics) -> Step[AnyPhase]:
    return Step(forgetting(state, move.value), bookkeeping=True)


def sense(term: Term) -> Line | str:
    """Its meaning, as it is told aloud: bare, "know" sounds like "no", and "I" like "eye"."""
    meaning = term.meanings[0]
    return line(f"gibberers.sense_{meaning.lower()}") if meaning in ("I", "know") else meaning


def meeting(
    state: Gibberers[Next], *spellings: str, key: str = "gibberers.first_meeting"
) -> Step[Gibberers[Next]]:
    """The news tells the meanings of those that the table has not met."""
    new = {term.word.spelling: term for term in unmet(state)}
    terms = [new[spelling] for spelling in dict.fromkeys(spellings) if spelling in new]
    if isinstance(state.now, Taught):
        state = state.with_now(newly_met=(*state.now.newly_met, *(term.word.spelling for term in terms)))
    news = (line(key, word=term.word, meaning=sense(term)) for term in terms)
    return Step(state, tuple(news))
