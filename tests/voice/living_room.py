"""A room whose game is set up by touch, for tests that then talk to it."""

import numpy as np

from gibble.games.moves import Word
from gibble.games.party.rules import Action
from gibble.simulation.acoustics import picked_up
from gibble.simulation.by_voice import SpokenEvening
from gibble.simulation.evening import TABLE_DEVICE, Evening, Plan
from gibble_speech.audio import read_audio

OPEN_FLIBBLE = Plan("flibble", 3, seed=1, phones=False)
OPEN_GIBBERERS = Plan("gibberers", 3, seed=1, phones=False, settings={"mentor": "everyone"})
FLIBBLE = Plan("flibble", 3, seed=1)
GIBBERERS = Plan("gibberers", 3, seed=1, settings={"mentor": "everyone"}, opening="quick")


class LivingRoom(SpokenEvening):
    make, take, slip, turn = Evening.make, Evening.take, Evening.slip, Evening.turn

    def __init__(self, host, clock, plan):
        super().__init__(host, clock, plan)
        self.lines = []

    def receive(self, event, payload):
        if event == "say":
            self.lines += payload["lines"]

    @property
    def view(self):
        return self.room.view(TABLE_DEVICE)

    @property
    def match(self):
        return self.room.party.match

    def offers(self, device=TABLE_DEVICE):
        return {offer.kind: offer for offer in self.room.view(device).offers}

    def play_until(self, reached):
        if not self.match:
            self.begin()
        for _ in range(3000):
            if reached(self):
                return self
            self.turn()
        raise AssertionError("the game never got there")

    def enlighten(self):
        """Up to the start of the first round that a person teaches."""
        return self.play_until(lambda it: it.view.phase == "enlighten" and not it.match.mentor.bot)

    def word(self, meaning):
        return next(term.word for term in self.match.dictionary if meaning in term.meanings)

    def hears(self, *phrase, device=TABLE_DEVICE, voice="guest1"):
        """Says it aloud, and gives what the host said back."""
        self.opened.microphones.switch(self.page(device), on=True)
        self.lines = []
        self.utter(phrase, device, voice)
        return self.said

    def plays(self, recording, device=TABLE_DEVICE):
        audio = recording if isinstance(recording, bytes) else read_audio(recording)
        self.stream(picked_up(audio, np.random.default_rng(0), room=False), device)

    def page(self, device):
        return next(page for page in self.room.connections if page.device == device)

    def phone_of(self, seat):
        return self.room.party.seat(seat).device

    @property
    def said(self):
        return " ".join(filter(None, map(text_of, self.lines)))


def parts_of(line):
    return [part if isinstance(part, str) else Word(**part) for part in line["text"]]


def text_of(line):
    return "".join(part if isinstance(part, str) else part.spelling for part in parts_of(line))


class SeatedByTouch(SpokenEvening):
    """Names are the slowest thing to hear, and have tests of their own."""

    def take(self, device, kind, value="", about=""):
        if kind == "join":
            self.room.submit(Action(device, self._offer(device, kind).id, value))
        else:
            super().take(device, kind, value, about)
