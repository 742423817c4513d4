"""Generation 0: the civilization's name, its first 18 words, and the Ritual of Encounter."""

import random
from dataclasses import replace

from gibble.games.cards import BASIC_WORDS
from gibble.games.chance import roll
from gibble.games.gibberers import familiarity
from gibble.games.gibberers.board import Coining, Term
from gibble.games.gibberers.familiarity import sense
from gibble.games.gibberers.phases import Founding, Ritual
from gibble.games.gibberers.rounds import begin_round
from gibble.games.gibberers.state import REQUIRED_MEANINGS, AnyPhase, Gibberers
from gibble.games.gibberers.words import invent
from gibble.games.moves import Line, Move, Phonics, Step, line
from gibble.games.typed import read_text

LONGEST_NAME = 30


def suggested_names(state: AnyPhase, phonics: Phonics) -> tuple[str, ...]:
    chance = random.Random(state.seed)
    return tuple(dict.fromkeys(phonics.invent(chance, ()).spelling.capitalize() for _ in range(3)))


def name_civilization(state: AnyPhase, move: Move, _: Phonics) -> Step[AnyPhase]:
    name = read_text(move.value, LONGEST_NAME)
    step = next_basic_word(replace(state, civilization=name), line("gibberers.named", name=name))
    return replace(step, undoable=True)


def rechristen(state: AnyPhase, move: Move, _: Phonics) -> Step[AnyPhase]:
    name = read_text(move.value, LONGEST_NAME)
    return Step(replace(state, civilization=name), (line("gibberers.named", name=name),), undoable=True)


def next_basic_word(state: AnyPhase, *news: Line) -> Step[AnyPhase]:
    count = len(state.dictionary)
    if count >= BASIC_WORDS:
        return begin_ritual(state, *news)
    coining = Coining("basic", state.players[count % len(state.players)].seat)
    # The required meanings come first, so that no later choice has to be refused.
    if count < len(REQUIRED_MEANINGS):
        meaning = REQUIRED_MEANINGS[count]
        coining = replace(coining, meanings=(meaning,), picture=state.picture_for(meaning))
    return Step(state.at(Founding(coining=coining)), news)


def begin_ritual(state: AnyPhase, *news: Line) -> Step[AnyPhase]:
    i, know = state.basic("I"), state.basic("know")
    state = familiarity.hearing(state, i.spelling, know.spelling)
    return Step(state.at(Ritual()), (*news, line("gibberers.ritual", i=i, know=know)))


def quick_start(state: AnyPhase, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    filled = _with_basic_words(state, phonics)
    new = filled.dictionary[len(state.dictionary) :]
    news = (line("common.gloss", word=term.word, meaning=sense(term)) for term in new)
    return replace(begin_ritual(filled, *news), undoable=True)


def teach_us(state: AnyPhase, move: Move, phonics: Phonics) -> Step[AnyPhase]:
    """At the start the app coins whatever is missing, and later it takes the language as it stands."""
    state = replace(state, taught=True)
    if state.round_number:
        return Step(state, (line("gibberers.will_teach"),), undoable=True)
    state = replace(state, options=replace(state.options, app_first=True))
    news = [line("gibberers.teaching")]
    if not state.civilization:
        state = replace(state, civilization=suggested_names(state, phonics)[0])
        news.insert(0, line("gibberers.named_by_the_app", name=state.civilization))
    if isinstance(state.now, Ritual):
        return Step(state, tuple(news), undoable=True)
    return replace(begin_ritual(_with_basic_words(state, phonics), *news), undoable=True)


def _with_basic_words(state: AnyPhase, phonics: Phonics) -> AnyPhase:
    """Takes the drawings in their deck's order, which puts those that explain best first.

    A draft that has not been kept goes, since it may be one that was misheard and turned down.
    """
    chance, seed = roll(state.seed)
    wanted = (
        *REQUIRED_MEANINGS[len(state.dictionary) :],
        *((state.coining and state.coining.meanings) or ()),
        *(drawing.meaning for drawing in state.unused_drawings),
    )
    for meaning in tuple(dict.fromkeys(wanted))[: BASIC_WORDS - len(state.dictionary)]:
        word = invent(state, (meaning,), phonics, chance)
        term = Term(word, (meaning,), "basic", 0, state.picture_for(meaning))
        state = replace(state, dictionary=(*state.dictionary, term))
    return replace(state, seed=seed)


def introduce(state: Gibberers[Ritual], move: Move, _: Phonics) -> Step[AnyPhase]:
    name = state.player(move.seat).name
    greeting = line("gibberers.introduction", i=state.basic("I"), know=state.basic("know"), name=name)
    news = () if move.spoken else (greeting,)
    state = state.with_now(introduced=(*state.now.introduced, move.seat))
    state = familiarity.using(state, state.basic("I").spelling, state.basic("know").spelling)
    all_met = len(state.now.introduced) == len(state.players)
    step = begin_round(state, *news) if all_met else Step(state, news)
    return replace(step, relayed=(greeting,) if move.spoken else ())
