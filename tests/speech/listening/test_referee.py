"""Following speech as it grows, and learning a table, on real audio."""

from dataclasses import replace

import pytest

from gibble_speech.audio import RATE, decode_audio, read_audio
from gibble_speech.listening import Saying, Vocabulary
from gibble_speech.listening.judging import learning
from gibble_speech.listening.recognizing.first_ear import Recognizer, VoskSearch
from gibble_speech.sounds import word

ZOMPACHI, FLOOB, SNARGLE = WORDS = tuple(map(word, ["zompachi", "floob", "snargle"]))
TABLE = Vocabulary(WORDS, ("gibble",))
STEP = 2 * RATE * 3 // 10


@pytest.fixture
def say(speaker):
    return lambda *parts: bytes(RATE // 2) + decode_audio(speaker.say(parts, "mentor")) + bytes(RATE // 2)


def followed(listener, audio):
    return [listener.follow(audio[:end], TABLE) for end in range(STEP, len(audio), STEP)]


def test_words_come_one_by_one_and_never_the_english_among_them(listener, say):
    audio = say(SNARGLE, ZOMPACHI, "elephant", FLOOB)
    captions = followed(listener, audio)
    assert ("snargle",) in captions and ("snargle", "zompachi") in captions
    assert {text for caption in captions for text in caption} <= {"snargle", "zompachi", "floob"}
    assert listener.hear(audio, TABLE).verdict == "english"


def test_a_short_english_word_in_the_middle_of_a_sentence_is_usually_caught(listener, say):
    slips = ["big", "like", "fish", "yellow", "tree", "water", "house", "maybe"]
    verdicts = [listener.hear(say(SNARGLE, slip, ZOMPACHI, FLOOB), TABLE).verdict for slip in slips]
    assert verdicts.count("english") >= 4


def test_what_was_followed_is_not_decoded_again(listener, say, monkeypatch):
    audio, fed, feed = say(SNARGLE, ZOMPACHI, FLOOB, ZOMPACHI), [], Recognizer.feed
    followed(listener, audio)
    monkeypatch.setattr(Recognizer, "feed", lambda self, part: (fed.append(len(part)), feed(self, part)))
    assert listener.hear(audio, TABLE).words == ("snargle", "zompachi", "floob", "zompachi")
    # The graph with no English may then hear it all, but only if the first suspects some at the end.
    assert 0 < fed[0] <= STEP


def test_speech_that_was_followed_and_dropped_leaves_nothing_in_the_next(listener, say):
    followed(listener, say(SNARGLE, "elephant", SNARGLE))
    for _ in range(2):
        hearing = listener.hear(bytes(2 * RATE) + say(ZOMPACHI), TABLE)
        assert hearing.words == ("zompachi",)
        assert hearing.heard[0].start == pytest.approx(1.25, abs=0.2)


def test_an_appeal_of_a_real_slip_does_not_let_that_word_pass(listener, clips):
    table = Vocabulary((*WORDS, word("kotili")))
    audio = read_audio(clips / "english-words/allison/hotel.flac")
    accused = listener.hear(audio, table)
    assert accused.verdict == "english"
    assert learning.sayings_in(accused, ["kotili"], table, disputed=True) == []


def test_a_word_is_learnt_as_it_is_said_and_one_bad_saying_spoils_nothing(listener, clips):
    audio = read_audio(clips / "languages/toki-pona/kulupu.flac")
    table = Vocabulary((word("golubu"), word("kulumi")))
    sayings = learning.sayings_in(listener.hear(audio, table), ["golubu"], table)
    assert [one.phones[0] for one in sayings] == ["K"]
    for bad in ((), (Saying("golubu", ("SH", "OW", "L", "IY", "B")),)):
        hearing = listener.hear(audio, replace(table, sayings=(*sayings * 3, *bad)))
        assert (hearing.verdict, hearing.words) == ("legal", ("golubu",))


def test_a_slip_that_is_not_called_is_seldom_captioned_as_words(listener, clips):
    names = sorted((clips.parent / "fluent/english/speech-commands").glob("*.flac"))[::8]
    hearings = [listener.hear(read_audio(name), TABLE) for name in names]
    assert sum(bool(one.allowed_words) for one in hearings) > 3
    assert sum(one.verdict != "english" and bool(one.words) for one in hearings) <= 1


def test_six_rooms_take_turns_and_learn_without_a_graph_being_built_again(listener, say, monkeypatch):
    audio = say(FLOOB)
    tables = [Vocabulary((FLOOB, word(f"mi{letter}oku"))) for letter in "bdfgkl"]
    for table in tables:
        listener.prepare(table)
    monkeypatch.delattr(VoskSearch, "__init__")
    for table in tables:
        assert listener.hear(audio, replace(table, sayings=(Saying("floob", ("F", "L", "UW")),))).words == (
            "floob",
        )
