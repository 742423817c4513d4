"""A host behind a tunnel or a proxy."""

import pytest

from gibble.host import limits
from gibble.host.limits import Allowance, Rate
from gibble.host.network.app import create_app
from gibble.host.network.origins import read_public_url
from tests.host.venue import Venue, refusal, said
from tests.saves.samples import position, token

PUBLIC = "https://games.example.org"


@pytest.fixture
def public(tmp_path):
    with Venue(tmp_path, public_url=PUBLIC) as venue:
        yield venue


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" https://Games.Example.org:443/ ", PUBLIC),
        ("games.example.org", PUBLIC),
        ("https://games.example.org:8443", f"{PUBLIC}:8443"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://[fd00::1]:80", "http://[fd00::1]"),
    ],
)
def test_an_address_is_read_as_a_browser_would_name_it(typed, url):
    assert read_public_url(typed) == url


@pytest.mark.parametrize(
    "typed",
    ["", "https://", "ftp://example.org", "https://a b", "https://a:b", "https://a;b", f"{PUBLIC}/gibble"],
)
def test_what_is_no_address_of_its_own_is_refused(typed):
    with pytest.raises(ValueError, match=r"not an address|has a path"):
        read_public_url(typed)


def test_the_lobby_has_the_public_address_and_only_the_key_opens_a_room(public):
    room = public.party(0).tv.view["room"]

    assert room["urls"] == room["secure_urls"] == [f"{PUBLIC}/play/{room['code']}"]
    assert "only its owner can open a room" in refusal(public.guest().enter(table=True))
    assert list(public.host.store.saved_times()) == [room["code"][:4]]


def test_no_part_of_a_code_is_confirmed_to_a_guesser(public):
    code = public.party(0).tv.room
    absent = "ZZZZ" if code[:4] != "ZZZZ" else "BBBB"

    assert len(code) == 12 and public.enter(code.lower()).view["role"] == "watcher"
    for guess in (code[:4], code[:4] + "A" * 8, code[:11], absent, absent + code[4:]):
        assert refusal(public.guest().enter(guess)).startswith(f"There is no room with the code {guess}.")


def test_a_room_from_before_keeps_its_seats_and_gets_a_long_code_that_lasts(public):
    ada = public.guest()
    public.write(position("flibble", "coin"))

    code = ada.enter("BCDF", token(1))["room"]
    public.restart()

    assert code.startswith("BCDF") and ada.view["seat"] == 1
    assert public.enter(code).view["role"] == "watcher"
    assert [room["code"] for room in public.http("GET", "/api/rooms").json()] == [code]
    assert public.http("DELETE", f"/api/rooms/{code}").ok


def test_a_guest_is_seated_only_when_the_room_allows_it(public):
    tv = public.party(0).tv
    ada = public.enter(tv.room)

    assert ada.take("join", "Ada")["ok"] and ada.view["role"] == "watcher"
    assert "Ada asks to join. Allow it?" in said(tv)
    tv.take("admit", "yes")
    ada.until(lambda: ada.view["role"] == "player")


@pytest.mark.parametrize("name", ["games.example.org", "127.0.0.1"], ids=["name kept", "name replaced"])
def test_pages_of_the_public_origin_get_in_whatever_name_the_proxy_passes_on(public, name):
    page = public.page(name, {"Origin": PUBLIC})
    reply = public.http("GET", "/", headers={"Host": name, "Origin": PUBLIC, "X-Forwarded-Proto": "https"})

    assert page.enter(public.party(0).tv.room)["ok"]
    assert "wss://games.example.org" in reply.headers["Content-Security-Policy"]
    assert "Secure" in reply.headers["Set-Cookie"]
    assert public.http("GET", "/", headers={"Origin": "https://other.example.org"}).status_code == 403


def test_one_guesser_behind_the_proxy_does_not_lock_out_another_guest(public):
    room, guesser = public.party(0).tv.room, public.guest(X_Forwarded_For="203.0.113.7")
    for _ in range(int(limits.WRONG_CODES.at_once)):
        guesser.enter("AAAA")

    assert "Too many wrong codes" in refusal(guesser.enter(room))
    assert public.guest(X_Forwarded_For="203.0.113.8").enter(room)["ok"]


@pytest.mark.parametrize(
    ("public_url", "peer", "first", "second", "told_apart"),
    [
        (PUBLIC, "127.0.0.1", "203.0.113.7", "203.0.113.8", True),
        (PUBLIC, "172.17.0.2", "203.0.113.7", "203.0.113.8", True),
        (PUBLIC, "127.0.0.1", "10.0.0.1, 203.0.113.7", "10.0.0.2, 203.0.113.7", False),
        (PUBLIC, "127.0.0.1", "2001:db8::1", "2001:db8::2", False),
        (PUBLIC, "127.0.0.1", "anything", "else", False),
        (PUBLIC, "93.184.216.34", "203.0.113.7", "203.0.113.8", False),
        ("", "127.0.0.1", "203.0.113.7", "203.0.113.8", False),
    ],
)
def test_whose_forwarded_address_is_believed(tmp_path, public_url, peer, first, second, told_apart):
    with Venue(tmp_path, public_url=public_url) as venue:
        venue.host.requests = Allowance(Rate(1, 0))
        browser = create_app(venue.host).test_client()
        statuses = [
            browser.get(
                "/healthz", headers={"X-Forwarded-For": one}, environ_base={"REMOTE_ADDR": peer}
            ).status_code
            for one in (first, second)
        ]
    assert statuses == [200, 200 if told_apart else 429]
