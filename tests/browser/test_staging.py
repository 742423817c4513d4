"""What the shared pages do to keep a room together. The host's clock stands still, so only the test moves."""

from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from gibble.games.game import by_name
from gibble.games.party.rules import Action
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.host.network.app import serving
from gibble.simulation.evening import Clock, Plan
from gibble.voice.speech import Speech
from gibble_speech.audio import RATE, to_wav
from tests.browser import checks
from tests.browser.players import Hearer, Toucher
from tests.browser.stage import NAMES
from tests.browser.tour import each_phase, touring
from tests.doors.staged import STAGED

STOPPED_CLOCK = "window.now = 0; performance.now = () => now;"
KEEP_WHAT_IS_DRAWN = """() => {
  const write = CanvasRenderingContext2D.prototype.fillText;
  window.drawn = [];
  CanvasRenderingContext2D.prototype.fillText = function (...given) {
    drawn.push(given[0]);
    write.apply(this, given);
  };
}"""


@pytest.fixture
def host(built_pages, tmp_path):
    with ExitStack() as opened:
        speech = opened.enter_context(closing(Speech()))
        games = by_name(*GAMES.values(), *STAGED.values())
        host = opened.enter_context(closing(Host(tmp_path, speech, games, Clock())))
        url = opened.enter_context(serving(host, "127.0.0.1", 0))
        yield SimpleNamespace(url=url, lan_url=url, find_room=host.find_room)


@pytest.fixture
def room(host, party):
    return host.find_room(party.code).room


def take(room, device, kind, value=""):
    offer = next(offer for offer in room.view(device).offers if offer.kind == kind)
    room.submit(Action(device, offer.id, value))


def open_doors(room):
    for seat in room.party.seats:
        take(room, seat.device, "open_door", "1")


def say(connections, *lines):
    """Each line is its text's parts, and how long it holds."""
    spoken = [{"text": text, "until": until, "voice": "host", "rate": 1} for *text, until in lines]
    for connection in connections:
        connection.send("say", {"lines": spoken})


def test_a_line_goes_with_the_screen_that_it_is_about(party, room):
    ada, _ = party.join(), party.join()
    tv = party.table.page
    # Each line lasts until it is cut short.
    minute = to_wav(bytes(2 * RATE * 60))
    tv.route("**/api/speech", lambda route: route.fulfill(body=minute))
    tv.evaluate(checks.KEEP_WHAT_IS_PLAYED)
    party.table.press("Turn on sound")
    ada.choose("Choose a game", "Doors")
    party.table.sees("The others are choosing")
    caption, dock = tv.get_by_role("contentinfo"), ada.page.get_by_role("contentinfo")
    room.hush(room.party.tables[0])

    say(room.connections, ("Alpha", "prompt"), ("Bravo", "stage"), ("Charlie", "said"))
    expect(caption).to_contain_text("Alpha")
    expect(dock).to_contain_text("Alpha")
    open_doors(room)

    tv.wait_for_function("() => played.includes('Charlie')")
    assert "Bravo" not in tv.evaluate("played")
    for place in (caption, dock):
        for stale in ("Alpha", "Bravo", "Charlie"):
            expect(place).not_to_contain_text(stale)


def test_a_new_game_is_played_by_touch_a_double_press_counts_once_and_its_language_is_kept(party, room):
    touchscreen = party.device(has_touch=True)
    touchscreen.add_init_script(STOPPED_CLOCK)
    ada, ben = party.join(), party.join(device=touchscreen)
    expect(party.table.page.get_by_role("button", name="Doors").first).to_contain_text("About 90 minutes")
    ada.choose("Choose a game", "Doors")
    party.table.sees("The others are choosing")
    assert checks.misfits(ada.page) + checks.misfits(party.table.page) == []
    ada.choose("Open a door", "Door 2")
    door = ben.page.get_by_role("button", name="Door 1")

    door.wait_for()
    ben.page.evaluate("now += 1000")
    door.tap()
    ben.settle()
    # The next round's door is now under his finger.
    door.tap()
    ben.settle()
    expect(party.table.page.get_by_role("button", name="Stop here for today")).to_be_visible()
    ada.choose("Open a door", "Door 3")
    assert (room.party.match.round, room.party.match.opened) == (2, (1,))

    # The sheet's Close button takes the focus, so a second press would undo the first.
    ben.page.get_by_role("button", name="Menu").focus()
    for key in ("Enter", "Enter", " "):
        ben.page.keyboard.press(key)
        expect(ben.page.get_by_role("button", name="Close")).to_be_focused()
    ben.page.evaluate("now += 1000")
    ben.page.keyboard.press("Enter")
    expect(ben.page.get_by_role("dialog")).to_have_count(0)

    ben.page.evaluate("now += 1000")
    door.tap()
    for screen in (party.table, ada, ben):
        screen.sees("All doors are shut")
    assert checks.misfits(party.table.page) == []
    check_the_phrasebook(party, ada.page.get_by_role("link", name="Phrasebook").get_attribute("href"))


def check_the_phrasebook(party, path):
    owner = Toucher(party.open(party.host.url + path), "The host")
    page = owner.page
    expect(page.get_by_role("heading", level=1)).to_have_text("Doorish")
    for button, words in (("oko door 1", "oko"), ("Hear every word", "oko: door 1.")):
        with page.expect_request(Hearer.is_speech) as asked:
            owner.press(button)
        assert Hearer.words(asked.value) == words
    assert checks.violations(page) == []
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_text(["oko door 1"])
    page.emulate_media(media="screen")

    page.get_by_role("link", name="Languages").click()
    expect(page.get_by_role("link", name="Doorish")).to_have_attribute("href", path)
    owner.press("Delete Doorish")
    owner.press("Yes")
    owner.sees("it is kept here")


def test_a_half_written_card_is_waited_for_and_kept_and_a_ninth_phone_watches(party, room):
    ada, ben = party.join(), party.join()
    ben.press("Write a card")
    ben.layer.get_by_role("textbox").fill("The drawer where")
    ada.sees("Still writing: Ben")
    expect(party.table.page.get_by_role("listitem").filter(has_text="Ben")).to_contain_text("writing")
    table = room.party.tables[0]
    for name in NAMES[2:]:
        take(room, table, "join", name)

    ada.choose("Choose a game", "Flibble")
    expect(ada.layer).to_contain_text("Ben is still writing")
    ada.press("Yes")

    expect(ben.page.get_by_role("alert")).to_contain_text("card is kept")
    ninth = Toucher(party.phone(), "Ivy")
    ninth.sees("you are watching")
    expect(ninth.page.get_by_role("group")).to_have_count(0)
    take(room, table, "abandon")
    ben.press("Write a card")
    expect(ben.layer.get_by_role("textbox")).to_have_value("The drawer where")


def test_a_non_reader_hears_advice_and_a_plain_refusal_and_a_spoken_change_closes_its_sheet(party, room):
    ada = party.join(kind=Hearer)
    party.join()
    ada.press("Write a card")
    ada.hears("use the microphone on your keyboard")

    # Its page holds a secret offer all the while.
    ada.layer.get_by_role("textbox").press("Enter")
    expect(ada.page.get_by_role("alert")).not_to_be_empty()
    ada.hears(ada.page.get_by_role("alert").locator("p").text_content())
    expect(ada.page.get_by_role("dialog")).to_have_count(1)
    ada.press("Close")

    ada.press("Menu")
    ada.press("Change my name")
    expect(ada.page.get_by_role("dialog")).to_have_count(2)
    take(room, room.party.seat(1).device, "rename", "Adaeze")
    expect(ada.page.get_by_role("dialog")).to_have_count(0)


def test_the_ready_and_the_reel_are_shown_and_the_picture_has_the_whole_evening(browser, built_pages):
    def screen_of(view):
        return "ready" if view.ready and view.seat in view.ready else each_phase(view)

    def see_who_is_ready(page):
        expect(page.get_by_role("main")).to_contain_text("Waiting for")
        return checks.misfits(page)

    with touring(browser, Plan("flibble", 4, 1, names=NAMES[:4])) as tour:
        tour.screen_of, tour.only, tour.check_phone = screen_of, "phone-ready|tv-over", see_who_is_ready
        assert tour.run() == [] and "phone-ready" in tour.seen
        tv, table = tour.tv, tour.devices[0]
        view = tour.room.view(table)
        clip = view.board.reel[0]
        feature = tv.locator(".Reel_feature")
        expect(tv.get_by_role("list", name="Looking back")).to_contain_text(clip.meaning)

        tv.clock.install()
        tv.clock.pause_at(tv.evaluate("Date.now()") / 1000 + 60)
        tour.sockets[tv].send("hush", {})
        say([tour.sockets[tv]], ({"spelling": clip.word.spelling, "sounds": clip.word.sounds}, "stage"))
        expect(feature).to_contain_text(clip.meaning)
        tv.clock.resume()
        expect(feature).to_have_count(0)

        first = view.evening[0].highlights[0].word.spelling
        tour.seen.clear()
        tour.only = "tv-over"
        assert tour.play() == []
        tv.evaluate(KEEP_WHAT_IS_DRAWN)
        tv.get_by_role("button", name="Picture of our words").click()
        expect(tv.get_by_role("link", name="Save the picture")).to_be_visible()
        drawn = tv.evaluate("drawn")
        assert drawn[drawn.index("Earlier this evening") + 1] == first
