"""A script that knows only the first released protocol, and none of the host's code, plays both games."""

import random
from contextlib import ExitStack, closing

import pytest

from gibble.bench.host_page import Page

VIEW = """room role seat owner seats settings paused game phase stage prompt secrets waiting offers board
timer record table_cards"""
OFFER = "id kind about seat label takes choices letters current confirm secret aside"
SEAT = "seat name picture bot away phone connected playing"
TAKES = ("nothing", "choice", "word", "letters", "sounds", "name", "english", "sentence")
MOST_MOVES = 3000
BOT_SECONDS = 2


def value_for(offer, view, chance):
    def babble():
        return "".join(chance.choice("bdgkmptz") + chance.choice("aiou") for _ in range(3))

    match offer["takes"]:
        case "choice":
            return chance.choice(offer["choices"])["value"]
        case "letters":
            return "".join(chance.sample(offer["letters"], chance.randint(3, len(offer["letters"]))))
        case "word" | "name":
            return babble()
        case "sentence":
            return chance.choice(view["board"]["dictionary"])["word"]["spelling"]
        case "english":
            return chance.choice(["lighthouse", "an egg", "thunder"])
    return ""


def view_of(page):
    assert page.call("microphone", {"on": False})["ok"]  # Its reply follows any view on its way.
    view = page.view
    assert view.keys() >= set(VIEW.split())
    assert all(seat.keys() >= set(SEAT.split()) for seat in view["seats"])
    assert all(offer.keys() >= set(OFFER.split()) for offer in view["offers"])
    assert all(offer["takes"] in TAKES for offer in view["offers"] if not offer["aside"])
    return view


def take(page, kind, value, about=""):
    (offer,) = (one for one in view_of(page)["offers"] if (one["kind"], one["about"]) == (kind, about))
    assert page.call("move", {"offer": offer["id"], "value": value})["ok"]


@pytest.mark.parametrize(
    ("game", "phones", "played"),
    [
        ("flibble", True, "flibble"),
        ("gibberers", False, "gibberers"),
        pytest.param("flibble", False, "open_flibble", marks=pytest.mark.slow),
        pytest.param("gibberers", True, "gibberers", marks=pytest.mark.slow),
    ],
)
def test_taking_whatever_the_prompt_asks_for_leads_to_a_record(venue, game, phones, played):
    chance = random.Random(1)
    with ExitStack() as opened:
        pages = [opened.enter_context(closing(Page(venue.port))) for _ in range(4 if phones else 1)]
        table = pages[0]
        room = table.call("enter", {"room": None, "token": None, "table": True})["room"]
        for phone in pages[1:]:
            assert phone.call("enter", {"room": room, "token": None, "table": False})["ok"]
        for page, name in zip(pages[1:] or [table] * 3, ("Ada", "Ben", "Cleo"), strict=True):
            take(page, "join", name)
        take(table, "set", "short", about="length")
        take(table, "start", game)
        assert view_of(table)["game"] == played

        # The clock moves only for bots and a last call, so no unseen timer can be in the way.
        for _ in range(MOST_MOVES):
            views = {page: view_of(page) for page in pages}
            if views[table]["record"]:
                break
            asked = [
                (page, offer)
                for page, view in views.items()
                for offer in view["offers"]
                if not offer["aside"] and offer["takes"] != "sounds"
            ]
            if not asked:
                shown = views[table]
                assert shown["timer"] or any(seat["bot"] for seat in shown["seats"]), shown["prompt"]
                venue.wait(BOT_SECONDS)
                continue
            page, offer = chance.choice(asked)
            page.call("move", {"offer": offer["id"], "value": value_for(offer, views[page], chance)})

    assert views[table]["record"], views[table]["prompt"]
    record = venue.http("GET", f"/api/records/{views[table]['record']}").json()
    assert (record["game"], record["players"][:3]) == (played, ["Ada", "Ben", "Cleo"])
    assert record.keys() >= {"id", "title", "ended", "board"}
