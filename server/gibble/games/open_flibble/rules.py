"""Open-card Flibble, for one speaker and no phones: the only secret is in the coiner's head."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from gibble.games.chance import roll
from gibble.games.flibble import by_ear, clock, credit, letters, stars
from gibble.games.flibble.board import Guess
from gibble.games.flibble.dealing import draw, without
from gibble.games.flibble.ending import ending
from gibble.games.flibble.state import FEWEST_PLAYERS
from gibble.games.materials import Materials
from gibble.games.moves import (
    Line,
    Move,
    Phonics,
    Player,
    Refusal,
    Step,
    Word,
    check_offered,
    line,
    names_of,
    next_round_players,
)
from gibble.games.open_flibble.state import DEFINITIONS, OpenFlibble
from gibble.games.open_flibble.views import view
from gibble.games.readiness import Readiness
from gibble.games.typed import as_read


def start(
    players: Sequence[Player],
    deck: Sequence[str],
    seed: int,
    writers: Mapping[str, str] | None = None,
    *,
    seconds: int = 0,
) -> Step[OpenFlibble]:
    if len(deck) < DEFINITIONS:
        raise Refusal("flibble.small_deck", has=len(deck), needs=DEFINITIONS)
    state = OpenFlibble(seed, tuple(players), tuple(players), tuple(deck), writers=writers or {})
    return _begin_turn(replace(state, names=credit.names_now({}, players), clock=seconds))


def apply(state: OpenFlibble, move: Move, phonics: Phonics) -> Step[OpenFlibble]:
    check_offered(view(state, move.seat, phonics), move)
    return MOVES[move.kind](state, move, phonics)


def reseated(state: OpenFlibble) -> Step[OpenFlibble]:
    names = credit.names_now(state.names, (*state.players, *state.roster))
    coinages, writers = credit.renamed(state.coinages, state.writers, state.names, names)
    state = replace(state, names=names, coinages=coinages, writers=writers)
    return _move_on(state) if state.readiness.is_complete(state.players) else Step(state)


def _begin_turn(state: OpenFlibble, *told: Line) -> Step[OpenFlibble]:
    chance, seed = roll(state.seed)
    drawn, deck, discards = draw(DEFINITIONS, state.deck, state.discards + state.definitions, chance)
    definitions = tuple(sorted(drawn, key=len))
    rack, _ = letters.refill("", letters.BAG, chance)
    state = replace(state, seed=seed, deck=deck, discards=discards, definitions=definitions, rack=rack)
    state = replace(
        state,
        phase="coin",
        word=None,
        calls=(),
        number=None,
        reminded=False,
        stood_in=(),
        readiness=Readiness(),
    )
    name = state.coiner.name
    reading = by_ear.reading(definitions)
    teaching = () if state.coiner.bot else (line("open_flibble.teach_coining", name=name),)
    return Step(state, (*told, line("open_flibble.turn", name=name), *reading, *teaching))


def without_cards(state: OpenFlibble, gone: Collection[str], materials: Materials) -> OpenFlibble:
    """A card that has been read out to the table finishes its turn."""
    deck, discards = without(gone, state.deck, state.discards, state.definitions, DEFINITIONS, materials)
    return replace(state, deck=deck, discards=discards)


def _swap(state: OpenFlibble, move: Move, _: Phonics) -> Step[OpenFlibble]:
    chance, seed = roll(state.seed)
    rack, _bag = letters.swap(state.rack, letters.without(letters.BAG, state.rack), chance)
    return Step(replace(state, seed=seed, rack=rack, reminded=False), (line("open_flibble.swapped"),))


def _remind(state: OpenFlibble, move: Move, _: Phonics) -> Step[OpenFlibble]:
    return Step(
        replace(state, reminded=True),
        (line("open_flibble.letters_again", letters=tuple(state.rack.upper())),),
    )


def _spell(state: OpenFlibble, move: Move, phonics: Phonics) -> Step[OpenFlibble]:
    word = as_read(letters.spell(move.value, state.rack, secret=False), move.sounds, phonics)
    step = _count_to_three(_noting_stand_in(state, move.seat), word)
    # A spoken word has just been read back.
    if move.spoken:
        return replace(step, news=step.news[1:], relayed=step.news[:1])
    return step


def _time_up(state: OpenFlibble, move: Move, phonics: Phonics) -> Step[OpenFlibble]:
    step = _count_to_three(replace(state, stood_in=(state.coiner.seat,)), clock.stopgap(state.rack, phonics))
    return Step(step.state, (line("open_flibble.out_of_time", name=state.coiner.name), *step.news))


def _count_to_three(state: OpenFlibble, word: Word) -> Step[OpenFlibble]:
    which = line("open_flibble.which", word=word, key_words=by_ear.reminder(state.definitions))
    told = (
        line("open_flibble.word", name=state.credited(state.coiner.seat).label, word=word),
        # After a quick word, a table that knows the game still has the four in mind.
        *([which] if state.round == 1 or state.reminded else []),
        line("open_flibble.count"),
    )
    return Step(replace(state, phase="call", word=word), told, undoable=True)


def _noting_stand_in(state: OpenFlibble, seat: int) -> OpenFlibble:
    stands_in = any(player.seat == seat and player.stand_in for player in state.players)
    others = tuple(other for other in state.stood_in if other != seat)
    return replace(state, stood_in=(*others, seat) if stands_in else others)


def _star(state: OpenFlibble, move: Move, _: Phonics) -> Step[OpenFlibble]:
    given, told = stars.give(state.open_to_stars, state.stars, state.players, move)
    by_bot = any(player.seat == move.seat and player.bot for player in state.players)
    state = replace(state, stars=given, coinages=stars.counted(state.coinages, given))
    return Step(state, told, undoable=True, bookkeeping=by_bot)


def _call(state: OpenFlibble, move: Move, _: Phonics) -> Step[OpenFlibble]:
    calls = (*state.calls, Guess(move.seat, int(move.value)))
    state = replace(_noting_stand_in(state, move.seat), calls=calls)
    return Step(state if state.yet_to_call else replace(state, phase="tell"), undoable=True)


def _call_for(state: OpenFlibble, move: Move, phonics: Phonics) -> Step[OpenFlibble]:
    seat = int(move.about)
    others = replace(state, calls=tuple(call for call in state.calls if call.seat != seat))
    called = _call(others, replace(move, seat=seat), phonics)
    if state.phase != "reveal":
        return called
    # The turn is scored again, without the points that it gave.
    right = state.coinages[-1].matched
    unscored = replace(
        called.state,
        points=state.points[: len(state.points) - 2 * right],
        understood=state.understood[: len(state.understood) - right],
        coinages=state.coinages[:-1],
        readiness=Readiness(),
    )
    return _tell(unscored, replace(move, value=str(state.number)), phonics)


def _tell(state: OpenFlibble, move: Move, _: Phonics) -> Step[OpenFlibble]:
    assert state.word
    number = int(move.value)
    definition = state.definitions[number - 1]
    right = tuple(call.seat for call in state.calls if call.number == number)
    coiner = state.coiner
    if not right:
        result = line("open_flibble.nobody_right")
    else:
        key = "open_flibble.some_right" if len(right) < len(state.calls) else "open_flibble.all_right"
        result = line(key, names=names_of(state.players, right))
    told = (
        line("open_flibble.whole_truth", definition=definition)
        if state.round == 1
        else line("open_flibble.truth", key_word=by_ear.handles(state.definitions)[number - 1]),
        result,
        *([line("open_flibble.teach_points", name=coiner.name)] if right else []),
        *credit.card_credit(definition, state.writers),
    )
    guesses = [(state.credited(call.seat), state.definitions[call.number - 1]) for call in state.calls]
    made = credit.coinage(state.round, state.credited(coiner.seat), state.word, definition, guesses)
    coinages = stars.counted((*state.coinages, made), state.stars)
    earned = (coiner.seat,) * len(right)
    state = replace(state, points=state.points + right + earned, understood=state.understood + earned)
    return Step(replace(state, phase="reveal", number=number, coinages=coinages), told)


def _next(state: OpenFlibble, move: Move, _: Phonics) -> Step[OpenFlibble]:
    readiness = state.readiness.after_next(move.seat, state.players)
    return Step(replace(state, readiness=readiness)) if readiness else _move_on(state)


def _move_on(state: OpenFlibble) -> Step[OpenFlibble]:
    if not state.ends_round:
        return _begin_turn(replace(state, turn=state.turn + 1))
    top = state.top_scorers
    state = replace(state, cubes=state.cubes + top, cubed=top)
    points = line("open_flibble.point_count", count=state.points.count(top[0]))
    cubes = line("open_flibble.cubes", names=names_of(state.players, top), count=len(top), points=points)
    if state.winners:
        return Step(
            replace(state, phase="over", readiness=Readiness()),
            (cubes, *ending(state.players, state.winners, state.coinages)),
        )
    players = next_round_players(state.players, state.roster, FEWEST_PLAYERS)
    state = replace(state, players=players, round=state.round + 1, turn=0, points=(), understood=())
    return _begin_turn(
        state, cubes, line("open_flibble.teach_cubes"), line("flibble.round", round=state.round)
    )


MOVES: dict[str, Callable[[OpenFlibble, Move, Phonics], Step[OpenFlibble]]] = {
    "swap": _swap,
    "remind": _remind,
    "spell": _spell,
    "call": _call,
    "call_for": _call_for,
    "tell": _tell,
    "next": _next,
    "star": _star,
    "time_up": _time_up,
}
