"""What the pages make of the listener's doubts. The test stands in for the listener."""

from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from gibble.games.moves import BestReading
from gibble.games.party.rules import Action
from gibble.games.party.state import REFEREE_DEVICE
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.host.network.app import serving
from gibble.voice.speech import Speech
from tests.browser import checks, scripts
from tests.browser.test_microphone import SPELLINGS, captions


@pytest.fixture
def host(built_pages, tmp_path):
    with closing(Host(tmp_path, Speech(), GAMES)) as host, serving(host, "127.0.0.1", 0) as url:
        yield SimpleNamespace(url=url, lan_url=url, find_room=host.find_room)


def test_a_slip_is_appealed_and_mended_by_touch_while_another_player_is_captioned_live(party, host):
    party.join(2)
    ada, ben = party.players
    scripts.found_a_civilization(party, spellings=SPELLINGS)
    scripts.prepare(party, ada)
    room, table = host.find_room(party.code).room, party.table.page
    slip = next(offer for offer in room.view(REFEREE_DEVICE).offers if offer.kind == "slip")
    room.submit(Action(REFEREE_DEVICE, slip.id, guess=BestReading(2, "moku telo")))

    party.table.sees("Slips: 1")
    ben.press("That was our word")
    expect(captions(party)).to_contain_text("Maybe:")
    expect(table.get_by_text("Slips:")).to_have_count(0)
    expect(ada.page.get_by_role("button", name="Mend the caption")).to_have_count(0)
    assert checks.violations(ben.page) + checks.overflow(table) == []

    ben.press("Mend the caption")
    live = table.locator(".talk_speaking .word")
    for words in (["pona"], ["pona", "weka"]):
        room.caption(room.party.seat(2).device, words)
        expect(live).to_have_text(words)
    sheet = ben.page.get_by_role("dialog")
    sheet.get_by_role("button", name="Take back").click()
    sheet.get_by_role("button", name="weka").click()
    sheet.get_by_role("button", name="Say this sentence").click()

    expect(captions(party).locator(".word")).to_have_text(["moku", "weka"])
    expect(captions(party)).not_to_contain_text("Maybe:")
    expect(sheet).to_have_count(0)
    expect(live).to_have_count(0)


def test_a_gap_is_shown_and_a_phone_can_ask_a_question_without_the_others_seeing(party, host):
    party.join(2)
    ada, ben = party.players
    scripts.found_a_civilization(party, spellings=SPELLINGS)
    scripts.prepare(party, ada)
    room, sentence = host.find_room(party.code).room, "moku … telo"
    device = room.party.seat(2).device
    say = next(offer for offer in room.view(device).offers if offer.kind == "say")
    room.submit(Action(device, say.id, sentence, spoken=True, guess=BestReading(2, sentence)))
    expect(captions(party).locator(".term")).to_contain_text(["moku", "…", "telo"])

    ben.press("Menu")
    ben.press("Ask a question")
    ben.layer.get_by_role("textbox").fill("who is playing")
    ben.page.keyboard.press("Enter")
    expect(ben.layer).to_contain_text("Ada")
    expect(ben.layer).to_contain_text("who is playing")
    assert checks.violations(ben.page) + checks.overflow(party.table.page) == []
    expect(party.table.page.get_by_text("who is playing")).to_have_count(0)
