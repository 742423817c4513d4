import pytest

from gibble.games.gibberers.board import Token
from gibble.games.moves import TABLE
from tests.games.builders import ADA, BEN, CLEO, choices, not_now, offered, play, refused, seen, step, text
from tests.games.gibberers.positions import (
    DECK,
    FIRST_CARD,
    LANGUAGE,
    answered,
    dictionary,
    enlightening,
    judged,
    named,
    next_round,
    preparing,
    supported,
)


def test_the_cards_five_entries_are_read_out_and_the_mentor_picks_silently():
    state = play(named(2, language=LANGUAGE, open_cards=True), ADA, "introduce")
    begun = step(state, BEN, "introduce")
    assert "water, knight, dream, wheel and dragon" in text(*begun.news)
    assert seen(begun.state).board.cards == (FIRST_CARD,)
    assert offered(begun.state, ADA) == {"coin", "suggest", "redraw"}


def test_the_word_may_resemble_none_of_the_five():
    with refused('too much like "dragon"'):
        play(preparing(open_cards=True), ADA, "coin", "dragona")


def test_a_redraw_replaces_the_card_and_is_read_out():
    redrawn = step(preparing(open_cards=True), ADA, "redraw")
    assert (redrawn.state.now.cards, redrawn.state.deck[-1]) == ((DECK[1],), FIRST_CARD)
    assert DECK[1].entries[0].name in text(*redrawn.news)


def test_the_students_get_a_single_answer():
    state = judged(enlightening(open_cards=True), "wrong")
    assert (state.phase, state.now.success, state.tokens) == ("disclose", False, 4)


def test_the_mentor_names_the_entry_afterwards_and_it_scores_as_usual():
    state = judged(enlightening(open_cards=True), "right", "a cartwheel")
    with not_now():
        play(state, BEN, "disclose", 4)
    state = play(state, ADA, "disclose", 4)
    assert (dictionary(state)["mizoku"], state.development) == (("wheel",), (Token("science"),))


def test_telepathy_has_the_mentor_say_the_support_words_meaning():
    state = play(supported(enlightening(open_cards=True)), TABLE, "hint", "telepathy")
    assert (state.tokens, seen(state).waiting) == (3, (ADA,))
    state = play(state, ADA, "reveal_support", "river")
    assert (dictionary(state)["lopsu"], "know" in offered(state)) == (("river",), True)


def test_inspiration_may_mean_none_of_the_five():
    with refused("would give the answer away"):
        play(play(enlightening(open_cards=True), TABLE, "hint", "inspiration"), ADA, "meaning", "dreams")


def test_the_app_goes_first_by_the_full_rules_and_then_takes_its_turn():
    state = preparing(open_cards=True, bots=[CLEO])
    assert seen(state).board.cards == ()
    assert judged(enlightening(open_cards=True, bots=[CLEO]), "wrong").phase == "enlighten"
    turns = []
    for _ in range(4):
        turns.append((state.mentor.seat, state.now.open_card))
        state = next_round(state)
    assert turns == [(CLEO, False), (ADA, True), (BEN, True), (CLEO, False)]


def test_students_get_the_five_ideas_as_buttons():
    ideas = [entry.name for entry in FIRST_CARD.entries]
    view = seen(play(enlightening(open_cards=True), BEN, "know"), BEN)
    assert choices(view, "answer") == choices(view, "hunch") == ideas
    assert choices(seen(play(enlightening(), BEN, "know"), BEN), "answer") == []


@pytest.mark.parametrize("spoken", [True, False])
def test_one_right_answer_takes_one_yes_from_the_mentor(spoken):
    judging = step(answered(enlightening(open_cards=True), "knight"), ADA, "judge", "right", spoken=spoken)
    assert (judging.state.phase, dictionary(judging.state)["mizoku"]) == ("apply", ("knight",))
    assert judging.undoable


@pytest.mark.parametrize("meaning", ["dragon", "dreaming", "a wheeled thing"])
def test_telepathy_cannot_tell_one_of_the_five(meaning):
    state = play(supported(enlightening(open_cards=True)), TABLE, "hint", "telepathy")
    with refused("would give the answer away"):
        play(state, ADA, "reveal_support", meaning)
