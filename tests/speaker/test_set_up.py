"""Choosing devices and a host, and the doctor's verdict on rooms made by arithmetic."""

import click
import numpy as np
import pytest

from gibble.cli.speaker import read_address
from gibble.lines.catalogue import spec_of
from gibble.speaker.card import Device, choose
from gibble.speaker.cues import cue_sound
from gibble.speaker.loop_back import Recording, judge
from gibble_speech.audio import RATE, decode_audio, to_pcm, to_samples
from gibble_speech.errors import SpeechError
from tests.lines.test_catalogue import CUES

DEVICES = [
    Device("output", 0, "vc4-hdmi: MAI PCM (hw:0,0)", "ALSA", 48000, default=False),
    Device("output", 1, "USB Speakerphone Plus (hw:1,0)", "ALSA", 48000, default=True),
    Device("output", 2, "USB Speakerphone (hw:2,0)", "ALSA", 48000, default=False),
    Device("input", 2, "USB Speakerphone (hw:2,0)", "ALSA", 16000, default=False),
]


@pytest.mark.parametrize(("wish", "number"), [(None, 1), ("0", 0), ("HDMI", 0), ("usb speakerphone", 2)])
def test_a_device_is_the_default_or_is_named_by_number_or_in_part(wish, number):
    assert choose(DEVICES, "output", wish).number == number


def test_a_device_is_found_again_under_another_card_number():
    moved = Device("input", 5, "USB Speakerphone (hw:3,0)", "ALSA", 16000, default=False)
    assert choose([moved], "input", choose(DEVICES, "input", "2").lasting_name) == moved


def test_a_missing_device_is_named():
    with pytest.raises(SpeechError, match=r'no microphone "0".*--list-devices'):
        choose(DEVICES, "input", "0")
    with pytest.raises(SpeechError, match="This computer has no microphone"):
        choose(DEVICES[:3], "input", None)


@pytest.mark.parametrize(
    ("typed", "url", "room", "home"),
    [
        ("192.168.1.20", "http://192.168.1.20:8420", None, None),
        ("laptop.local:9000/", "http://laptop.local:9000", None, None),
        ("http://192.168.1.20:8420/play/BCDF", "http://192.168.1.20:8420", "BCDF", None),
        ("https://games.example.org/play/BCDF?home=new", "https://games.example.org", "BCDF", "new"),
        ("https://games.example.org/play/BCDF?home=2", "https://games.example.org", "BCDF", 2),
    ],
)
def test_a_host_is_joined_by_its_address_or_a_rooms_link(typed, url, room, home):
    assert read_address(typed) == (url, room, home)


@pytest.mark.parametrize("typed", ["", "ftp://laptop", "laptop:port", "http://[1"])
def test_what_is_no_hosts_address_is_refused(typed):
    with pytest.raises(click.UsageError, match="--join takes"):
        read_address(typed)


def test_every_cue_has_its_own_short_unclipped_sound():
    sounds = {cue_sound(name) for name in CUES - {""}}
    assert len(sounds) == len(CUES - {""})
    for samples in map(to_samples, sounds):
        assert 0.05 < len(samples) / RATE < 2
        assert 0.1 < abs(samples).max() < 0.9
    assert cue_sound("from a newer host") == b""


def recorded(speaker, gain=0.3, delay=0.15, noise=3e-4, ringing=0.0, reply=False, overdrive=0):
    chance = np.random.default_rng(0)
    line = decode_audio(speaker.say([spec_of("speaker.check").text]))
    played = to_samples(line)
    if overdrive:
        played = np.sin(overdrive * played) / 2
    room = chance.standard_normal(RATE // 4) * np.exp(-np.arange(RATE // 4) / 500) * ringing
    room[0] = 1
    echo = gain * np.convolve(played, np.trim_zeros(room))
    heard = noise * chance.standard_normal(len(played) + 6 * RATE)
    heard[round((1 + delay) * RATE) :][: len(echo)] += echo
    if reply:
        hello = to_samples(decode_audio(speaker.say(["Hello there"], "guest1")))
        heard[len(played) + 2 * RATE :][: len(hello)] += 0.3 * hello
    return Recording(line, to_pcm(heard), 1.0)


@pytest.mark.parametrize(
    ("room", "ok", "finding"),
    [
        ({}, True, "after 0.15 s, and its echo is removed"),
        ({"ringing": 0.03, "reply": True}, True, "echo is removed"),
        ({"gain": 0, "reply": True}, True, "hears you and not the loudspeaker"),
        ({"gain": 0}, False, "neither the line nor a reply"),
        ({"gain": 0, "noise": 0}, False, "only silence"),
        ({"gain": 8}, False, "overloads"),
        ({"gain": 0.005}, False, "faintly"),
        ({"noise": 0.05}, False, "loud background"),
        ({"delay": 0.9}, False, "0.9 s late"),
        ({"overdrive": 12}, False, "cannot take its own voice out"),
    ],
)
def test_the_doctor_names_what_is_wrong_with_the_level_or_the_echo(speaker, room, ok, finding):
    verdict = judge(recorded(speaker, **room))
    assert finding in verdict.detail
    assert (verdict.ok, bool(verdict.mend)) == (ok, not ok)
