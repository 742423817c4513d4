from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from gibble_speech.listening import Hearing, Saying, Vocabulary, habits
from gibble_speech.listening.recognizing.accents import word_patterns
from gibble_speech.sounds import PHONES, aligned, phones_of, word

MIZOKU, TANA, PEL = WORDS = tuple(map(word, ["mizoku", "tana", "pel"]))
runs = st.lists(st.sampled_from(PHONES), max_size=8)


def taught(phones, *said):
    sayings = habits.taught(Hearing("english", phones=phones_of(phones)), said, Vocabulary(WORDS))
    return {one.word.spelling: " ".join(one.phones) for one in sayings}


@given(runs.filter(bool), runs)
def test_aligning_shares_out_every_phone_in_order(meant, heard):
    shares = aligned(meant, heard)
    assert len(shares) == len(meant)
    assert sum(shares, ()) == tuple(heard)
    assert aligned(meant, meant) == [(phone,) for phone in meant]


def test_only_the_misheard_word_of_a_sentence_is_taught():
    assert taught("T AA N AA P EY L M IY Z OW K UW", "tana", "pel", "mizoku") == {"pel": "P EY L"}


def test_a_name_teaches_nothing_and_nor_does_a_word_that_is_nothing_alike():
    assert taught("S AH B M ER IY N", "pel") == taught("P EY L", "Priya") == taught("", "pel") == {}


def test_a_word_cannot_be_taught_the_very_sounds_of_another():
    stolen = Saying(TANA, phones_of(PEL.sounds), taught=True)
    assert list(habits.learnt_patterns(WORDS, [stolen])) == list(habits.learnt_patterns(WORDS, []))


def test_a_phone_leans_to_how_it_was_said_most_in_its_own_word_and_less_in_others():
    flat = Saying(TANA, ("T", "AE", "N", "AE"))
    tana, pala = (patterns[0][1] for patterns in habits.learnt_patterns([TANA, word("pala")], [flat]))
    usual = word_patterns(TANA)[0][1]
    assert tana["AE"] - tana["AA"] < pala["AE"] - pala["AA"] < usual["AE"] - usual["AA"]


@given(st.lists(st.builds(Saying, st.sampled_from(WORDS), runs.map(tuple), st.booleans()), max_size=40))
def test_however_much_is_learnt_it_stays_small_and_the_usual_sounds_stay_likely(sayings):
    kept = habits.with_sayings((), sayings)
    assert len(kept) <= 2 * habits.KEPT_A_WORD * len(WORDS)
    assert all(one in kept for one in sayings[-1:] if one.taught)
    overheard = [replace(one, taught=False) for one in kept]
    for usual, *_ in habits.learnt_patterns(WORDS, overheard):
        assert all(next(iter(slot.values())) <= 1 for slot in usual)
