import pytest

from gibble.games.moves import TABLE


def test_it_picks_the_entry_that_the_dictionary_can_explain(table):
    assert table("bp", "gold", "sphinx", "rain", "name").state.now.entry.name == "rain"


def test_it_redraws_a_card_that_it_cannot_explain(table):
    assert "redraw" in table("bp", "gold").made


def test_it_passes_over_an_entry_that_the_table_has_a_word_for(table):
    assert table("bp", "rain", "river", words=["rain"]).state.now.entry.name == "river"


def test_it_opens_with_a_few_short_sentences_and_then_waits(table):
    game = table("bp", "rain")
    assert game.opening[0] == "WORD sky water"
    assert 2 <= len(game.opening) <= 3
    assert all(len(sentence.split()) <= 6 for sentence in game.opening)
    assert game.listen() == []


@pytest.mark.parametrize("word", ["horse", "pony", "Horses"])
def test_it_uses_a_word_from_earlier_in_the_game_by_any_of_its_names(table, word):
    assert word in table("bp", "pegasus", words=[word]).opening[0].split()


@pytest.mark.parametrize("entry", ["rain", "gold", "zzyzx"])
def test_it_is_never_mute_when_nudged(table, entry):
    game = table("bp", entry)
    assert all(game.move(2, "nudge").listen() for _ in range(70))


@pytest.mark.parametrize("plea", ["I no know", "WORD"])
def test_a_student_may_ask_for_more_in_the_language(table, plea):
    game = table("bp", "volcano")
    more = game.say(2, plea).listen()
    assert more
    assert not set(more) & set(game.opening)


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("WORD animal", "no animal"),
        ("water", "yes sky water"),
        ("water fire", "yes water no fire"),
        ("no water", "yes sky water"),
    ],
)
@pytest.mark.parametrize("seat", [2, TABLE])
def test_it_replies_to_a_question_with_yes_and_no(table, seat, question, reply):
    game = table("bp", "rain")
    game.say(2, question)
    if seat == TABLE:
        *earlier, asked = game.state.now.talk
        game.state = game.state.with_now(talk=(*earlier, type(asked)("sentence", TABLE, asked.words)))
    assert game.listen() == [reply]


def test_a_bare_yes_from_a_student_needs_no_reply(table):
    assert table("bp", "rain").say(2, "yes").listen() == []


def test_it_judges_answers_and_says_more_after_a_wrong_one(table):
    game = table("bp", "rain")
    assert game.answer(2, "a volcano").listen()
    assert game.state.now.talk[len(game.opening)].kind == "wrong"
    game.answer(2, "raindrops").listen()
    assert game.state.now.success


def test_it_teaches_a_support_word_uses_it_and_reveals_it_as_the_round_ends(table):
    game = table("bp", "centaur")
    said = [sentence for _ in range(3) for sentence in game.move(2, "nudge").listen()]
    assert game.state.now.support_meaning == "horse"
    lesson = next(sentence for sentence in said if sentence.startswith("SUPPORT"))
    assert "animal" in lesson
    assert any(sentence.startswith("WORD") and "SUPPORT" in sentence for sentence in said)
    assert game.say(2, "SUPPORT").listen()[0] == lesson
    assert game.say(2, "SUPPORT sky").listen() == ["no sky"]
    game.move(TABLE, "give_up")
    assert any(term.meanings == ("horse",) for term in game.state.dictionary)


def test_ancestor_points_at_a_telling_drawing_that_the_table_has_no_word_for(table):
    game = table("bp", "winter")
    game.move(TABLE, "hint", "ancestor").listen()
    assert game.state.now.pointed.meaning == "cold"


def test_inspiration_adds_a_telling_word_and_uses_it_at_once(table):
    game = table("bp", "honey")
    said = game.move(TABLE, "hint", "inspiration").listen()
    (meaning,) = game.state.dictionary[-1].meanings
    assert meaning in ("bee", "sweet")
    assert meaning in said[0].split()


def test_it_prefers_a_familiar_entry_to_one_of_the_players_own(table):
    assert table("bp", "zzyzx", "dog").state.now.entry.name == "dog"


@pytest.mark.parametrize(("entry", "words"), [("owl", {"sky", "animal"}), ("fire truck", {"fire", "move"})])
def test_it_pieces_together_an_entry_of_the_players_own(table, entry, words):
    assert words <= set(" ".join(table("bp", entry).opening).split())


def test_it_admits_what_it_cannot_tell_of_an_unfamiliar_entry(table):
    assert table("bp", "zzyzx").say(2, "animal").listen() == ["I no know"]


def test_it_carries_on_with_the_entry_of_a_mentor_who_left(table):
    game = table("ppp", "rain")
    assert "sky water" in game.leave(1).listen()[0]
    game.answer(2, "rain").listen()
    assert game.state.now.success


def test_it_infers_the_silent_pick_of_an_open_card_mentor_who_left(table):
    game = table("ppp", "rain", "dog", "war", "volcano", open_cards=True)
    game.say(1, "big earth fire").leave(1).listen()
    game.answer(2, "volcano").listen()
    assert (game.state.now.success, game.state.now.entry.name) == (True, "volcano")


def test_it_does_not_reply_to_doubtful_talk(table):
    assert table("bp", "rain").say(2, "water").listen()
    assert not table("bp", "rain").say(2, "water", doubtful=True).listen()
