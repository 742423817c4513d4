"""The real voice and listener behind `gibble serve`: what must not harm them, and their return if it does."""

import os
import random
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

from gibble.bench.host_talk import in_enlighten, talking_rooms, tap_to_tv
from gibble.folders import cache_folder
from gibble.host import limits
from gibble.voice.understanding import Gist
from gibble_speech.audio import RATE, decode_audio, to_samples
from tests.host.network.test_guests import AWKWARD_NAMES
from tests.host.venue import RealVenue, eventually, refusal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Finds the host's children in /proc")

CHUNK = RATE // 10 * 2
QUIET = bytes(RATE * 2)


@pytest.fixture(scope="module")
def real(model_folder, sentence_model, tmp_path_factory):
    # Or the child that fits it at a first start would pass for an engine that had crashed.
    Gist(cache_folder(), sentence_model)
    with RealVenue(tmp_path_factory.mktemp("data"), model_folder) as venue:
        yield venue
        assert "Traceback" not in venue.host.errors


@pytest.fixture(scope="module")
def party(real):
    party = in_enlighten(real.host, 3)
    party.tv.take("set", "off", about="referee")
    # Audio sent in a burst counts as spoken earlier, which must not be before Enlighten began.
    time.sleep(4)
    return party


@pytest.fixture
def same_engines(real):
    before = set(real.host.family())
    yield
    assert set(real.host.family()) == before


def speak(real, page, *text, **options):
    return real.http("POST", "/api/speech", json={"token": page and page.token, "text": text}, **options)


def three_words(party):
    terms = party.tv.view["board"]["dictionary"]
    return party.chance.sample([term["word"] for term in terms if "I" not in term["meanings"]], 3)


def sentence(real, party, words=None):
    reply = speak(real, party.tv, *(part for word in words or three_words(party) for part in (word, " ")))
    assert reply.ok, reply.text
    return QUIET + decode_audio(reply.content) + QUIET


def stream(page, audio, chunk=CHUNK):
    page.call("microphone", {"on": True})
    for start in range(0, len(audio), chunk):
        page.emit("audio", audio[start : start + chunk])
    page.call("microphone", {"on": False})


def assert_heard(real, party, chunk=CHUNK):
    """Like a player, it tries another sentence if the first is not captioned."""

    def captions():
        return [turn["words"] for turn in party.tv.view["board"]["talk"]]

    for _ in range(6):
        words = three_words(party)
        stream(party.phones[0], sentence(real, party, words), chunk)
        with suppress(AssertionError):
            eventually(lambda words=words: [word["spelling"] for word in words] in captions(), seconds=6)
            return
    raise AssertionError("No sentence was captioned")


def health(real):
    reply = real.http("GET", "/healthz").json()
    return reply["listening"], reply["speaking"]


def test_a_host_with_a_model_listens_and_speaks(real, party):
    assert health(real) == (True, True)
    assert (party.tv.view["room"]["listening"], party.tv.view["room"]["listening_help"]) == (True, "")
    assert_heard(real, party)


def test_chunks_of_odd_length_are_still_understood(real, party, same_engines):
    assert_heard(real, party, chunk=CHUNK + 1)


def test_no_input_that_is_fatal_to_vosk_reaches_it(real, party, same_engines):
    ada, audio = party.phones[0], sentence(real, party)
    for rate in (0, -1, 1, 8000, 48000, float("nan")):
        ada.call("microphone", {"on": True, "rate": rate})
        ada.emit("audio", audio[: CHUNK * 15])
    assert all(ada.call("audio", chunk)["ok"] for chunk in (b"", b"\x01"))
    assert all(refusal(ada.call("audio", wrong)) for wrong in ("text", None, [1, 2], {"audio": 1}))
    # The phrases change in mid-utterance: to those of a paused game, and to none at all for a watcher.
    party.tv.take("pause")
    stream(ada, audio)
    stream(real.enter(ada.room), audio)
    party.tv.take("resume")
    # One seat from two threads, and every seat at once.
    pages = [*party.pages, real.enter(ada.room, ada.token)]
    with ThreadPoolExecutor(len(pages)) as threads:
        list(threads.map(lambda page: stream(page, audio), pages))

    assert_heard(real, party)


@pytest.mark.parametrize("races", [30, pytest.param(200, marks=pytest.mark.slow)])
def test_audio_that_races_with_stop_and_disconnect_harms_nothing(real, party, same_engines, races):
    ada, chance = party.phones[0], random.Random(0)
    speech = sentence(real, party)[len(QUIET) - 2 * CHUNK :]

    def talk(page):
        with suppress(OSError):
            for start in range(0, 6 * CHUNK, CHUNK):
                page.emit("audio", speech[start : start + CHUNK])

    for _ in range(races):
        page = real.page()
        page.enter(ada.room, ada.token)
        page.call("microphone", {"on": True})
        talker = threading.Thread(target=talk, args=(page,))
        talker.start()
        talker.join(chance.uniform(0, 0.003))
        if chance.random() < 0.5:
            page.emit("microphone", {"on": False})
        page.close()
        talker.join()

    party.tv.until(lambda: party.tv.view["room"]["microphones"] == 0)
    assert_heard(real, party)


def test_players_text_is_spoken_as_text_and_leaves_the_voice_as_it_was(real, party, same_engines):
    def seconds(*text):
        reply = speak(real, party.tv, *text)
        assert reply.ok and reply.headers["Cache-Control"] == "no-store"
        return len(decode_audio(reply.content)) / 2 / RATE

    usual = seconds("The quick brown fox jumps over it.")
    texts = [*AWKWARD_NAMES, "\x0180S slowly", "<break time='9s'/>", "[[h@l'oU]]", "", "...", "\ud83d"]
    with ThreadPoolExecutor(4) as threads:
        assert max(threads.map(seconds, texts)) < 5

    assert seconds("The quick brown fox jumps over it!") == pytest.approx(usual, rel=0.2)
    assert np.abs(to_samples(decode_audio(speak(real, party.tv, "<b>Al</b>").content))).max() > 0.05


def test_speech_has_a_limit_and_a_lower_one_outside_a_room(real, party):
    word = party.tv.view["board"]["dictionary"][0]["word"]

    assert speak(real, None, word, " ", word, guest=True).ok
    assert speak(real, None, "Mentor Ada taught ", word, guest=True).ok
    assert speak(real, None, "la " * 700, guest=True).status_code == 403
    assert "5000 characters" in speak(real, party.tv, "la " * 1000, "la " * 1000).json()["error"]
    # Spaces count, and take no time to say.
    replies = [speak(real, party.tv, " " * limits.LONGEST_SPEECH, guest=True) for _ in range(8)]
    assert replies[0].ok and replies[-1].status_code == 429
    assert speak(real, party.tv, "The host's own table is still heard.").ok


def test_killed_engines_come_back_by_themselves_while_play_goes_on(real, party):
    engines = real.host.family()[1:]
    assert len(engines) == 2
    for pid in engines:
        os.kill(pid, signal.SIGKILL)

    eventually(lambda: health(real) != (True, True))
    assert party.tv.take("set", "slow", about="pace")["ok"]
    eventually(lambda: health(real) == (True, True))

    assert len(real.host.family()[1:]) == 2 and not set(real.host.family()) & set(engines)
    assert_heard(real, party)


@pytest.mark.slow
def test_hung_engines_are_replaced_while_play_goes_on(real, party):
    audio, engines = sentence(real, party), real.host.family()[1:]
    for pid in engines:
        os.kill(pid, signal.SIGSTOP)

    stream(party.phones[0], audio)
    assert party.tv.take("set", "fast", about="pace")["ok"]
    reply = speak(real, party.tv, "Is anybody there?")

    assert reply.status_code == 503 and "no answer" in reply.json()["error"]
    eventually(lambda: not set(real.host.family()) & set(engines) and health(real) == (True, True))
    assert_heard(real, party)


@pytest.mark.slow
def test_the_bench_measures_a_listening_host(real, speaker):
    assert tap_to_tv(real.host, speaker, taps=5).value > 0
    assert talking_rooms(real.host, speaker, count=1, seconds=10).value > 0
