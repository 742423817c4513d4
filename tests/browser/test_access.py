import re

import pytest
from playwright.sync_api import expect

from tests.browser import scripts
from tests.browser.checks import ANNOUNCEMENTS, violations
from tests.browser.no_tv import no_tv
from tests.browser.players import ASKS_FOR_THE_EAR, Hearer, Typist
from tests.browser.stage import storing


def test_read_to_me_asks_for_the_ear_once_and_sounds_out_the_word_as_it_grows(party):
    hearer = party.join(kind=Hearer)
    party.join(2)
    hearer.choose("Choose a game", "Flibble")
    page = hearer.page
    card = page.get_by_role("group", name="Your cards").get_by_role("button").first
    definition = card.text_content()

    for _ in range(2):
        with page.expect_request(hearer.is_speech):
            card.click()
        page.keyboard.press("Escape")
    assert not any(definition in words for words in hearer.heard)
    card.click()
    hearer.picture("👂").click()
    hearer.hears(definition)
    card.click()

    tiles = page.locator("button.tile")
    expect(tiles).to_have_count(7)
    rack = tiles.all_text_contents()
    vowel = next((place for place, letter in enumerate(rack) if letter in "aeiou"), 0)
    spelling = ""
    for place in ((vowel + 1) % 7, vowel):
        spelling += rack[place]
        for _ in ("the letter", "the word so far"):
            # The prompt may still be being read.
            with page.expect_request(
                lambda one: hearer.is_speech(one) and "spelling" in one.post_data
            ) as asked:
                tiles.nth(place).click()
            words = [part for part in asked.value.post_data_json["text"] if isinstance(part, dict)]
            assert words and all(word["sounds"] for word in words)
        assert "".join(word["spelling"] for word in words) == spelling

    questions = sum(words.startswith(ASKS_FOR_THE_EAR) for words in hearer.heard)
    for player in party.players[1:]:
        player.choose("Your cards", 0)
        scripts.spell(player)
    scripts.spell(hearer)
    hearer.choose(", by Ben", -1)
    assert "Hold me close." in hearer.heard
    assert sum(words.startswith(ASKS_FOR_THE_EAR) for words in hearer.heard) == questions


def test_a_seats_settings_are_remembered_and_are_its_own(party):
    ada, ben = party.join(), party.join()
    size = "parseFloat(getComputedStyle(document.body).fontSize)"
    ada.press("Reading and seeing")
    for setting in ("Large text", "High contrast", "Big pictures"):
        ada.press(setting)
    with ada.page.expect_request(lambda request: "Slow speech" in (request.post_data or "")) as asked:
        ada.press("Normal speech")

    ada.page.reload()

    ada.sees("Choose a game")
    assert asked.value.post_data_json["rate"] == 0.75
    assert ada.page.evaluate(size) == 1.5 * ben.page.evaluate(size)
    expect(ada.page.locator("body")).to_have_css("background-color", "rgb(0, 0, 0)")
    assert not violations(ada.page)


def test_other_players_moves_leave_focus_and_a_half_spelt_word_alone(party):
    ada = party.join(kind=Typist)
    party.join(2)
    ada.choose("Choose a game", "Flibble")
    ada.choose("Your cards", 0)
    expect(ada.page.get_by_role("heading", name="Your word")).to_be_focused()
    letter = ada.choose("Your word", 2)
    expect(ada.page.locator("[aria-live=polite]")).to_contain_text("Spell a word")
    ada.page.evaluate(ANNOUNCEMENTS)

    for other in party.players[1:]:
        # As a screen reader may: on a control that has the focus already.
        card = other.group("Your cards").get_by_role("button").first
        card.focus()
        for event in ("pointerdown", "pointerup", "click"):
            card.dispatch_event(event)
        expect(other.page.get_by_role("heading", name="Your word")).to_be_focused()
        expect(other.page.get_by_text("Or try")).to_have_count(0)
        scripts.spell(other)
    party.phone()
    party.table.sees("Waiting for Ada.")
    ada.page.wait_for_timeout(400)

    expect(ada.group("Your word").get_by_role("button").nth(2)).to_be_focused()
    expect(ada.page.get_by_role("status")).to_have_text(f"Your word: {letter}")
    assert ada.page.evaluate("announced") == []


def test_talk_is_announced_once_and_leaves_a_half_built_sentence_alone(party):
    mentor, student = party.join(), party.join(kind=Typist)
    other = party.join()
    scripts.found_a_civilization(party, spellings=())
    scripts.prepare(party, mentor)
    student.choose("Say a sentence", re.compile(" know$"))
    student.reach(student.page.get_by_role("searchbox"))
    student.page.keyboard.type("know")
    expect(student.page.locator("[aria-live=polite]")).to_contain_text("Speak only your language")
    student.page.evaluate(ANNOUNCEMENTS)

    scripts.say(mentor, "yes", "I")
    student.page.wait_for_function("() => announced.length")
    other.press(scripts.ANSWER)
    student.page.wait_for_function("() => announced.join().includes('Cleo is answering.')")

    expect(student.page.get_by_role("searchbox")).to_be_focused()
    expect(student.page.get_by_role("searchbox")).to_have_value("know")
    expect(student.page.get_by_role("status").first).to_contain_text("know")
    announced = " ".join(student.page.evaluate("announced"))
    assert announced.count("Ada: yes, I") == announced.count("Cleo is answering.") == 1


def test_a_sheet_says_its_title_and_the_talk_and_leaves_nothing_to_repeat(party):
    mentor, student = party.join(), party.join(kind=Typist)
    scripts.found_a_civilization(party, spellings=())
    scripts.prepare(party, mentor)
    region = student.page.locator("[aria-live=polite]")
    expect(region).to_contain_text("Speak only your language")

    student.press("Dictionary")
    region_in_sheet = student.page.get_by_role("dialog").locator("[aria-live=polite]")
    expect(region_in_sheet).to_have_text("Dictionary")
    scripts.say(mentor, "yes", "I")
    expect(region_in_sheet).to_contain_text("Ada: yes, I")
    student.press("Close")

    expect(region).not_to_contain_text(re.compile("Speak only|Dictionary|Ada: yes"))


@pytest.mark.slow
def test_making_a_match_again_takes_the_focus_to_its_question(party):
    ada = party.join(kind=Typist)
    party.join(2)
    ada.choose("Choose a game", "Flibble")
    scripts.coin_flibble_words(party)
    ada.choose(", by Ben", 1)

    ada.press("by Cleo")

    expect(ada.page.get_by_role("heading", name=", by Cleo")).to_be_focused()


def look_with_axe(party, found):
    def look(moment, player):
        for kind, page in (("TV", party.table.page), ("phone", player.page)):
            found.extend(f"{moment} on the {kind}: {violation}" for violation in violations(page))

    return scripts.once_each(look)


@pytest.mark.slow
@pytest.mark.parametrize("play", [scripts.play_flibble, scripts.play_open_flibble, scripts.play_gibberers])
def test_axe_finds_nothing_in_any_phase(party, play):
    found = []
    party.join(3, origin=party.host.url)
    party.set("Gibberers length", "short game")
    party.set("Cards", "open" if play is scripts.play_open_flibble else "secret")

    play(party, look_with_axe(party, found))

    party.table.page.goto(
        party.host.url + party.table.page.get_by_role("link", name="See the record").get_attribute("href")
    )
    expect(party.table.page.get_by_role("button", name="Print", exact=True)).to_be_visible()
    assert found + violations(party.table.page) == []


@pytest.mark.slow
def test_axe_finds_nothing_in_open_card_gibberers(party):
    found = []
    party.join(2, origin=party.host.url)
    party.set("Cards", "open")

    scripts.play_open_gibberers(party, look_with_axe(party, found))

    assert found == []


def test_axe_finds_nothing_on_the_way_into_a_game(party):
    found = []
    look = look_with_axe(party, found)
    for path, landmark in (("", "Host a party"), ("decks", "standard"), (f"play/{party.code}", "your name")):
        page = party.open(f"{party.host.url}/{path}")
        expect(page.get_by_role("main")).to_contain_text(landmark)
        found += violations(page)
    party.join(3)
    look("lobby", party.players[0])
    party.players[0].choose("Choose a game", "Flibble")
    scripts.coin_flibble_words(party)
    look("match", party.players[0])

    assert found == []


@pytest.mark.slow
def test_what_was_said_and_a_half_built_sentence_outlive_a_reload_and_the_move_to_https(party):
    mentor, student = party.join(), party.join(ignore_https_errors=True)
    scripts.found_a_civilization(party, spellings=())
    scripts.prepare(party, mentor)
    student.choose("Say a sentence", re.compile(r" know\W*$"))
    page = student.page

    def everything_said():
        student.press("Everything said")
        said = page.get_by_role("dialog").get_by_role("listitem").all_text_contents()
        student.press("Close")
        return said

    before = everything_said()
    page.reload()
    assert len(before) > 3 and everything_said() == before

    if not student.may("microphone"):
        student.press("Menu")
    student.press("microphone")
    page.get_by_role("dialog").last.get_by_role("link").click()
    page.wait_for_url(re.compile(r"^https://[^#]+$"))
    expect(student.group("Say a sentence").get_by_role("status")).to_contain_text("know")
    assert everything_said() == before


@pytest.mark.parametrize("game", ["flibble", pytest.param("gibberers", marks=pytest.mark.slow)])
def test_a_record_stands_still_is_read_to_a_guest_and_prints_black_in_high_contrast(party, game):
    with no_tv(party) as room:
        room.play(game, lambda view: view["record"])
        record = room.look()["record"]
    device = party.device(reduced_motion="no-preference")
    device.add_init_script(storing("preferences", {"reader": "app", "contrast": True}))
    page = party.open(f"{party.host.lan_url}/records/{record}", device)

    page.get_by_role("button", name="Print", exact=True).wait_for()
    assert page.evaluate("document.getAnimations().length") + page.locator(".uncued").count() == 0

    with page.expect_response(lambda response: Hearer.is_speech(response.request)) as reply:
        page.get_by_role("main").get_by_text("Ada").first.click()
    assert reply.value.ok and "Ada" in Hearer.words(reply.value.request)

    page.emulate_media(media="print")
    colours = "all => [...new Set(all.filter(one => one.innerText).map(one => getComputedStyle(one).color))]"
    assert page.locator("main *").evaluate_all(colours) == ["rgb(0, 0, 0)"]
