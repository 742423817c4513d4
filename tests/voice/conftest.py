from contextlib import ExitStack, closing

import pytest

from gibble.folders import cache_folder
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.simulation.evening import Clock
from gibble.voice.speech import sentences_at_hand
from gibble.voice.understanding import Classifier, English, Gist
from tests.voice.living_room import LivingRoom


@pytest.fixture(scope="session")
def english(away_from_the_users_folders):
    return English(Classifier(cache_folder()), Gist(cache_folder(), sentences_at_hand()))


@pytest.fixture
def gather(speech, tmp_path):
    """Opens a room with the real listener, in which a test can move by touch or by voice."""
    with ExitStack() as stack:

        def open_room(plan, **options):
            clock = Clock()
            data = tmp_path / str(len(list(tmp_path.iterdir())))
            return LivingRoom(
                stack.enter_context(closing(Host(data, speech, GAMES, clock))), clock, plan, **options
            )

        yield open_room
