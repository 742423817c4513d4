import pytest
from hypothesis import given
from hypothesis import strategies as st

from gibble_speech.listening import Heard, Hearing, Saying, Vocabulary
from gibble_speech.listening.judging import learning
from gibble_speech.listening.recognizing.accents import word_patterns
from gibble_speech.sounds import PHONES, Pronounced, aligned, phones_of, word

MIZOKU, TANA, PEL, KOTEL = WORDS = (
    Pronounced("mizoku", "M IY0 Z OW1 K UW0"),
    Pronounced("tana", "T AA1 N AA0"),
    Pronounced("pel", "P EH1 L"),
    Pronounced("kotel", "K OW1 T EH0 L"),
)
runs = st.lists(st.sampled_from(PHONES), max_size=8)


def taught(phones, *said, english=(), words=WORDS):
    suspected = tuple(Heard("", "english", 0, 1, (Pronounced("", sounds),)) for sounds in english)
    hearing = Hearing("english", phones=phones_of(phones), suspected=suspected)
    sayings = learning.sayings_in(hearing, said, Vocabulary(words), disputed=bool(english))
    return {one.spelling: " ".join(one.phones) for one in sayings}


def patterns(words, *sayings):
    return list(learning.learnt_patterns(Vocabulary(tuple(words), (), sayings)))


@given(runs.filter(bool), runs)
def test_aligning_shares_out_every_phone_in_order(meant, heard):
    shares = aligned(meant, heard)
    assert len(shares) == len(meant)
    assert sum(shares, ()) == tuple(heard)
    assert aligned(meant, meant) == [(phone,) for phone in meant]


def test_each_word_of_a_sentence_gets_its_own_phones():
    assert taught("T AE N AH P EY L", "tana", "pel") == {"tana": "T AE N AH", "pel": "P EY L"}


def test_a_name_teaches_nothing_and_nor_does_a_word_that_is_nothing_alike():
    assert taught("S AH B M ER IY N", "pel") == taught("P EY L", "Priya") == taught("", "pel") == {}


def test_a_word_cannot_be_taught_to_sound_like_another():
    assert taught("B EH L", "pel")
    assert not taught("B EH L", "pel", words=(*WORDS, Pronounced("bel", "B EH1 L")))


@pytest.mark.parametrize(
    ("heard", "said", "english"),
    [
        ("HH OW T EH L", "kotel", ["HH OW T EH L"]),
        ("HH OW D EH L", "kotel", ["HH OW T EH L"]),
        ("G OW T EH L", "kotel", ["G OW", "T EH L"]),
        ("M IY Z OW K UW HH AH T", "mizoku", ["HH AH T"]),
    ],
    ids=["the word", "nearly the word", "two words", "a word beside it"],
)
def test_a_dispute_never_teaches_english(heard, said, english):
    assert not taught(heard, said, english=english)


def test_a_dispute_still_teaches_what_is_unlike_the_english():
    assert taught("T AE N AH", "tana", english=["T AW N"]) == {"tana": "T AE N AH"}


def test_a_phone_leans_to_how_it_was_said_most_in_its_own_word_and_less_in_others():
    flat = Saying("tana", ("T", "AE", "N", "AE"))
    tana, pala = (ways[0][0][1] for ways in patterns([TANA, word("pala")], flat))
    usual = word_patterns(TANA)[0][1]
    assert tana["AE"] - tana["AA"] < pala["AE"] - pala["AA"] < usual["AE"] - usual["AA"]


def test_sayings_of_an_older_word_with_the_same_spelling_are_ignored():
    assert patterns(WORDS, Saying("pel", phones_of(MIZOKU.sounds)), Saying("gone", ("G",))) == patterns(WORDS)


@given(st.lists(st.builds(Saying, st.sampled_from(["tana", "pel"]), runs.map(tuple)), max_size=40))
def test_however_much_is_learnt_it_stays_small_and_the_usual_sounds_stay_likely(sayings):
    kept = learning.latest(sayings)
    assert len(kept) <= 2 * learning.KEPT_A_WORD
    assert kept[-1:] == tuple(sayings[-1:])
    for one, ((usual, cost), *_) in zip(WORDS, patterns(WORDS, *kept), strict=True):
        assert cost == 0
        assert all(slot[phone] <= 1 for slot, phone in zip(usual, phones_of(one.sounds), strict=True))
