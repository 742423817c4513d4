"""Open-card Flibble, as the rest of gibble knows it. It shares Flibble's deck, board and bot."""

from dataclasses import replace

from gibble.games.flibble import clock, dealing, length
from gibble.games.flibble.game import FLIBBLE
from gibble.games.flibble.simulated import SimulatedSpellers
from gibble.games.flibble.state import FEWEST_PLAYERS
from gibble.games.flibble.telling import previously
from gibble.games.game import Game, Setup, Variant
from gibble.games.moves import Step
from gibble.games.open_flibble import rules, views
from gibble.games.open_flibble.state import CUBES_TO_WIN, OpenFlibble


def _start(setup: Setup) -> Step[OpenFlibble]:
    deck = dealing.deck_for(setup, short_first=True)
    return rules.start(
        setup.players,
        deck,
        setup.chance.getrandbits(62),
        setup.writers,
        seconds=clock.seconds_in(setup.settings),
    )


OPEN_FLIBBLE = Game(
    name="open_flibble",
    picture=FLIBBLE.picture,
    players=FLIBBLE.players,
    package="gibble.games.open_flibble",
    state=OpenFlibble,
    board=FLIBBLE.board,
    start=_start,
    apply=rules.apply,
    view=views.view,
    bot=FLIBBLE.bot,
    settings=FLIBBLE.settings,
    variant=Variant(FLIBBLE.name, lambda setup: setup.open_cards),
    summary=FLIBBLE.summary,
    telling=FLIBBLE.telling,
    simulated=SimulatedSpellers(),
    upgrades=FLIBBLE.upgrades,
    minutes=lambda setup: length.minutes(
        max(FEWEST_PLAYERS, len(setup.players)), CUBES_TO_WIN, open_cards=True
    ),
    previously=lambda state: previously(
        state.round, [(one.name, state.cubes.count(one.seat)) for one in state.players]
    ),
    highlights=FLIBBLE.highlights,
    reseated=rules.reseated,
    with_settings=lambda state, settings: replace(state, clock=clock.seconds_in(settings)),
    without_cards=rules.without_cards,
    cards_in_play=lambda state: state.definitions,
    cards_played=lambda state: [coinage.definition for coinage in state.coinages],
)
