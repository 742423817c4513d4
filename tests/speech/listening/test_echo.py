import numpy as np
import pytest
import soxr

from gibble_speech.audio import RATE, decode_audio, read_audio, to_pcm, to_samples
from gibble_speech.listening.capturing.microphones import LINES_KEPT, MEMORY_SECONDS, Microphones

TEXTS = (
    "Ada, it is your word that wins the round.",
    "Ada, it is your turn. Say pass, or give a word.",
    "Yes.",
    "Ben has three points, and Cleo has five.",
)
LEVEL = 0.05
CHUNK = RATE // 10


@pytest.fixture(scope="module")
def lines(speaker):
    return [to_samples(decode_audio(speaker.say([text]))) for text in TEXTS]


@pytest.fixture(scope="module")
def host(lines):
    """The first line is fetched but skipped, and starts as the second does."""
    sound = np.concatenate([np.pad(line, (0, 2501)) for line in lines[1:]])
    return sound * LEVEL / sound.std()


@pytest.fixture(scope="module")
def player(clips):
    sound = to_samples(read_audio(clips / "english-sentences/allison/all_circuits_are_busy_now.flac"))
    return sound * LEVEL / sound.std()


@pytest.fixture(scope="module")
def room(clips):
    def through(name, sound):
        response = to_samples(read_audio(clips.parent / f"fluent/rooms/{name}.flac"))
        size = 1 << (len(sound) + len(response)).bit_length()
        wet = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[: len(sound) + 2 * RATE]
        return wet * np.linalg.norm(sound) / np.linalg.norm(wet)

    return through


def track(*sounds_at, noise=0.0005):
    length = max(len(sound) + int(start * RATE) for sound, start in sounds_at) + RATE
    samples = np.random.default_rng(0).standard_normal(length) * noise
    for sound, start in sounds_at:
        samples[int(start * RATE) :][: len(sound)] += sound
    return to_pcm(samples)


class Heard:
    """Feeds a track to microphones that expect the lines, and are told that they play for a while."""

    def __init__(self, audio, lines, seconds, since=1.0, chunk=2 * CHUNK, lost=0.0):
        microphones = Microphones()
        for line in lines:
            microphones.expect(to_pcm(line), 0)
        self.utterances, self.lulls, self.talking, self.when = [], [], [], {}
        for at in range(0, len(audio), chunk):
            now = (at + chunk) / 2 / RATE
            now += lost * (now > 0.95)
            microphones.playing(since <= now < since + seconds, now)
            microphones.poll(now)
            ended, lulls = microphones.feed("ada", audio[at : at + chunk], now), microphones.lulls()
            self.utterances += ended
            self.lulls += lulls
            self.when |= {id(one): now for one in ended + lulls}
            self.talking += [now] * microphones.talking(now)

    @property
    def labels(self):
        return {one.over for one in self.utterances + self.lulls}


def small_loudspeaker(sound):
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE) * 1j
    response = (hertz / (500 + hertz)) ** 3 / (1 + hertz / 3500) ** 3
    thin = np.fft.irfft(np.fft.rfft(sound) * response, len(sound))
    return thin * LEVEL / thin.std()


HARMLESS = {
    "as it is": lambda sound: sound,
    "clipped": lambda sound: sound * 14,
    "on a fast clock": lambda sound: soxr.resample(sound, RATE, RATE * 0.9999),
    "without bass or treble": small_loudspeaker,
    "turned up and down": lambda sound: sound * 1.5 ** np.sin(np.arange(len(sound)) / RATE * 1.5),
}
MANGLED = {
    "distorted": lambda sound: small_loudspeaker(np.tanh(sound / LEVEL / 3)),
    "from two loudspeakers": lambda sound: np.pad(sound, (0, 4800)) + np.pad(sound, (4800, 0)) * 0.7,
    "moved": lambda sound: np.concatenate([sound[:30000], -sound[29950:]]),
}


@pytest.mark.parametrize("change", HARMLESS)
def test_the_apps_voice_alone_gives_nothing(lines, host, room, change):
    heard = Heard(track((room("mit-living-room", HARMLESS[change](host)), 1)), lines, len(host) / RATE)
    assert (heard.utterances, heard.talking) == ([], [])


@pytest.mark.parametrize("change", MANGLED)
def test_what_is_left_of_a_mangled_voice_is_not_taken_for_a_player(lines, host, room, change):
    sound = MANGLED[change](host)
    assert Heard(track((room("mit-bedroom", sound), 1)), lines, len(sound) / RATE).labels <= {"unknown"}


@pytest.mark.parametrize(("name", "since"), [("clap-seminar-room", 1.2), ("mit-hallway", 0.8)])
def test_a_ringing_room_is_not_taken_for_a_player(lines, host, room, name, since):
    assert Heard(track((room(name, host * 3), 1)), lines, len(host) / RATE, since).labels <= {"unknown"}


def test_a_cue_and_an_unexpected_line_among_expected_ones_are_unknown(lines):
    cue = np.sin(np.arange(2400) * 0.3) * np.hanning(2400) * 0.2
    sound = np.concatenate([lines[2], cue, lines[3], lines[1]])
    heard = Heard(track((sound, 1)), [lines[0], lines[2], lines[3]], len(sound) / RATE)
    assert [utterance.over for utterance in heard.utterances] == ["unknown", "unknown"]
    assert heard.labels == {"unknown"}


def test_a_line_that_is_stopped_leaves_nothing(lines):
    assert Heard(track((lines[0][:20000], 1)), lines, 20000 / RATE).utterances == []


def test_the_apps_voice_is_found_after_a_microphone_has_lost_audio(lines):
    assert Heard(track((lines[2], 1)), lines, len(lines[2]) / RATE, since=2.0, lost=1.0).utterances == []


def test_only_the_latest_lines_are_expected(lines):
    later = [np.full(n, 0.1) for n in range(LINES_KEPT)]
    for expected, labels in (([lines[2], *later[1:]], []), ([lines[2], *later], ["unknown"])):
        heard = Heard(track((lines[2], 1)), expected, len(lines[2]) / RATE)
        assert [utterance.over for utterance in heard.utterances] == labels


def test_lines_are_forgotten_once_the_app_has_long_been_silent(lines):
    late = MEMORY_SECONDS + 1
    heard = Heard(track((lines[2], late)), lines, len(lines[2]) / RATE, since=late)
    assert [utterance.over for utterance in heard.utterances] == ["unknown"]


@pytest.mark.parametrize(("louder", "chunk"), [(0.25, 3200), (1, 3200), (2, 1111)])
def test_a_player_is_heard_over_the_app_while_it_talks_on(lines, host, player, room, louder, chunk):
    echo, ends = room("mit-classroom", host * louder), 2 + len(player) / RATE
    heard = Heard(track((echo, 1), (player, 2)), lines, len(host) / RATE, chunk=chunk)
    [utterance] = heard.utterances
    assert utterance.over == "removed"
    assert (utterance.started, utterance.ended) == pytest.approx((2, ends - 0.1), abs=0.2)
    assert heard.when[id(utterance)] < ends + 0.7
    assert heard.lulls[-1].audio == utterance.audio
    assert heard.when[id(heard.lulls[-1])] < ends + 0.4
    assert heard.talking and all(2 < now < ends + 0.7 for now in heard.talking)

    sound = to_samples(utterance.audio)
    at = int(np.correlate(sound[:RATE], player[: RATE // 2]).argmax())
    left = sound[at:][:RATE] - player[:RATE]
    assert left.std() < echo[RATE : 2 * RATE].std() / 4


def test_a_player_is_heard_across_the_start_of_a_looped_line(lines, player):
    looped = np.resize(lines[3] * LEVEL / lines[3].std() / 4, 4 * RATE)
    [utterance] = Heard(track((looped, 1), (player, 2.6)), lines, 4).utterances
    assert utterance.over == "removed"


def test_what_was_learnt_of_the_room_lasts_through_dead_silence(lines, host, speaker):
    player = to_samples(decode_audio(speaker.say(["Gibble, stop!"], "guest1")))
    first, again = lines[0] * LEVEL / lines[0].std(), 8.0
    audio = track((first / 4, 1), (host / 4, again), (player * LEVEL / player.std(), again + 0.05), noise=0)
    [utterance] = Heard(audio, lines, again + len(host) / RATE).utterances
    assert (utterance.over, utterance.ended < again + len(player) / RATE + 0.3) == ("removed", True)


def test_speech_under_way_goes_on_when_the_app_starts(lines, host, player):
    [utterance] = Heard(track((player, 0.5), (host / 2, 1.2)), lines, len(host) / RATE, since=1.2).utterances
    assert (utterance.started, utterance.ended) == pytest.approx((0.5, 0.5 + len(player) / RATE), abs=0.2)


def test_with_headphones_a_player_is_untouched_but_unknown(lines, player):
    audio = track((player, 2))
    [utterance] = Heard(audio, lines, 5).utterances
    assert utterance.over == "unknown"
    assert utterance.audio in audio


def test_speech_before_and_after_playback_is_untouched(lines, player):
    seconds = len(lines[2]) / RATE
    audio = track((player, 0.2), (lines[2], 3), (player, 4.5 + seconds))
    heard = Heard(audio, lines, seconds, since=3)
    assert [(utterance.over, utterance.audio in audio) for utterance in heard.utterances] == [("", True)] * 2


def test_a_quick_reply_is_not_taken_for_the_apps_voice(lines, player):
    seconds = len(lines[2]) / RATE
    [reply] = Heard(track((lines[2] / 2, 1), (player[:8000], 1.3 + seconds)), lines, seconds).utterances
    assert reply.over != "unknown"
