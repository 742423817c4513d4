"""The screens at their fullest, with eight long names."""

import pytest

from gibble.simulation.evening import Plan
from tests.browser.checks import TV_SIZES
from tests.browser.tour import LONG_NAMES, each_phase, each_task_as_the_board_fills, touring

pytestmark = pytest.mark.usefixtures("built_pages")


def test_each_phase_of_gibberers_fits_the_tv(browser):
    """The sample for CI. Eight players take thousands of moves to finish Flibble."""
    with touring(browser, Plan("gibberers", 8, 1, names=LONG_NAMES)) as tour:
        tour.screen_of, tour.only, tour.sizes = each_phase, "tv-", TV_SIZES[:1]

        assert tour.run() == []
        assert {"tv-lobby", "tv-over"} < tour.seen


@pytest.mark.slow
@pytest.mark.parametrize("game", ["flibble", "gibberers"])
@pytest.mark.parametrize("phones", [True, False], ids=["phones", "open cards and no phones"])
def test_every_task_fits_the_tv_and_a_small_phone_as_the_board_fills(browser, game, phones):
    with touring(browser, Plan(game, 8, 1, phones, names=LONG_NAMES)) as tour:
        tour.screen_of = each_task_as_the_board_fills

        assert tour.run() == []
