"""People play at random and leave at random. The bots must keep every game going, by legal moves alone."""

import contextlib
import random
from dataclasses import replace

import pytest

from gibble.decks.starters import starter_decks, starter_drawings
from gibble.decks.world_facts import load_world_facts
from gibble.games.cards import Card, Entry
from gibble.games.chance import shuffled
from gibble.games.flibble import letters
from gibble.games.flibble import rules as flibble
from gibble.games.gibberers import rules as gibberers
from gibble.games.gibberers.state import Options
from gibble.games.moves import REFEREE, TABLE, Move, Player, Refusal
from gibble.games.open_flibble import rules as open_cards
from gibble.games.party.seating import reseat
from gibble.games.registry import GAMES
from gibble.voice.phonics import RealPhonics

PHONICS, FACTS = RealPhonics(), load_world_facts()
DECKS = {(deck.game, deck.name): deck for deck in starter_decks()}
OWN_NAMES = ["owl", "fire truck", "zzyzx", "thing", "Größe", "猫", "!!!", "yes", "water", "the big snowman"]
OWN_CARDS = [
    Card(generation, (Entry((name,), ("daily",)),)) for generation in range(1, 6) for name in OWN_NAMES
]
THE_PEOPLES = {
    "next", "name", "quick_start", "challenge", "hint", "give_up", "bonus", "honour", "note", "finish",
    "overrule", "settle_slip", "nudge", "decline", "appeal", "let_stand", "mend",
}  # fmt: skip


def persons_move(game, state, chance):
    seat = chance.choice([TABLE, *(player.seat for player in state.players if not player.bot)])
    view = game.view(state, seat, PHONICS)
    last_calls = [timer.kind for timer in game.view(state, REFEREE, PHONICS).timers if timer.shown]
    if last_calls and chance.random() < 0.3:
        return Move(REFEREE, last_calls[0])
    if not view.offers:
        return None
    offer = chance.choice(view.offers)
    if offer.kind == "give_up" and chance.random() < 0.8:
        return None
    value = chance.choice(offer.choices).value if offer.choices else ""
    if offer.takes == "sentence":
        value = " ".join(
            term.word.spelling for term in chance.sample(view.board.dictionary, chance.randint(1, 3))
        )
    elif offer.takes == "english":
        value = chance.choice([*OWN_NAMES, "rain", "dog", "horse", "castle", "no"])
    elif offer.takes == "letters":
        value = offer.letters[: letters.SHORTEST_WORD]
    return Move(seat, offer.kind, value, offer.about)


def play(game, state, chance, leaving=0.0):
    """The final state, and the kinds of move that bots made."""
    kinds, in_a_row = set(), 0
    for _ in range(20_000):
        if state.phase == "over":
            return state, kinds
        people = [player for player in state.players if not player.bot]
        if people and chance.random() < leaving:
            gone = chance.choice(people)
            players = [replace(one, bot=True, stand_in=True) if one == gone else one for one in state.players]
            state = reseat(GAMES[state.game], state, players, players).state
        move = None
        for seat in (player.seat for player in state.players if player.bot):
            view = game.view(state, seat, PHONICS)
            move = GAMES[state.game].bot(view, seat, PHONICS, FACTS, chance)
            assert move or seat not in view.waiting, view.prompt
            if move:
                break
        in_a_row = in_a_row + 1 if move else 0
        assert in_a_row < 150, "the bots never fell quiet"
        if move:
            assert move.kind not in THE_PEOPLES
            kinds.add(move.kind)
            state = game.apply(state, move, PHONICS).state
        elif move := persons_move(game, state, chance):
            with contextlib.suppress(Refusal):
                state = game.apply(state, move, PHONICS).state
    raise AssertionError(f"stuck in {state.phase}")


def seated(seats):
    return [Player(seat, f"Seat{seat}", kind == "b") for seat, kind in enumerate(seats, 1)]


def gibberers_game(seats, cards, chance, **options):
    drawings, deck = shuffled(starter_drawings(), chance), shuffled(cards, chance)
    return gibberers.start(seated(seats), drawings, deck, Options(short=True, **options), 1).state


@pytest.mark.parametrize("game", [flibble, open_cards])
@pytest.mark.parametrize("seats", ["bbb", "pbb", "pppp", "bbbbp"])
def test_flibble_finishes(game, seats):
    chance = random.Random(seats)
    state = game.start(seated(seats), shuffled(DECKS["flibble", "standard"].definitions, chance), 1).state
    state, kinds = play(game, state, chance, leaving=0.02)
    assert state.winners
    assert "spell" in kinds


def test_bots_alone_found_a_language_and_teach_each_other():
    chance = random.Random(1)
    state = gibberers.start(
        seated("bbb"), starter_drawings(), DECKS["gibberers", "standard"].cards, Options(), 1
    ).state
    state, kinds = play(gibberers, state, chance)
    assert {"meaning", "keep", "introduce", "entry", "say", "know", "answer", "confirm", "judge"} <= kinds
    assert len(state.lessons) == 15
    assert sum(lesson.success for lesson in state.lessons) >= 10


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(6, 80))]
)
def test_gibberers_finishes_whoever_leaves_and_whenever(seed):
    chance = random.Random(seed)
    cards = [DECKS["gibberers", "standard"].cards, DECKS["gibberers", "children"].cards, OWN_CARDS][seed % 3]
    seats = chance.choice(["pb", "bp", "ppp", "ppb", "pppp", "pbbp"])
    state = gibberers_game(
        seats, cards, chance, open_cards=seed % 2 == 1, app_mentor=seed % 5 == 0, app_first=seed % 4 == 0
    )
    state, _ = play(gibberers, state, chance, leaving=0.01)
    assert len(state.lessons) == 7
