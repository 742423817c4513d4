from contextlib import closing

import pytest

from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.host.network import app, event_loop, servers
from gibble.lines.catalogue import plain
from gibble.voice.address import directions
from gibble.voice.announcer import Announcer
from gibble.voice.speech import Speech
from tests.host.venue import eventually


def said(announcer, urls, phones_came=False):
    lines = directions("BXTZ", urls, phones_came=phones_came)
    return " ".join(plain(spoken.text) for spoken in announcer.say(lines, "normal"))


def test_the_address_is_said_digit_by_digit_and_the_firewall_when_it_is_asked_for_again():
    announcer, urls = Announcer(), ["http://10.0.0.71:8420"]
    assert said(announcer, urls).startswith(
        "On the same Wi-Fi, open this address: 1 0, dot, 0, dot, 0, dot, 7 1, colon, 8 4 2 0. "
        "The room's code is: B, for bravo; X, for x"
    )
    assert "firewall" in said(announcer, urls)
    assert "firewall" not in said(announcer, urls, phones_came=True) + said(Announcer(), urls)


@pytest.mark.parametrize("urls", [[], ["http://127.0.0.1:8420"], ["http://[::1]:8420"]])
def test_an_address_that_no_phone_can_reach_is_not_given(urls):
    assert said(Announcer(), urls).startswith("I am not on a network")


def test_a_public_address_is_said_with_no_port_and_no_wifi():
    lines = directions("BXTZ", ["https://games.example.org"], phones_came=False, public=True)
    assert (
        plain(Announcer().say(lines, "normal")[0].text) == "Open this address: games, dot, example, dot, org."
    )


def test_a_host_that_started_before_its_wifi_learns_its_address(tmp_path, monkeypatch):
    found = []
    monkeypatch.setattr(app, "addresses", lambda: found)
    monkeypatch.setattr(app, "NETWORK_SECONDS", 0.01)
    monkeypatch.setattr(event_loop, "listen_on", lambda _, port: servers.listen_on("127.0.0.1", port))
    with closing(Host(tmp_path, Speech(), GAMES)) as host, app.serving(host, app.EVERY_ADDRESS, 0) as url:
        assert host.around.urls == [url]
        found.append("192.168.1.20")
        eventually(lambda: host.around.urls == [url.replace("127.0.0.1", "192.168.1.20")])
