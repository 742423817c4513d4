"""The host's rights rest on the key, and on nothing about where a request comes from."""

import os

import pytest
import requests

from gibble.host import key as keys
from gibble.host import limits
from gibble.host.network.app import create_app
from tests.host.network.test_guests import everything_sent
from tests.host.venue import Venue


def is_host(browser, **options):
    return browser.get("/api/lines", **options).json["host"]


def test_a_forwarded_port_gives_a_guests_rights(venue):
    """What comes through `ssh -L` is from loopback, and names localhost."""
    party = venue.party(3, "flibble")
    intruder = venue.page("localhost")
    intruder.enter(party.tv.room, table=True)

    assert intruder.view["role"] == "watcher" and not intruder.offer("admit")
    with requests.Session() as forwarded:
        forwarded.trust_env = False
        assert forwarded.get(f"http://127.0.0.1:{venue.port}/api/rooms").status_code == 403
        assert forwarded.delete(f"http://127.0.0.1:{venue.port}/api/rooms/{party.tv.room}").status_code == 403


def test_the_key_is_made_once_and_only_its_user_can_read_it(venue):
    first = venue.key
    venue.restart()

    assert venue.key == first == (venue.data / keys.FILE).read_text().strip() and len(first) >= 43
    assert os.name == "nt" or (venue.data / keys.FILE).stat().st_mode & 0o777 == 0o600


def test_a_key_that_is_given_replaces_the_kept_one_and_signs_its_browsers_out(venue, monkeypatch):
    kept, cookie = venue.key, dict([venue.host.key.cookie])
    monkeypatch.setenv(keys.VARIABLE, "our own key")
    venue.restart()

    assert venue.http("GET", "/api/rooms", headers={"Authorization": "bearer our own key"}).ok
    assert not venue.http("GET", "/api/rooms", headers={"Authorization": f"Bearer {kept}"}, cookies=cookie).ok


@pytest.mark.parametrize("saved", [b"our-key", b"\xef\xbb\xbfour-key\r\n", b"\n our-key \n\n"])
def test_a_key_file_reads_the_same_however_an_editor_saved_it(tmp_path, saved):
    (tmp_path / keys.FILE).write_bytes(saved)
    assert keys.ensure_key(tmp_path).secret == "our-key"


def test_an_empty_key_file_is_never_an_empty_key_and_a_garbled_one_is_named(tmp_path):
    (tmp_path / keys.FILE).write_text("\n")
    assert len(keys.ensure_key(tmp_path).secret) >= 43
    (tmp_path / keys.FILE).write_text("our-key", "utf-16")
    with pytest.raises(OSError, match=r"host\.key is not one line of plain ASCII"), Venue(tmp_path):
        pass


def test_the_printed_address_trades_the_key_for_a_cookie_and_drops_it(venue):
    browser = create_app(venue.host).test_client()
    for wrong in ("", "wrong", "ключ", venue.key[:-1]):
        browser.get("/", query_string={"key": wrong})
        assert browser.post("/api/key", json={"key": wrong}).status_code == 403
        assert not is_host(browser)

    reply = browser.get("/table/BCDF", query_string={"key": venue.key, "home": "new"})

    assert (reply.status_code, reply.location) == (303, "/table/BCDF?home=new")
    assert venue.key not in str(reply.headers) + reply.text and "HttpOnly" in reply.headers["Set-Cookie"]
    assert is_host(browser)


def test_a_pasted_key_gives_a_cookie_that_the_socket_honours(venue):
    ((name, value),) = venue.http("POST", "/api/key", guest=True, json={"key": venue.key}).cookies.items()
    page = venue.guest(Cookie=f"{name}={value}")

    page.enter(venue.party(1).tv.room, table=True)

    assert page.view["role"] == "table"


def test_the_key_has_no_limits_and_is_in_no_view_save_or_log(venue, caplog, capfd):
    caplog.set_level("DEBUG", "gibble")
    tv = venue.party(1).tv
    venue.http("GET", "/", params={"key": venue.key})

    assert all(tv.call("command", {"name": "turn"})["ok"] for _ in range(int(limits.MESSAGES.at_once) + 1))
    assert all(tv.enter(table=True)["ok"] for _ in range(int(limits.NEW_ROOMS.at_once) + 1))
    exposed = everything_sent(tv) + venue.stored(tv.room).decode() + caplog.text + "".join(capfd.readouterr())
    assert venue.key not in exposed + repr(venue.host.key)
