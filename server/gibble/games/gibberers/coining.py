"""Making a word, whatever it is for: choose a meaning, draft a pronunciation, keep it."""

from dataclasses import replace

from gibble.games.answers import gives_away
from gibble.games.chance import roll
from gibble.games.gibberers import familiarity
from gibble.games.gibberers.board import Coining, Term
from gibble.games.gibberers.founding import next_basic_word
from gibble.games.gibberers.phases import AfterRound, Enlighten, Prepare
from gibble.games.gibberers.rounds import begin_enlighten
from gibble.games.gibberers.state import AnyPhase, Enlightening, Gibberers
from gibble.games.gibberers.words import check_word, invent, read_english, read_word, telling_meaning
from gibble.games.moves import Move, Phonics, Refusal, Step, Word, line


def is_secret(state: AnyPhase, coining: Coining) -> bool:
    """Whether the meaning is the coiner's alone."""
    return coining.origin in ("lesson", "support") and state.keeps_secrets


def _must_not_resemble(state: AnyPhase, coining: Coining) -> tuple[str, ...]:
    """Its own meaning and, in mid-round, the answer."""
    answers = (meaning for entry in state.possible_answers for meaning in entry.meanings)
    return (*(coining.meanings or ()), *answers)


def _check_not_the_answer(state: AnyPhase, meaning: str, phonics: Phonics) -> None:
    if any(gives_away(meaning, entry.meanings, phonics) for entry in state.possible_answers):
        raise Refusal("gibberers.is_the_answer", secret=state.keeps_secrets, meaning=meaning)


def choose_meaning(state: AnyPhase, coining: Coining, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    meaning = read_english(move.value)
    _check_not_the_answer(state, meaning, phonics)
    for term in state.dictionary:
        if meaning.casefold() in map(str.casefold, term.meanings):
            raise Refusal(
                "gibberers.meaning_taken", secret=is_secret(state, coining), word=term.word, meaning=meaning
            )
    coining = replace(coining, meanings=(meaning,), picture=state.picture_for(meaning))
    return Step(state.with_now(coining=coining), undoable=True)


def coin(state: AnyPhase, coining: Coining, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    return _draft(state, coining, read_word(move.value, move.sounds, phonics), phonics)


def pronounce(state: AnyPhase, coining: Coining, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    if not move.sounds:
        raise Refusal("common.empty")
    return _draft(state, coining, phonics.word(_drafted(coining).spelling, move.sounds), phonics)


def other_reading(draft: Word, phonics: Phonics) -> Word | None:
    """Only for a word that is sounded as spelt: one that was said aloud keeps its author's sounds."""
    readings = phonics.readings(draft.spelling)
    return next((word for word in readings if word != draft), None) if draft in readings else None


def reread(state: AnyPhase, coining: Coining, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    draft = _drafted(coining)
    return _draft(state, coining, other_reading(draft, phonics) or draft, phonics)


def suggest(state: AnyPhase, coining: Coining, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    chance, seed = roll(state.seed)
    word = invent(state, _must_not_resemble(state, coining), phonics, chance)
    return _draft(replace(state, seed=seed), coining, word, phonics)


def _draft(state: AnyPhase, coining: Coining, word: Word, phonics: Phonics) -> Step[AnyPhase]:
    meanings = _must_not_resemble(state, coining)
    check_word(state, word, meanings, phonics, secret=state.keeps_secrets)
    chance, seed = roll(state.seed)
    other = phonics.confused_with(word, [term.word for term in state.terms])
    safer = invent(state, meanings, phonics, chance) if other else None
    coining = replace(coining, draft=word, confused_with=other or "", safer=safer)
    return Step(replace(state.with_now(coining=coining), seed=seed), undoable=True)


def _drafted(coining: Coining) -> Word:
    if not coining.draft:
        raise Refusal("common.empty")
    return coining.draft


def keep(state: AnyPhase, coining: Coining, move: Move, _: Phonics) -> Step[AnyPhase]:
    word, meanings = _drafted(coining), coining.meanings or ()
    if isinstance(state.now, Prepare):
        return begin_enlighten(state.at(state.now), word)
    if coining.origin == "support":
        term = Term(word, (), "support", state.generation)
        state = state.with_now(coining=None, support=word, support_meaning="".join(meanings))
        mysteries = {**state.mysteries, word.spelling: meanings[0]} if meanings else state.mysteries
        return Step(
            replace(state, dictionary=(*state.dictionary, term), mysteries=mysteries),
            (line("gibberers.support_added", word=word),),
        )
    term = Term(word, meanings, coining.origin, state.generation, coining.picture)
    state = familiarity.hearing(replace(state, dictionary=(*state.dictionary, term)), word.spelling)
    news = line("gibberers.coined", word=word, meaning=meanings[0])
    if coining.origin == "basic":
        return replace(next_basic_word(state, news), undoable=True)
    if coining.origin == "bonus":
        return Step(state.with_now(coining=None), (news,), undoable=True)
    return Step(state.with_now(coining=None, owed=None), (news,))


def begin_support(state: Enlightening, move: Move, _: Phonics) -> Step[AnyPhase]:
    return Step(state.with_now(coining=Coining("support", move.seat, () if state.now.open_card else None)))


def drop_support(state: Enlightening, move: Move, _: Phonics) -> Step[AnyPhase]:
    return Step(state.with_now(coining=None))


def reveal_support(
    state: Gibberers[Enlighten | AfterRound], word: Word, move: Move, phonics: Phonics
) -> Step[AnyPhase]:
    if not (meaning := state.now.support_meaning):
        # With an open card the app was never told the meaning, so the Mentor says it now.
        _check_not_the_answer(state, meaning := read_english(move.value), phonics)
    return publish_support(state, word, meaning)


def publish_support(state: Gibberers[Enlighten | AfterRound], word: Word, meaning: str) -> Step[AnyPhase]:
    state = state.with_now(owed=None) if isinstance(state.now, Enlighten) else state
    state = telling_meaning(state.with_now(support_meaning=meaning), word.spelling, meaning)
    return Step(state, (line("gibberers.coined", word=word, meaning=meaning),))
