"""Following speech as it grows, and learning a table, on real audio."""

from dataclasses import replace

import pytest

from gibble_speech.audio import RATE, decode_audio, read_audio
from gibble_speech.listening import Vocabulary, habits
from gibble_speech.listening.recognizing.decoder import Recognizer
from gibble_speech.sounds import word

ZOMPACHI, FLOOB, SNARGLE = WORDS = tuple(map(word, ["zompachi", "floob", "snargle"]))
TABLE = Vocabulary(WORDS, ("gibble",))
STEP = 2 * RATE * 3 // 10


@pytest.fixture
def say(speaker):
    return lambda *parts: bytes(RATE // 2) + decode_audio(speaker.say(parts, "mentor")) + bytes(RATE // 2)


def followed(listener, audio, speaker=""):
    return [listener.follow(audio[:end], TABLE, speaker) for end in range(STEP, len(audio), STEP)]


@pytest.mark.parametrize("whose", ["", "Ada's phone"])
def test_words_come_one_by_one_and_never_the_english_among_them(listener, say, whose):
    audio = say(SNARGLE, ZOMPACHI, "elephant", FLOOB)
    captions = followed(listener, audio, whose)
    assert ("snargle",) in captions and ("snargle", "zompachi") in captions
    assert {text for caption in captions for text in caption} <= {"snargle", "zompachi", "floob"}
    assert listener.hear(audio, TABLE, whose).verdict == "english"


def test_a_short_english_word_in_the_middle_of_a_sentence_is_usually_caught(listener, say):
    slips = ["big", "like", "fish", "yellow", "tree", "water", "house", "maybe"]
    verdicts = [listener.hear(say(SNARGLE, slip, ZOMPACHI, FLOOB), TABLE).verdict for slip in slips]
    assert verdicts.count("english") >= 4


def test_what_was_followed_is_not_decoded_again(listener, say, monkeypatch):
    audio, fed, feed = say(SNARGLE, ZOMPACHI, FLOOB, ZOMPACHI), [], Recognizer.feed
    followed(listener, audio, "Ben's phone")
    monkeypatch.setattr(Recognizer, "feed", lambda self, part: (fed.append(len(part)), feed(self, part)))
    assert listener.hear(audio, TABLE, "Ben's phone").words == ("snargle", "zompachi", "floob", "zompachi")
    assert 0 < sum(fed) < len(audio)


@pytest.mark.parametrize("whose", ["", "Cy's phone"])
def test_speech_that_was_followed_and_dropped_leaves_nothing_in_the_next(listener, say, whose):
    followed(listener, say(SNARGLE, "elephant", SNARGLE), whose)
    for _ in range(2):
        hearing = listener.hear(bytes(2 * RATE) + say(ZOMPACHI), TABLE, whose)
        # espeak never says a word quite the same way twice, so it may be unsure.
        assert hearing.words == ("zompachi",)
        assert hearing.heard[0].start == pytest.approx(1.25, abs=0.2)


def test_an_appeal_teaches_a_word_that_is_not_said_as_it_is_spelt(listener, clips):
    table = Vocabulary((*WORDS, word("kotili")), sayings=())
    audio, other = (read_audio(clips / f"english-words/allison/{name}.flac") for name in ("hotel", "april"))
    accused = listener.hear(audio, table)
    assert accused.verdict == "english"
    table = replace(table, sayings=tuple(habits.taught(accused, ["kotili"], table)))
    hearing = listener.hear(audio, table)
    assert (hearing.verdict, hearing.words) == ("legal", ("kotili",))
    assert listener.hear(other, table).verdict == "english"


def test_only_clearly_legal_talk_is_learnt_from(listener, say):
    table = replace(TABLE, sayings=())
    sayings = listener.hear(say(ZOMPACHI, FLOOB), table).sayings
    assert [one.word for one in sayings] == [ZOMPACHI, FLOOB]
    assert sayings[1].phones[:2] == ("F", "L")
    assert not listener.hear(say(ZOMPACHI, "elephant"), table).sayings
