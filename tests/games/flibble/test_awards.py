from dataclasses import replace

from gibble.games.credit import Credit
from gibble.games.flibble.awards import award_lines, awards
from gibble.games.flibble.credit import coinage
from gibble.games.flibble.ending import ending, reel
from gibble.games.moves import Word
from tests.games.builders import ADA, NAMES, players, text


def entry(author, spelling, *readers, **more):
    """At a table of Ada, Ben and Cleo, where whoever misreads it takes it for a goose."""
    meaning, credits = (
        f"Meaning of {spelling}",
        {name: Credit(NAMES.index(name) + 1, name) for name in NAMES[:3]},
    )
    guesses = [
        (who, meaning if name in readers else "A goose") for name, who in credits.items() if name != author
    ]
    return replace(coinage(1, credits[author], Word(spelling, "AH0"), meaning, guesses), **more)


def given(*entries):
    return [(award.kind, *award.names, award.word and award.word.spelling) for award in awards(entries)]


def said(*entries):
    return [text(line) for line in award_lines(awards(entries))]


def test_awards_go_to_what_happened_in_play():
    assert given(
        entry("Ada", "bo", "Ben", "Cleo"),
        entry("Ben", "ki", "Ada"),
        entry("Cleo", "zu", "Ben"),
        entry("Cleo", "fe"),
    ) == [
        ("reader", "Ben", None),
        ("clearest", "Ada", "bo"),
        ("baffling", "Cleo", "fe"),
        ("kindred", "Ada", "Ben", None),
    ]


def test_a_forbidden_word_is_a_scandal_and_never_the_best():
    woofer = entry("Ada", "woofer", "Ben", "Cleo", disqualified=True, stars=2)
    assert given(woofer) == [("scandal", "Ada", "woofer")]


def test_stars_choose_the_word_of_the_night_and_it_is_told_last_with_its_meaning():
    assert said(entry("Ada", "bo", "Ben", "Cleo", stars=1), entry("Ben", "ki", stars=2)) == [
        "Clearest word: bo, by Ada.",
        "And the word of the night is ki, by Ben: Meaning of ki.",
    ]


def test_a_tie_is_named():
    assert said(entry("Ada", "bo", "Ben", "Cleo", stars=1), entry("Ada", "ki", "Ben", "Cleo", stars=1)) == [
        "Best mind readers, in a tie: Ben and Cleo.",
        "And the word of the night is a tie!",
        "bo, by Ada: Meaning of bo.",
        "ki, by Ada: Meaning of ki.",
    ]


def test_an_award_that_many_words_would_share_is_not_given():
    assert given(*(entry("Ada", spelling) for spelling in ("bo", "ki", "zu", "fe"))) == []


def test_the_reel_builds_up_to_the_worst_misunderstanding_and_the_best_word_and_is_told_aloud():
    entries = (
        entry("Ada", "bo", "Ben", "Cleo", stars=3),
        entry("Ben", "ki", "Ada", "Cleo", stars=2),
        entry("Cleo", "zu"),
        entry("Ada", "fe", "Ben"),
        entry("Cleo", "wam", "Ada", "Ben"),
    )
    assert [(one.kind, one.word.spelling) for one in reel(entries)] == [
        ("misunderstanding", "fe"),
        ("misunderstanding", "zu"),
        ("word", "wam"),
        ("word", "ki"),
    ]
    told = text(*ending(players(3), [ADA], entries))
    assert "zu meant: Meaning of zu. But Ada & Ben went for: A goose." in told
    assert "ki, by Ben. Meaning of ki." in told
