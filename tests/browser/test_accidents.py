import re

import pytest
from playwright.sync_api import expect

from tests.browser import scripts
from tests.browser.players import Toucher
from tests.browser.stage import TV, Host, Party


def start_spelling(party):
    party.join(3)
    ada = party.players[0]
    ada.choose("Choose a game", "Flibble")
    card = ada.choose("Your cards", 1)
    return ada, card, ada.choose("Your word", 3) + ada.choose("Your word", 0)


def expect_spelling(player, letters):
    expect(player.page.get_by_role("status")).to_have_text(f"Your word: {', '.join(letters)}")


def test_a_reload_a_locked_screen_and_a_new_phone_keep_the_seat_and_its_choice(party):
    ada, card, letters = start_spelling(party)

    ada.page.reload()
    expect_spelling(ada, letters)

    ada.page.context.set_offline(True)
    ada.page.evaluate("dispatchEvent(new Event('offline'))")
    expect(ada.page.get_by_role("alert")).to_contain_text("Reconnecting")
    ada.press("Use this word")
    expect(ada.page.get_by_role("alert")).to_contain_text("did not reach the host")
    ada.page.context.set_offline(False)
    expect(ada.page.get_by_role("alert")).not_to_contain_text("Reconnecting")
    expect_spelling(ada, letters)

    new = Toucher(party.phone(), "Ada")
    new.press("I already have a seat")
    new.choose("I already have a seat", "Ada")
    party.table.choose("asks for Ada's seat", "Allow")
    new.sees(card)
    expect(ada.page.get_by_role("main")).not_to_contain_text(card)


def test_a_name_is_changed_on_a_phone_and_at_the_table(party):
    ada = party.join()
    party.table.press("Add a player with no phone")
    party.table.write("Add a player with no phone", "Sean")

    ada.press("Menu")
    ada.press("Change my name")
    ada.write("Change my name", "Adaeze")
    party.table.press("Menu")
    party.table.press("Rename Sean")
    party.table.write("Rename Sean", "Siobhan")

    expect(ada.page.get_by_role("banner")).to_contain_text("Adaeze")
    party.table.sees("Adaeze")
    party.table.sees("Siobhan")


def test_tabs_hold_different_seats_and_a_closed_tabs_seat_is_taken_up_again(party):
    device = party.device()
    ada, ben = party.join(device=device), party.join(device=device)
    ada.page.reload()
    expect(ada.page.get_by_role("banner")).to_contain_text("Ada")

    ben.page.close()
    party.table.sees("offline")

    expect(party.phone(device=device).get_by_role("banner")).to_contain_text("Ben")


def test_a_taken_name_is_refused_and_markup_in_a_name_stays_text(party):
    party.join()
    second = Toucher(party.phone(), "<b>Al</b>")

    second.write("Join", "ada")

    expect(second.page.get_by_role("alert")).to_contain_text("already called ada")
    second.join()
    party.table.sees("<b>Al</b>")


@pytest.mark.slow
def test_the_tv_closes_and_another_browser_takes_over_by_its_remote(party):
    ada, _, _ = start_spelling(party)
    party.table.page.close()

    tv = party.open(f"{party.host.lan_url}/table/{party.code}", viewport=TV)
    expect(tv.get_by_role("main")).to_contain_text("Waiting for Ada")
    expect(tv.get_by_role("button", name="Turn on sound")).to_be_focused()
    with tv.expect_response("**/api/speech"):
        tv.keyboard.press("Enter")
    tv.keyboard.press("ArrowUp")
    expect(tv.get_by_role("button", name="Use this screen as the table")).to_be_focused()
    tv.keyboard.press("Enter")
    ada.choose("asks to be the table", "Allow")
    tv.reload()

    expect(tv.get_by_role("button", name="Turn on sound")).to_be_focused()
    for key in ("ArrowUp", "ArrowRight", "ArrowRight", "Enter"):
        tv.keyboard.press(key)
    expect(tv.get_by_role("dialog", name="Menu").get_by_role("button", name="Pause")).to_be_visible()


def test_pages_return_unaided_after_a_restart_to_a_host_that_cannot_listen(browser, built_pages, tmp_path):
    with Host(tmp_path, model=None) as deaf, Party(browser, deaf) as party:
        party.table.sees("The host cannot listen")
        ada, _, letters = start_spelling(party)

        deaf.process.kill()
        deaf.stop()
        expect(ada.page.get_by_role("alert")).to_contain_text("Reconnecting")
        deaf.start()

        for screen in (party.table, *party.players):
            expect(screen.page.get_by_role("alert")).to_be_empty()
        expect_spelling(ada, letters)
        scripts.spell(ada)
        party.table.sees("Waiting for Ben and Cleo")


def test_a_latecomer_watches_and_an_awaited_player_can_be_skipped(party):
    ada, _, _ = start_spelling(party)
    party.join().sees("You will join at the next round")
    party.players[1].page.close()

    ada.press("Skip a player")
    ada.choose("Skip a player", "Ben")

    party.table.sees("Waiting for Ada and Cleo")


def test_a_player_with_no_phone_sees_their_secrets_on_the_table_only_while_the_others_step_out(party):
    party.join(2)
    table = party.table
    table.press("Add a player with no phone")
    table.write("Add a player with no phone", "Zed")
    table.choose("Choose a game", "Flibble")
    expect(table.group("Step out")).to_be_visible()
    expect(table.group("Your cards")).to_have_count(0)

    table.choose("Step out", "Zed")
    table.press("Yes")
    card = table.choose("Your cards", 0)
    table.sees(card)
    scripts.spell(table)

    table.sees("Waiting for Ada and Ben")
    expect(table.page.locator("body")).not_to_contain_text(card)


def test_a_phone_passed_round_asks_before_it_speaks_and_forgets_its_last_holder(party):
    table, phone = party.table, Toucher(party.phone(), "The passed phone")
    spoken = []
    phone.page.on("request", lambda request: spoken.append(request.post_data or ""))
    for animal in ("Fox", "Panda", "Tiger"):
        table.press("Add a player with no phone")
        table.choose("Add a player with no phone", animal)
    phone.press("Menu")
    phone.press("Pass this phone round")
    table.choose("asks to be passed round", "Allow")
    table.choose("Choose a game", "Flibble")

    phone.choose("Who has the phone?", "Fox")
    expect(phone.page.get_by_role("dialog", name="This is a secret")).to_be_visible()
    assert not any("The letters are" in words for words in spoken)
    with phone.page.expect_request(lambda request: "The letters are" in (request.post_data or "")):
        phone.press("At my ear")
    card = phone.choose("Your cards", 0)
    scripts.spell(phone)

    phone.sees("Pass the phone to Panda")
    phone.press("Everything said")
    expect(phone.page.locator("body")).not_to_contain_text(card)


def test_a_phone_stays_awake_and_buzzes_only_when_it_is_wanted(party):
    device = party.device()
    device.add_init_script(
        """window.asked = [];
        navigator.vibrate = () => asked.push("buzz");
        const request = async () => asked.includes("awake") || asked.push("awake");
        Object.defineProperty(navigator, "wakeLock", {value: {request}});"""
    )
    ada, ben = (party.join(device=device, origin=party.host.url) for _ in range(2))
    ada.choose("Choose a game", "Gibberers")

    ben.choose("Your civilization's name", -1)

    ada.sees("Shall I teach you")
    assert [player.page.evaluate("asked") for player in (ada, ben)] == [["awake", "buzz"], ["awake"]]


def test_captions_carry_on_when_the_voice_fails(party):
    party.table.page.route("**/api/speech", lambda route: route.abort())
    party.table.press("Turn on sound")

    party.join()

    footer = party.table.page.get_by_role("contentinfo")
    expect(footer).to_contain_text("No voice: captions only")
    expect(footer).to_contain_text(re.compile("Ada is in|Who else"))
