"""A room that is talked to in text. All but the microphones and the decoder is real.

In what is said, `*mizoku` is a word that no lexicon holds, `M I Z` is spelt, and `cat|bat` is a word that
the decoder is unsure of, with its likeliest reading first. Beside `mumble`, the referee is unsure.
"""

import logging
import re
import tempfile
import threading
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest

from gibble.games.moves import Step
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.host.rooms.connection import Connection
from gibble.lines.catalogue import plain, render
from gibble.simulation.evening import TABLE_DEVICE, Clock, Evening, Plan
from gibble.voice.announcer import question_of
from gibble.voice.speech import Speech
from gibble_speech.audio import RATE, decode_audio
from gibble_speech.listening import Candidate, Heard, Hearing, Listener, Talk
from gibble_speech.listening.capturing.microphones import Utterance
from gibble_speech.sounds import Pronounced, phones_of, sounds_of

SHORT = {"length": "short", "referee": "strict", "mentor": "everyone"}
OPEN_FLIBBLE = Plan("flibble", 3, seed=1, phones=False)
OPEN_GIBBERERS = Plan("gibberers", 3, seed=1, phones=False, settings=SHORT)
FLIBBLE = Plan("flibble", 3, seed=1)
GIBBERERS = Plan("gibberers", 3, seed=1, settings=SHORT, opening="quick")
STEP_OUT_FLIBBLE = replace(OPEN_FLIBBLE, settings={"cards": "secret"})
STEP_OUT_GIBBERERS = replace(OPEN_GIBBERERS, settings=SHORT | {"cards": "secret"})
PLANS = {
    "open flibble": OPEN_FLIBBLE,
    "open gibberers": OPEN_GIBBERERS,
    "flibble": FLIBBLE,
    "gibberers": GIBBERERS,
    "step-out flibble": STEP_OUT_FLIBBLE,
    "step-out gibberers": STEP_OUT_GIBBERERS,
}

WORD_SECONDS = 0.25
WORD_BYTES = 2 * int(WORD_SECONDS * RATE)
# How far each further reading is behind the one before.
BEHIND = 2.0


def audio_of(text):
    """Each word fills a fixed time, so that it can be cut like real audio."""
    words = re.findall(r"[\w*|']+", re.sub(r"\bI(?=,? [a-z*])", "i", text))
    return b"".join((word if word.isupper() else word.lower()).encode().ljust(WORD_BYTES) for word in words)


def _timed(audio):
    return [
        (word, at * WORD_SECONDS, (at + 1) * WORD_SECONDS)
        for at, word in enumerate(audio.replace(b"\0", b"").decode().split())
    ]


def _heard(word, start, end, reading):
    ways = word.lstrip("*").split("|")
    if word.startswith("*"):
        return Heard("", "unknown", start, end, tuple(Pronounced(way, sounds_of(way)) for way in ways if way))
    return Heard(ways[min(reading, len(ways) - 1)], "english", start, end)


class TextEar:
    """Stands in for the listener's process. While `ready` is clear, a decode hangs."""

    busy = False

    def __init__(self):
        self.ready = threading.Event()
        self.ready.set()

    def call(self, method, *arguments):
        self.ready.wait(10)
        hear = {Listener.talk: self._talk, Listener.hear: self._referee}.get(method)
        if method is Listener.write_down:
            return " ".join(word for word, *_ in _timed(*arguments))
        return hear and hear(*arguments)

    def close(self):
        self.ready.set()

    def _talk(self, audio, *_):
        words = _timed(audio)
        count = max((word.count("|") + 1 for word, *_ in words if word[0] != "*"), default=1)
        readings = (tuple(_heard(*word, reading) for word in words) for reading in range(count))
        return Talk(tuple(Candidate(heard, BEHIND * place) for place, heard in enumerate(readings)))

    def _referee(self, audio, vocabulary):
        kinds = {word.spelling: "word" for word in vocabulary.words} | dict.fromkeys(
            vocabulary.phrases, "phrase"
        )
        texts = [(word.lstrip("*").split("|")[0], *times) for word, *times in _timed(audio)]
        heard = tuple(Heard(text, kinds.get(text, "english"), *times) for text, *times in texts)
        allowed = tuple(item for item in heard if item.kind != "english")
        spelt = {word.spelling: word for word in vocabulary.words}
        words = [
            spelt.get(item.text) or Pronounced(item.text, sounds_of(item.text))
            for item in heard
            if item.text != "mumble"
        ]
        phones = tuple(phone for word in words for phone in phones_of(word.sounds))
        english = tuple(
            replace(item, sounded=(Pronounced(item.text, sounds_of(item.text)),))
            for item in heard
            if item.kind == "english"
        )
        if any(item.text == "mumble" for item in heard):
            return Hearing("unsure", allowed, allowed, phones, english)
        return Hearing(
            "english" if english else "legal" if heard else "silence", heard, allowed, phones, english
        )


class _Microphones:
    """Passes on whole utterances, as they are."""

    too_loud = False

    def feed(self, source, make_utterance, now):
        return [make_utterance(source)]

    def close(self, source, now):
        return []

    def lulls(self):
        return []

    def growing(self):
        return []

    def heard_until(self, source, now):
        return now

    def poll(self, now):
        return []

    def playing(self, on, now):
        pass

    def talking(self, now):
        return False


@dataclass(frozen=True)
class Moment:
    party: object
    news: tuple
    views: dict

    def is_at(self, where, device):
        """`where` is a phase, or the end of a prompt's key."""
        view = self.views[device]
        return where in (view.phase, question_of(view.prompt).key.partition(".")[2])


_games = {}


def moments(plan):
    """Every position of a game played by touch, from the empty lobby on. Each game is played only once."""
    if repr(plan) not in _games:
        with (
            tempfile.TemporaryDirectory() as data,
            closing(Host(Path(data), Speech(), GAMES, Clock())) as host,
        ):
            evening, found = Evening(host, host.around.clock, plan), []
            room, submit = evening.room, evening.room.submit

            def note():
                views = {device: room.view(device) for device in evening.devices}
                found.append(Moment(room.party, room.narrator.news, views))

            room.submit = lambda action: (submit(action), note())
            note()
            evening.play()
        _games[repr(plan)] = found
    return _games[repr(plan)]


class TalkingTable(Evening):
    def sound_of(self, text):
        return audio_of(text)

    def __init__(self, host, plan):
        with patch("gibble.host.listening.microphones.Microphones", _Microphones):
            super().__init__(host, host.around.clock, plan)
        self.host, self.microphones, self.listener = host, self.opened.microphones, host.speech.listener
        self.pages, self.events = {}, []
        self.connect(TABLE_DEVICE)

    def connect(self, device):
        self.pages[device] = Connection(device, partial(self._receive, device), microphone=True)
        self.room.connect(self.pages[device])

    def _receive(self, device, event, payload):
        if event != "view":
            self.events.append((device, event, payload))

    def jump_to(self, moment):
        self.events = []
        # To play up to it again would take most of these tests' time.
        self.room._commit(Step(moment.party, moment.news))
        self.devices = list(moment.views)
        for device in moment.views.keys() - self.pages.keys():
            self.connect(device)
        return self

    def holding(self, rack):
        self.room._commit(Step(replace(self.party, match=replace(self.match, rack=rack))), quietly=True)
        return self

    def say(self, text, device=TABLE_DEVICE, *, after=3, over="", during="", goes_on=False):
        """Gives the reply. `over` is as in `Utterance`, and `during` is part of the line talked over."""
        if over:
            line = next(line for line in self.lines() if line and during in line)
            self.room.set_playing(self.pages[TABLE_DEVICE], True, line)
        elif self.lines():
            self.room.set_playing(self.pages[TABLE_DEVICE], False)
        self.clock.now += after
        started, self.events = self.clock.now, []
        self.clock.now += len(self.sound_of(text)) / WORD_BYTES * WORD_SECONDS
        self.deliver(text, started, device, over)
        self.microphones.wait()
        if not goes_on and (until := self.microphones.conversation.waits_until):
            self.clock.now = until + 0.1
            self.microphones.tick()
            self.microphones.wait()
        return self.said(device)

    def deliver(self, text, started, device=TABLE_DEVICE, over=""):
        """Hands over an utterance that ends now, and does not wait for the reply."""
        audio, now = self.sound_of(text), self.clock.now
        # Text has no sound by which to be recognised.
        with patch("gibble.host.listening.overhearing.is_made_of", return_value=False):
            self.microphones.feed(
                self.pages[device], lambda source: Utterance(source, audio, started, now, (source,), over)
            )

    def tap(self, kind, value="", device=TABLE_DEVICE):
        self.events = []
        self.take(device, kind, value, self.offers(device)[kind].about)

    def sent(self, event, device=TABLE_DEVICE):
        return [payload for to, name, payload in self.events if (to, name) == (device, event)]

    def lines(self, device=TABLE_DEVICE):
        return [
            "".join(part if isinstance(part, str) else part["spelling"] for part in line["text"])
            for payload in self.sent("say", device)
            for line in payload["lines"]
        ]

    def said(self, device=TABLE_DEVICE):
        return " ".join(filter(None, self.lines(device)))

    def offers(self, device=TABLE_DEVICE):
        return {offer.kind: offer for offer in reversed(self.room.view(device).offers)}

    def word(self, meaning):
        """The table's own, ready to be said."""
        return "*" + next(term.word.spelling for term in self.match.dictionary if meaning in term.meanings)

    def phone_of(self, seat):
        return self.party.seat(seat).device

    @property
    def party(self):
        return self.room.party

    @property
    def match(self):
        return self.party.match

    @property
    def view(self):
        return self.room.view(TABLE_DEVICE)

    @property
    def names(self):
        return [seat.name for seat in self.party.seats]

    @property
    def calls(self):
        return [call.number for call in self.match.calls]

    @property
    def i_know(self):
        return f"{self.word('I')} {self.word('know')}"


class SpokenTable(TalkingTable):
    """The same, but all that is said is synthesized, and heard by the real listener."""

    speaker = None

    def sound_of(self, text):
        parts = [
            Pronounced(one[1:].lower(), sounds_of(one[1:].lower())) if one[0] == "*" else one
            for one in re.findall(r"\*\w+|[^*]+", text)
        ]
        return bytes(WORD_BYTES) + decode_audio(self.speaker.say(parts, "guest1")) + bytes(WORD_BYTES)


def moment_at(plan, where, device=TABLE_DEVICE):
    return next(one for one in moments(plan) if device in one.views and one.is_at(where, device))


def text(line):
    return plain(render(line))


@contextmanager
def _rooms(kind, speech, folder, caplog):
    with closing(Host(folder, speech, GAMES, Clock())) as host:
        yield lambda plan, where, device=TABLE_DEVICE: kind(host, plan).jump_to(
            moment_at(plan, where, device)
        )
    # The room's threads log what they raise.
    assert not [record.exc_text for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
def at(english, tmp_path, caplog):
    """`at(plan, where)` opens a room at the first moment of that game with that phase or prompt."""
    with _rooms(TalkingTable, Speech(listener=TextEar(), english=english), tmp_path, caplog) as open_room:
        yield open_room


@pytest.fixture
def aloud_at(speech, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(SpokenTable, "speaker", speech.speaker)
    with _rooms(SpokenTable, speech, tmp_path, caplog) as open_room:
        yield open_room
