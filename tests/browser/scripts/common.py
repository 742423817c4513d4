import re

from playwright.sync_api import expect

START = re.compile("Choose a game|Play again")


def unwatched(moment, player):
    pass


def in_phase(party, title):
    for screen in (party.table, *party.players):
        expect(screen.page.get_by_role("heading", level=1)).to_contain_text(title)


def once_each(look):
    seen = set()

    def first_time(moment, player):
        if moment not in seen:
            seen.add(moment)
            look(moment, player)

    return first_time
