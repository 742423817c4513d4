"""Making a word, whatever it is for: choose a meaning, draft a pronunciation, keep it."""

from dataclasses import replace

from gibble.games.answers import matches
from gibble.games.cards import Entry
from gibble.games.chance import roll
from gibble.games.gibberers import familiarity
from gibble.games.gibberers.board import Coining, Term
from gibble.games.gibberers.founding import next_basic_word
from gibble.games.gibberers.rounds import begin_enlighten, telling_meaning
from gibble.games.gibberers.state import Gibberers
from gibble.games.gibberers.words import check_word, invent, read_english, read_word
from gibble.games.moves import Move, Phonics, Refusal, Step, Word, line


def is_secret(state: Gibberers, coining: Coining) -> bool:
    """Whether the meaning is the coiner's alone."""
    return coining.origin in ("lesson", "support") and not state.now.open_card


def _current(state: Gibberers) -> Coining:
    assert state.coining, "coining moves are offered only while a word is in the making"
    return state.coining


def _possible_answers(state: Gibberers) -> tuple[Entry, ...]:
    """With an open card the app does not know the answer, so it keeps all five entries out."""
    return (state.now.entry,) if state.now.entry else state.now.cards[0].entries


def _must_not_resemble(state: Gibberers, coining: Coining) -> tuple[str, ...]:
    """Its own meaning and, in mid-round, the answer."""
    answers = _possible_answers(state) if state.phase in ("prepare", "enlighten") else ()
    return (*(coining.meanings or ()), *(meaning for entry in answers for meaning in entry.meanings))


def check_not_the_answer(state: Gibberers, meaning: str, phonics: Phonics) -> None:
    if any(matches(meaning, entry.meanings, phonics) for entry in _possible_answers(state)):
        raise Refusal("gibberers.is_the_answer", secret=not state.now.open_card, meaning=meaning)


def choose_meaning(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    coining, meaning = _current(state), read_english(move.value)
    if state.phase == "enlighten":
        check_not_the_answer(state, meaning, phonics)
    for term in state.dictionary:
        if meaning.casefold() in map(str.casefold, term.meanings):
            raise Refusal(
                "gibberers.meaning_taken", secret=is_secret(state, coining), word=term.word, meaning=meaning
            )
    coining = replace(coining, meanings=(meaning,), picture=state.picture_for(meaning))
    return Step(replace(state, coining=coining), undoable=True)


def coin(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    return _draft(state, read_word(move.value, move.sounds, phonics), phonics)


def pronounce(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    draft = _current(state).draft
    if not draft or not move.sounds:
        raise Refusal("common.empty")
    return _draft(state, phonics.word(draft.spelling, move.sounds), phonics)


def other_reading(draft: Word, phonics: Phonics) -> Word | None:
    """Only for a word that is sounded as spelt: one that was said aloud keeps its author's sounds."""
    readings = phonics.readings(draft.spelling)
    return next((word for word in readings if word != draft), None) if draft in readings else None


def reread(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    draft = _current(state).draft
    other = draft and other_reading(draft, phonics)
    assert other, "it is offered only for a word that has one"
    return _draft(state, other, phonics)


def suggest(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    chance, seed = roll(state.seed)
    word = invent(state, _must_not_resemble(state, _current(state)), phonics, chance)
    return _draft(replace(state, seed=seed), word, phonics)


def _draft(state: Gibberers, word: Word, phonics: Phonics) -> Step[Gibberers]:
    coining = _current(state)
    meanings = _must_not_resemble(state, coining)
    hides_the_answer = state.phase in ("prepare", "enlighten") and not state.now.open_card
    check_word(state, word, meanings, phonics, secret=hides_the_answer)
    chance, seed = roll(state.seed)
    other = phonics.confused_with(word, [term.word for term in state.terms])
    safer = invent(state, meanings, phonics, chance) if other else None
    coining = replace(coining, draft=word, confused_with=other or "", safer=safer)
    return Step(replace(state, seed=seed, coining=coining), undoable=True)


def keep(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    coining = _current(state)
    word, meanings = coining.draft, coining.meanings or ()
    assert word
    state = replace(state, coining=None)
    if coining.origin == "lesson":
        state = begin_enlighten(state.with_round(word=word))
        gestures = (
            ()
            if state.mentor.bot
            else (line("gibberers.gestures" if state.gestures else "gibberers.no_gestures"),)
        )
        key = "gibberers.enlighten_open" if state.now.open_card else "gibberers.enlighten"
        rule = line(key, count=state.tokens, i=state.basic("I"), know=state.basic("know"))
        practised = state.mentor.bot or any(lesson.mentor == state.mentor.name for lesson in state.lessons)
        coaching = () if practised else (line("gibberers.coach", name=state.mentor.name),)
        return Step(state, (line("gibberers.new_word", word=word), rule, *gestures, *coaching))
    if coining.origin == "support":
        term = Term(word, (), "support", state.generation)
        state = state.with_round(support=word, support_meaning="".join(meanings))
        mysteries = {**state.mysteries, word.spelling: meanings[0]} if meanings else state.mysteries
        return Step(
            replace(state, dictionary=(*state.dictionary, term), mysteries=mysteries),
            (line("gibberers.support_added", word=word),),
        )
    term = Term(word, meanings, coining.origin, state.generation, coining.picture)
    state = replace(state, dictionary=(*state.dictionary, term))
    state = familiarity.hearing(state, word.spelling)
    news = line("gibberers.coined", word=word, meaning=meanings[0])
    if coining.origin == "basic":
        return replace(next_basic_word(state, news), undoable=True)
    return Step(state.with_round(owed=None), (news,), undoable=coining.origin == "bonus")


def begin_support(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    return Step(replace(state, coining=Coining("support", move.seat, () if state.now.open_card else None)))


def drop_support(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    return Step(replace(state, coining=None))


def reveal_support(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    """With an open card the app was never told the meaning, so the Mentor says it now."""
    return publish_support(state, state.now.support_meaning or read_english(move.value))


def publish_support(state: Gibberers, meaning: str) -> Step[Gibberers]:
    word = state.now.support
    assert word
    state = telling_meaning(state.with_round(support_meaning=meaning, owed=None), word.spelling, meaning)
    return Step(state, (line("gibberers.coined", word=word, meaning=meaning),))
