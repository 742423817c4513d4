"""What the room does for any game: pace, memory, and a language that is kept."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from gibble.games.credit import Credit, credit
from gibble.games.game import Upgrade
from gibble.games.moves import Player, Timer, line
from gibble.games.party.rules import Action
from gibble.host.host import Host
from gibble.host.network.admission import device_of
from gibble.host.network.app import create_app
from gibble.host.rooms.connection import Connection
from gibble.host.storage import saves
from gibble.host.storage.database import FILE
from gibble.host.storage.store import timestamp
from gibble.simulation.evening import Clock
from gibble.voice.meanings import IN_A_HURRY, StillThinkingError
from gibble.voice.speech import Speech
from tests.doors.staged import SETUPS, STAGED, word
from tests.games.builders import NAMES, text
from tests.host.venue import words

TV = "tv"


class Table:
    """A room's pages, with no sockets. A phone and its browser are known by their player's name."""

    def __init__(self, home, code="", names=NAMES[:2], *, by_host=True, opener=TV):
        self.home, self.lines, self.pages, self.opener = home, [], {}, opener
        self.room = (home.host.find_room(code) if code else home.host.open_room(TV, 1, by_host=by_host)).room
        self.open(TV)
        for name in names:
            self.open(name)
            if not code:
                self.do(name, "join", name)

    def open(self, device):
        def receive(event, payload):
            self.lines += payload["lines"] if (event, device) == ("say", TV) else []

        browser = device_of(self.opener if device == TV else device)
        self.pages[device] = Connection(device, receive, browser=browser)
        self.room.connect(self.pages[device])

    def offer(self, device, kind, about=""):
        return next(one for one in self.room.view(device).offers if (one.kind, one.about) == (kind, about))

    def do(self, device, kind, value="", about=""):
        self.room.submit(Action(device, self.offer(device, kind, about).id, str(value)))

    def round(self):
        for seat in self.room.party.people:
            self.do(seat.device, "open_door", 1)

    def play(self):
        self.do(TV, "start", "doors")
        while self.room.party.playing:
            self.round()
        return self.pages[TV].shown

    def heard(self):
        lines, self.lines = self.lines, []
        return [words(line["text"]) for line in lines]


class Home:
    def __init__(self, data):
        self.data, self.clock = data, Clock()
        self.host = Host(data, Speech(), STAGED, self.clock)

    def restart(self, games=STAGED):
        self.host.close()
        self.host = Host(self.data, Speech(), games, self.clock)

    def wait(self, seconds):
        self.host.tick()
        self.clock.now += seconds
        self.host.tick()

    def browser(self, name=None):
        """With no name, the host's own."""
        client = create_app(self.host).test_client()
        client.set_cookie(*(("gibble-browser", name) if name else self.host.key.cookie))
        return client


@pytest.fixture
def home(tmp_path):
    opened = Home(tmp_path)
    yield opened
    opened.host.close()


def test_the_lobby_shows_how_long_a_game_takes_and_the_host_says_it(home):
    table = Table(home)
    assert table.room.view("Ada").minutes == {"doors": 90}
    table.do(TV, "set", "3", "door_rounds")
    table.do(TV, "start", "doors")
    assert "It takes about 2 hours." in table.heard()


def test_a_lone_player_is_shown_the_setting_that_their_games_go_by(home):
    table = Table(home, names=["Ada"])
    for _ in range(2):
        assert table.offer(TV, "set", "door_rounds").current == "3"
        table.do(TV, "start", "doors")
        assert (table.room.party.match.rounds, table.room.view(TV).settings["door_rounds"]) == (3, "3")
        table.do(TV, "abandon")
    table.do(TV, "join", "Ben")
    assert table.room.view(TV).settings["door_rounds"] == "2"


def test_the_last_player_is_nudged_once_in_each_round(home):
    table = Table(home, names=NAMES[:3])
    table.do(TV, "start", "doors")
    table.heard()
    for last in ("Cleo", "Ada"):
        first, second = (name for name in NAMES[:3] if name != last)
        table.do(first, "open_door", 1)
        home.wait(60)
        table.do(second, "open_door", 1)
        home.wait(14)
        assert not any(last in line for line in table.heard())
        home.wait(2)
        home.wait(60)
        assert [last in line for line in table.heard()] == [True]
        table.do(last, "open_door", 1)
        table.heard()


def test_a_game_knows_what_the_room_has_played_and_a_nights_rest_ends_the_evening(home):
    table = Table(home)
    table.do(TV, "start", "doors")
    table.do(TV, "abandon")
    table.play()
    ending = table.play()
    assert [(one.played_before, len(one.earlier)) for one in SETUPS[-3:]] == [
        (False, 0),
        (False, 0),
        (True, 1),
    ]
    assert [played.highlights[0].meaning for played in ending["evening"]] == ["a door", "a door"]
    table.do("Ada", "rename", "Addy", about="1")
    assert {played.highlights[0].by for played in table.room.view(TV).evening} == {"Addy"}

    home.restart()
    with closing(sqlite3.connect(home.data / FILE)) as database, database:
        database.execute("UPDATE rooms SET saved = ?", (timestamp(timedelta(hours=9)),))
    assert len(Table(home, table.room.code).play()["evening"]) == 1
    assert SETUPS[-1].played_before


def test_previously_is_said_after_a_long_stop_or_a_restart_and_not_after_a_short_one(home):
    table = Table(home)
    table.do(TV, "start", "doors")
    table.round()
    assert text(table.offer(TV, "pause").label) == "Stop here for today"
    for seconds, reminded in ((60, False), (600, True)):
        table.do(TV, "pause")
        home.wait(seconds)
        assert "The game is saved" in table.heard()[-1]
        table.do(TV, "resume")
        assert ("Door 2" in table.heard()) == reminded

    home.wait(600)
    table.room.disconnect(table.pages[TV])
    table.open(TV)
    assert "Door 2" not in table.heard()
    home.restart()
    assert Table(home, table.room.code).heard().count("Door 2") == 1


def test_whoever_would_start_is_told_who_is_writing_until_they_stop_or_go(home):
    table = Table(home, names=NAMES[:3])
    for name in ("Ada", "Ben"):
        table.room.set_writing(table.pages[name], True)
    assert text(table.offer(TV, "start").confirm) == "Ada and Ben are still writing. Start anyway?"
    assert text(table.offer("Ada", "start").confirm) == "Ben is still writing. Start anyway?"
    assert [seat.writing for seat in table.pages[TV].shown["seats"]] == [True, True, False]

    table.room.set_writing(table.pages["Ada"], False)
    table.room.disconnect(table.pages["Ben"])
    assert table.offer(TV, "start").confirm is None


def test_each_line_says_how_long_it_is_worth_saying(home):
    table = Table(home, names=NAMES[:3])
    table.do(TV, "start", "doors")
    table.do("Ada", "open_door", 1)
    table.do(TV, "skip", 2)
    table.do(TV, "pause")
    until = {words(line["text"]).split(" door")[0]: line["until"] for line in table.lines}
    assert until["Paused."] == "prompt"
    assert until["Welcome to gibble! Who is playing?"] == until["Doors! Find the prize."] == "stage"
    assert until["I'll play for Ben this round."] == "said"


def test_a_stand_in_is_told_from_its_player_and_a_record_names_all_who_played_as_they_last_were(home):
    table = Table(home, names=NAMES[:3])
    table.do(TV, "start", "doors")
    before = [credit(table.room.party.match.players, seat) for seat in (1, 3)]
    table.do("Cleo", "leave")
    table.do("Ada", "rename", "Addy", about="1")
    now = table.room.party.match.players
    assert credit(now, 1) == before[0] and text(before[0].renamed(now).label) == "Addy"
    assert credit(now, 3) != before[1] and text(credit(now, 3).label) == "Cleo's bot"
    assert Credit(3, "Cleo").renamed([Player(1, "Addy")]).name == "Cleo"

    home.wait(2)
    table.round()
    table.round()
    assert [record.players for record in home.host.store.records.values()] == [("Addy", "Ben", "Cleo")]


def test_a_language_grows_from_game_to_game_with_how_its_words_are_said(home):
    table, said = Table(home), {word(1).spelling: ("AA K OW",)}
    table.room.keep_sayings(said | {"stray": ("S T",)})
    book = table.play()["phrasebook"]
    assert table.play()["phrasebook"] == book

    home.restart()
    elsewhere = Table(home, names=NAMES[2:4])
    elsewhere.do(TV, "set", book, "language")
    elsewhere.play()
    assert len(SETUPS[-1].language.phrases) == 2 and elsewhere.room.sayings == said
    opened = home.browser().get(f"/api/phrasebooks/{book}")
    assert (opened.json["name"], opened.json["games"], opened.json["players"]) == ("Doorish", 3, [*NAMES[:4]])
    assert [phrase["meanings"] for phrase in opened.json["phrases"]] == [["door 1"], ["door 2"], ["door 3"]]
    assert "AA K OW" not in opened.text


def test_a_game_that_is_ended_early_keeps_its_words_and_two_rooms_lose_none_of_each_others(home):
    slow, quick = Table(home), Table(home)
    book = slow.play()["phrasebook"]
    slow.do(TV, "start", "doors")
    home.wait(0)
    quick.do(TV, "set", book, "language")
    quick.play()
    quick.play()
    slow.round()
    slow.do(TV, "abandon")
    assert [(one["words"], one["games"]) for one in home.browser().get("/api/phrasebooks").json] == [(3, 4)]


def test_a_phrasebook_is_its_players_own_and_only_the_host_deletes_it(home):
    table = Table(home, by_host=False)
    path = f"/api/phrasebooks/{(book := table.play()['phrasebook'])}"
    assert home.browser("stranger").get(path).status_code == 200
    listed = [len(home.browser(name).get("/api/phrasebooks").json) for name in ("Ben", "stranger", None)]
    assert listed == [1, 0, 1]
    theirs, strangers = (Table(home, by_host=False, opener=name) for name in ("Ben", "stranger"))
    assert [choice.value for choice in theirs.offer(TV, "set", "language").choices] == ["new", book]
    assert "language" not in {offer.about for offer in strangers.room.view(TV).offers}

    assert home.browser("Ben").delete(path).status_code == 403
    assert home.browser().delete(path).json == {"ok": True}
    assert table.pages[TV].shown["settings"]["language"] == "new" and not table.pages[TV].shown["phrasebook"]
    home.restart()
    assert home.browser().get(path).status_code == 404
    assert Table(home, table.room.code).play()["phrasebook"] != book and SETUPS[-1].language is None


def test_languages_of_one_name_can_be_told_apart(home):
    for _ in range(2):
        Table(home).play()
    choices = Table(home).offer(TV, "set", "language").choices
    assert [text(choice.label) for choice in choices[1:]] == ["Doorish", "Doorish 2"]


def test_a_bot_that_waits_for_the_sentence_model_holds_up_no_other_room(home, caplog):
    def bot(view, *more):
        if IN_A_HURRY.get() and len(view.waiting) == 3:
            raise StillThinkingError
        return STAGED["doors"].bot(view, *more)

    home.restart({"doors": replace(STAGED["doors"], bot=bot)})
    tables = [Table(home, names=NAMES[:count]) for count in (2, 1)]
    for table in tables:
        table.do(TV, "add_bot")
        table.do(TV, "start", "doors")
    hurry = IN_A_HURRY.set(True)
    home.wait(2)
    IN_A_HURRY.reset(hurry)
    assert [table.room.party.match.opened for table in tables] == [(), (2,)] and not caplog.records
    home.wait(0.1)
    assert tables[0].room.party.match.opened == (3,)


def test_a_time_limit_waits_for_the_hosts_lines_but_not_for_a_players_turn_that_it_voices(home):
    def timed(*given):
        return replace(STAGED["doors"].view(*given), timers=(Timer("limit", "open_door", 100, shown=True),))

    home.restart({"doors": replace(STAGED["doors"], view=timed)})
    table = Table(home)
    table.do(TV, "start", "doors")
    for said, left in ((line("doors.rules"), 100), (line("common.clue", sentence="oko"), 90)):
        table.room.tell(said, TV)
        table.room.set_playing(table.pages[TV], True, text(said))
        home.wait(10)
        assert (table.room.countdowns["limit"], table.pages[TV].shown["timer"].running) == (left, left < 100)


def test_a_game_brings_its_old_saves_and_records_up_to_date_where_they_are_read(home):
    def as_of_old(stored):
        return stored.replace(f'"format":{saves.FORMAT}', '"format":1').replace('"finders"', '"winners"')

    def renamed(stored):
        return stored | {"finders": stored["winners"]}

    table, doors = Table(home), STAGED["doors"]
    table.play()
    (record,) = home.host.store.records.values()
    save = home.host.store.load(table.room.code)
    games = {"doors": replace(doors, upgrades={1: Upgrade(renamed, renamed)})}
    assert record.board.finders
    assert saves.load_save(as_of_old(saves.dump_save(save)), games).party.match == save.party.match
    assert saves.load_record(as_of_old(saves.dump_record(record)), games) == record
    assert saves.load_record(saves.dump_record(record), games) == record


def test_the_example_is_skipped_only_when_every_player_who_is_there_has_asked(home):
    table, events = Table(home, names=NAMES[:3]), []
    table.pages[TV].send = lambda event, _: events.append(event)
    table.room.disconnect(table.pages["Cleo"])
    for _ in range(2):
        table.room.set_example(table.pages[TV], True)
        for name, skipped in (("Ada", False), ("Ada", False), ("Ben", True)):
            events.clear()
            table.room.set_example(table.pages[name], False)
            assert ("hush" in events) == skipped
        table.room.set_example(table.pages[TV], False)


def test_the_link_to_one_game_leads_neither_to_the_rooms_next_nor_to_its_phrasebook(home):
    table = Table(home)
    first, second = table.play(), table.play()
    for other in (second["record"], first["phrasebook"]):
        assert sum(one != two for one, two in zip(first["record"], other, strict=True)) > 12
