"""Every role on a plain-HTTP phone with all text hidden: by pictures, sound and the table's microphone."""

import re
import time
from contextlib import closing

import numpy as np
import pytest
from playwright.sync_api import expect

from gibble.bench.host_page import Page
from gibble.simulation.acoustics import picked_up
from gibble_speech.audio import RATE, read_audio
from tests.browser import checks, scripts
from tests.browser.players import ASKS_FOR_THE_EAR, Hearer, Typist
from tests.browser.recordings import english
from tests.browser.stage import KEY

CHUNK_SECONDS = 0.1
CHUNK_BYTES = 2 * int(RATE * CHUNK_SECONDS)


@pytest.fixture
def hearer(party, clips):
    """The first seat. Whenever it speaks, a person says "hotel" to the table's microphone, in real time."""
    audio = picked_up(read_audio(english(clips, "hotel")), np.random.default_rng(0), room=False)

    def speak():
        for start in range(0, len(audio), CHUNK_BYTES):
            time.sleep(CHUNK_SECONDS)
            table.emit("audio", audio[start : start + CHUNK_BYTES])

    with closing(Page(party.host.port, key=KEY)) as table:
        assert table.enter(party.code, table=True)["ok"]
        for event, on in (("microphone", True), ("playing", True), ("playing", False)):
            assert table.call(event, {"on": on})["ok"]
        hearer = party.join(kind=Hearer)
        hearer.speak = speak
        assert hearer.page.evaluate("navigator.mediaDevices === undefined")
        yield hearer


def test_a_non_reader_and_a_player_with_only_a_keyboard_teach_each_other(party, hearer):
    typist = party.join(kind=Typist)
    scripts.found_a_civilization(party, spellings=())

    scripts.teach(party, hearer, typist)
    scripts.go_on(party)
    scripts.teach(party, typist, hearer)

    assert any("hotel" in words for words in hearer.heard)


@pytest.mark.slow
def test_a_non_reader_and_a_player_with_only_a_keyboard_win_flibble(party, hearer):
    typist = party.join(kind=Typist)
    party.join()

    scripts.play_flibble(party)

    for winner in (hearer, typist):
        expect(party.table.page.get_by_role("list", name="Winners")).to_contain_text(winner.name)


@pytest.mark.slow
def test_a_non_reader_founds_teaches_learns_and_honours_a_language(party, hearer):
    party.join(kind=Typist)
    party.set("Gibberers length", "short game")

    scripts.play_gibberers(party)

    assert any("hotel" in words for words in hearer.heard)


@pytest.mark.slow
def test_a_non_reader_hears_what_the_apps_words_mean(party, hearer):
    party.join()
    scripts.be_taught(party)
    term = hearer.page.get_by_role("main").locator(".sentence .term").first
    word, meaning = (term.locator(part).text_content() for part in (".word", ".meaning"))

    hearer.tap(term, lambda said: word in said and meaning in said)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("play", "others"), [(scripts.play_open_flibble, 2), (scripts.play_open_gibberers, 1)]
)
def test_a_non_reader_plays_with_open_cards(party, hearer, play, others):
    party.join(others)
    party.set("Cards", "open")
    play(party)

    assert not any(words.startswith(ASKS_FOR_THE_EAR) for words in hearer.heard), "Open cards are no secret"


def test_the_question_about_a_secret_can_be_closed(party, hearer):
    party.join(2)
    hearer.choose("Choose a game", "Flibble")
    page, sheet = hearer.page, hearer.page.get_by_role("dialog")

    page.locator("[data-secret] button, button[data-secret]").first.click()
    expect(sheet).to_be_visible()
    for _ in ("heard", "chosen"):
        sheet.get_by_role("button", name="Close").click()

    expect(sheet).to_be_hidden()


@pytest.mark.slow
def test_with_no_table_speaking_the_phone_reads_the_news_and_then_its_question(party):
    hearer = party.join(kind=Hearer)
    party.join()
    party.table.page.close()
    hearer.page.evaluate(checks.KEEP_WHAT_IS_PLAYED)

    def played_around(line):
        hearer.page.wait_for_function("line => played.slice(0, -1).includes(line)", arg=line, timeout=60_000)
        played = hearer.page.evaluate("played")
        return played[: played.index(line)], played[played.index(line) + 1]

    hearer.choose(scripts.START, "Gibberers")
    question = hearer.page.get_by_role("heading", level=2).filter(has_text="civilization").text_content()
    assert any(line.startswith("Gibberers!") for line in played_around(question)[0])

    hearer.press("Menu")
    hearer.press("How do we play?")
    answer = hearer.page.get_by_role("dialog").locator("[data-told]").first.text_content()
    assert "How do we play?" not in played_around(answer)[1], "The sheet's title cut its answer short"


@pytest.mark.slow
def test_a_secret_card_is_said_to_the_tables_microphone_after_a_warning(party, hearer):
    hearer.press("Write a card")
    hearer.press("Say it")
    expect(hearer.layer).to_contain_text("the others may hear you")
    hearer.press("Yes")
    hearer.speak()

    expect(hearer.layer.get_by_role("textbox")).to_have_value(re.compile("hotel", re.IGNORECASE))
