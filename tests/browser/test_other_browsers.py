"""Whole games in Firefox and WebKit. Simulated people choose each move, and make it on a page."""

from collections import Counter
from contextlib import closing

import pytest

from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.host.network.app import serving
from gibble.simulation.evening import TABLE_DEVICE, Clock, Evening, Plan
from gibble.voice.speech import Speech
from tests.browser.stage import KEY, NAMES, TV
from tests.browser.tour import each_task, leave_the_timers_to
from tests.browser.webdriver import Window, firefox, soon, webkit, words_for
from tests.speaker.stage import SoundRoom

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1200)]

# Neither browser's window can be as narrow as a phone.
PHONE = {"width": 500, "height": 740}
MOST_TRIES = 6
# Of each kind of move that a game can do without.
MOST_DETOURS = 2
PLANS = [
    Plan("flibble", 3, seed=1),
    Plan("flibble", 3, seed=1, phones=False),
    Plan("gibberers", 3, seed=1, settings={"length": "short"}, opening="quick"),
]


@pytest.fixture(scope="module")
def sound():
    with SoundRoom() as room:
        yield room


@pytest.fixture(params=[firefox, webkit])
def driver(request, built_pages, sound, tmp_path):
    with request.param(sound.environment, tmp_path) as driver:
        yield driver


class BrowserEvening(Evening):
    long_think_chance = 0

    def __init__(self, host, clock, plan, url, driver):
        super().__init__(host, clock, plan)
        leave_the_timers_to(self)
        self.url, self.driver = url, driver
        self.windows, self.devices, self.faults, self.seen, self.sent = {}, [], [], set(), []
        self.detours, submit = Counter(), self.room.submit

        def noting(action, **options):
            try:
                submit(action, **options)
            finally:
                self.sent.append(action)

        self.room.submit = noting

    def open(self, section, size):
        left = TV["width"] + PHONE["width"] * (len(self.windows) - 1) if self.windows else 0
        window = Window(self.driver, f"{self.url}/{section}/{self.room.code}?key={KEY}", size, left)
        self.devices.append(self.room.connections[-1].device)
        self.windows[self.devices[-1]] = window

    def begin(self):
        self.room.connect(self.table)
        self.open("table", TV)
        table = self.devices[0]
        for name in NAMES[: self.plan.players]:
            if self.plan.phones:
                self.open("play", PHONE)
            self.take(self.devices[-1], "join", name)
        for name, value in self.plan.settings.items():
            self.look(table)
            self.windows[table].focus()
            self.windows[table].click("button", words_for("settings_of").format(game=self.plan.game))
            self.take(table, "set", value, about=name)
        self.take(table, "start", self.plan.game)

    def take(self, device, *move, **details):
        super().take(self.devices[0] if device == TABLE_DEVICE else device, *move, **details)

    def make(self, action, offer):
        optional = offer.kind not in ("join", "set") and (offer.aside or offer.takes == "sentence")
        self.detours[offer.kind] += optional
        if offer.takes == "sounds" or (optional and self.detours[offer.kind] > MOST_DETOURS):
            return
        self.look(self.devices[0])
        self.look(action.device)
        window = self.windows[action.device]
        window.focus()
        window.catch_up(offer)
        # A game may draw an aside in a way of its own.
        if optional and not window.reach(offer):
            return
        soon(lambda: window.reach(offer), f"the controls of {offer}")
        self.sent.clear()
        window.take(offer, action.value)
        (sent,) = soon(lambda: [one for one in self.sent if one.device == action.device], offer)
        assert (sent.offer, sent.value) == (action.offer, action.value)

    def look(self, device):
        view, window = self.room.view(device), self.windows[device]
        screen = f"{view.role}-{each_task(view)}"
        if screen not in self.seen:
            self.seen.add(screen)
            window.focus()
            window.close_sheets()
            self.faults += [f"{screen}: {fault}" for fault in window.misfits() and window.misfits()]


@pytest.mark.parametrize("plan", PLANS, ids=["flibble", "open-card flibble", "gibberers"])
def test_a_whole_game_is_played_on_the_pages(driver, plan, tmp_path):
    clock = Clock()
    with (
        closing(Host(tmp_path / "data", Speech(), GAMES, clock)) as host,
        serving(host, "127.0.0.1", 0) as url,
    ):
        evening = BrowserEvening(host, clock, plan, url, driver)
        assert evening.play()["finished"]
        for device, window in evening.windows.items():
            evening.look(device)
            window.focus()
            evening.faults += window.run("return faults")
        window.click("button", words_for("keepsake"))
        soon(
            lambda: window.run("return document.querySelector('dialog img[src^=blob]')?.naturalWidth"),
            "the picture",
        )
    assert evening.faults == []


def test_the_table_is_heard_and_hears(driver, sound, host, speaker):
    table = Window(driver, f"{host.url}/table?key={KEY}", TV)
    table.click("button", words_for("menu"))
    table.click("button", words_for("music"))
    table.close_sheets()
    table.click("button", words_for("allow_sound_and_microphone"))
    for _ in range(MOST_TRIES):
        soon(sound.is_quiet, "a gap")
        read_back = "Add a bot. " in table.run("return document.body.innerText")
        sound.say(speaker.say(["Yes, please" if read_back else "Gibble, add a bot"], "guest1"))
        sound.listen(4)
        if table.find("main", "Gizmo"):
            break
    else:
        pytest.fail(f"The host heard nothing: {table.run('return document.body.innerText')}")
    soon(sound.is_quiet, "a gap")
    table.click("button", words_for("menu"))
    table.click("button", words_for("command_rules"))
    # Three stretches of 0.7 seconds, which no cue lasts.
    soon(lambda: not any(sound.is_quiet() for _ in range(3)), "the host's voice")
    assert table.run("return faults") == []
