"""Arriving, leaving and coming back, and what the room's own pages tell a player."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import checks
from tests.browser.players import Toucher


def leave(player):
    for name in ("Menu", "Leave", "Yes"):
        player.press(name)


def test_a_newcomer_is_asked_their_name_first_and_alone_is_offered_the_app_as_mentor(party):
    ada = Toucher(party.phone(), "Ada")
    ada.sees("What is your name?")
    expect(ada.page.get_by_role("main").locator("button, input").first).to_have_role("textbox")
    assert checks.misfits(ada.page) == []

    ada.join()

    for screen in (party.table, ada):
        screen.sees("I can be your Mentor")
        expect(screen.group("Choose a game").get_by_role("button").first).to_contain_text("Gibberers")
    ada.press("Flibble settings")
    expect(ada.group("Flibble deck")).to_be_visible()
    expect(ada.layer).not_to_contain_text(re.compile("Gibberers|Mentor|Referee"))


def test_a_lobby_that_no_phone_reaches_mentions_the_firewall(party):
    tv = party.table.page
    tv.clock.install()
    tv.reload()
    party.table.sees("Who is playing?")
    hint = tv.get_by_text(f"firewall must allow port {party.host.port}")
    expect(hint).to_have_count(0)

    tv.clock.run_for(1000)
    tv.clock.fast_forward(45_000)
    expect(hint).to_be_visible()
    party.join()
    expect(hint).to_have_count(0)


@pytest.mark.slow
def test_seats_are_left_and_taken_up_again_in_mid_game_and_everyone_concerned_is_told(party):
    party.join(3)
    ada, ben, cleo = party.players
    ada.choose("Choose a game", "Flibble")
    card = ada.choose("Your cards", 0)
    invitation = party.table.page.get_by_role("button", name=f"Invite someone to room {party.code}")
    expect(invitation.locator("img")).to_be_in_viewport(ratio=1)

    leave(ada)
    expect(ben.page.get_by_role("alert")).to_contain_text("You run the room now")
    ada.page.close()
    ada.page = party.phone(device=ada.page.context)
    ada.press("Carry on as Ada")
    ada.sees(card)

    spare = Toucher(party.phone(), "Ada")
    spare.press("I already have a seat")
    spare.choose("I already have a seat", "Ada")
    ben.choose("Ada's phone is still connected", "Allow")
    spare.sees(card)
    expect(ada.page.get_by_role("alert")).to_contain_text("Your seat has moved")

    cleo.page.close()
    ada.press("I'm Cleo")
    party.table.choose("Cleo's phone is offline", "Allow")
    expect(ada.page.get_by_role("banner")).to_contain_text("Cleo")

    spare.press("Menu")
    spare.press("How do we play?")
    rules = spare.page.get_by_role("dialog", name="How do we play?")
    expect(rules).to_contain_text("cube")
    expect(rules.locator("p").last).to_be_in_viewport(ratio=1)
    expect(spare.page.get_by_role("dialog")).to_have_count(1)


def test_a_refusal_clears_once_its_cause_has_gone(party):
    ada = party.join()
    ada.page.clock.install()
    ada.page.clock.pause_at(ada.page.evaluate("Date.now()") / 1000 + 5)
    ada.choose("Choose a game", "Flibble")
    alert = ada.page.get_by_role("alert")
    expect(alert).to_contain_text("3 players")
    ada.page.clock.run_for(3100)
    expect(alert).to_contain_text("3 players")

    party.table.press("Add a bot")
    expect(ada.page.get_by_role("contentinfo")).to_contain_text("Gizmo")
    ada.page.clock.run_for(100)

    expect(alert).to_be_empty()
