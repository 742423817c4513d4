"""Flibble's own screens: the reveal, the vote, the scores and the end."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import checks, scripts
from tests.browser.scripts.common import in_phase
from tests.browser.scripts.flibble import hurry_the_reveal

# Each state that the first entry passes through: meanings landed, truth written in, verdict stamped.
WATCH_THE_REVEAL = """() => {
  window.steps = [];
  new MutationObserver(() => {
    window.moment ??= document.querySelector(".moment .shout")?.textContent;
    if (!document.querySelector(".Book_runningHead")?.textContent.startsWith("Entry 1 ")) return;
    const step = [".Reveal_guesses > :not(.uncued)", ".entry-sense > :not(.uncued)", ".stamped:not(.uncued)"]
      .map((part) => document.querySelectorAll(part).length);
    if (String(step) !== String(steps.at(-1))) steps.push(step);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def ledger_row(party, name):
    return party.table.page.get_by_role("list", name="Scores").get_by_role("listitem").filter(has_text=name)


def at_one_table(party, *names):
    for name in names:
        party.table.press("Add a player with no phone")
        party.table.write("Add a player with no phone", name)
    party.table.choose("Choose a game", "Flibble")
    return party.table


def open_turn(table, meant):
    """Both of the others call the first definition."""
    scripts.spell(table)
    table.sees("On three, call it out!")
    table.choose("Your call", 0)
    table.choose("Your call", 0)
    table.choose("What your word means", meant)


def test_open_cards_are_buttons_on_the_tv_and_no_button_skips_the_reveal(party):
    table = at_one_table(party, "Ada", "Ben", "Cleo")
    open_turn(table, 0)
    table.sees("Everyone got it")
    assert not table.may("Next turn")


@pytest.mark.slow
def test_a_round_of_open_cards_ends_with_its_result_and_stars(party):
    table = at_one_table(party, "Ada", "Ben", "Cleo")
    # Only Ada's word is understood.
    for meant in (0, 1, 1):
        open_turn(table, meant)

    table.sees("Round 1: the result")
    shown = table.page.get_by_role("img", name=re.compile("^Cubes"))
    assert shown.evaluate_all("all => all.map(cubes => cubes.ariaLabel)") == [
        "Cubes: 0 of 2, and one to come",
        "Cubes: 0 of 2",
        "Cubes: 0 of 2",
    ]
    table.press("Star your favourite word")
    table.choose("Star your favourite word", "by Ben")
    expect(ledger_row(party, "Ben").get_by_role("img", name="Stars: 1")).to_be_visible()


@pytest.mark.slow
def test_guesses_land_before_the_truth_and_a_cube_gets_its_moment(party):
    party.join(3)
    tv = party.table.page
    tv.emulate_media(reduced_motion="no-preference")
    tv.reload()
    party.players[0].choose("Choose a game", "Flibble")
    definitions = scripts.coin_flibble_words(party)
    tv.evaluate(WATCH_THE_REVEAL)

    scripts.match_flibble_words(party, definitions)

    tv.wait_for_function("() => steps.at(-1)?.[2]")
    # Ben matched Ada's word, and Cleo did not.
    assert tv.evaluate("steps") == [[0, 0, 0], [1, 0, 0], [2, 0, 0], [2, 1, 0], [2, 1, 1]]
    hurry_the_reveal(party)
    expect(ledger_row(party, "Ada")).to_contain_text(re.compile(r"\+3 matched \u22121 misread 2$"))
    scripts.all_ready(party, "Scores", scripts.READY_FOR_THE_NEXT_ROUND)
    assert tv.wait_for_function("() => window.moment").json_value() == "A cube each!"


@pytest.mark.slow
def test_a_challenge_in_the_last_call_shows_its_clock_meanings_challenger_and_tally(party):
    party.join(3)
    ada, ben, cleo = party.players
    ada.choose("Choose a game", "Flibble")
    definitions = scripts.coin_flibble_words(party)
    scripts.match_flibble_words(party, definitions)
    hurry_the_reveal(party)

    ben.press("Challenge a word")
    party.table.press("Next round")
    expect(ben.layer.get_by_role("timer")).to_be_visible()
    expect(ben.group("Challenge a word")).to_contain_text(definitions[ada])
    ben.choose("Challenge a word", "by Ada")
    in_phase(party, "Vote")
    cleo.page.close()
    ben.choose("Your vote", "Forbid it")

    for screen in (party.table, ada, ben):
        screen.sees("Waiting for Cleo")
        screen.sees("Challenged by Ben")
        screen.sees("Cleo is offline. Whoever runs the room can choose Skip")
        assert checks.misfits(screen.page) == []
        expect(screen.page.locator(".lemma")).to_have_text(re.compile("/$"))  # No part of speech follows.
    ada.press("Skip a player")
    ada.choose("Skip a player", "Cleo")
    expect(ledger_row(party, "Ada")).to_contain_text("Challenged by Ben: forbidden, 1 to 0.")


@pytest.mark.slow
def test_the_end_has_awards_and_a_picture_and_names_a_winner_who_has_left(party):
    party.join(3)
    scripts.play_flibble(party)
    tv, ada = party.table.page, party.players[0]

    expect(tv.get_by_role("list", name="Awards")).to_contain_text("Word of the night")
    expect(ada.page.get_by_role("main")).to_contain_text("One to keep")
    party.table.press("Picture of our words")
    with tv.expect_download() as download:
        tv.get_by_role("link", name="Save the picture").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    party.table.press("Close")

    ada.press("Menu")
    ada.press("Leave")
    if ada.may("Yes"):
        ada.press("Yes")
    expect(tv.get_by_role("list", name="Players")).not_to_contain_text("Ada")
    expect(tv.get_by_role("list", name="Winners")).to_contain_text("Ada")
