"""Both games across two homes and a lone phone: the real command behind nginx, on slow lines that drop."""

import time
from contextlib import ExitStack, closing

import numpy as np
import pytest

from gibble.bench.host_page import Page
from gibble.bench.host_party import SocketParty
from gibble.simulation.acoustics import picked_up
from gibble.simulation.by_voice import CHUNK_BYTES, CHUNK_SECONDS
from gibble_speech.audio import decode_audio
from gibble_speech.sounds import Pronounced
from tests.browser.stage import free_port
from tests.homes.proxy import SlowLine, nginx
from tests.host.venue import RealVenue, eventually, said

pytestmark = pytest.mark.slow
MOST_TRIES = 4
# A sentence that is said again before a busy host has answered is rightly counted twice.
PATIENCE_SECONDS = 20


class Homes(SocketParty):
    """Ada is at the host's table, Ben at one in another home, and Cleo is alone with her phone."""

    def __init__(self, lines, key, speaker, stack):
        self._lines, self._speaker, self._stack = lines, speaker, stack
        super().__init__(self.open(0, key), [])
        self.tv.enter(table=True)
        self.far_tv = self.let_in(1, "new", "be_table")
        self.ada = self.let_in(0, None, "join", "Ada")
        self.ben = self.let_in(1, self.far_tv.view["room"]["home"], "join", "Ben")
        self.cleo = self.let_in(2, "new", "join", "Cleo")

    def open(self, line, key=""):
        return self._stack.enter_context(closing(Page(self._lines[line].port, "games.example.org", key=key)))

    def let_in(self, line, home, kind, value=""):
        page = self.open(line)
        assert page.enter(self.tv.room, home=home)["ok"] and page.take(kind, value)["ok"]
        assert self.tv.take("admit", "yes")["ok"]
        page.until(lambda: page.view["role"] != "watcher")
        self.phones.append(page)
        return page

    def catch_up(self):
        """Nobody waits for the others' views: a move that comes too late is refused, as it would be."""

    def drop_the_far_home(self):
        self._lines[1].cut()
        self.tv.until(lambda: not self.tv.view["seats"][1]["connected"])
        for name in ("far_tv", "ben"):
            old, new = getattr(self, name), self.open(1)
            assert new.enter(old.room, old.token)["token"] == old.token
            assert (new.view["seat"], new.view["room"]["home"]) == (old.view["seat"], 1)
            self.phones[self.phones.index(old)] = new
            setattr(self, name, new)

    def say(self, page, parts, until):
        """Says it again if need be, and yes if it is read back."""
        page.call("microphone", {"on": True})
        for attempt in range(MOST_TRIES):
            words = (
                ["yes"]
                if attempt and said(page)[-1].endswith("?") and "Sorry" not in said(page)[-1]
                else parts
            )
            speech = decode_audio(self._speaker.say(words, f"guest{attempt % 2 + 1}"))
            audio = picked_up(speech, np.random.default_rng(attempt), room=False)
            for start in range(0, len(audio), CHUNK_BYTES):
                time.sleep(CHUNK_SECONDS)
                page.emit("audio", audio[start : start + CHUNK_BYTES])
            deadline = time.monotonic() + PATIENCE_SECONDS
            eventually(lambda deadline=deadline: until() or time.monotonic() > deadline)
            if until():
                page.call("microphone", {"on": False})
                return
        raise AssertionError(f"{parts} was never understood: {said(page)[-4:]}")


@pytest.fixture(scope="module")
def proxied(model_folder, tmp_path_factory):
    port, options = free_port(), ["--public-url", "https://games.example.org"]
    with (
        RealVenue(tmp_path_factory.mktemp("data"), model_folder, options=options) as venue,
        nginx(tmp_path_factory.mktemp("nginx"), port, venue.port) as certificate,
        ExitStack() as stack,
    ):
        eventually(lambda: venue.http("GET", "/healthz").json()["listening"], 300)
        yield venue, [stack.enter_context(closing(SlowLine(port, certificate))) for _ in range(3)]
        assert "Traceback" not in venue.host.errors


@pytest.fixture
def homes(proxied, speaker):
    venue, lines = proxied
    with ExitStack() as stack:
        yield Homes(lines, venue.key, speaker, stack)


def test_flibble(homes):
    tv, cleo = homes.tv, homes.cleo
    assert [page.view["room"]["alone"] for page in (homes.ada, homes.ben, cleo)] == [False, False, True]
    homes.say(homes.far_tv, ["Gibble, play Flibble"], until=lambda: tv.view["game"] == "flibble")
    colour = cleo.offer("pick")["choices"][0]["code"]
    homes.say(cleo, [f"I'll take {colour}"], until=lambda: cleo.offer("spell"))
    homes.play_until(lambda view: view["phase"] == "match")

    homes.drop_the_far_home()
    homes.say(tv, ["Gibble, pause the game"], until=lambda: cleo.view["paused"])
    homes.say(homes.far_tv, ["Gibble, resume the game"], until=lambda: not cleo.view["paused"])
    homes.play_until(lambda view: view["record"])

    ending = said(tv)[-3:]
    assert all(set(ending) & set(said(page)[-4:]) for page in (homes.far_tv, cleo))
    assert cleo.view["record"] == homes.ben.view["record"] == tv.view["record"]


def test_gibberers(homes):
    tv = homes.tv
    homes.say(tv, ["Gibble, play Gibberers"], until=lambda: tv.view["game"] == "gibberers")
    # Not while the app teaches, since it answers each sentence with one of its own.
    homes.play_until(lambda view: view["phase"] == "enlighten" and not view["board"]["bots"])
    homes.drop_the_far_home()
    terms = [term["word"] for term in tv.view["board"]["dictionary"] if "I" not in term["meanings"]]

    voices = [tv, homes.far_tv, homes.cleo]
    for number, page in enumerate(voices):
        words, before = terms[3 * number : 3 * number + 3], len(tv.view["board"]["talk"])
        parts = [part for word in words for part in (Pronounced(**word), " ")]
        homes.say(page, parts, until=lambda before=before: len(tv.view["board"]["talk"]) > before)
        heard = " ".join(tv.view["board"]["talk"][-1]["words"])
        assert {word["spelling"] for word in words} & set(heard.split())
        times_said = [sum(f"{heard}{end}" in text for text in said(one) for end in ".?") for one in voices]
        assert times_said == [int(one is not page) for one in voices], (
            tv.view["board"]["talk"],
            [said(one)[-4:] for one in voices],
        )
        assert all(" ".join(one.view["board"]["talk"][-1]["words"]) == heard for one in voices)

    homes.play_until(lambda view: view["record"])
    homes.cleo.until(lambda: homes.cleo.view["record"] == tv.view["record"])
