"""Simulated people play a game in the host, and a TV and a phone are shown each new screen.

python -m tests.browser.tour FOLDER GAME [--players N] [--no-phones] [--set NAME VALUE] [--only REGEX]
keeps a picture of each, and prints what does not fit.
"""

import math
import re
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import click

from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.host.network.app import serving
from gibble.host.network.messages import encode
from gibble.host.rooms.connection import Connection
from gibble.simulation.evening import MOST_TURNS, Clock, Evening, Plan
from gibble.voice.speech import Speech
from tests.browser import checks
from tests.browser.stage import NAMES, NO_EXAMPLES, TV, chromium, storing

LONG_NAMES = (
    "Maximilian Wolfeschlegel",
    "Wilhelmina Featherstones",
    "Mohammed Abdul-Rahman Al",
    "Anne-Marie de la Fontain",
    "Oluwadamilare Mmadubuike",
    "Bartholomew Montgomery X",
    "Gwendolyn Cholmondeley Y",
    "WOWOWOWOWOWOWOWOWOWOWOWO",
)
COUNT_VIEWS = """const parse = JSON.parse;
window.views = 0;
JSON.parse = (...given) => {
  const value = parse(...given);
  if (value?.[0] === "view") window.views++;
  return value;
};"""


def each_phase(view):
    return view.phase


def each_task(view):
    return "-".join((view.phase, *sorted({offer.kind for offer in view.offers if not offer.aside})))


def each_task_as_the_board_fills(view):
    return f"{each_task(view)}-{int(math.log(len(encode(view.board)), 2.5))}"


def leave_the_timers_to(evening):
    """A serving host would play them too, and could end a phase before it had been seen."""
    evening.opened.resting_until = math.inf


class Tour(Evening):
    """A player's device is their name. `screen_of` names a view's screen, and each name is looked at once."""

    def __init__(self, host, clock, plan, url, browser):
        super().__init__(host, clock, plan)
        leave_the_timers_to(self)
        self.url, self.key, self.faults, self.seen = url, host.key.secret, [], set()
        self.screen_of, self.sizes, self.only, self.folder = each_task, checks.TV_SIZES, "", None
        self.check_phone = checks.misfits
        self.tv, self.phone = (
            browser.new_page(viewport=size, reduced_motion="reduce") for size in (TV, checks.SMALL_PHONE)
        )
        for page in (self.tv, self.phone):
            page.add_init_script(f"{COUNT_VIEWS}\n{NO_EXAMPLES}")
            page.on("pageerror", lambda error: self.faults.append(str(error)))

    def run(self):
        self.room.connect(self.table)
        self.sockets = {self.tv: self.open(self.tv, "table"), self.phone: self.open(self.phone, "play")}
        table = self.devices[0] = self.room.party.tables[-1]
        for name in self.plan.names:
            if self.plan.phones:
                self.add_phone(name)
                self.room.connect(Connection(name, lambda *_: None))
            self.take(self.devices[-1], "join", name)
        self.look()
        for name, value in self.plan.settings.items():
            self.take(table, "set", value, about=name)
        return self.play()

    def play(self):
        self.take(self.devices[0], "start", self.plan.game)
        for _ in range(MOST_TURNS):
            self.look()
            if not self.room.party.playing:
                return self.faults
            self.turn()
        raise AssertionError("The game never ended")

    def open(self, page, section):
        """Gives its connection, which is kept out of the room since no page could keep up with this play."""
        page.goto(f"{self.url}/{section}/{self.room.code}?key={self.key}")
        page.locator("h1").wait_for(state="attached")
        socket = self.room.connections[-1]
        self.room.disconnect(socket)
        return socket

    def show(self, page, device):
        socket, before = self.sockets[page], page.evaluate("views")
        socket.device, socket.shown = device, None
        with self.room.lock:
            self.room.connections = [*self.room.connections, socket]
            self.room.publish(quietly=True)
            self.room.disconnect(socket)
        page.wait_for_function("before => views > before", arg=before)

    def look(self):
        for device in self.devices:
            on_phone = device != self.devices[0]
            name = f"{'phone' if on_phone else 'tv'}-{self.screen_of(self.room.view(device))}"
            if name in self.seen or not re.search(self.only, name):
                continue
            self.seen.add(name)
            page = self.phone if on_phone else self.tv
            self.show(page, device)
            found = self.check_phone(page) if on_phone else checks.overflow(page, self.sizes)
            self.faults += [f"{name}: {fault}" for fault in found]
            if self.folder:
                page.screenshot(path=Path(self.folder, f"{name}.png"), full_page=True)

    def with_large_text(self):
        """Looks only at the narrowest phone, and at every sheet that its screens open."""
        self.phone.set_viewport_size(checks.NARROWEST_PHONE)
        self.phone.add_init_script(storing("preferences", {"large": True}))
        self.only, self.check_phone = f"^phone-.*({self.only})", checks.small_text_here_or_in_sheets


@contextmanager
def touring(browser, plan):
    clock = Clock()
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Speech()) as speech,
        closing(Host(Path(data), speech, GAMES, clock)) as host,
        serving(host, "127.0.0.1", 0) as url,
    ):
        tour = Tour(host, clock, plan, url, browser)
        with closing(tour.tv), closing(tour.phone):
            yield tour


@click.command()
@click.argument("folder")
@click.argument("game")
@click.option("--players", default=8, help="Eight have the longest names allowed.")
@click.option("--phones/--no-phones", default=True)
@click.option("--set", "settings", nargs=2, multiple=True)
@click.option("--seed", default=1)
@click.option("--opening", default="", help="One of the game's ways to begin.")
@click.option("--only", default="", help="Screens whose names match.")
@click.option("--filling", is_flag=True, help="Look again as the board fills.")
@click.option("--large", is_flag=True, help="A phone 320 px wide, with Large text.")
def main(folder, game, players, phones, settings, seed, opening, only, filling, large):
    names = LONG_NAMES if players == len(LONG_NAMES) else NAMES[:players]
    with (
        chromium() as browser,
        touring(browser, Plan(game, players, seed, phones, dict(settings), names, opening)) as tour,
    ):
        tour.folder, tour.only, tour.sizes = folder, only, checks.TV_SIZES[:1]
        tour.screen_of = each_task_as_the_board_fills if filling else each_task
        if large:
            tour.with_large_text()
        click.echo("\n".join(tour.run()))


if __name__ == "__main__":
    main()
