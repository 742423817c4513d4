"""A room whose TV has gone, and whose moves are a script's."""

import random
import time
from contextlib import ExitStack, closing, contextmanager

from playwright.sync_api import expect

from gibble.bench.host_page import Page
from tests.browser.checks import ANNOUNCEMENTS
from tests.browser.stage import KEY
from tests.host.network.test_released_protocol import take, value_for, view_of
from tests.host.venue import words


class NoTv:
    """Three phones, with the first one's seat also open in a browser."""

    def __init__(self, party, phones):
        self.phones, self.chance = phones, random.Random(1)
        for phone, name in zip(phones, ("Ada", "Ben", "Cleo"), strict=True):
            phone.enter(party.code)
            take(phone, "join", name)
        party.table.page.close()
        take(phones[0], "set", "short", about="length")
        take(phones[0], "set", "everyone", about="mentor")
        self.page = party.open(f"{party.host.lan_url}/play/{party.code}#token={phones[0].token}")
        expect(self.page.get_by_role("banner")).to_contain_text("Ada")
        expect(self.page.locator("[aria-live] p").first).to_be_attached()
        self.page.evaluate(ANNOUNCEMENTS)
        view_of(phones[0])
        phones[0].received["say"].clear()
        self.news, self.prompts, self.truths = [], set(), set()

    def play(self, game, until, *opening):
        take(self.phones[0], "start", game)
        if opening:
            take(self.phones[0], "name", "Zorbia")
        for kind in opening:
            take(self.phones[0], kind, "")
        self.play_on(until)

    def play_on(self, until):
        while not until(self.look()):
            asked = [
                (phone, offer)
                for phone in self.phones
                for offer in view_of(phone)["offers"]
                if not offer["aside"] and offer["takes"] != "sounds"
            ]
            if not asked:
                time.sleep(0.1)
                continue
            phone, offer = self.chance.choice(asked)
            # No two words may mean the same, so a meaning is made up too.
            if (offer["kind"], offer["takes"]) == ("meaning", "english"):
                offer = offer | {"takes": "word"}
            phone.call("move", {"offer": offer["id"], "value": value_for(offer, phone.view, self.chance)})

    def look(self):
        view, said = view_of(self.phones[0]), self.phones[0].received["say"]
        self.prompts.add(words(view["prompt"]))
        if view["phase"] == "scores":
            board = view["board"]
            for shown in board["words"]:
                place = shown["number"] - 1
                self.truths |= {shown["word"]["spelling"], board["key_words"][place]}
        while said:
            lines = said.popleft()[1]["lines"]
            self.news += [words(line["text"]) for line in lines if line["text"] and not line["private"]]
        return view

    def announced(self, *wanted):
        self.page.wait_for_function("all => all.every(one => announced.join(' ').includes(one))", arg=wanted)
        # Time enough for anything to be said twice.
        self.page.wait_for_timeout(600)
        return " ".join(self.page.evaluate("announced"))


@contextmanager
def no_tv(party):
    with ExitStack() as opened:
        yield NoTv(party, [opened.enter_context(closing(Page(party.host.port, key=KEY))) for _ in range(3)])
