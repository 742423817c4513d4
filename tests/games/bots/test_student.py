import pytest


def nudged(game):
    game.move(1, "nudge").listen()
    return game.state.now.answer.text


@pytest.mark.parametrize(
    ("sentences", "answer"),
    [(["big earth", "fire move sky"], "volcano"), (["person fight animal", "person eat animal"], "hunting")],
)
def test_it_guesses_from_meanings_whatever_the_secret_card_says(table, sentences, answer):
    game = table("pb", "gold")
    for sentence in sentences:
        game.say(1, sentence)
    assert nudged(game) == answer


def test_no_turns_a_word_round(table):
    assert nudged(table("pb", "gold", words=["many"]).say(1, "many person fight")) in ("war", "army")
    assert nudged(table("pb", "gold", words=["many"]).say(1, "no fight good")) in ("peace", "friend")


def test_it_understands_the_players_own_meanings(table):
    assert nudged(table("pb", "gold", words=["lady", "salmon"]).say(1, "lady salmon")) == "mermaid"


def test_a_question_counts_once_the_mentor_says_yes(table):
    def guess(reply):
        return nudged(table("ppb", "gold").say(1, "sky").say(2, "water").say(1, reply))

    assert guess("yes") in ("rain", "snow")
    assert guess("no") not in ("rain", "snow")


def test_it_never_gives_the_same_answer_twice(table):
    game = table("pb", "gold").say(1, "sky water")
    answers = set()
    for _ in range(5):
        answers.add(nudged(game))
        game.move(1, "judge", "wrong")
    assert len(answers) == 5


def test_beside_human_students_it_spends_tokens_only_when_nudged(table):
    game = table("ppbb", "volcano")
    for _ in range(5):
        game.say(1, "big earth fire sky").listen()
    assert game.state.tokens == 5
    assert nudged(game) == "volcano"
    game.move(1, "judge", "wrong").listen()
    assert game.state.tokens == 4


def test_a_nudge_to_the_app_mentor_is_not_for_it(table):
    game = table("bpb", "rain")
    game.move(2, "nudge").listen()
    assert game.state.tokens == 5


def test_alone_it_answers_unasked_once_it_has_heard_enough(table):
    game = table("pb", "mermaid", words=["woman", "fish"])
    game.say(1, "water").listen()
    assert not game.state.now.answer
    game.say(1, "fish woman").listen()
    assert game.state.now.answer.text == "mermaid"
    game.move(1, "judge", "wrong").listen()
    assert not game.state.now.answer


def test_nudged_before_anything_is_said_it_says_so_before_it_guesses(table):
    game = table("pb", "rain")
    assert game.move(1, "nudge").listen() == ["I no know"]
    assert game.state.tokens == 5
    assert nudged(game)


def test_it_withdraws_the_half_made_answer_of_a_student_who_left(table):
    game = table("ppp", "rain").move(2, "know").leave(2)
    game.listen()
    assert (game.state.now.answer, game.state.tokens) == (None, 5)


def test_doubtful_talk_counts_only_when_a_guess_is_asked_for(table):
    def heard(doubtful):
        game = table("pb", "gold")
        for sentence in ["big earth", "fire move sky"] * 3:
            game.say(1, sentence, doubtful=doubtful)
        game.listen()
        return game

    assert heard(doubtful=False).state.now.answer
    assert not heard(doubtful=True).state.now.answer
    assert nudged(heard(doubtful=True)) == "volcano"
