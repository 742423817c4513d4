"""Sound hardware that is awkward, over doubles of PortAudio and of Linux's list of cards."""

import asyncio
import shutil
import sys
from itertools import pairwise
from types import SimpleNamespace as Namespace

import numpy as np
import pytest

from gibble.speaker.card import Device, SoundCard, choose_both
from gibble.speaker.cues import gain_of
from gibble.speaker.playing import LineQueue
from gibble.speaker.plugs import Plugs
from gibble_speech.audio import RATE, to_pcm
from gibble_speech.errors import SpeechError

JACK = Device("output", 0, "bcm2835 Headphones: - (hw:0,0)", "ALSA", 44100, default=False)
FIRST_CARD = Device("output", 5, "default", "ALSA", 44100, default=True)
JABRA_OUT = Device("output", 2, "Jabra SPEAK 410 USB: Audio (hw:2,0)", "ALSA", 16000, default=False)
JABRA_IN = Device("input", 2, "Jabra SPEAK 410 USB: Audio (hw:2,0)", "ALSA", 16000, default=True)
WEBCAM = Device("input", 3, "Webcam: USB Audio (hw:3,0)", "ALSA", 32000, default=False)
SOUND_SERVER = Device("input", 5, "default", "ALSA", 44100, default=True)
PI = [JACK, JABRA_OUT, FIRST_CARD, JABRA_IN, WEBCAM]
TV = Device("output", 1, "TV (HDMI Audio)", "MME", 44100, default=True)
PC_OUT = Device("output", 2, "Speakers (Jabra 510)", "MME", 44100, default=False)
PC = [Device("input", 0, "Microphone (Jabra 510)", "MME", 44100, default=True), TV, PC_OUT]


@pytest.mark.parametrize(
    ("devices", "hearing", "playing", "loudspeaker"),
    [
        (PI, None, None, JABRA_OUT),
        (PI, None, "headphones", JACK),
        (PI, "webcam", None, FIRST_CARD),
        ([SOUND_SERVER, *PI], None, None, FIRST_CARD),
        (PC, None, None, TV),
        (PC, "jabra", None, PC_OUT),
    ],
)
def test_it_speaks_through_the_device_that_it_listens_on(devices, hearing, playing, loudspeaker):
    assert choose_both(devices, hearing, playing)[1] == loudspeaker


class PortAudioError(Exception):
    pass


@pytest.fixture
def card_taking(monkeypatch):
    def card(rates_in, rates_out, error=("Invalid sample rate", -9997)):
        def streams(rates):
            def stream(rate, callback, **_):
                if rate not in rates:
                    raise PortAudioError(f"Error opening stream: {error[0]}", error[1])
                opened.append(Namespace(samplerate=rate, callback=callback, active=True, start=lambda: None))
                return opened[-1]

            return stream

        opened = []
        double = Namespace(
            InputStream=streams(rates_in), OutputStream=streams(rates_out), PortAudioError=PortAudioError
        )
        monkeypatch.setitem(sys.modules, "sounddevice", double)
        made = SoundCard()
        made.open(JABRA_IN, JABRA_OUT)
        return made, *opened

    return card


@pytest.mark.parametrize(
    ("rates_in", "rates_out", "chosen"),
    [
        ([16000], [48000], (16000, 48000)),
        ([16000], [16000, 48000], (16000, 48000)),
        ([48000], [44100], (48000, 44100)),
    ],
)
def test_each_direction_finds_its_own_rate(card_taking, rates_in, rates_out, chosen):
    card, microphone, loudspeaker = card_taking(rates_in, rates_out)
    assert (microphone.samplerate, loudspeaker.samplerate) == chosen
    microphone.callback(np.zeros((microphone.samplerate, 1), np.float32))
    assert len(card.hear()) / 2 / RATE == pytest.approx(1, abs=0.1)
    card.play(bytes(2 * RATE), 1)
    assert card.seconds_unplayed() == pytest.approx(1)


def test_only_a_busy_device_is_blamed_on_another_program(card_taking):
    with pytest.raises(SpeechError, match=r"loudspeaker .* none of the usual sample rates"):
        card_taking([16000], [])
    with pytest.raises(SpeechError, match=r"another program .*\(Device unavailable\)"):
        card_taking([], [], ("Device unavailable", -9985))


def test_sounds_follow_each_other_at_the_rooms_volume(card_taking):
    card, _, loudspeaker = card_taking([RATE], [RATE])
    volumes = ("quietest", "quiet", "normal", "loud", "loudest")
    for volume in volumes:
        card.play(to_pcm(np.full(100, 0.9, np.float32)), gain_of(volume))
    block = np.zeros((600, 1), np.float32)
    loudspeaker.callback(block)
    *levels, after = block[50::100, 0]
    assert all(louder > 1.4 * quieter > 0 for quieter, louder in pairwise(levels))
    assert (levels[-1], after) == pytest.approx((0.9, 0), abs=0.01)


def test_a_lines_pieces_are_played_in_order_before_the_next_line_is_fetched():
    events = []

    async def note(*event):
        events.append(event)

    async def speech(line, piece):
        await note("fetch", line["text"][0], piece)
        return f"{line['text'][0]}{piece}".encode(), piece < 1

    async def play():
        link = Namespace(speech=speech, tell=lambda *_: asyncio.sleep(0))
        queue = LineQueue(link, Namespace(queue=note, play=note), print)
        queue.add([{"text": [text], "cue": "", "pause": 0, "private": False} for text in "ab"])
        running = asyncio.create_task(queue.run())
        await queue.idle.wait()
        running.cancel()

    asyncio.run(play())
    assert [event[0] for event in events if event[0] != "fetch"] == [b"a0", b"a1", b"b0", b"b1"]
    assert events.index(("fetch", "a", 1)) < events.index(("fetch", "b", 0))


def test_a_card_that_goes_from_behind_a_sound_server_is_missed_until_one_comes(tmp_path):
    def plug_in(number, name, state):
        status = tmp_path / f"card{number}/pcm0c/sub0/status"
        status.parent.mkdir(parents=True)
        status.write_text(state)
        (tmp_path / f"card{number}/id").write_text(f"{name}\n")

    plug_in(0, "Headphones", "closed\n")
    plug_in(1, "Webcam", "closed\n")
    plug_in(2, "USB", "state: RUNNING\nowner_pid: 900\n")
    plugs = Plugs(tmp_path)
    assert not plugs.one_has_gone()
    shutil.rmtree(tmp_path / "card1")
    assert not plugs.one_has_gone() and not plugs.awaits_one()
    shutil.rmtree(tmp_path / "card2")
    assert plugs.one_has_gone() and plugs.awaits_one()
    plug_in(1, "USB", "closed\n")
    assert not plugs.awaits_one() and not plugs.one_has_gone()
