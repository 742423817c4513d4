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


def test_open_cards_are_buttons_on_the_tv_and_a_round_ends_with_its_result(party):
    table, names = party.table, ("Ada", "Ben", "Cleo")
    for name in names:
        table.press("Add a player with no phone")
        table.write("Add a player with no phone", name)
    table.choose("Choose a game", "Flibble")
    for coiner in names:
        scripts.spell(table)
        for _ in names[1:]:
            table.choose("The one you called", 0)
        # Only Ada's word is understood.
        table.choose("What your word means", 0 if coiner == "Ada" else 1)
        if coiner == names[-1]:
            break
        table.page.get_by_role("button", name="Next turn").evaluate_all("buttons => buttons[0]?.click()")

    table.sees("Round 1: the result")
    shown = table.page.get_by_role("img", name=re.compile("^Cubes"))
    assert shown.evaluate_all("all => all.map(cubes => cubes.ariaLabel)") == [
        "Cubes: 0 of 2, and one to come",
        "Cubes: 0 of 2",
        "Cubes: 0 of 2",
    ]
    table.page.get_by_role("button", name="Next round").evaluate_all("buttons => buttons[0]?.click()")
    expect(
        table.page.get_by_role("list", name="Players").get_by_role("img", name="Cubes: 1 of 2")
    ).to_have_count(1)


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
    party.table.press("Next round")
    assert tv.wait_for_function("() => window.moment").json_value() == "A cube each!"


@pytest.mark.slow
def test_a_vote_says_who_is_offline_and_one_phone_cannot_end_the_challenges(party):
    party.join(3)
    ada, ben, cleo = party.players
    ada.choose("Choose a game", "Flibble")
    scripts.match_flibble_words(party, scripts.coin_flibble_words(party))
    hurry_the_reveal(party)

    ada.press("Ready for the next round")
    ben.sees("Last call for challenges")
    ben.press("Challenge a word")
    ben.choose("Challenge a word", "by Ada")
    in_phase(party, "Vote")
    cleo.page.close()
    ben.choose("Your vote", "Forbid it")

    for screen in (party.table, ada, ben):
        screen.sees("Waiting for Cleo")
        screen.sees("Cleo is offline. Whoever runs the room can choose Skip")
        assert checks.misfits(screen.page) == []
    ada.press("Skip a player")
    ada.choose("Skip a player", "Cleo")
    expect(ledger_row(party, "Ada")).to_contain_text("forbidden")


@pytest.mark.slow
def test_the_end_has_awards_and_a_picture_and_names_a_winner_who_has_left(party):
    party.join(3)
    scripts.play_flibble(party)
    tv, ada = party.table.page, party.players[0]

    expect(tv.get_by_role("list", name="Awards")).to_contain_text("Word of the night")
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
