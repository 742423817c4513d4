from gibble_speech.listening import Vocabulary
from gibble_speech.listening.decoder import Reading, Span
from gibble_speech.listening.verdicts import judge
from gibble_speech.sounds import word

TABLE = Vocabulary((word("mizoku"), word("floob")))
CLEAR, ACCENTED = 100, 60


def reading(labels, score):
    """Each label lasts a second, and "_" is a second of silence."""
    spans = (Span(label, at, at + 1) for at, label in enumerate(labels.split()) if label != "_")
    return Reading(tuple(spans), score)


def verdict(english, allowed=None, lead=0, voice=CLEAR):
    seconds = len(english.split())
    readings = [reading(english, voice * seconds)]
    readings += [reading(allowed, voice * seconds - lead)] if allowed else []
    return judge([sorted(readings, key=lambda one: -one.score)], seconds, TABLE, 0).verdict


def test_a_narrow_lead_is_unsure_and_a_wide_one_is_english():
    leads = [verdict("word:0 flew", "word:0 word:1", lead) for lead in (-1, 0.5, 3)]
    assert leads == ["legal", "unsure", "english"]


def test_a_voice_that_the_model_fits_badly_has_the_benefit_of_the_doubt():
    assert verdict("word:0 flew", "word:0 word:1", lead=3, voice=ACCENTED) == "unsure"
    assert verdict("it is an animal", voice=ACCENTED) == "english"


def test_speech_passed_off_as_silence_is_a_slip_and_as_a_cough_is_not():
    assert verdict("word:0 six", "word:0 _", lead=0.5) == "english"
    assert verdict("word:0 six", "word:0 [noise]", lead=0.5) == "unsure"


def test_a_clear_slip_is_caught_however_long_the_sentence():
    assert verdict("word:0 word:1 " * 10 + "animal") == "english"


def test_two_opinions_are_averaged():
    def opinion(lead):
        return sorted([reading("flew", CLEAR), reading("word:1", CLEAR - lead)], key=lambda one: -one.score)

    assert judge([opinion(1), opinion(-3)], 1, TABLE, 0).words == ("floob",)
    assert judge([opinion(3), opinion(-1)], 1, TABLE, 0).words == ("flew",)
