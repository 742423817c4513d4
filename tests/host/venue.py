"""Hosts on loopback, in this process or their own, and what tests look at in them."""

import os
import sqlite3
import time
from contextlib import ExitStack, closing

import requests

from gibble.bench.host_page import Page
from gibble.bench.host_party import SocketParty
from gibble.bench.host_process import HostProcess, serve_command
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.host.network.app import serving
from gibble.host.storage.database import FILE
from gibble.host.storage.saves import dump_save, load_save
from gibble.host.storage.store import Store, timestamp
from gibble.voice.speech import Speech
from tests.saves.samples import PLAYERS, token

# Whoever comes by this name is given no key. It is only ever sent as a header, to loopback.
GUEST = "party.test"


class _Party(SocketParty):
    """When nobody has a move, time passes for the bots and timers."""

    venue = None

    def choose(self):
        return super().choose() or self.venue.let_time_pass()


class _Venue:
    def __init__(self, data):
        self.data, self.port, self._running = data, 0, ExitStack()
        self._http = requests.Session()
        self._http.trust_env = False

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._http.close()

    def stop(self):
        self._running.close()

    def let_time_pass(self):
        pass

    def restart(self):
        self.stop()
        self.start()

    def page(self, name="127.0.0.1", headers=None):
        return self._running.enter_context(
            closing(Page(self.port, name, headers or {}, self.key if name == "127.0.0.1" else ""))
        )

    def guest(self, **headers):
        return self.page(GUEST, {name.replace("_", "-"): value for name, value in headers.items()})

    def enter(self, room, token="", *, table=False, home=None):
        """As a guest."""
        page = self.guest()
        reply = page.enter(room, token, table=table, home=home)
        assert reply["ok"], words(reply["error"])
        return page

    def party(self, players=3, game=None):
        party = _Party.gather(self.page, players)
        party.venue = self
        if game:
            assert party.tv.take("start", game)["ok"]
            party.catch_up()
        return party

    def rejoin(self, room, tokens=None):
        """The table's token comes first. By default they are the samples'."""
        tokens = tokens or [token(seat) for seat in range(PLAYERS + 1)]
        pages = [self.page() for _ in tokens]
        for page, held in zip(pages, tokens, strict=True):
            assert page.enter(room, held)["token"] == held and page.room.startswith(room)
        party = _Party(pages[0], pages[1:])
        party.venue = self
        party.catch_up()
        return party

    def write(self, save, room="BCDF"):
        write_rows(self.data, rooms={room: dump_save(save)})

    def resume(self, save, room="BCDF"):
        self.write(save, room)
        return self.rejoin(room)

    def http(self, method, path, *, guest=False, headers=None, **options):
        """Each request is a stranger's, since no cookie is kept."""
        own = {"Host": f"{GUEST}:{self.port}"} if guest else {"Authorization": f"Bearer {self.key}"}
        headers = own | (headers or {})
        self._http.cookies.clear()
        return self._http.request(method, f"http://127.0.0.1:{self.port}{path}", headers=headers, **options)

    def stored(self, room):
        """The room's row, as another program would find it."""
        with closing(sqlite3.connect(f"{(self.data / FILE).as_uri()}?mode=ro", uri=True)) as database:
            row = database.execute("SELECT CAST(save AS BLOB) FROM rooms WHERE code = ?", (room,)).fetchone()
        return row and row[0]

    def saved(self, room):
        return load_save(self.stored(room), GAMES).party


class Venue(_Venue):
    """In this process, on a clock that moves only when told to."""

    def __init__(self, data, games=GAMES, public_url=""):
        super().__init__(data)
        self.games, self.public_url, self.now = games, public_url, 0.0

    def start(self):
        self.host = self._running.enter_context(
            closing(Host(self.data, Speech(), self.games, lambda: self.now, self.public_url))
        )
        url = self._running.enter_context(serving(self.host, "127.0.0.1", 0))
        self.port, self.key = int(url.rpartition(":")[2]), self.host.key.secret

    def let_time_pass(self):
        self.wait(2)

    def wait(self, seconds):
        self.host.tick()
        self.now += seconds
        self.host.tick()


class RealVenue(_Venue):
    """`gibble serve`, which keeps its port from one start to the next. `launcher` goes before the command."""

    def __init__(self, data, model=None, launcher=(), options=()):
        super().__init__(data)
        self._environment = dict(os.environ) if model else without_model()
        self._options, self._launcher = [*(["--model", str(model)] if model else []), *options], launcher

    def start(self):
        command = [*self._launcher, *serve_command(self.data, self.port), *self._options]
        self.host = self._running.enter_context(HostProcess(command, self._environment))
        self.port, self.key = self.host.port, self.host.key

    def kill(self):
        self.host.process.kill()
        self.host.process.wait()


def without_model():
    return {name: value for name, value in os.environ.items() if name not in ("GIBBLE_MODEL", "GIBBLE_EAR")}


def write_rows(data, rooms=None, records=None, saved=None):
    if not (data / FILE).exists():
        Store(data, GAMES).close()
    with closing(sqlite3.connect(data / FILE)) as database, database:
        for code, text in (rooms or {}).items():
            database.execute(
                "REPLACE INTO rooms VALUES (?, ?, CAST(? AS TEXT))", (code, saved or timestamp(), text)
            )
        database.executemany("REPLACE INTO records VALUES (?, ?)", (records or {}).items())


def words(text):
    return "".join(part if isinstance(part, str) else part["spelling"] for part in text)


def refusal(reply):
    assert reply["ok"] is False
    return words(reply["error"])


def said(page):
    page.catch_up()
    messages = [message for _, message in list(page.received["say"])]
    return [words(line["text"]) for message in messages for line in message["lines"]]


def tokens(party):
    return [page.token for page in (party.tv, *party.phones)]


def seat(page, number):
    return next(shown for shown in page.view["seats"] if shown["seat"] == number)


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
