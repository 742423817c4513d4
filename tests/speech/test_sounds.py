import pytest
from hypothesis import given
from hypothesis import strategies as st

from gibble_speech.errors import SpeechError
from gibble_speech.sounds import (
    PHONES,
    VOWELS,
    phones_of,
    sound_distance,
    sounds_of,
    spelling_of,
    typed_readings,
)

spellings = st.text("abcdefghijklmnopqrstuvwxyz", min_size=1, max_size=12)


@pytest.mark.parametrize(
    ("spelling", "sounds"),
    [
        ("mizoku", "M IY0 Z OW1 K UW0"),
        ("awen", "AA1 W EH0 N"),
        ("floob", "F L UW1 B"),
        ("snargle", "S N AA1 R G AH0 L"),
        ("kwee", "K W IY1"),
        ("gibble", "G IH1 B AH0 L"),
        ("blape", "B L EY1 P"),
        ("splonk", "S P L AA1 NG K"),
    ],
)
def test_a_spelling_is_read_in_the_style_it_looks_like(spelling, sounds):
    assert sounds_of(spelling) == sounds


@pytest.mark.parametrize(
    ("spelling", "readings"),
    [
        ("kune", ("K UW1 N", "K UW1 N EY0")),
        ("zile", ("Z AY1 L", "Z IY1 L EY0")),
        ("tavik", ("T AE1 V IH0 K", "T AA1 V IY0 K")),
        ("kuné", ("K UW1 N EY0", "K UW1 N")),
        ("mizoku", ("M IY0 Z OW1 K UW0", "M IH1 Z AA0 K UW0")),
        ("floob", ("F L UW1 B",)),
    ],
)
def test_a_typed_word_is_first_read_as_an_english_speaker_would(spelling, readings):
    assert typed_readings(spelling) == readings


@given(spellings)
def test_the_reading_that_a_dictionary_file_gets_can_always_be_chosen(spelling):
    assert sounds_of(spelling) in typed_readings(spelling)


def test_capitals_and_accents_do_not_change_a_word():
    assert sounds_of("MÍZÖku") == sounds_of("mizoku")


@pytest.mark.parametrize("spelling", ["", "123", "😀", "水"])
def test_a_spelling_without_latin_letters_is_refused(spelling):
    with pytest.raises(SpeechError, match="no letter from A to Z"):
        sounds_of(spelling)


@given(spellings)
def test_any_letters_get_sounds_with_one_stressed_vowel(spelling):
    sounds = sounds_of(spelling)
    assert set(phones_of(sounds)) <= set(PHONES)
    assert sounds.count("1") == 1
    assert all((sound[-1] in "01") == (sound.rstrip("01") in VOWELS) for sound in sounds.split())


@pytest.mark.parametrize("spelling", ["mizoku", "floob", "blorp", "kulupu", "zib", "splonk"])
def test_plain_sounds_are_spelt_as_they_were_typed(spelling):
    assert spelling_of(sounds_of(spelling)) == spelling


@given(spellings, spellings)
def test_distance_is_symmetric_and_bounded(first, second):
    a, b = sounds_of(first), sounds_of(second)
    assert sound_distance(a, a) == 0
    assert 0 <= sound_distance(a, b) <= 1
    assert sound_distance(a, b) == pytest.approx(sound_distance(b, a))


def test_similar_phones_are_nearer_than_unlike_ones():
    pala = sounds_of("pala")
    assert sound_distance(pala, sounds_of("bala")) < sound_distance(pala, sounds_of("mala"))
