"""Flibble, as the rest of gibble knows it."""

from gibble.games.flibble import dealing, rules, views
from gibble.games.flibble.board import Board
from gibble.games.flibble.bots import player
from gibble.games.flibble.record import summary
from gibble.games.flibble.simulated import SimulatedFlibble
from gibble.games.flibble.state import FEWEST_PLAYERS, Flibble
from gibble.games.flibble.telling import FlibbleTelling
from gibble.games.game import Game, Setup
from gibble.games.moves import MOST_SEATS, Step
from gibble.games.settings import CARDS, TABLE_CARDS


def _start(setup: Setup) -> Step[Flibble]:
    return rules.start(setup.players, dealing.deck_for(setup), setup.chance.getrandbits(62), setup.writers)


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
    settings=(CARDS, dealing.DECK, TABLE_CARDS),
    deck=dealing.NEEDS,
    summary=summary,
    telling=FlibbleTelling,
    simulated=SimulatedFlibble(),
    reseated=lambda state: rules.count_votes(state) if state.phase == "vote" else Step(state),
    without_cards=rules.without_cards,
    cards_in_play=lambda state: [card for hand in state.hands for card in hand.cards],
    cards_played=lambda state: [coinage.definition for coinage in state.coinages],
)
