"""The speaker's conduct towards a real host, with devices that take no time."""

import asyncio
import os
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import pytest

from gibble.client import HostLostError, RefusedError
from gibble.games.moves import line
from gibble.speaker import memory, table
from gibble.speaker.playing import LineQueue
from gibble.speaker.sound import SoundLostError
from gibble.speaker.table import Destination, Table
from gibble.speaker.visit import as_message
from gibble_speech.errors import SpeechError
from tests.host.venue import Venue, eventually


class Devices:
    plugged_in = True

    def open(self):
        if not self.plugged_in:
            raise SpeechError("There is no microphone.")

    async def hear(self):
        if not self.plugged_in:
            raise SoundLostError("It has stopped.")
        return b""

    async def play(self, _pcm):
        pass

    async def stop(self):
        pass


class Box:
    def __init__(self, port, data, **where):
        self.devices, self.shown, self.failure = Devices(), [], None
        self.table = Table(
            Destination(f"http://127.0.0.1:{port}", False, **where), self.devices, data, self.shown.append
        )

    async def run(self):
        self.loop, self.task = asyncio.get_running_loop(), asyncio.current_task()
        try:
            with suppress(asyncio.CancelledError):
                await self.table.run()
        except OSError as error:
            self.failure = error

    def says(self, words):
        eventually(lambda: any(words in shown for shown in self.shown) or self.failure)
        found = next(shown for shown in self.shown if words in shown)
        del self.shown[: self.shown.index(found) + 1]
        return found

    def room(self):
        return self.says("table of room")[-5:-1]


@pytest.fixture
def venue(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "RETRY_SECONDS", 0.02)
    with Venue(tmp_path / "host") as venue:
        yield venue


@pytest.fixture
def switched_on(venue, tmp_path):
    @contextmanager
    def running(**where):
        box = Box(venue.port, tmp_path, **{"key": venue.key} | where)
        thread = threading.Thread(target=asyncio.run, args=[box.run()])
        thread.start()
        try:
            yield box
        finally:
            with suppress(RuntimeError):
                box.loop.call_soon_threadsafe(box.task.cancel)
            thread.join()

    return running


def in_mid_game(venue):
    party = venue.party(3)
    assert party.tv.take("start", party.tv.offer("start")["choices"][0]["value"])["ok"]
    return party


def test_it_returns_to_its_room_the_same_evening_or_to_an_unfinished_game(
    venue, switched_on, tmp_path, monkeypatch
):
    def room_after_a_reboot(**where):
        with switched_on(**where) as box:
            room = box.room()
            box.says("cannot hear you")
            return room

    first = room_after_a_reboot()
    assert room_after_a_reboot() == first
    assert os.name == "nt" or (tmp_path / memory.FILE).stat().st_mode & 0o777 == 0o600
    monkeypatch.setattr(memory, "SAME_PARTY_SECONDS", 0)
    assert room_after_a_reboot() != first
    playing = room_after_a_reboot(room=in_mid_game(venue).tv.room)
    assert room_after_a_reboot() == playing
    assert room_after_a_reboot(new_room=True) != playing
    (tmp_path / memory.FILE).write_text("{damaged")
    assert room_after_a_reboot()


def test_it_opens_a_new_room_when_its_own_is_deleted(venue, switched_on):
    with switched_on() as box:
        room = box.room()
        box.says("cannot hear you")
        assert venue.http("DELETE", f"/api/rooms/{room}").ok
        box.says("host has gone")
        assert room in box.says("this is a new one")
        assert box.room() != room


def test_a_pulled_plug_pauses_the_game_until_the_device_is_back(venue, switched_on):
    tv = in_mid_game(venue).tv
    with switched_on(room=tv.room) as box:
        box.says("cannot hear you")
        box.devices.plugged_in = False
        tv.until(lambda: tv.view["paused"])
        box.says("Waiting for it to come back")
        box.devices.plugged_in = True
        box.says("I'm back")


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_without_the_key_it_needs_the_rooms_consent(venue, switched_on, answer):
    tv = venue.party(1).tv
    with switched_on(room=tv.room, key="") as box:
        box.says("asked to be this room's table")
        tv.until(lambda: tv.offer("admit"))
        assert tv.take("admit", answer)["ok"]
        box.says("Welcome" if answer == "yes" else "did not allow")
        if answer == "no":
            eventually(lambda: isinstance(box.failure, RefusedError))


def test_an_invitation_makes_it_the_table_of_another_home(venue, switched_on):
    tv = venue.party(1).tv
    with switched_on(room=tv.room, key="", home="new") as box:
        tv.until(lambda: tv.offer("admit"))
        tv.take("admit", "yes")
        box.says("Welcome")
    assert venue.saved(tv.room).homes == {0, 1}


def test_it_begins_to_listen_when_the_host_does(venue, switched_on):
    with switched_on() as box:
        watcher = venue.enter(box.room())
        box.says("cannot hear you")
        venue.host.speech.listener = SimpleNamespace(pid=1, call=lambda *_: None, busy=False)
        venue.host.refresh()
        box.says("I can hear you now")
        watcher.until(lambda: watcher.view["room"]["microphones"] == 1)


def test_a_wrong_code_or_an_absent_host_is_named(venue, switched_on):
    with switched_on(room="BBBB") as box:
        eventually(lambda: box.failure)
    assert "no room with the code BBBB" in str(box.failure)
    venue.stop()
    with switched_on() as box:
        eventually(lambda: box.failure)
    assert isinstance(box.failure, HostLostError) and str(venue.port) in str(box.failure)


class Stage:
    """Both the host and the loudspeaker of a queue. A line plays until it is let `finish`."""

    def __init__(self):
        self.log, self.shown, self.finish = [], [], asyncio.Semaphore(0)
        self.lines = LineQueue(self, self, self.shown.append)

    async def tell(self, _event, payload):
        self.log.append(payload.get("text", "quiet"))

    async def speech(self, said, _piece):
        return said["text"][0].encode(), False

    async def play(self, _pcm):
        await self.finish.acquire()

    async def stop(self):
        self.log.append("stop")

    async def add(self, *texts, stage="one", prompt="?", private=False, until="stage"):
        model = as_message(line("speaker.paused")) | {"private": private, "until": until}
        self.lines.see(view := {"stage": stage, "prompt": prompt})
        self.lines.add([model | {"text": [text]} for text in texts], view)
        await asyncio.sleep(0.01)


def played(script):
    async def run():
        stage = Stage()
        running = asyncio.create_task(stage.lines.run())
        await script(stage)
        for _ in range(20):
            stage.finish.release()
        await stage.lines.idle.wait()
        running.cancel()
        return stage

    return asyncio.run(run())


def test_a_hush_drops_what_waits_but_not_the_reply_that_follows_it():
    async def script(stage):
        await stage.add("A", "B")
        stage.lines.hush()
        await stage.add("Reply")

    assert played(script).log == ["A", "stop", "Reply", "quiet"]


def test_a_voice_that_falls_behind_skips_to_the_latest_news():
    async def script(stage):
        await stage.add("Old", "Older")
        await stage.add("A", "B", stage="two")
        await stage.add("long " * 50, stage="two")
        await stage.add("C", stage="two")

    assert played(script).log == ["Old", "stop", "A", "B", "C", "quiet"]


def test_a_line_is_dropped_once_what_it_is_about_has_passed():
    async def script(stage):
        await stage.add("Question", until="prompt")
        await stage.add("News")
        await stage.add("Score", until="said")
        await stage.add(prompt="Another")
        await stage.add(stage="two")

    assert played(script).log == ["Question", "stop", "News", "stop", "Score", "quiet"]


def test_a_secret_is_said_but_never_printed():
    async def script(stage):
        await stage.add("Your card", private=True)
        await stage.add("Come back")

    stage = played(script)
    assert (stage.log[0], stage.shown) == ("Your card", ["Come back"])
