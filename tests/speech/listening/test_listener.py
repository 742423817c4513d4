import shutil
from dataclasses import replace

import numpy as np
import pytest

from gibble.folders import cache_folder
from gibble_speech.audio import RATE, decode_audio, read_audio, to_pcm, to_samples
from gibble_speech.errors import SpeechError
from gibble_speech.listening import Hearing, Listener, Models, Transcript, Vocabulary
from gibble_speech.listening.recognizing.accents import tokens_of
from gibble_speech.sounds import Pronounced, sound_distance, word
from tests.speech.listening import accuracy

MIZOKU, FLOOB, SNARGLE = WORDS = tuple(map(word, ["mizoku", "floob", "snargle"]))
TABLE = Vocabulary(WORDS, ("Priya", "gibble", "what can I say", "😀"))


@pytest.fixture
def say(speaker):
    return lambda *parts: decode_audio(speaker.say(parts, "mentor"))


def test_words_names_and_phrases_are_legal_and_come_in_order_with_times(listener, say):
    first = say(SNARGLE, MIZOKU)
    hearing = listener.hear(bytes(2 * RATE) + first + say("what can I say"), TABLE)
    assert hearing.verdict == "legal"
    assert [(item.text, item.kind) for item in hearing.heard] == [
        ("snargle", "word"),
        ("mizoku", "word"),
        ("what can I say", "phrase"),
    ]
    assert hearing.heard[0].start == pytest.approx(1, abs=0.2)
    assert hearing.heard[2].start == pytest.approx(1 + len(first) / 2 / RATE, abs=0.2)


def test_a_word_is_english_until_it_is_allowed(listener, clips):
    audio = read_audio(clips / "english-words/allison/hotel.flac")
    assert listener.hear(audio, TABLE).english == ("hotel",)
    assert listener.hear(audio, Vocabulary(WORDS, ("hotel",))).verdict == "legal"
    assert listener.hear(audio, Vocabulary((word("hotel"),))).verdict == "legal"


def test_a_word_is_heard_by_its_sounds_not_its_spelling(listener, say):
    corrected = Pronounced("xqzt", MIZOKU.sounds)
    assert listener.hear(say(MIZOKU), Vocabulary((corrected, FLOOB))).words == ("xqzt",)


def test_a_quiet_voice_is_heard_like_a_loud_one(listener, say):
    assert listener.hear(to_pcm(to_samples(say(MIZOKU, FLOOB)) / 50), TABLE).words == ("mizoku", "floob")


HISS = to_pcm(np.random.default_rng(0).standard_normal(RATE, np.float32) / 30)


@pytest.mark.parametrize("audio", [b"", b"\x01", bytes(RATE), HISS], ids=["none", "a byte", "zeros", "hiss"])
def test_nothing_said_is_nothing_heard(listener, audio):
    assert listener.hear(audio, TABLE) == Hearing("silence")
    assert listener.write_down(audio) == ""
    assert listener.transcribe(audio, ()) == Transcript("")
    assert listener.coin(audio) == ()


def test_sounds_that_are_not_arpabet_are_refused(listener):
    with pytest.raises(SpeechError, match='"zib" are not ARPAbet'):
        listener.prepare(Vocabulary((Pronounced("zib", "Z Q9"),)))


def test_an_answer_may_be_a_favoured_phrase_an_unknown_word_or_any_english(listener, say, clips):
    favoured = ("hot air balloon", "snargle", "water")
    assert listener.transcribe(say("hot air balloon"), favoured).text == "hot air balloon"
    assert listener.transcribe(say(SNARGLE), favoured).text == "snargle"
    assert (
        listener.transcribe(read_audio(clips / "english-words/allison/april.flac"), favoured).text == "april"
    )


def test_rooms_with_different_letters_take_turns_without_a_graph_being_built_again(listener, monkeypatch):
    racks = ["kulp", "miso", "bade", "tonu"]
    for rack in racks:
        listener.prepare(letters=rack)
    monkeypatch.setattr("gibble_speech.listening.listener.Anagrams", lambda *_: pytest.fail("Built again"))
    for rack in racks:
        assert listener.coin(b"", rack) == ()


def test_homophones_share_their_sounds(listener):
    known = listener.english().pronunciations
    assert known["knight"] == known["night"] != known["kite"]


def test_apostrophes_and_digits_are_spelt_as_the_lexicon_spells_them():
    assert tokens_of("I\u2019ll print in 3D") == ["i'll", "print", "in", "three", "d"]


def test_a_word_is_learnt_from_a_person_and_then_heard(listener, clips):
    audio = read_audio(clips / "languages/toki-pona/kulupu.flac")
    learnt = listener.coin(audio)[0]
    assert sound_distance(learnt.sounds, word("kulupu").sounds) < 0.25
    assert listener.hear(audio, Vocabulary((*WORDS, learnt))).words == (learnt.spelling,)


def test_the_app_recognises_the_words_it_says(listener, speaker):
    assert accuracy.said_back(listener, speaker, "mentor", 60) >= 98


def test_people_are_seldom_accused_and_their_sentences_are_caught(listener, clips):
    figures = accuracy.joined(listener, seeds=[0], each=6)
    # Each bound is about one case short of what is measured.
    for place, alarms, slips, words in [("near", 3, 90, 90), ("room", 9, 75, 83)]:
        assert figures[place]["false_alarm"] <= alarms
        assert figures[place]["noise_alarm"] <= 4
        assert figures[place]["slip"] >= slips
        assert figures[place]["word"] >= words
        assert figures[place]["sentence"] >= 90
        assert figures[place]["words_right"] >= 97


@pytest.mark.slow
def test_the_app_recognises_nearly_all_of_300_generated_words(listener, speaker):
    assert accuracy.said_back(listener, speaker, "mentor", 300) >= 99


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_the_referee_on_fluent_people_whom_no_fit_has_heard(listener, clips):
    untaught, taught = accuracy.indonesian(listener, seeds=[0]).values()
    print(untaught, taught)
    # Each bound is about two cases, or two points of words, short of what is measured.
    for place, slips, words, learnt in [("near", 70, 89, 94), ("room", 30, 79, 85), ("party", 35, 82, 87)]:
        assert max(untaught[place]["false_alarm"], taught[place]["false_alarm"]) <= 3
        assert untaught[place]["slip"] >= slips
        assert untaught[place]["sentence"] >= 80
        assert untaught[place]["words_right"] >= words
        assert taught[place]["words_right"] >= learnt


@pytest.mark.parametrize(
    ("name", "keep", "cause"),
    [
        ("graph/Gr.fst", None, "it has no graph/Gr.fst"),
        ("graph/HCLr.fst", 5000, "cut short"),
        ("am/final.mdl", 50, "not a chain model"),
        ("graph/phones/word_boundary.int", 900, "phones are not"),
    ],
)
def test_an_unfit_model_is_refused_with_its_cause(model_folder, tmp_path, name, keep, cause):
    model = shutil.copytree(model_folder, tmp_path / "model", copy_function=shutil.copyfile)
    if keep:
        (model / name).write_bytes((model / name).read_bytes()[:keep])
    else:
        (model / name).unlink()
    with pytest.raises(SpeechError, match=cause):
        Listener(Models(vosk=model), tmp_path / "cache")
    shutil.rmtree(model)


def test_a_damaged_second_ear_is_refused_with_its_cause(models, tmp_path):
    folder = shutil.copytree(models.ear, tmp_path / "ear", copy_function=shutil.copyfile)
    (folder / "onnx/encoder_model_quantized.onnx").write_bytes(b"<html>Sign in</html>")
    with pytest.raises(SpeechError, match="damaged, or is not Moonshine"):
        Listener(replace(models, ear=folder), cache_folder())
    shutil.rmtree(folder)


@pytest.mark.parametrize(
    "without", [{}, {"vosk": None}, {"ear": None}], ids=["both", "no Vosk", "no Moonshine"]
)
def test_either_ear_alone_referees_transcribes_and_hears_new_words(models, listener, clips, without):
    listener = Listener(replace(models, **without), cache_folder()) if without else listener
    kulupu, hotel = (
        read_audio(clips / f"{name}.flac")
        for name in ("languages/toki-pona/kulupu", "english-words/allison/hotel")
    )
    sentence = read_audio(clips / "english-sentences/allison/they_have_been_carried_away_by_monkeys.flac")
    table = Vocabulary((*WORDS, word("kulupu")))
    legal = listener.hear(kulupu, table)
    assert (legal.verdict, legal.words) == ("legal", ("kulupu",))
    assert listener.follow(kulupu + bytes(RATE), table) == ("kulupu",)
    assert listener.hear(sentence, table).verdict == "english"
    assert listener.transcribe(hotel, ("water",)).text == "hotel"
    assert " ".join(tokens_of(listener.write_down(sentence))) == "they have been carried away by monkeys"
    assert sound_distance(listener.coin(kulupu)[0].sounds, word("kulupu").sounds) < 0.3
    assert listener.coin(kulupu, "puuklu")[0].spelling == "kulupu"


def test_a_recording_far_longer_than_a_sentence_keeps_its_words_and_times(listener, say):
    one = say(SNARGLE, MIZOKU) + bytes(2 * RATE)
    hearing = listener.hear(one * 8, TABLE)
    assert hearing.allowed_words == ("snargle", "mizoku") * 8
    assert hearing.allowed[-2].start == pytest.approx(7 * len(one) / 2 / RATE, abs=0.3)


def test_a_word_from_a_rack_takes_no_letters_from_the_english_beside_it(speech, say):
    wrong = [
        (spelling, neighbour)
        for spelling, rack in (("lofa", "lofapis"), ("tumo", "tumobis"))
        for neighbour in (" please", " maybe", " I guess")
        if speech.listener.call(Listener.coin, say(word(spelling), neighbour), rack)[0].spelling != spelling
    ]
    # In espeak's voice even a word by itself is sometimes misheard.
    assert len(wrong) <= 1, wrong


def test_the_transcript_is_less_sure_of_speech_in_noise(speech, clips):
    clean = read_audio(clips / "english-sentences/allison/they_have_been_carried_away_by_monkeys.flac")
    samples = to_samples(clean)
    hiss = np.random.default_rng(0).normal(0, 1.5 * samples.std(), len(samples)).astype(np.float32)
    sure, unsure = (speech.listener.call(Listener.talk, one) for one in (clean, to_pcm((samples + hiss) / 3)))
    assert 0 < unsure.sureness < 0.8 < sure.sureness <= 1
