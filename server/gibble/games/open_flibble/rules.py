"""Open-card Flibble, for one speaker and no phones: the only secret is in the coiner's head."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from gibble.games.chance import roll
from gibble.games.flibble import by_ear, letters, news
from gibble.games.flibble.board import Coinage, Guess
from gibble.games.flibble.dealing import draw, without
from gibble.games.flibble.state import FEWEST_PLAYERS
from gibble.games.materials import Materials
from gibble.games.moves import (
    Line,
    Move,
    Phonics,
    Player,
    Refusal,
    Step,
    check_offered,
    line,
    name_of,
    names_of,
    next_round_players,
)
from gibble.games.open_flibble.state import DEFINITIONS, OpenFlibble
from gibble.games.open_flibble.views import view
from gibble.games.typed import as_read


def start(
    players: Sequence[Player], deck: Sequence[str], seed: int, writers: Mapping[str, str] | None = None
) -> Step[OpenFlibble]:
    if len(deck) < DEFINITIONS:
        raise Refusal("flibble.small_deck", has=len(deck), needs=DEFINITIONS)
    return _begin_turn(OpenFlibble(seed, tuple(players), tuple(players), tuple(deck), writers=writers or {}))


def apply(state: OpenFlibble, move: Move, phonics: Phonics) -> Step[OpenFlibble]:
    check_offered(view(state, move.seat, phonics), move)
    return MOVES[move.kind](state, move, phonics)


def _begin_turn(state: OpenFlibble, *told: Line) -> Step[OpenFlibble]:
    chance, seed = roll(state.seed)
    drawn, deck, discards = draw(DEFINITIONS, state.deck, state.discards + state.definitions, chance)
    definitions = tuple(sorted(drawn, key=len))
    rack, _ = letters.refill("", letters.BAG, chance)
    state = replace(state, seed=seed, deck=deck, discards=discards, definitions=definitions, rack=rack)
    state = replace(state, phase="coin", word=None, calls=(), number=None, reminded=False)
    name = state.coiner.name
    reading = by_ear.reading(definitions) if state.round == 1 else by_ear.brief_reading(definitions)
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
    named = (line("open_flibble.word", name=state.coiner.name, word=word),)
    told = (by_ear.reminder(state.definitions), line("open_flibble.count", word=word))
    state = replace(state, phase="call", word=word)
    # A spoken word has just been read back.
    if move.spoken and state.round > 1:
        return Step(state, told, undoable=True, relayed=named)
    return Step(state, (*named, *told), undoable=True)


def _call(state: OpenFlibble, move: Move, _: Phonics) -> Step[OpenFlibble]:
    state = replace(state, calls=(*state.calls, Guess(move.seat, int(move.value))))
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
    )
    return _tell(unscored, replace(move, value=str(state.number)), phonics)


def _tell(state: OpenFlibble, move: Move, _: Phonics) -> Step[OpenFlibble]:
    assert state.word
    number = int(move.value)
    definition = state.definitions[number - 1]
    right = tuple(call.seat for call in state.calls if call.number == number)
    coiner, names = state.coiner, tuple(name_of(state.players, seat) for seat in right)
    if not right:
        result = line("open_flibble.nobody_right")
    else:
        key = "open_flibble.some_right" if len(right) < len(state.calls) else "open_flibble.all_right"
        result = line(key, names=names_of(state.players, right))
    told = (
        line("flibble.truth", word=state.word, definition=definition)
        if state.round == 1
        else line(
            "open_flibble.truth", word=state.word, key_word=by_ear.handles(state.definitions)[number - 1]
        ),
        result,
        *([line("open_flibble.teach_points", name=coiner.name)] if right else []),
        *news.credit(definition, state.writers),
    )
    coinage = Coinage(
        state.round,
        coiner.name,
        state.word,
        definition,
        len(right),
        readers=names,
        misread=len(state.calls) - len(right),
    )
    earned = (coiner.seat,) * len(right)
    state = replace(state, points=state.points + right + earned, understood=state.understood + earned)
    return Step(replace(state, phase="reveal", number=number, coinages=(*state.coinages, coinage)), told)


def _next(state: OpenFlibble, move: Move, _: Phonics) -> Step[OpenFlibble]:
    if not state.ends_round:
        return _begin_turn(replace(state, turn=state.turn + 1))
    top = state.top_scorers
    state = replace(state, cubes=state.cubes + top, cubed=top)
    points = line("open_flibble.point_count", count=state.points.count(top[0]))
    cubes = line("open_flibble.cubes", names=names_of(state.players, top), count=len(top), points=points)
    if state.winners:
        return Step(
            replace(state, phase="over"), (cubes, *news.ending(state.players, state.winners, state.coinages))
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
}
