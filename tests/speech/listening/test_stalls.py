"""Bad Wi-Fi: audio that is held up, audio that is lost, and a phone that vanishes."""

import pytest

from gibble_speech.audio import RATE, read_audio, to_samples
from gibble_speech.listening.capturing.microphones import Microphones
from tests.speech.listening.test_microphones import across_the_room, track

CHUNK = 3200


@pytest.fixture(scope="module")
def sentence(clips):
    return to_samples(read_audio(clips / "english-sentences/allison/all_circuits_are_busy_now.flac"))


def sent(audio, source="ada", stall=(0, 0), speed=1000, lost=False):
    """Each chunk with its arrival. After the stall, the backlog drains at `speed` times real time."""
    since, until = stall
    for at in range(0, len(audio), CHUNK):
        made = (at + CHUNK) / 2 / RATE
        if not (lost and since < made < until):
            yield (
                (max(made, until + (made - since) / speed) if made > since else made),
                source,
                audio[at:][:CHUNK],
            )


def receive(*feeds, until=0):
    microphones, out, pulse = Microphones(), [], 0.0
    arrivals = sorted((chunk for feed in feeds for chunk in feed), key=lambda chunk: chunk[0])
    for now, source, pcm in [*arrivals, (until, "", b"")]:
        while (pulse := pulse + 0.05) < now:
            out += [(pulse, ended) for ended in microphones.poll(pulse)]
        pulse -= 0.05
        out += [(now, ended) for ended in microphones.feed(source, pcm, now)] if source else []
    return out


@pytest.mark.parametrize(("gap", "speed"), [(1.6, 1000), (3, 1000), (4, 1000), (3, 3)])
@pytest.mark.parametrize("since", [0.5, 1.8])
def test_held_up_speech_comes_out_whole_with_its_own_times(sentence, since, gap, speed):
    audio = track((sentence, 1), seconds=8)
    [(_, on_time)] = receive(sent(audio))
    [(_, late)] = receive(sent(audio, stall=(since, since + gap), speed=speed))
    assert late.audio == on_time.audio
    assert (late.started, late.ended) == pytest.approx((on_time.started, on_time.ended), abs=0.2)


def test_speech_after_lost_audio_is_timed_by_its_arrival(sentence):
    [(_, utterance)] = receive(sent(track((sentence, 4.2), seconds=7), stall=(1, 4), lost=True))
    assert utterance.started == pytest.approx(4.2, abs=0.15)


def test_audio_lost_in_mid_sentence_neither_splits_it_nor_misdates_the_next(sentence):
    audio = track((sentence[:12800], 1), (sentence[12800:], 3.8), (sentence, 6), seconds=9)
    [(_, first), (_, second)] = receive(sent(audio, stall=(1.85, 3.85), lost=True))
    assert len(first.audio) > 2 * len(sentence)
    assert second.started == pytest.approx(6, abs=0.15)


def test_the_table_does_not_wait_for_a_stalled_phone_whose_copy_is_then_dropped(sentence):
    phone = sent(track((sentence, 1), seconds=7), "phone", stall=(2.2, 6))
    [(when, utterance)] = receive(phone, sent(track((across_the_room(sentence, 1), 1), seconds=7), "table"))
    assert (utterance.source, when < 4) == ("table", True)
