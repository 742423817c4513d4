"""Questions, refusals and corrections in plain words, on text."""

from itertools import pairwise
from unittest.mock import patch

import pytest

from gibble.folders import cache_folder
from gibble.games.moves import line
from gibble.games.registry import GAMES
from gibble.lines import questions
from gibble.voice import hearing, menus
from gibble.voice.dialogue import answers
from gibble.voice.intents import Meant, Readings, Request, Take
from gibble.voice.scene import Scene
from gibble.voice.understanding import English, Gist, sentence, understand
from tests.voice.talking import (
    FLIBBLE,
    GIBBERERS,
    OPEN_FLIBBLE,
    OPEN_GIBBERERS,
    PLANS,
    TextEar,
    aloud_at,  # noqa: F401
    at,  # noqa: F401
    audio_of,
    moment_at,
    moments,
    text,
)

# ruff: noqa: F811

pytestmark = pytest.mark.usefixtures("sentence_model")
LOBBY, COIN, CALL = ((OPEN_FLIBBLE, where) for where in ("ready_lobby", "coin", "call"))
ENLIGHTEN, APPLY = (GIBBERERS, "enlighten"), (OPEN_GIBBERERS, "in_apply")


def open_question(table):
    return table.microphones.conversation.scene("table").question


@pytest.mark.parametrize(
    ("where", "said"),
    [
        (LOBBY, "Gibble, please don't start Flibble"),
        (LOBBY, "Gibble, we do not want a robot"),
        (LOBBY, "Gibble, play Gibberers, no, forget it"),
        (COIN, "Gibble, don't pause the game"),
        (COIN, "Gibble, end the game, oh, never mind"),
        (CALL, "Gibble, I haven't called two"),
        (LOBBY, "Gibble, anything except Gibberers"),
        (COIN, "Gibble, no need to read the letters"),
        (COIN, "Gibble, leave the game going"),
        (ENLIGHTEN, "Gibble, we aren't giving up"),
        (ENLIGHTEN, "Gibble, we haven't got a guess"),
        (APPLY, "Gibble, let's not go to the next round"),
    ],
)
def test_what_is_refused_or_taken_back_is_not_done(at, where, said):
    table = at(*where)
    before = table.party
    assert table.say(said) == "All right."
    assert table.party == before and not open_question(table)


def test_what_is_asked_for_beside_a_refusal_is_done(at):
    table = at(*LOBBY)
    table.say("Gibble, don't start Gibberers, let's play Flibble")
    if open_question(table):
        assert table.said().startswith("Flibble.")
        table.say("yes")
    assert table.view.game == "open_flibble"


def test_a_start_is_taken_back_after_a_pause_for_breath(at):
    table = at(*LOBBY)
    table.say("Gibble, start Flibble")
    table.say("no, forget it", after=0.6)
    assert table.view.phase == "lobby"


def test_two_requests_are_both_met(at):
    table = at(*COIN)
    assert "cubes" in table.say("Gibble, pause and read the scores") and table.party.paused
    table = at(*LOBBY)
    table.say("Gibble, add a robot and then play Flibble")
    assert len(table.match.players) == 4


@pytest.mark.parametrize(
    ("where", "said", "answer"),
    [
        (LOBBY, "Gibble, who is in the game", "Ada, Ben and Cleo"),
        (LOBBY, "Gibble, how long would Gibberers take", "25 minutes"),
        (LOBBY, "Gibble, do you keep recordings of us", "never stored"),
        (COIN, "may I use one of the letters twice", "used once"),
        (COIN, "Gibble, what do I need to win", "two cubes"),
        ((FLIBBLE, "coin"), "Gibble, what do I need to win", "four cubes"),
        (COIN, "Gibble, who plays after Ada", "comes Ben"),
        (COIN, "Gibble, how much longer have we got", "minutes"),
        (CALL, "Gibble, what if I call the wrong one", "costs nothing"),
        (ENLIGHTEN, "Gibble, what if our answer is wrong", "try again"),
        (ENLIGHTEN, "Gibble, what happens when we speak English", "costs a token"),
        (ENLIGHTEN, "Gibble, what exactly is the Mentor", "secret idea"),
        (ENLIGHTEN, "Gibble, when does Cleo get to be the Mentor", "Cleo is the Mentor in round"),
    ],
)
def test_a_question_gets_the_answer_that_is_true_here(at, where, said, answer):
    table = at(*where)
    before = table.party
    assert answer in table.say(said)
    assert table.party == before and not open_question(table)


def test_every_topic_has_a_short_answer_everywhere_and_none_holds_a_secret():
    views = {}
    for moment in (moment for plan in PLANS.values() for moment in moments(plan)):
        match = moment.party.match
        cards = [card for hand in getattr(match, "hands", ()) for card in hand.cards]
        if (now := getattr(match, "round", None)) and getattr(now, "cards", ()) and not now.open_card:
            cards = [f" {entry.name}," for card in now.cards for entry in card.entries]
        for view in moment.views.values():
            views.setdefault((view.game, view.phase, view.role, view.open_cards), (view, cards))
    for view, secrets in views.values():
        for topic in questions.wordings():
            said = " ".join(map(text, answers.answer(Request("question", topic), view)))
            assert "can't help" not in said, topic
            # Before a game is chosen, each game may answer.
            assert len(said.split()) <= (45 if view.game else 70) or topic == "translation", topic
            assert topic != "ideas" or not any(secret in said for secret in secrets)


def test_every_topic_that_a_game_answers_can_be_asked():
    assert [topic for topic in questions.topics_of(*GAMES) if not questions.wordings()[topic]] == []


def test_the_free_transcript_is_believed_over_a_reading_that_is_bent_to_a_name(english):
    scene = Scene("table", moment_at(OPEN_FLIBBLE, "empty_lobby").views["table"])
    bent = TextEar()._talk(audio_of("Gibble, I'm Harry")).readings
    readings = Readings(bent, written="People, how many can play?", sureness=0.85)
    assert sentence.text_of(sentence.versions(readings)[0]) == "how many can play"
    assert understand(readings, scene, english).intent == Request("question", "player_count")


@pytest.mark.parametrize(("said", "rival"), [("eight", "eat"), ("left", "lift"), ("backward", "record")])
def test_a_word_that_both_ears_heard_is_not_bent_to_a_likelier_answer(english, said, rival):
    views = (one.views["table"] for one in moments(OPEN_GIBBERERS))
    view = next(view for view in views if any(o.kind == "answer" and not o.current for o in view.offers))
    heard = TextEar()._talk(audio_of(f"{said}|{rival}")).readings
    readings = Readings(heard, written=f"{said.title()}.", sureness=0.8, brief=True)
    assert understand(readings, Scene("table", view), english).intent.value == said


@pytest.mark.parametrize(
    ("where", "said", "answer"),
    [
        (LOBBY, "would it work on the television", "screen"),
        (LOBBY, "will we be in teams", "no teams"),
        (LOBBY, "does it matter which chair I take", "Sit or stand"),
        (COIN, "which round have we reached", "round 1"),
        (COIN, "could you suggest a word", "You can say"),
        (COIN, "are we allowed to swap the definitions", "can't be swapped"),
        (CALL, "who was it that made this word", "Ada made"),
        (ENLIGHTEN, "is there grammar in this language", "no grammar"),
        (ENLIGHTEN, "may I make a sound effect", "table to agree"),
        (ENLIGHTEN, "which generation have we reached", "Generation 1"),
        ((OPEN_FLIBBLE, "over"), "who has won", " won."),
        ((OPEN_FLIBBLE, "over"), "which was the best word", "word of the night"),
        ((OPEN_GIBBERERS, "over"), "how well did we do", "final score"),
        (APPLY, "were we right", "The idea was"),
        (ENLIGHTEN, "what have we already guessed", "no wrong answer"),
    ],
)
def test_what_a_family_asks_beside_the_rules_has_an_answer_of_its_own(at, where, said, answer):
    assert answer in at(*where).say(f"Gibble, {said}")


def test_how_a_word_was_guessed_is_told_again_once_it_is_revealed(at):
    table = at(*CALL)
    assert "once they are all in" in table.say("Gibble, what was it that Ben called")
    assert table.say("Gibble, who hasn't guessed") == "Waiting for Ben and Cleo."
    table.tap("call", "2")
    table.tap("call", "3")
    table.tap("tell", "2")
    second, third = table.view.board.definitions[1:3]
    assert f"{second}. Ben got it." in table.say("Gibble, who had it right")
    assert f"Cleo went for: {third}" in table.say("Gibble, what was it that Cleo called")


def test_a_quick_start_answers_the_question_of_how_to_begin(at):
    table = at(OPEN_GIBBERERS, "founding")
    table.say("just give us a quick start")
    assert open_question(table).offer.kind == "quick_start"


def test_english_with_a_pause_in_it_is_one_slip(at):
    table = at(*ENLIGHTEN)
    table.say("it lives in the water and it has a tail")
    table.say("and you can eat it with chips", after=0.7)
    assert table.match.now.slips == 1
    table.say("my uncle caught one last summer")
    assert table.match.now.slips == 2


def test_what_was_said_at_a_shared_microphone_is_told_again_without_a_name(at):
    table = at(*ENLIGHTEN)
    table.say(f"{table.word('big')} {table.word('water')}")
    reply = table.say("Gibble, what was it that Ben said")
    assert "can't tell voices apart" in reply and table.word("water")[1:] in reply


def test_moving_on_waits_for_a_choice_that_is_being_read_back(at):
    table = at(OPEN_GIBBERERS, "tally")
    offer = next(one for one in table.view.offers if one.takes == "choice" and not one.aside)
    unsure = Meant(Take("table", offer, offer.choices[0].value), sure=False)
    with patch("gibble.voice.conversation.understand", return_value=unsure):
        table.say("mumble mumble mumble")
    assert table.say("finish").startswith("In a moment") and open_question(table)
    before = len(table.view.board.great_words)
    table.say("yes")
    assert len(table.view.board.great_words) == before + 1 and table.said().endswith("Finish. Yes?")


def test_a_doubtful_answer_says_so_aloud_and_when_typed(at):
    table, doubt = at(*LOBBY), text(line("voice.unsure_of_the_question"))
    assert doubt not in table.say("Gibble, how many can play")
    with patch("gibble.voice.dialogue.responder.LIKELY_TOPIC", 1):
        assert table.say("Gibble, how many can play").startswith(f"{doubt} Up to eight")
        table.events = []
        table.microphones.conversation.ask("How many can play?", "table")
        assert table.said().startswith(f"{doubt} Up to eight")


def test_a_question_that_names_a_setting_does_not_change_it(at):
    table = at(*ENLIGHTEN)
    table.say("Gibble, is it better if we go faster or slower")
    table.say("Gibble, why would we go faster")
    assert table.view.settings["pace"] == "normal"


def test_the_idea_is_told_only_once_its_round_is_over():
    told = set()
    for moment in moments(GIBBERERS):
        for view in moment.views.values() if moment.party.match else ():
            said = text(*answers.answer(Request("question", "result"), view))
            told |= {view.phase} if said.startswith("The idea was") else set()
    assert told == {"apply", "tally", "over"}


def test_questions_are_answered_without_the_sentence_model_too(english):
    view = moment_at(*COIN).views["table"]
    readings = Readings(TextEar()._talk(audio_of("Gibble, can I use the same letter twice")).readings)
    meant = understand(readings, Scene("table", view), English(english.classifier, Gist(cache_folder())))
    assert meant.intent == Request("question", "letter_twice")


def test_a_typed_question_is_answered_on_that_phone_and_a_typed_order_moves_nothing(at):
    table = at(FLIBBLE, "coin")
    table.events, before = [], table.party
    table.microphones.conversation.ask("How do you win?", "phone 0")
    assert "four cubes" in table.said("phone 0") and not table.said()
    for typed in ("pause the game", "goodnight", "?", "日本語"):
        table.microphones.conversation.ask(typed, "phone 0")
    assert table.party == before


def test_the_ideas_and_the_meaning_of_the_talk_can_be_had_again(at):
    table = at(*ENLIGHTEN)
    table.say(f"{table.word('yes')} {table.word('know')}")
    assert "yes, know" in table.say("Gibble, what does all of that mean")
    moment = next(one for one in moments(OPEN_GIBBERERS) if getattr(one.views["table"].board, "open_card", 0))
    table = at(OPEN_GIBBERERS, "enlighten").jump_to(moment)
    assert table.match.now.cards[0].entries[3].name in table.say("Gibble, tell me the ideas again")


@pytest.mark.parametrize(
    ("said", "volume"), [("Gibble, louder", "loud"), ("Gibble, you're much too loud", "quiet")]
)
@pytest.mark.parametrize("where", ["empty_lobby", "coin"])
def test_the_volume_is_stepped_and_the_pace_is_left(at, where, said, volume):
    table = at(OPEN_FLIBBLE, where)
    table.say(said)
    assert (table.view.settings["volume"], table.view.settings["pace"]) == (volume, "normal")


def test_a_word_that_is_too_long_gets_another(at):
    table = at(OPEN_GIBBERERS, "ask_keep")
    draft = table.match.coining.draft
    table.say("Gibble, that word is far too long")
    assert table.match.coining.draft not in (None, draft) and table.view.settings["pace"] == "normal"


def test_a_value_said_again_is_confirmed_and_one_that_was_misheard_is_spelt(at):
    table = at(OPEN_GIBBERERS, "naming")
    for said in ("*Sambona", "no"):
        table.say(said)
    assert "spelt K, R, I, L, K, O" in table.say("*Krilko")
    table.say("*Krilko")
    assert table.match.civilization == "Krilko"


def test_a_late_yes_to_an_answer_that_has_lapsed_has_it_read_back_again(at):
    table = at(*ENLIGHTEN)
    table.say(f"{table.i_know}, a volcano")
    table.take("referee", "withdraw")
    assert '"volcano"' in table.say("yes", after=40) and table.match.now.slips == 0


def test_a_word_is_asked_about_in_enlighten_without_the_name(at):
    table = at(*ENLIGHTEN)
    assert "means know" in table.say(f"what does {table.word('know')} mean") and table.match.now.slips == 0


@pytest.mark.parametrize("answer", ["stop watch", "door stop", "repeat offender"])
def test_an_answer_may_hold_a_word_for_the_host(at, answer):
    table = at(OPEN_GIBBERERS, "ask_answer")
    table.say("maybe a", goes_on=True)
    table.say(answer, after=0.9)
    assert table.match.now.answer.text == answer


def test_the_mentor_is_named_to_whoever_types_the_question_with_no_listener_or_sentence_model(at, english):
    table = at(*ENLIGHTEN)
    table.microphones.conversation._speech.english = English(english.classifier, Gist(cache_folder()))
    for typed in ("who is the mentor", "Who's the Mentor right now?"):
        table.events = []
        table.microphones.conversation.ask(typed, "phone 1")
        assert table.said("phone 1").startswith(f"{table.match.mentor.name} is the Mentor")


def test_a_person_is_coached_on_their_first_turn_as_mentor_and_on_no_other():
    turns = [
        (after.party.match.mentor, "gibberers.coach" in [one.key for one in after.news])
        for before, after in pairwise(moments(GIBBERERS))
        if before.is_at("prepare", "table") and after.is_at("enlighten", "table")
    ]
    people = [(mentor.name, coached) for mentor, coached in turns if not mentor.bot]
    assert len(people) > len(dict(people)) > 1
    assert [coached for _, coached in people] == [
        name not in dict(people[:at]) for at, (name, _) in enumerate(people)
    ]


def test_a_look_up_never_gives_another_word(at):
    table = at(*ENLIGHTEN)
    own = table.word("know")
    assert "means know" in table.say(f"Gibble, what does {own} mean")
    for said in (f"what does {own[:-2]}ushk mean", "how do we say snow"):
        assert "not in your dictionary" in table.say(f"Gibble, {said}"), said


def test_an_earlier_match_is_changed_by_its_word(at):
    table = at(FLIBBLE, "match")
    table.tap("match", table.offers("phone 0")["match"].choices[0].value, "phone 0")
    earlier = next(one for one in table.room.view("phone 0").offers if one.kind == "match" and one.current)
    choice = next(one for one in earlier.choices if one.value != earlier.current)
    table.say(f"Gibble, change *{menus.words_in(earlier.label)[0].spelling} to {choice.code}", "phone 0")
    changed = next(
        one for one in table.room.view("phone 0").offers if (one.kind, one.about) == ("match", earlier.about)
    )
    assert changed.current == choice.value


@pytest.mark.parametrize(("in_english", "answer"), [("volcano", ("volcano",)), ("*mizoku", None)])
def test_a_word_after_i_know_that_is_plainly_english_too_is_an_answer(english, in_english, answer):
    view = moment_at(OPEN_GIBBERERS, "enlighten").views["table"]
    scene, ear = Scene("table", view), TextEar()
    opener = " ".join(word.spelling for take in scene.takes for word in take.offer.voice.words)
    refereed = ear._referee(
        audio_of(f"{opener} {view.telling.terms()[0].word.spelling}"), hearing.language(view)
    )
    intent = understand(Readings(ear._talk(audio_of(in_english)).readings, refereed), scene, english).intent
    assert (intent.offer.kind, intent.alternatives) == (("know", answer) if answer else ("say", ()))


@pytest.mark.parametrize("wording", ["what's {} again", "what was {}", "what does {} mean again"])
def test_a_word_is_asked_for_aloud_without_the_hosts_name(aloud_at, wording):
    table = aloud_at(*ENLIGHTEN)
    assert "means water" in table.say(wording.format(table.word("water")))
    assert not table.match.now.slips


def test_a_paused_game_says_so(at):
    table = at(*COIN)
    assert "not paused" in table.say("Gibble, is this game on pause")
    table.tap("pause")
    for said in ("Gibble, is this game on pause", "Gibble, whose turn is it"):
        assert "paused." in table.say(said).lower()
    assert table.party.paused


def test_a_bot_is_told_from_a_person(at):
    table = at(*LOBBY)
    table.tap("add_bot")
    person, *_, bot = table.names
    assert table.say(f"Gibble, who exactly is {bot}").startswith(f"{bot} is a bot")
    assert table.say(f"Gibble, who exactly is {person}") == f"{person} is one of the people playing."


@pytest.mark.parametrize(
    ("said", "agrees"), [("certainly, my tea is cold", True), ("certainly not tonight", False)]
)
def test_an_emphatic_reply_stands_whatever_reason_follows(at, said, agrees):
    table = at(OPEN_GIBBERERS, "founding")
    table.say("Gibble, quick start")
    table.say(said)
    assert bool(table.match.dictionary) == agrees


def test_a_question_about_a_bot_is_no_word_while_one_is_awaited(aloud_at):
    table = aloud_at(OPEN_GIBBERERS, "founding")
    table.say("Gibble, who is Gizmo?")
    assert not table.match.coining.draft and not open_question(table)


def test_a_games_name_stands_where_the_transcript_has_a_strange_word_for_it():
    readings = Readings(TextEar()._talk(audio_of("start Flibble now")).readings, written="Start flimble now.")
    assert sentence.text_of(sentence.versions(readings)[0]) == "start flibble now"


def test_an_answer_in_one_breath_leans_to_the_ideas_on_an_open_card(at):
    moment = next(
        one
        for one in moments(OPEN_GIBBERERS)
        if one.is_at("enlighten", "table") and one.views["table"].telling.ideas()
    )
    table = at(OPEN_GIBBERERS, "enlighten").jump_to(moment)
    idea = next(one for one in table.view.telling.ideas() if one.isalpha())
    with patch("tests.voice.talking.BEHIND", 1):
        table.say(f"{table.i_know}, lock|{idea}")
    assert table.match.now.answer.text == idea


@pytest.mark.parametrize("note", ["nobody understood", "we never got it"])
def test_a_note_may_hold_a_refusal(at, note):
    table = at(OPEN_GIBBERERS, "tally")
    table.tap("honour", table.offers()["honour"].choices[0].value)
    assert table.say("Gibble, don't add a note") == "All right."
    assert note in table.say(f"Gibble, add a note saying {note}").lower()
