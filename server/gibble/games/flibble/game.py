"""Flibble, as the rest of gibble knows it."""

from dataclasses import replace

from gibble.games.flibble import clock, dealing, ending, length, rules, views
from gibble.games.flibble.board import Board
from gibble.games.flibble.bots import player
from gibble.games.flibble.record import summary
from gibble.games.flibble.simulated import SimulatedFlibble
from gibble.games.flibble.state import CUBES_TO_WIN, FEWEST_PLAYERS, Flibble
from gibble.games.flibble.telling import FlibbleTelling, previously
from gibble.games.flibble.upgrades import UPGRADES
from gibble.games.game import Game, Setup
from gibble.games.moves import MOST_SEATS, Step
from gibble.games.settings import CARDS, TABLE_CARDS


def _start(setup: Setup) -> Step[Flibble]:
    deck, seed = dealing.deck_for(setup), setup.chance.getrandbits(62)
    seconds = clock.seconds_in(setup.settings)
    return rules.start(setup.players, deck, seed, setup.writers, seconds=seconds, brief=setup.played_before)


FLIBBLE = Game(
    name="flibble",
    picture="🔤",
    players=range(FEWEST_PLAYERS, MOST_SEATS + 1),
    package="gibble.games.flibble",
    state=Flibble,
    board=Board,
    start=_start,
    apply=rules.apply,
    view=views.view,
    bot=player.choose,
    settings=(CARDS, dealing.DECK, TABLE_CARDS, clock.CLOCK),
    deck=dealing.NEEDS,
    summary=summary,
    telling=FlibbleTelling,
    simulated=SimulatedFlibble(),
    upgrades=UPGRADES,
    minutes=lambda setup: length.minutes(
        max(FEWEST_PLAYERS, len(setup.players)), CUBES_TO_WIN, open_cards=False
    ),
    previously=lambda state: previously(
        state.round, [(state.author(one).name, one.cubes) for one in state.hands]
    ),
    highlights=ending.highlights,
    reseated=rules.reseated,
    with_settings=lambda state, settings: replace(state, clock=clock.seconds_in(settings)),
    without_cards=rules.without_cards,
    cards_in_play=lambda state: [card for hand in state.hands for card in hand.cards],
    cards_played=lambda state: [coinage.definition for coinage in state.coinages],
)
