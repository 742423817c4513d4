import math

import pytest

from gibble_speech.ngrams import END, UNSEEN_COST, Ngrams

SENTENCES = {"play the game": 3, "pause the game": 1, "read the letters": 1, "play": 0.5}
MODEL = Ngrams((text.split(), weight) for text, weight in SENTENCES.items())


def cost(text):
    return MODEL.cost(text.split())


def test_a_heavier_example_is_likelier_and_any_example_is_likelier_than_its_words_shuffled():
    assert cost("play the game") < cost("pause the game") < cost("game the pause")


def test_the_word_before_last_counts():
    even = Ngrams([(["read", "the", "letters"], 3), (["play", "the", "game"], 3)])
    assert even.cost(["read", "the", "letters"]) < even.cost(["read", "the", "game"])


def test_a_sentence_that_stops_short_is_unlikely():
    assert cost("play the game") < cost("play the")


def test_an_unseen_word_is_costly_but_possible():
    assert UNSEEN_COST < cost("play the banjo") < math.inf
    assert cost("play the letters") < cost("play the banjo")


@pytest.mark.parametrize("history", list(MODEL.shares), ids=" ".join)
def test_the_chances_after_any_history_add_up_to_one(history):
    assert END in MODEL.alone
    assert sum(MODEL._chance(history, word) for word in MODEL.alone) == pytest.approx(1)


def test_a_model_with_no_examples_still_gives_a_cost():
    assert Ngrams([]).cost(["hello"]) == pytest.approx(2 * UNSEEN_COST)
