"""Made-up opinions through the fitted weights."""

import pytest

from gibble.folders import cache_folder
from gibble_speech.listening import Vocabulary
from gibble_speech.listening.judging.evidence import Opinion, Opinions
from gibble_speech.listening.judging.verdicts import judge
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.listening.recognizing.readings import Reading, Span
from gibble_speech.sounds import word

TABLE = Vocabulary((word("mizoku"), word("floob")))
CLEAR, ACCENTED = 100, 50
WORD_SECONDS = 0.4


def reading(labels, score):
    """The label "_" is as long a silence as any word."""
    places = ((at * WORD_SECONDS, label) for at, label in enumerate(labels.split()) if label != "_")
    return Reading(tuple(Span(label, start, start + WORD_SECONDS) for start, label in places), score)


def opinion(english, allowed, lead, voice=CLEAR):
    seconds = WORD_SECONDS * len(english.split())
    best = reading(english if lead else allowed, voice * seconds)
    return Opinion(best, reading(allowed, voice * seconds - lead), seconds)


@pytest.fixture(scope="module")
def hear(model_folder):
    lexicon = Lexicon(model_folder, cache_folder())

    def hear(first, second=None):
        phones = tuple(Span("AH", at / 10, at / 10 + 0.02) for at in range(int(first.seconds * 10)))
        return judge(Opinions(first.allowed, first, second, phones, second and second.best), TABLE, lexicon)

    return hear


def least_lead(hear, english, allowed, voice=CLEAR, second=None):
    leads = (step / 4 for step in range(1, 121))
    accused = (
        lead for lead in leads if hear(opinion(english, allowed, lead, voice), second).verdict == "english"
    )
    return next(accused, float("inf"))


def test_as_english_leads_further_a_word_becomes_doubtful_then_a_gap_and_then_english(hear):
    slip = "word:0 flew word:0", "word:0 word:1 word:0"
    hearings = [hear(opinion(*slip, lead / 4)) for lead in range(100)]
    stages = list(dict.fromkeys((hearing.verdict, hearing.heard[1].text) for hearing in hearings))
    assert stages == [("legal", "floob"), ("unsure", "floob"), ("unsure", ""), ("english", "flew")]
    assert {hearing.allowed[1].text for hearing in hearings} == {"floob"}


def test_a_refit_neither_deafens_the_referee_nor_makes_it_touchy(hear):
    assert 4 <= least_lead(hear, "word:0 flew", "word:0 word:1") <= 7


def test_a_voice_that_the_model_fits_badly_has_the_benefit_of_the_doubt(hear):
    slip = "word:0 flew", "word:0 word:1"
    assert least_lead(hear, *slip, ACCENTED) > least_lead(hear, *slip, CLEAR)


def test_speech_passed_off_as_silence_needs_less_of_a_lead(hear):
    assert least_lead(hear, "word:0 six", "word:0 _") < least_lead(hear, "word:0 six", "word:0 word:1")


def test_a_clear_slip_is_caught_however_long_the_sentence(hear):
    legal = "word:0 word:1 " * 15
    both = opinion(legal + "animal", legal + "word:0", 15)
    assert hear(both).verdict == hear(both, both).verdict == "english"


def test_vosk_needs_far_less_of_a_lead_if_the_second_ear_agrees(hear):
    slip = "word:0 flew", "word:0 word:1"
    agreeing, doubting = (least_lead(hear, *slip, second=opinion(*slip, lead)) for lead in (6, 0))
    assert agreeing < doubting / 2
