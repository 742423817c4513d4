"""Generation 0: the civilization's name, its first 18 words, and the Ritual of Encounter."""

import random
from dataclasses import replace

from gibble.games.cards import BASIC_WORDS
from gibble.games.chance import roll
from gibble.games.gibberers.board import Coining, Term
from gibble.games.gibberers.familiarity import sense, using
from gibble.games.gibberers.rounds import begin_round
from gibble.games.gibberers.state import REQUIRED_MEANINGS, Gibberers
from gibble.games.gibberers.words import invent
from gibble.games.moves import Line, Move, Phonics, Step, line
from gibble.games.typed import read_text

LONGEST_NAME = 30


def suggested_names(state: Gibberers, phonics: Phonics) -> tuple[str, ...]:
    chance = random.Random(state.seed)
    return tuple(dict.fromkeys(phonics.invent(chance, ()).spelling.capitalize() for _ in range(3)))


def name_civilization(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    name = read_text(move.value, LONGEST_NAME)
    step = next_basic_word(replace(state, civilization=name), line("gibberers.named", name=name))
    return replace(step, undoable=True)


def rechristen(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    name = read_text(move.value, LONGEST_NAME)
    return Step(replace(state, civilization=name), (line("gibberers.named", name=name),), undoable=True)


def next_basic_word(state: Gibberers, *news: Line) -> Step[Gibberers]:
    count = len(state.dictionary)
    if count >= BASIC_WORDS:
        return begin_ritual(state, *news)
    coining = Coining("basic", state.players[count % len(state.players)].seat)
    # The required meanings come first, so that no later choice has to be refused.
    if count < len(REQUIRED_MEANINGS):
        meaning = REQUIRED_MEANINGS[count]
        coining = replace(coining, meanings=(meaning,), picture=state.picture_for(meaning))
    return Step(replace(state, phase="founding", coining=coining), news)


def begin_ritual(state: Gibberers, *news: Line) -> Step[Gibberers]:
    ritual = line("gibberers.ritual", i=state.basic("I"), know=state.basic("know"))
    return Step(replace(state, phase="ritual", coining=None), (*news, ritual))


def own_words(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    return Step(replace(state, own_words=True), (line("gibberers.founding"),), undoable=True)


def quick_start(state: Gibberers, move: Move, phonics: Phonics) -> Step[Gibberers]:
    filled = with_basic_words(without_a_doubtful_draft(state, move), phonics)
    new = filled.dictionary[len(state.dictionary) :]
    news = (line("common.gloss", word=term.word, meaning=sense(term)) for term in new)
    return replace(begin_ritual(filled, *news), undoable=True)


def without_a_doubtful_draft(state: Gibberers, move: Move) -> Gibberers:
    """By ear, a draft that has not been kept is most likely one that was misheard and turned down."""
    return (
        replace(state, coining=replace(state.coining, draft=None)) if move.spoken and state.coining else state
    )


def with_basic_words(state: Gibberers, phonics: Phonics) -> Gibberers:
    """Takes the drawings in their deck's order, which puts those that explain best first."""
    chance, seed = roll(state.seed)
    coining = state.coining
    begun = {coining.meanings[0]: coining.draft} if coining and coining.meanings else {}
    wanted = (
        *REQUIRED_MEANINGS[len(state.dictionary) :],
        *begun,
        *(drawing.meaning for drawing in state.unused_drawings),
    )
    for meaning in tuple(dict.fromkeys(wanted))[: BASIC_WORDS - len(state.dictionary)]:
        word = begun.get(meaning) or invent(state, (meaning,), phonics, chance)
        term = Term(word, (meaning,), "basic", 0, state.picture_for(meaning))
        state = replace(state, dictionary=(*state.dictionary, term))
    return replace(state, seed=seed)


def introduce(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    name = state.player(move.seat).name
    greeting = line("gibberers.introduction", i=state.basic("I"), know=state.basic("know"), name=name)
    news = () if move.spoken else (greeting,)
    state = replace(state, introduced=(*state.introduced, move.seat))
    state = using(state, state.basic("I").spelling, state.basic("know").spelling)
    step = begin_round(state, *news) if len(state.introduced) == len(state.players) else Step(state, news)
    return replace(step, relayed=(greeting,) if move.spoken else ())
