"""What a page plays: how loudly, in what pieces, and with which reading of a word."""

import pytest
from playwright.sync_api import expect

from gibble_speech.audio import RATE, to_wav

# Keeps the gains that lead to the loudspeaker, and when each sound starts.
WATCH = """() => {
  Object.assign(window, {masters: [], sounds: []});
  const connect = AudioNode.prototype.connect, start = AudioBufferSourceNode.prototype.start;
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode && !(this instanceof AudioWorkletNode)) masters.push(this);
    return connect.call(this, to);
  };
  AudioBufferSourceNode.prototype.start = function (when) {
    sounds.push([when, this.buffer.duration]);
    return start.call(this, when);
  };
}"""


def test_the_table_sets_the_volume_of_all_its_sounds_and_keeps_it(party):
    table, tv = party.table, party.table.page
    tv.evaluate(WATCH)
    table.press("Turn on sound")
    tv.wait_for_function("() => sounds.length && masters.length === 1 && masters[0].gain.value === 0.5")

    table.press("Menu")
    table.press("Quieter")
    tv.wait_for_function("() => masters[0].gain.value === 0.25")
    table.press("Quieter")
    expect(tv.get_by_role("button", name="This is the quietest")).to_be_visible()

    tv.reload()
    tv.evaluate(WATCH)
    table.press("Turn on sound")
    tv.wait_for_function("() => masters[0]?.gain.value === 0.125")


def test_a_lines_pieces_are_played_with_no_gap(party):
    def answer(route):
        piece = route.request.post_data_json["piece"]
        headers = {"Gibble-More": "1"} if piece < 2 else {}
        route.fulfill(body=to_wav(bytes(2 * RATE * (2, 1, 3)[piece])), headers=headers)

    tv = party.table.page
    tv.route("**/api/speech", answer)
    tv.evaluate(WATCH)
    party.table.press("Turn on sound")
    tv.wait_for_function("() => sounds.at(-1)?.[1] > 2.5")
    starts, lengths = zip(*tv.evaluate("sounds.slice(-3)"), strict=True)
    assert lengths == pytest.approx((2, 1, 3), abs=0.001)
    assert [start - starts[0] for start in starts] == pytest.approx([0, 2, 3], abs=0.001)


def test_a_flibble_words_author_chooses_its_other_reading(party):
    ada = party.join()
    ada.press("Add a bot")
    ada.press("Add a bot")
    ada.choose("Choose a game", "Flibble")
    phone = ada.page
    ada.choose("Your cards", 0)
    tiles = phone.locator("button.tile")
    expect(tiles).to_have_count(7)
    for place in range(7):
        tiles.nth(place).click()
    with phone.expect_response("**/api/word") as reading:
        ada.press("Read it another way")
    ada.press("I'm wearing earbuds")
    assert reading.value.request.post_data_json["other"]
    expect(phone.get_by_role("button", name="Read it another way")).to_have_attribute("aria-pressed", "true")
    ada.press("Use this word")
    if ada.may("anyway"):
        ada.press("anyway")

    word = reading.value.json()
    shown = party.table.page.locator("[data-sounds]", has_text=word["spelling"]).first
    expect(shown).to_have_attribute("data-sounds", word["sounds"])
