"""The opening example, and the music."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from gibble.bench.host_page import Page
from tests.browser import checks, scripts
from tests.browser.stage import Party

BREATH_SECONDS = 0.7
# Keeps the length of each line that sounds during an example, and the last level asked of the music.
EAVESDROP = """() => {
  const watch = ({prototype}, name, note) => {
    const original = prototype[name];
    prototype[name] = function (...given) {
      note(this, ...given);
      return original.apply(this, given);
    };
  };
  Object.assign(window, {lengths: [], levels: []});
  watch(AudioBufferSourceNode, "start", (source) => {
    if (source.loop || !document.querySelector(".example")) return;
    lengths.push(source.buffer.duration);
    window.line = source;
  });
  watch(AudioParam, "setTargetAtTime", (_, level) => levels.push(level));
}"""


@pytest.fixture
def party(browser, host):
    with Party(browser, host, examples=True) as party:
        party.table.page.evaluate(EAVESDROP)
        yield party


def example_on(party):
    return party.table.page.get_by_role("region", name="How to play")


def start_with_bots(party, game):
    ada = party.join()
    ada.press("Add a bot")
    ada.press("Add a bot")
    ada.choose("Choose a game", game)
    return ada


def test_only_a_rooms_first_game_opens_with_the_example_which_a_phone_can_skip(party):
    ada = start_with_bots(party, "Gibberers")
    expect(example_on(party)).to_be_visible()
    ada.sees("Here is how to play")

    ada.press("Skip the example")

    expect(example_on(party)).to_have_count(0)
    expect(ada.group("Your civilization's name")).to_be_visible()
    for name in ("Menu", "End this game", "Yes"):
        ada.press(name)
    ada.choose("Choose a game", "Gibberers")
    expect(party.table.group("Your civilization's name")).to_be_visible()
    assert example_on(party).count() == 0


def test_a_script_plays_on_through_the_example_and_ends_it(party):
    with closing(Page(party.host.port)) as script:
        assert script.enter(party.code)["ok"]
        script.catch_up()
        assert script.take("join", "Ada")["ok"]
        party.table.choose("Choose a game", "Gibberers")
        expect(example_on(party)).to_be_visible()
        script.catch_up()

        assert script.take("name", "Zorbia")["ok"]

        party.table.sees("Zorbia")
        assert example_on(party).count() == 0


@pytest.mark.slow
@pytest.mark.parametrize("game", ["Flibble", "Gibberers"])
def test_each_example_is_spoken_in_under_45_seconds_and_fits_the_tv(party, game):
    tv = party.table.page
    party.table.press("Turn on sound")
    start_with_bots(party, game)
    expect(example_on(party)).to_be_visible()
    slides, faults = example_on(party).locator(".Example_steps > *").count(), []

    for number in range(1, slides + 1):
        tv.wait_for_function("number => lengths.length >= number", arg=number)
        faults += checks.overflow(tv)
        tv.evaluate("line.stop()")

    expect(example_on(party)).to_have_count(0)
    seconds = sum(tv.evaluate("lengths")[:slides]) + slides * BREATH_SECONDS
    print(f"{game}'s example: {seconds:.0f} s")
    assert (10 < seconds < 45, faults) == (True, [])


@pytest.mark.slow
def test_music_sinks_under_speech_stops_for_the_referee_and_can_be_turned_off(party):
    table, tv = party.table, party.table.page
    playing, stopped = "() => levels.at(-1) > 0", "() => levels.at(-1) === 0"
    table.press("Turn on sound")
    tv.wait_for_function("() => levels.at(-1) > Math.min(...levels)")
    between_lines = tv.evaluate("levels.splice(0).pop()")
    party.join(2)
    tv.wait_for_function("level => levels.some((one) => one > 0 && one < level)", arg=between_lines)

    for name in ("Menu", "Examples", "Music"):
        table.press(name)
    tv.wait_for_function(stopped)
    table.press("Music")
    table.press("Close")
    tv.wait_for_function(playing)

    scripts.found_a_civilization(party, spellings=())
    scripts.prepare(party, party.players[0])
    tv.wait_for_function(stopped)
    table.press("Mute")
    tv.wait_for_function(playing)
