import pytest

from gibble.folders import cache_folder
from gibble_speech.listening import Vocabulary
from gibble_speech.listening.judging.evidence import Opinion
from gibble_speech.listening.judging.verdicts import judge
from gibble_speech.listening.recognizing.decoder import Reading, Span
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.sounds import word

TABLE = Vocabulary((word("mizoku"), word("floob")))
CLEAR, ACCENTED = 100, 50
WORD_SECONDS = 0.4


def reading(labels, score):
    """Each label has four phones, and "_" is as long a silence."""

    def span(label, at):
        times = [(at + i / 4) * WORD_SECONDS for i in range(5)]
        return Span(label, times[0], times[4], tuple(Span("AH", *times[i : i + 2]) for i in range(4)))

    return Reading(tuple(span(label, at) for at, label in enumerate(labels.split()) if label != "_"), score)


def opinion(english, allowed, lead, voice=CLEAR):
    seconds = WORD_SECONDS * len(english.split())
    best = reading(english if lead else allowed, voice * seconds)
    return Opinion(best, reading(allowed, voice * seconds - lead), seconds)


@pytest.fixture(scope="module")
def hear(model_folder):
    lexicon = Lexicon(model_folder, cache_folder())
    return lambda *opinions: judge(opinions, TABLE, lexicon)


def least_lead(hear, english, allowed, voice=CLEAR):
    leads = (step / 4 for step in range(1, 120))
    return next(lead for lead in leads if hear(opinion(english, allowed, lead, voice)).verdict == "english")


def test_as_english_leads_further_a_legal_sentence_becomes_unsure_and_then_english(hear):
    hearings = [hear(opinion("word:0 flew word:0", "word:0 word:1 word:0", lead)) for lead in range(25)]
    verdicts = [hearing.verdict for hearing in hearings]
    assert verdicts == sorted(verdicts, key=["legal", "unsure", "english"].index)
    assert {(hearing.verdict, hearing.words[1]) for hearing in hearings} == {
        ("legal", "floob"),
        ("unsure", "floob"),
        ("english", "flew"),
    }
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
    assert hear(opinion(legal + "animal", legal + "word:0", 15)).verdict == "english"


def test_a_second_opinion_can_overturn_a_close_first(hear):
    slip = "word:0 flew", "word:0 word:1"
    lead = least_lead(hear, *slip)
    assert hear(opinion(*slip, lead), opinion(*slip, 0)).verdict != "english"
    assert hear(opinion(*slip, lead - 0.5), opinion(*slip, lead + 5)).verdict == "english"
