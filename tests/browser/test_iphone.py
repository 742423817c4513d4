"""Chromium, given the parts of Safari that matter here."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import Toucher
from tests.browser.recordings import load

SAFARI = """
navigator.audioSession = { type: "auto" };
const devices = navigator.mediaDevices ?? {};
const ask = devices.getUserMedia?.bind(devices);
devices.getUserMedia = (wishes) =>
  navigator.audioSession.type === "playback" ? Promise.reject(new Error("playback only")) : ask(wishes);
AudioContext = class extends AudioContext {
  constructor() { super(); window.latest = this; this.stopped = window.onACall; }
  get state() { return this.stopped ? "interrupted" : super.state; }
};
window.interrupt = () => { latest.stopped = true; return latest.suspend(); };
window.chunks = 0;
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { chunks += data.byteLength > 0; send.call(this, data); };
"""


@pytest.fixture
def iphone(party, recording):
    load(recording)
    device = party.device()
    device.add_init_script(SAFARI)
    return Toucher(party.phone(party.host.url, device), "Ada")


def test_a_guests_music_plays_on_and_the_microphone_outlives_an_interruption(iphone):
    page = iphone.page
    iphone.join()
    assert page.evaluate("navigator.audioSession.type") == "auto"
    iphone.press("Open microphone")
    page.wait_for_function("() => chunks > 0")

    before = page.evaluate("interrupt().then(() => chunks)")
    page.wait_for_function("before => chunks > before + 3", arg=before)
    assert page.evaluate("navigator.audioSession.type") == "play-and-record"

    page.evaluate("onACall = true; interrupt()")
    expect(page.get_by_role("alert")).to_contain_text("microphone was interrupted")
    assert iphone.may("Open microphone")
    assert page.evaluate("navigator.audioSession.type") == "auto"


def test_the_silent_switch_is_overruled_once_a_phone_has_something_to_say(iphone):
    iphone.join()
    for name in ("Reading and seeing", "Read to me"):
        iphone.press(name)
    iphone.page.wait_for_function("() => navigator.audioSession.type === 'playback'")


def test_an_ipad_with_no_microphone_offers_its_sound_again_after_a_call(party):
    table, tv = party.table, party.table.page
    tv.add_init_script(f"{SAFARI}; window.AudioWorkletNode = undefined;")
    tv.reload()
    button = tv.get_by_role("button", name="Turn on sound")
    table.press("Turn on sound")
    expect(button).to_have_count(0)
    assert tv.evaluate("navigator.audioSession.type") == "playback"

    # The call lasts until the tap, or a line that came late would bring the sound back by itself.
    tv.evaluate("addEventListener('click', () => { onACall = false; }, true); onACall = true; interrupt()")
    with tv.expect_response("**/api/speech"):
        button.click()
    expect(button).to_have_count(0)
    assert tv.evaluate("latest.state") == "running"


def test_a_phone_is_told_not_to_correct_names_and_codes(party, iphone):
    for page in (iphone.page, party.open(f"{party.host.url}/play")):
        field = page.get_by_role("textbox").first
        expect(field).to_have_attribute("autocorrect", "off")
        expect(field).to_have_attribute("spellcheck", "false")
