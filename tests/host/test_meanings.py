"""The sentence model, as the rules ask it."""

import threading
from contextlib import closing
from contextvars import copy_context

import pytest

from gibble.voice import meanings
from gibble.voice.meanings import IN_A_HURRY, Meanings, StillThinkingError
from gibble.voice.phonics import RealPhonics


@pytest.fixture(scope="module")
def model(sentence_model):
    with pytest.MonkeyPatch.context() as patch, closing(Meanings(sentence_model)) as opened:
        patch.setattr(meanings, "PATIENCE_SECONDS", 120)
        yield opened


def test_a_near_meaning_is_closer_than_a_far_one_whatever_else_is_asked(model):
    phonics = RealPhonics(meanings=model)
    same, near, far = phonics.closeness("volcano", ["volcano", "volcanic eruption", "teapot"])
    assert same == pytest.approx(1, abs=1e-4) and near > 0.7 and far < 0.4
    assert phonics.closeness("volcano", []) == []


def test_whoever_is_in_a_hurry_is_not_kept_waiting_and_has_the_answer_later(model):
    def hurried():
        IN_A_HURRY.set(True)
        return model.closeness("danger", ["threat"])

    busy = threading.Event()
    model._beside.submit(busy.wait)
    with pytest.raises(StillThinkingError):
        copy_context().run(hurried)
    busy.set()
    assert model.closeness("danger", ["threat"])[0] == copy_context().run(hurried)[0]


def test_with_no_model_or_a_broken_one_there_is_no_judgement(tmp_path):
    assert RealPhonics().closeness("volcano", ["lava"]) is None
    assert Meanings().closeness("volcano", ["lava"]) is None
    with closing(Meanings(tmp_path)) as broken:
        assert broken.closeness("volcano", ["lava"]) is None
