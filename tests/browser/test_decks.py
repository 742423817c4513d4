"""Bringing a list, and writing cards at the table."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import scripts
from tests.browser.checks import TV_SIZES, overflow, violations
from tests.browser.players import Toucher

SMALL_PHONE = {"width": 360, "height": 640}
GLOSSARY = (
    "Our words\n\nblorp - The noise of a <b>boot</b> leaving mud\nfennick - A half-remembered tune\nlonely"
)
# A reveal moves on by itself.
KEEP_THE_ENTRIES = """() => {
  window.entries = new Set();
  const keep = () => entries.add(document.querySelector(".full-entry")?.textContent ?? "");
  new MutationObserver(keep).observe(document.body, {childList: true, characterData: true, subtree: true});
}"""


def decks_page(party):
    return Toucher(party.open(f"{party.host.url}/decks", viewport=SMALL_PHONE), "The host")


def paste(decks, text):
    decks.page.get_by_label("Or paste a list").fill(text)
    decks.press("Preview the pasted list")


def kept(party, name):
    listed = party.table.page.request.get(f"{party.host.url}/api/decks").json()
    return [(deck["game"], deck["count"]) for deck in listed if deck["name"] == name]


def expect_cards(page, texts):
    cards = page.get_by_role("list", name="Cards", exact=True).get_by_role("textbox")
    expect(cards).to_have_count(len(texts))
    for at, text in enumerate(texts):
        expect(cards.nth(at)).to_have_value(text)


def stored(party, pattern):
    (file,) = party.host.data.glob(f"decks/{pattern}-*.json")
    return json.loads(file.read_bytes())


def test_the_preview_shows_how_a_list_was_read_and_its_cards_can_be_mended_before_it_is_kept(party):
    decks = decks_page(party)
    page = decks.page
    paste(decks, GLOSSARY)

    expect_cards(page, ["The noise of a boot leaving mud", "A half-remembered tune"])
    expect(page.get_by_label("Column", exact=True)).to_have_value("Definition")
    expect(page.get_by_role("list", name="Left out").get_by_role("listitem")).to_have_text(
        [
            "Line 1 is a title: Our words",
            "Line 5 has no definition: lonely",
            'The column "Word" is not used: blorp | fennick',
        ]
    )
    assert violations(page) == []
    assert kept(party, "Pasted list") == []

    decks.press("Delete card 1")
    page.get_by_role("textbox", name="Card 1").fill("A tune, half remembered")
    decks.press("Add a card")
    expect(page.get_by_role("textbox", name="Card 2")).to_be_focused()
    page.keyboard.insert_text("long " * 70)
    decks.sees("has more than 300 characters")
    page.get_by_role("textbox", name="Card 2").fill("Monday: a <b>wet</b> sock")
    decks.sees("definitions: 2")
    page.get_by_label("Name of the deck").fill("Ecosystems 3.1")
    decks.press("Keep this deck")
    decks.sees("Imported Ecosystems 3.1")
    assert stored(party, "flibble-ecosystems")["definitions"] == [
        "A tune, half remembered",
        "Monday: a <b>wet</b> sock",
    ]

    content = "Ciepłe miejsce po kocie".encode("cp1250")
    page.get_by_label("Import a deck").set_input_files({"name": "a.txt", "mimeType": "", "buffer": content})
    page.get_by_label("Text encoding").select_option("utf-8")
    decks.sees("The file's encoding is not utf-8")
    page.get_by_label("Text encoding").select_option("cp1250")
    expect_cards(page, ["Ciepłe miejsce po kocie"])


def test_an_unclear_list_is_asked_about_and_cannot_be_kept_until_it_is_answered(party):
    decks = decks_page(party)
    page = decks.page
    paste(decks, "Animals: dog, cat, owl\nFood: pie, egg, ham\nToys: ball, kite, doll")

    expect(page.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(["Animals", "dog, cat, owl"])
    expect(page.get_by_role("button", name="Keep this deck")).to_have_count(0)
    assert violations(page) == []
    page.get_by_role("button", name="Gibberers · cards: 9").click()

    decks.press("Delete ham")
    decks.press("Add a word")
    page.get_by_label("Right answers for new word 1").fill("yurt / tent")
    decks.sees("the full game needs 15 words, and this has 9")
    page.get_by_label("Name of the deck").fill("Things")
    decks.press("Keep this deck")
    decks.sees("Imported Things")
    meanings = [
        entry["meanings"] for card in stored(party, "gibberers-things")["cards"] for entry in card["entries"]
    ]
    assert ["yurt", "tent"] in meanings and ["ham"] not in meanings


@pytest.mark.slow
def test_a_teacher_adjusts_the_proposals_for_a_list_of_words(party):
    decks = decks_page(party)
    page = decks.page
    paste(decks, "bread\nowl\nzeugma\nrobot\nspear\nkindness\nvolcano")
    words = page.get_by_role("list", name="Words to teach").get_by_role("listitem")
    expect(words.filter(has=page.get_by_label("Picture for bread"))).to_contain_text("can explain it")
    expect(words.filter(has=page.get_by_label("Picture for zeugma"))).to_contain_text("Needs a player")
    assert violations(page) == []

    page.get_by_label("Generation for bread").select_option("5")
    page.get_by_label("Icon 3 for bread").select_option("Wonder")
    decks.sees("too small to play")
    page.get_by_label("Picture for zeugma").fill("knot")
    decks.sees("must be up to three emoji")
    page.get_by_label("Picture for zeugma").fill("🪢")
    page.get_by_label("Name of the deck").fill("Class")
    decks.press("Keep this deck")
    decks.sees("Imported Class")

    cards = stored(party, "gibberers-class")["cards"]
    entries = {one["meanings"][0]: (card["generation"], one) for card in cards for one in card["entries"]}
    assert (entries["bread"][0], entries["bread"][1]["icons"][2]) == (5, "wonder")
    assert entries["zeugma"][1]["picture"] == "🪢"


def test_cards_from_the_table_stay_secret_are_played_credited_and_kept(party):
    party.join(3, viewport=SMALL_PHONE)
    table, writers = party.table, {}
    for player in party.players:
        text = f"The <i>drawer</i> that only {player.name[::-1]} can open"
        player.press("Write a card")
        player.write("Write a card", text)
        writers[text] = player.name
    table.sees("So far: 3")
    assert "drawer" not in "".join(screen.page.content() for screen in (table, *party.players))
    assert overflow(table.page, TV_SIZES[:1]) == []

    table.choose(scripts.START, "Flibble")
    scripts.in_phase(party, "Invent")
    definitions = {}
    for player in party.players:
        player.group("Your cards").wait_for()
        definitions[player] = player.choose("Your cards", "drawer" if player.may("drawer") else 0)
        scripts.spell(player)
    scripts.in_phase(party, "Match")
    table.page.evaluate(KEEP_THE_ENTRIES)
    scripts.match_flibble_words(party, definitions)
    scripts.hurry_the_reveal(party)
    entries = table.page.evaluate("[...entries]")
    for definition in definitions.values():
        truth = [entry for entry in entries if definition in entry][-1]
        assert truth.partition("Card by ")[2] == writers.get(definition, "")
    assert len(writers.keys() & definitions.values()) >= 2

    decks = decks_page(party)
    decks.page.get_by_role("listitem").filter(has_text=party.code).get_by_role("button").click()
    decks.press("Keep this deck")
    expect(decks.layer).to_contain_text("Kept in Our cards")
    assert kept(party, "Our cards") == [("flibble", 3)]
