from dataclasses import replace

import pytest

from gibble.games.cards import Card, Entry
from gibble.games.gibberers import tally
from gibble.games.gibberers.board import Token
from gibble.games.moves import REFEREE, TABLE
from tests.games.builders import (
    ADA,
    BEN,
    CLEO,
    choices,
    not_a_choice,
    not_now,
    offered,
    play,
    players,
    refused,
    reseated,
    seen,
    step,
    text,
)
from tests.games.gibberers.positions import (
    DECK,
    FIRST_CARD,
    applying,
    begun,
    coined,
    dictionary,
    enlightening,
    judged,
    next_round,
    preparing,
    taught,
)


def rounds(state):
    """Each round of a game that the table gives up, as it is being prepared."""
    while state.phase == "prepare":
        yield state
        state = next_round(state)


def before_round(number, **options):
    """The Apply that leads to that round of the full game."""
    return replace(play(enlightening(**options), TABLE, "give_up"), round_number=number - 1)


def test_the_mentor_alone_sees_the_card():
    state = preparing()
    assert seen(state, ADA).board.cards == (FIRST_CARD,)
    assert seen(state, BEN).board.cards == seen(state).board.cards == ()
    assert offered(state, BEN) == set()


@pytest.mark.parametrize(("entry", "kept", "returned"), [(1, 0, 1), (6, 1, 0)])
def test_once_the_mentor_may_draw_a_second_card_and_the_other_goes_under_the_deck(entry, kept, returned):
    state = play(preparing(), ADA, "redraw")
    with not_now():
        play(state, ADA, "redraw")
    state = taught(state, entry=entry)
    assert (state.now.cards, state.deck[-1]) == ((DECK[kept],), DECK[returned])


def test_a_new_word_that_resembles_any_of_its_secret_meanings_is_refused_privately():
    with refused('too much like "rain"') as refusal:
        play(play(preparing(), ADA, "entry", 1), ADA, "coin", "rayno")
    assert "rain" not in text(refusal.value.public)


def test_the_pronunciation_is_public_and_the_meaning_is_not():
    state = enlightening()
    assert dictionary(state)["mizoku"] == ()
    assert text(*seen(state, ADA).secrets) == "mizoku means: water or rain."
    assert "water" not in repr(seen(state, BEN))


def test_fifteen_rounds_pass_through_five_generations_with_the_mentor_moving_left():
    played = list(rounds(preparing()))
    assert "".join(str(state.generation) for state in played) == "111122222333445"
    assert all(state.now.cards[0].generation == state.generation for state in played)
    assert [state.mentor.seat for state in played] == [ADA, BEN, CLEO] * 5
    assert [seen(state).board.gestures for state in played] == [True] * 9 + [False] * 6


def test_the_short_game_has_seven_rounds_and_lower_levels():
    played = list(rounds(preparing(short=True)))
    assert [state.generation for state in played] == [1, 1, 2, 2, 3, 4, 5]
    assert seen(played[0]).board.levels == (13, 18, 35)
    assert [tally.level(points, short=True) for points in (12, 13, 17, 18, 34, 35)] == [0, 1, 1, 2, 2, 3]


def test_gestures_can_be_turned_off():
    assert not seen(preparing(gestures=False)).board.gestures


@pytest.mark.parametrize(
    ("number", "left", "pool"),
    [(2, 0, 5), (5, 0, 4), (10, 0, 3), (13, 0, 2), (15, 0, 1), (6, 3, 5), (15, 3, 4), (11, 1, 4)],
)
def test_tokens_carry_over_the_generations_number_is_added_and_five_is_the_most(number, left, pool):
    assert play(replace(before_round(number), tokens=left), REFEREE, "next").tokens == pool


def test_the_role_passes_on_when_the_last_mentor_has_left():
    state = reseated(play(taught(next_round(preparing())), TABLE, "give_up"), players(3)[::2])
    assert play(state, REFEREE, "next").mentor.seat == CLEO


def test_the_app_can_be_mentor_throughout():
    played = rounds(preparing(bots=[BEN], app_mentor=True, short=True))
    assert [state.mentor.seat for state in played] == [BEN] * 7


def test_a_success_earns_a_token_for_each_icon():
    state = judged(enlightening(entry=5), "right")
    assert state.development == (Token("wonder"), Token("wonder"), Token("military"))


@pytest.mark.parametrize("verdict", ["right", "wrong"])
def test_either_way_the_word_joins_the_dictionary_with_all_its_meanings(verdict):
    state = judged(enlightening(tokens=1), verdict)
    assert dictionary(state)["mizoku"] == ("water", "rain")
    assert seen(state).board.lessons[0].success == (verdict == "right")
    assert len(state.development) == (verdict == "right")


def test_the_table_can_overrule_the_app_but_not_a_person():
    assert "overrule" not in offered(judged(enlightening(tokens=1), "wrong"))
    assert "overrule" not in offered(play(enlightening(bots=[ADA]), TABLE, "give_up"))
    state = play(judged(enlightening(tokens=1, bots=[ADA]), "wrong", "a drink"), BEN, "overrule")
    assert (state.development, state.lessons[0].success) == ((Token("daily"),), True)
    assert "overrule" not in offered(state)


def test_a_bonus_takes_two_unflipped_tokens_of_one_kind_or_one_wonder():
    assert "bonus" not in offered(applying("daily", "science"))
    assert choices(seen(applying("daily", "daily", "science", "wonder")), "bonus") == ["daily", "wonder"]


def test_the_table_chooses_a_bonus_words_meaning_and_the_mentor_its_pronunciation():
    state = play(play(applying("daily", "daily", "daily"), BEN, "bonus", "daily"), CLEO, "meaning", "cheese")
    with not_now():
        play(state, CLEO, "coin", "lopsu")
    state = coined(state, "lopsu")
    assert dictionary(state)["lopsu"] == ("cheese",)
    assert [token.flipped for token in state.development] == [True, True, False]
    assert seen(state).board.score == 3
    assert "bonus" not in offered(state)


def test_bonuses_are_bought_as_often_as_affordable_for_meanings_that_have_no_word():
    state = coined(play(play(applying("wonder", "wonder"), BEN, "bonus", "wonder"), BEN, "meaning", "cheese"))
    state = play(state, BEN, "bonus", "wonder")
    with refused("already have mizoku"):
        play(state, BEN, "meaning", "Rain")


@pytest.mark.parametrize(
    ("daily", "concept", "military", "science", "wonder", "score", "level"),
    [
        (3, 2, 2, 0, 2, 21, 0),
        (3, 3, 3, 3, 0, 24, 1),
        (4, 4, 4, 3, 1, 34, 1),
        (5, 5, 5, 4, 0, 35, 2),
        (1, 1, 1, 0, 14, 61, 2),
        (0, 0, 0, 0, 19, 73, 3),
        (0, 0, 0, 0, 0, 0, 0),
    ],
)
def test_the_worked_tallies(daily, concept, military, science, wonder, score, level):
    counts = {"daily": daily, "concept": concept, "military": military, "science": science, "wonder": wonder}
    board = seen(applying(*(icon for icon, count in counts.items() for _ in range(count)))).board
    assert (board.score, board.level) == (score, level)


def test_the_levels_begin_at_24_35_and_67():
    assert [tally.level(points) for points in (19, 23, 24, 34, 35, 66, 67)] == [0, 0, 1, 1, 2, 2, 3]


def test_level_three_takes_sixteen_wonders_among_nineteen_icons():
    assert tally.score(["wonder"] * 16 + ["daily", "concept", "science"]) == 67
    assert tally.score(["wonder"] * 15 + ["daily", "concept", "science", "military"]) < 67


def test_a_round_is_credited_with_the_set_that_its_badges_complete():
    gains = tally.gains(["daily", "concept", "science", "wonder"], 2)
    assert [(gain.what, gain.count * gain.each) for gain in gains] == [
        ("plain", 1),
        ("wonders", 3),
        ("sets", 4),
    ]


def at_the_tally():
    state = play(enlightening(), ADA, "say", "mizoku yalesh nerimba")
    return judged(replace(state, round_number=15), "right")


def test_after_the_last_round_the_tally_follows_at_once():
    state = replace(enlightening(entry=5), round_number=15)
    last = step(state, TABLE, "give_up")
    assert "Zorbia scores 0 points. Level 0" in text(*last.news)
    assert offered(judged(state, "right")) == {"honour", "finish", "hunch"}


def test_the_record_keeps_the_great_words_and_how_each_was_used():
    state = play(play(at_the_tally(), BEN, "honour", "nerimba"), CLEO, "note", "Ada shivered")
    with not_a_choice():
        play(state, BEN, "honour", "nerimba")
    state = play(state, REFEREE, "finish")
    board = seen(state).board
    (great,) = board.great_words
    assert (great.meaning, great.taught, great.note) == ("cold", ("water",), "Ada shivered")
    assert (state.phase, board.civilization, board.score) == ("over", "Zorbia", 1)


@pytest.mark.parametrize("entries", [1, 3])
def test_an_own_deck_may_have_short_cards_and_none_to_spare(entries):
    deck = [
        Card(generation, tuple(Entry((f"idea {place}{one}",), ("daily",)) for one in "abc"[:entries]))
        for place, generation in enumerate([1, 1, 2, 2, 3, 4, 5])
    ]
    played = list(rounds(preparing(deck=deck, short=True)))
    assert [len(choices(seen(state, state.mentor.seat), "entry")) for state in played] == [entries] * 7
    redraws = ["redraw" in offered(state, state.mentor.seat) for state in played]
    assert redraws == [True, False, True, False, False, False, False]


def test_a_deck_that_is_too_small_says_so_and_suggests_the_short_game_only_if_that_helps():
    with refused("3 cards for Generation 1, and this game needs 4. Choose another deck, or the short game."):
        begun(deck=DECK[4:])
    with refused("0 cards for Generation 4, and this game needs 2. Choose another deck."):
        begun(deck=[card for card in DECK if card.generation != 4])


def test_a_second_card_that_is_drawn_after_a_choice_opens_the_choice_again():
    view = seen(play(play(preparing(), ADA, "entry", 1), ADA, "redraw"), ADA)
    assert (view.offers[0].kind, view.offers[0].aside, len(view.offers[0].choices)) == ("entry", False, 10)
