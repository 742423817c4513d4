"""Gibberers, as the rest of gibble knows it."""

from gibble.games.game import Game
from gibble.games.gibberers import ending, kept, moving_on, record, rules, setting_up, views
from gibble.games.gibberers.board import Board
from gibble.games.gibberers.bots import player
from gibble.games.gibberers.phases import Round
from gibble.games.gibberers.simulated import SimulatedGibberers
from gibble.games.gibberers.state import FEWEST_PLAYERS, AnyPhase, Gibberers
from gibble.games.gibberers.telling import GibberersTelling
from gibble.games.gibberers.upgrading import UPGRADES
from gibble.games.moves import MOST_SEATS

GIBBERERS = Game[AnyPhase, Board](
    name="gibberers",
    picture="🗿",
    players=range(FEWEST_PLAYERS, MOST_SEATS + 1),
    package="gibble.games.gibberers",
    state=Gibberers,
    board=Board,
    start=setting_up.start,
    apply=rules.apply,
    view=views.view,
    bot=player.choose,
    settings=setting_up.SETTINGS,
    deck=setting_up.NEEDS,
    summary=record.summary,
    telling=GibberersTelling,
    simulated=SimulatedGibberers(),
    solo=True,
    needs_the_app=setting_up.needs_the_app,
    reseated=moving_on.reseated,
    upgrades=UPGRADES,
    minutes=setting_up.minutes,
    previously=ending.previously,
    highlights=record.highlights,
    language=kept.language,
    with_settings=setting_up.with_settings,
    cards_in_play=lambda state: (
        [card.name for card in state.now.cards] if isinstance(state.now, Round) else ()
    ),
)
