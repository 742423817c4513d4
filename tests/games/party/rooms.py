"""A room with no host around it. A phone is known by its player's name, and the shared screen is "tv"."""

from dataclasses import dataclass, field

from gibble.decks.starters import starter_drawings
from gibble.games.languages import Language, Phrase
from gibble.games.party import rules, views
from gibble.games.party.rules import Action
from gibble.games.party.state import REFEREE_DEVICE, Party, bot_device
from gibble.games.registry import GAMES
from gibble.games.resources import Resources
from tests.games.builders import NAMES, PHONICS, text
from tests.games.flibble import positions as flibble
from tests.games.gibberers import positions as gibberers

TV = "tv"


@dataclass
class Materials:
    seen: dict = field(default_factory=dict)
    titles: dict = field(default_factory=lambda: {"old": "Zorbia"})

    def deck_names(self, game):
        return ("standard", "small")

    def definitions(self, deck):
        return flibble.DECK[: 7 if deck == "small" else None]

    def cards(self, deck):
        return [card for card in gibberers.DECK if deck != "small" or card.generation != 3]

    def drawings(self):
        return starter_drawings()

    def last_seen(self):
        return self.seen

    def languages(self):
        return self.titles

    def language(self, identifier):
        phrases = (
            Phrase(t.word, t.meanings, t.picture, t.origin, t.generation, 3) for t in gibberers.LANGUAGE
        )
        return Language(self.titles[identifier], tuple(phrases)) if identifier in self.titles else None


class Room:
    def __init__(self, phones=0, phoneless=0, seed=1, **settings):
        self.party, self.resources = (
            Party(seed, (TV,), settings=settings),
            Resources(PHONICS, Materials(), GAMES),
        )
        for place, name in enumerate(NAMES[: phones + phoneless]):
            self.do(name if place < phones else TV, "join", name)

    @property
    def match(self):
        return self.party.match

    def view(self, device=TV):
        return views.view(self.party, device, self.resources)

    def offered(self, device=TV):
        return {offer.kind for offer in self.view(device).offers}

    def prompt(self, device=TV):
        return text(self.view(device).prompt)

    def offer(self, device, kind, about=None):
        offers = self.view(device).offers
        (offer, *_) = (offer for offer in offers if offer.kind == kind and about in (None, offer.about))
        return offer

    def tap(self, device, kind, value="", about=None):
        """An action that is on its way: nothing happens until it is sent."""
        return Action(device, self.offer(device, kind, about).id, str(value))

    def send(self, action):
        """Gives what the table is told."""
        step = rules.apply(self.party, action, self.resources)
        self.party = step.state
        return text(*step.news)

    def do(self, device, kind, value="", about=None):
        return self.send(self.tap(device, kind, value, about))

    def let_in(self, device, asking, value=""):
        self.do(device, asking, value)
        return self.do(TV, "admit", "yes")

    def devices(self):
        """Of those in this round, who all have phones or are played by the app."""
        return [bot_device(player.seat) if player.bot else player.name for player in self.match.players]

    def coin(self, *devices):
        for device in devices:
            self.do(device, "pick", 1)
            self.do(device, "spell", self.offer(device, "spell").letters[:2])

    def lock(self, *devices):
        for device in devices:
            while "lock" not in self.offered(device):
                due = next(offer for offer in self.view(device).offers if not offer.aside)
                given = {str(guess.number) for guess in self.view(device).board.hand.guesses}
                self.do(device, "match", min({choice.value for choice in due.choices} - given), due.about)
            self.do(device, "lock")

    def finish_the_round(self):
        self.coin(*self.devices())
        self.lock(*self.devices())
        while self.match.phase in ("reveal", "scores"):
            self.do(REFEREE_DEVICE, "next")


def in_flibble(phones=3, phoneless=0, **settings):
    room = Room(phones, phoneless, **settings)
    room.do(TV, "start", "flibble")
    return room


def in_gibberers(phones=3, phoneless=0, **settings):
    """At the first Prepare."""
    room = Room(phones, phoneless, **{"language": "old", "mentor": "everyone"} | settings)
    room.do(TV, "start", "gibberers")
    while room.match.phase == "ritual":
        room.do(next(one for one in (*room.devices(), TV) if "introduce" in room.offered(one)), "introduce")
    return room


def teach(room, device="Ada"):
    if "entry" in room.offered(device):
        room.do(device, "entry", 1)
    room.do(device, "suggest")
    room.do(device, "keep")
    return room
