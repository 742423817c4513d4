"""The key, and friends in other homes, on the real pages. The public address is nginx on loopback."""

import re
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.host.network.app import serving
from gibble.voice.speech import Speech
from tests.browser import checks, scripts
from tests.browser.players import Hearer, Toucher
from tests.browser.stage import KEY, LAN_NAME, TV, Party, free_port
from tests.homes.proxy import nginx
from tests.host.venue import eventually


@pytest.fixture
def hosted(built_pages, browser, speaker, tmp_path):
    """A party whose host can speak, and cannot listen yet."""

    def start(public_url=""):
        with (
            closing(Host(tmp_path / "data", Speech(speaker), GAMES, public_url=public_url)) as host,
            serving(host, "127.0.0.1", 0) as url,
        ):
            lan_url = public_url or url.replace("127.0.0.1", LAN_NAME)
            with Party(browser, SimpleNamespace(url=url, lan_url=lan_url, inside=host)) as party:
                yield party

    return start


@pytest.fixture
def party(hosted):
    yield from hosted()


@pytest.fixture
def public(hosted, tmp_path):
    port = free_port()
    for party in hosted(f"https://{LAN_NAME}:{port}"):
        with nginx(tmp_path, port, party.host.url.rpartition(":")[2]):
            yield party


def fetches(page):
    """The texts that it asks the voice for, from now on."""
    texts = []
    page.on(
        "request",
        lambda asked: Hearer.is_speech(asked) and texts.append(str(asked.post_data_json["text"])),
    )
    return texts


def test_the_plain_address_says_how_to_get_the_rest_and_takes_the_printed_one(party):
    party.join()
    guest = Toucher(party.open(party.host.lan_url), "The host")
    guest.sees("need the host's key")
    assert checks.violations(guest.page) == []
    for pasted in ("wrong", f"{party.host.url}/?key={KEY}"):
        expect(guest.page.get_by_role("link", name="Resume")).to_have_count(0)
        guest.page.get_by_label("The host's key").fill(pasted)
        guest.page.keyboard.press("Enter")
        guest.sees("not this host's key" if pasted == "wrong" else f"Resume {party.code}")

    opened = party.open(f"{party.host.lan_url}/?key={KEY}")
    expect(opened.get_by_role("link", name="Resume")).to_be_visible()
    assert KEY not in opened.url


def test_a_guest_is_shown_a_deck_only_while_the_host_shares_it(party):
    party.host.inside.library.add("The Smiths.txt", b"The warmth left on a seat")
    host = Toucher(party.open(f"{party.host.url}/decks"), "The host")
    guest = Toucher(party.open(f"{party.host.lan_url}/decks"), "A guest")

    for shared in (True, False):
        host.page.get_by_role("button", name="Share with guests", pressed=not shared).click()
        expect(host.page.get_by_role("button", name="Share with guests", pressed=shared)).to_be_visible()
        guest.page.reload()
        guest.sees("standard")
        expect(guest.page.get_by_text("The Smiths")).to_have_count(int(shared))

    guest.sees("need the host's key")
    assert checks.violations(host.page) == checks.violations(guest.page) == []


def test_a_table_gets_its_microphone_when_listening_begins_and_shows_what_is_missing(party):
    host, table = party.host.inside, party.table
    host.speech.listening_help = "Fetching the speech model: 40%."
    host.refresh()
    table.sees("cannot listen, so play by touch. Fetching the speech model: 40%.")
    table.press("Turn on sound")

    host.speech.listening_help = "The second model is missing."
    host.speech.listener = SimpleNamespace(pid=1, call=lambda *_: None, busy=False)
    host.refresh()

    eventually(lambda: table.page.wait_for_timeout(20) or host.rooms[0].room.connections[0].microphone)
    expect(table.page.get_by_role("button", name="Mute")).to_be_visible()
    table.sees("The second model is missing.")
    expect(table.page.get_by_role("main")).not_to_contain_text("cannot listen")
    table.press("Menu")
    expect(table.layer).to_contain_text("The second model is missing.")


def test_of_two_tables_in_one_home_only_the_last_to_be_turned_on_speaks(party):
    first, second = party.table, Toucher(party.open(party.table.page.url, viewport=TV), "The TV")
    for table in (first, second):
        table.press("Turn on sound")
    expect(first.page.get_by_role("button", name="Speak on this screen")).to_be_visible()
    silent = fetches(first.page)

    with second.page.expect_request(lambda asked: "Ada" in (asked.post_data or "") and "speech" in asked.url):
        party.join()

    expect(first.page.get_by_role("contentinfo")).to_contain_text("Ada")
    assert not any("Ada" in text for text in silent)


@pytest.mark.slow
def test_an_invitation_brings_in_a_home_and_a_lone_phone_and_they_play_flibble(public):
    table, trusting = public.table, {"ignore_https_errors": True}

    def let_in(player):
        player.write("Join", player.name)
        table.choose(f"{player.name} asks to join", "Allow")
        public.players.append(player)
        return player

    assert checks.overflow(table.page) == []
    table.press("Invite another home")
    link = table.page.get_by_label("Their link").input_value()
    table.press("Close")
    let_in(Toucher(public.phone(**trusting), "Ada"))

    far = Toucher(public.open(link, viewport=TV, **trusting), "The far table")
    far.page.get_by_role("link", name="Several of us share this screen").click()
    table.choose("Another home asks for a table", "Allow")
    far_link = far.page.get_by_role("img", name=re.compile("home=1")).get_attribute("alt").split()[-1]
    ben = let_in(Toucher(public.open(far_link, **trusting), "Ben"))
    assert ben.page.evaluate("isSecureContext && Boolean(navigator.mediaDevices)")
    cleo = Toucher(public.open(link, **trusting), "Cleo")
    spoken = {player.name: fetches(player.page) for player in (ben, cleo)}
    let_in(cleo)
    expect(cleo.page.get_by_role("list", name="Players")).to_contain_text("Ben")
    for name in ("See my own page", "See the show"):
        cleo.press(name)

    shows = set()
    scripts.play_flibble(public, lambda *_: shows.add(cleo.page.locator(".tv").count()))

    assert shows == {0, 1} and spoken["Cleo"] and not spoken["Ben"]
    for screen in (table, far, cleo):
        expect(screen.page.get_by_role("list", name="Winners")).to_contain_text("Ada")
    cleo.page.goto(f"{public.host.lan_url}/records")
    cleo.sees("Ada, Ben, Cleo")
    Toucher(public.open(f"{public.host.lan_url}/records", **trusting), "A stranger").sees(
        "Each finished game"
    )


@pytest.mark.slow
def test_a_host_who_is_alone_turns_the_table_into_a_seat(public):
    table = public.table
    for name in ("Menu", "Play on this screen, alone"):
        table.press(name)
    table.write("Play on this screen, alone", "Ada")

    table.page.wait_for_url(re.compile("/play/"))
    table.press("See my own page")
    expect(table.page.get_by_role("banner")).to_contain_text("Ada")
