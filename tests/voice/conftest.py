import hashlib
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


class Remembering:
    """The real listener, which need not decode again what another test has said to it in the same way."""

    def __init__(self, listener):
        self._listener, self._heard = listener, {}

    def __getattr__(self, name):
        return getattr(self._listener, name)

    def call(self, method, *arguments):
        if not (arguments and isinstance(arguments[0], bytes)):
            return self._listener.call(method, *arguments)
        sound = hashlib.sha1(arguments[0]).digest()
        if (key := (method, sound, *arguments[1:])) not in self._heard:
            self._heard[key] = self._listener.call(method, *arguments)
        return self._heard[key]


@pytest.fixture(scope="session")
def remembering(speech):
    return Remembering(speech.listener)


@pytest.fixture
def gather(speech, remembering, tmp_path, monkeypatch):
    """Opens a room with the real listener, in which a test can move by touch or by voice."""
    monkeypatch.setattr(speech, "listener", remembering)
    with ExitStack() as stack:

        def open_room(plan, **options):
            clock = Clock()
            data = tmp_path / str(len(list(tmp_path.iterdir())))
            return LivingRoom(
                stack.enter_context(closing(Host(data, speech, GAMES, clock))), clock, plan, **options
            )

        yield open_room
