"""The second ear's two searches, on made-up chances."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gibble_speech.listening.recognizing.ears import Shelf
from gibble_speech.listening.recognizing.frames import BLANK, COLUMNS, Frames
from gibble_speech.listening.recognizing.graph import PLAIN, Graph, exactly
from gibble_speech.listening.recognizing.phone_search import PhoneSearch
from gibble_speech.listening.recognizing.readings import NOISE, Reading, Search, Span
from gibble_speech.listening.recognizing.rehearing import reheard
from gibble_speech.listening.recognizing.talk_graph import UNKNOWN
from gibble_speech.listening.recognizing.word_loop import Entry, WordLoop

WORDS = {"mizoku": "M IY Z OW K UW", "tana": "T AA N AA", "dana": "D AA N AA", "floob": "F L UW B"}
LOOP = WordLoop().with_entries(Entry(text, exactly(sounds.split()), 2) for text, sounds in WORDS.items())


def frames(sounds):
    """A phone every four frames. "T/D" is either."""
    chances = np.full((4 * len(sounds.split()) + 8, BLANK + 1), 1e-6, np.float32)
    chances[:, BLANK] = 1
    for place, phones in enumerate(sounds.split(), 1):
        chances[4 * place, BLANK] = 1e-4
        chances[4 * place, [COLUMNS[phone] for phone in phones.split("/")]] = 1
    return Frames(chances / chances.sum(axis=1, keepdims=True))


@pytest.fixture(scope="module")
def listing():
    graph = Graph(PLAIN)
    graph.add_tree((text, sounds.split(), 2) for text, sounds in WORDS.items())
    return PhoneSearch(graph.compile(), Search(beam=20, lattice_beam=8, max_active=200, readings=5))


@given(said=st.lists(st.sampled_from(sorted(WORDS)), max_size=6))
def test_both_searches_find_what_was_said_in_order(listing, said):
    heard = frames(" ".join(WORDS[text] for text in said))
    for reading in (LOOP.best(heard), listing.decode(heard)[0]):
        assert reading.labels == tuple(said)
        assert reading.score == pytest.approx(-2 * len(said), abs=0.1)
        times = [time for span in reading.spans for time in (span.start, span.end)]
        assert times == sorted(times)


@pytest.mark.parametrize("sounds", ["IY Z OW K UW", "M IY Z K UW", "M IY Z OW K", "M IY Z R OW K UW"])
def test_a_word_survives_a_missing_or_extra_phone_at_a_cost(sounds):
    (span,) = LOOP.best(frames(sounds)).spans
    assert span.label == "mizoku" and span.misfit > 2


def test_sounds_that_fit_no_word_are_a_gap():
    reading = LOOP.best(frames("F L UW B SH EY CH ER JH EH SH"))
    assert [span.label for span in reading.spans] == ["floob", NOISE]


@pytest.mark.parametrize("favoured", ["tana", "dana"])
def test_a_doubt_goes_to_the_word_that_was_heard_in_the_same_place(listing, favoured):
    heard = frames("T/D AA N AA")
    assert LOOP.best(heard, [Span(favoured, 0.05, 0.5)], 1).labels == (favoured,)
    assert {reading.labels for reading in listing.decode(heard)[:2]} == {("tana",), ("dana",)}


def test_a_shelf_keeps_what_was_used_last_and_lets_go_of_what_is_idle():
    built = []
    for shelf in (Shelf(2), Shelf(2, idle_seconds=-1)):
        built.append("")
        for key in "abacab":
            shelf.get(key, lambda key=key: built.append(key))
    assert " ".join(built).split("  ") == [" a b c b", "a b a c a b"]


def rehear(sounds, *listed):
    """The first ear has listed these, each a point behind the one before."""
    readings = [
        Reading(tuple(Span(label, 0, 1) for label in labels), -place) for place, labels in enumerate(listed)
    ]
    return reheard(readings, frames(sounds), lambda label: [tuple(WORDS[label].split())])


@given(said=st.lists(st.sampled_from(sorted(WORDS)), min_size=1, max_size=4), data=st.data())
def test_the_second_ear_picks_what_was_said_from_the_first_ears_readings(said, data):
    other = data.draw(st.lists(st.sampled_from(sorted(WORDS)), min_size=1, max_size=4))
    best, *_ = rehear(" ".join(WORDS[text] for text in said), other, said)
    assert (best.labels, best.score) == (tuple(said), pytest.approx(0))


def test_the_first_ear_decides_what_the_second_cannot_tell_apart():
    found = rehear("T/D AA N AA", ["dana"], ["tana"])
    assert [(one.labels, one.score) for one in found] == [
        (("dana",), 0),
        (("tana",), pytest.approx(-1, abs=0.01)),
    ]


def test_a_noise_and_an_unknown_word_are_no_likelier_for_fitting_any_sound():
    found = rehear("F L UW B T AA N AA", ["dana"], [UNKNOWN, "mizoku"], [], [UNKNOWN, "tana"])
    assert [one.labels for one in found] == [("dana",), (UNKNOWN, "tana"), (), (UNKNOWN, "mizoku")]
    assert [one.score for one in found[:3]] == pytest.approx([0, -1, -2])


def test_readings_stand_as_they_are_if_the_sound_is_too_short_for_any():
    assert [one.score for one in rehear("", ["mizoku"], ["tana"])] == [0, -1]
