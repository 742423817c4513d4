import sys

import pytest

from gibble.bench import bot_games, bots
from gibble.decks.starters import starter_drawings


class Alphabetical:
    def rank(self, explanation, names):
        return sorted(names)


def test_the_section_says_when_its_extra_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(OSError, match="needs the bench extra"):
        bots.measure()


def test_the_guesser_gets_public_meanings_only():
    told = list(bot_games.explanations(starter_drawings(), bot_games.standard_cards(), seed=1, nudges=3))
    assert len(told) == 15
    basic = {drawing.meaning for drawing in starter_drawings()[:18]}
    assert {word for gloss in told[0].glosses for word in gloss.split()} <= basic
    assert all(one.glosses and one.entry.name not in one.glosses for one in told)


@pytest.mark.slow
def test_a_guesser_that_does_not_listen_scores_chance():
    figures = list(bots.mentor(Alphabetical(), range(5)))
    assert all(figure.value < 25 for figure in figures)
    assert figures[2].value == pytest.approx(100 * 5 / 85)


def test_the_student_is_scored_by_the_answers_that_it_needs():
    entries = {entry.name: entry for card in bot_games.standard_cards() for entry in card.entries}
    assert bot_games.answers_to(entries["mermaid"], "woman fish / water", 3) == 1
    assert bot_games.answers_to(entries["gold"], "woman fish / water", 3) is None
