"""A TV and phones in one room, whose players know nothing but their pages."""

import random
import time
from collections.abc import Callable, Sequence
from typing import Self

from gibble.bench.host_page import Json, Page
from gibble.simulation.players import LEFT_ALONE, names

MOST_TURNS = 5000
BOT_WAIT_SECONDS = 0.01
# Beside 10 for the rest.
WEIGHTS = {"decline": 1, "honour": 3, "know": 4, "quick_start": 3, "say": 3, "withdraw": 1}


class SocketParty:
    def __init__(self, tv: Page, phones: Sequence[Page], seed: int = 0) -> None:
        self.tv, self.phones, self.chance = tv, list(phones), random.Random(seed)

    @classmethod
    def gather(cls, connect: Callable[[], Page], players: int, seed: int = 0) -> Self:
        party = cls(connect(), [connect() for _ in range(players)], seed)
        party.tv.enter(table=True)
        for phone, name in zip(party.phones, names(players), strict=True):
            phone.enter(party.tv.room)
            phone.take("join", name)
        party.catch_up()
        return party

    @property
    def pages(self) -> list[Page]:
        return [page for page in (self.tv, *self.phones) if page.open]

    def catch_up(self) -> None:
        for page in self.pages:
            page.catch_up()

    def choose(self) -> tuple[Page, Json] | None:
        """A page and a move that gets the game on, if anyone has one."""
        offered = [
            (page, offer)
            for page in self.pages
            for offer in page.view["offers"]
            if offer["kind"] not in (*LEFT_ALONE, "back", "be_table", "be_passed", "claim")
            and (not offer["aside"] or offer["kind"] == "quick_start")
        ]
        if not offered:
            return None
        ((page, offer),) = self.chance.choices(offered, [WEIGHTS.get(one["kind"], 10) for _, one in offered])
        return page, {"offer": offer["id"], "value": self._value(page.view, offer)}

    def play_until(self, done: Callable[[Json], object]) -> None:
        """`done` is asked of the TV's view."""
        for _ in range(MOST_TURNS):
            self.catch_up()
            if done(self.tv.view):
                return
            if chosen := self.choose():
                chosen[0].call("move", chosen[1])
            else:
                time.sleep(BOT_WAIT_SECONDS)
        raise TimeoutError(f"The game is still in {self.tv.view['phase']} after {MOST_TURNS} turns.")

    def close(self) -> None:
        for page in self.pages:
            page.close()

    def _value(self, view: Json, offer: Json) -> str:
        values: list[str] = [choice["value"] for choice in offer["choices"]]
        if offer["kind"] == "match":
            given = {other["current"] for other in view["offers"] if other["kind"] == "match"}
            values = [value for value in values if value not in given] or values
        if values:
            return self.chance.choice(values)
        match offer["takes"]:
            case "letters":
                return "".join(self.chance.sample(offer["letters"], 3))
            case "sentence":
                terms = self.chance.sample(view["board"]["dictionary"], 3)
                return " ".join(term["word"]["spelling"] for term in terms)
            case "word" | "english" | "name":
                return "".join(
                    self.chance.choice("bdgklmnstz") + self.chance.choice("aeiou") for _ in range(3)
                )
        return ""
