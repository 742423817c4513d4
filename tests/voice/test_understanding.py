"""What one utterance is taken to mean, on text."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gibble.voice import dialogue, examples, hearing
from gibble.voice.dialogue import Dialogue, Manner
from gibble.voice.intents import Take
from gibble.voice.scene import Scene
from gibble.voice.understanding import understand
from tests.voice.talking import (
    FLIBBLE,
    GIBBERERS,
    OPEN_FLIBBLE,
    OPEN_GIBBERERS,
    PLANS,
    TextEar,
    at,  # noqa: F401
    audio_of,
    moment_at,
    moments,
)

# ruff: noqa: F811

DEFINITIONS = (
    "A sneeze that never comes",
    "The last biscuit on the plate",
    "A dog that thinks it is a cat",
    "The noise of a cat on a piano",
)


def calling(at):
    moment = moment_at(OPEN_FLIBBLE, "call")
    party = replace(moment.party, match=replace(moment.party.match, definitions=DEFINITIONS))
    return at(OPEN_FLIBBLE, "call").jump_to(replace(moment, party=party))


# Words around the point


def test_yeah_thats_right_is_a_yes(at):
    table = at(OPEN_FLIBBLE, "tell")
    table.say("it was number two")
    assert table.match.number is None
    table.say("Yeah, that's right")
    assert table.match.number == 2


def test_yeah_thats_right_also_answers_a_question_that_the_game_asks(at):
    table = at(OPEN_GIBBERERS, "ask_confirm_open")
    tokens = table.match.tokens
    table.say("Yeah, that's right")
    assert table.match.now.answer.confirmed and table.match.tokens == tokens - 1


@pytest.mark.parametrize("said", ["Let's call it *Zambonia", "um, how about *Zambonia, thanks"])
def test_a_lead_in_is_no_part_of_a_civilizations_name(at, said):
    table = at(OPEN_GIBBERERS, "naming")
    assert table.say(said).startswith("Zambonia.")
    assert "Zambonia" in table.say("yes") and table.view.phase == "founding"


@pytest.mark.parametrize("said", ["is it a volcano?", "um, I think it's a volcano", "volcano, please"])
def test_a_lead_in_is_no_part_of_the_answer_after_i_know(at, said):
    table = at(GIBBERERS, "enlighten")
    table.say(f"{table.i_know}, {said}")
    assert (table.match.now.answer.text, table.match.now.slips) == ("volcano", 0)


def test_a_stray_word_inside_i_know_is_no_slip(at):
    table = at(GIBBERERS, "enlighten")
    table.say(f"{table.word('I')} already {table.word('know')}, is it a volcano?")
    assert (table.match.now.answer.text, table.match.now.slips) == ("volcano", 0)


@pytest.mark.parametrize("said", ["*mizoku", "okay, I'll go with *mizoku, thank you", "*mizoku is my word"])
def test_an_invented_word_is_the_same_alone_and_in_a_sentence(at, said):
    table = at(OPEN_GIBBERERS, "founding")
    table.say(said)
    assert table.match.coining.draft.spelling == "mizoku"


def test_a_lead_in_is_no_part_of_a_flibble_word(at):
    table = at(OPEN_FLIBBLE, "coin").holding("daaiarr")
    table.say("right, so my word is going to be *radia")
    table.say("yep, that's it")
    assert table.match.word.spelling == "radia"


def test_a_lead_in_is_no_part_of_a_meaning(at):
    table = at(OPEN_GIBBERERS, "ask_meaning_bonus")
    table.say("well, let's have it mean river")
    table.say("yes please")
    assert table.match.coining.meanings == ("river",)


# Second thoughts


@pytest.mark.parametrize(
    "said", ["Four, no wait, three", "number one, sorry, I mean number three", "three, not four"]
)
def test_the_second_thought_is_the_call(at, said):
    table = calling(at)
    table.say(said)
    assert table.calls == [3]


def test_the_second_thought_is_the_name(at):
    table = at(OPEN_GIBBERERS, "naming")
    assert table.say("*Zambonia, no wait, *Krilko").startswith("Krilko.")


def test_the_second_thought_is_the_answer(at):
    table = at(OPEN_GIBBERERS, "ask_answer")
    table.say("a mountain, no, actually a volcano")
    assert table.match.now.answer.text == "volcano"


def test_a_yes_that_is_taken_back_in_the_same_breath_spends_no_token(at):
    table = at(OPEN_GIBBERERS, "ask_confirm_open")
    tokens = table.match.tokens
    table.say("yes, oh wait, no")
    assert table.match.tokens == tokens


# Choosing by description


@pytest.mark.parametrize(("said", "number"), [("The dog one", 3), ("I called the one about biscuits", 2)])
def test_a_definition_is_called_by_what_it_is_about(at, said, number):
    table = calling(at)
    table.say(said)
    assert table.calls == [number]


def test_a_definition_is_called_by_its_key_word_alone(at):
    for number in range(1, 5):
        table = at(OPEN_FLIBBLE, "call")
        table.say(table.view.board.key_words[number - 1])
        assert table.calls == [number]


@pytest.mark.parametrize("said", ["the cat one", "the giraffe one"])
def test_a_description_of_two_definitions_or_of_none_is_asked_about(at, said):
    table = calling(at)
    assert table.say(said) and not table.calls


def test_the_coiner_tells_by_description_too(at):
    table = calling(at)
    table.tap("call", "1")
    table.tap("call", "1")
    table.say("it was the sneeze one")
    table.say("yes")
    assert table.match.number == 1


# The wake word


@pytest.mark.parametrize(
    "said", ["Hey Gibble, can we play Flibble please?", "could we have a go at Flibble, Gibble"]
)
def test_a_game_is_asked_for_politely(at, said):
    table = at(OPEN_FLIBBLE, "ready_lobby")
    table.say(said)
    assert table.view.game == "open_flibble"


@pytest.mark.parametrize(("plan", "where"), [(OPEN_FLIBBLE, "coin"), (GIBBERERS, "enlighten")])
@pytest.mark.parametrize(
    "said", ["okay Gibble, pause for a bit", "can you, Gibble, pause the game", "let's pause now, Gibble"]
)
def test_the_wake_word_may_stand_anywhere(at, plan, where, said):
    table = at(plan, where)
    table.say(said)
    assert table.party.paused


@pytest.mark.parametrize(
    "said",
    [
        "hey Gibble, how many tokens have we got left",
        "who is the mentor, Gibble",
        "Gibble, how would we say helicopter",
        "Gibble, could we get a hint",
        "Gibble, order us a pizza",
    ],
)
def test_a_request_to_the_host_is_answered_and_is_never_a_slip(at, said):
    table = at(GIBBERERS, "enlighten")
    assert table.say(said) and table.match.now.slips == 0


def test_english_between_players_is_a_slip_and_their_own_language_is_talk(at):
    table = at(GIBBERERS, "enlighten")
    table.say(f"{table.word('know')} {table.word('yes')}")
    assert (table.match.now.talk[-1].kind, table.match.now.slips) == ("sentence", 0)
    assert "water" not in table.say("it lives in the water")
    assert table.match.now.slips == 1


# Chatter


@pytest.mark.parametrize(
    ("plan", "where"),
    [
        (OPEN_FLIBBLE, "ready_lobby"),
        (OPEN_FLIBBLE, "coin"),
        (OPEN_FLIBBLE, "call"),
        (FLIBBLE, "scores"),
        (OPEN_GIBBERERS, "founding"),
        (OPEN_GIBBERERS, "ask_confirm_open"),
        (OPEN_GIBBERERS, "in_apply"),
    ],
)
def test_chatter_moves_nothing_even_with_a_number_a_yes_or_a_game_in_it(at, plan, where):
    table = at(plan, where)
    before = table.party
    for said in (
        "I've already had three slices of that cake",
        "your sister said yes but she never rang me back",
        "we played Flibble at grandma's last summer",
        "can somebody let the dog out",
        "we should pause for dinner at some point",
    ):
        reply = table.say(said)
        assert table.party == before and "right?" not in reply and "Yes?" not in reply, said


# Anything at all

SALAD = sorted({word for texts in examples.sections().values() for word in " ".join(texts[:3]).split()})
WORDS = st.one_of(
    st.sampled_from([word for word in SALAD if "{" not in word]),
    st.sampled_from(
        ["gibble", "yes", "no", "wait", "one", "two", "ten", "last", "red", "ada", "flibble", "um"]
    ),
    st.sampled_from(["*mizoku|misoku", "*a", "A", "B", "DOUBLE", "cat|bat", "not"]),
    # One of the table's own words.
    st.integers(0, 20),
)


@pytest.fixture(scope="module")
def scenes():
    found = {}
    for moment in (moment for plan in PLANS.values() for moment in moments(plan)):
        for device, view in moment.views.items():
            phones = {other: its for other, its in moment.views.items() if other != device}
            scene = Scene(device, view, phones=phones if view.role == "table" else {}, news=moment.news)
            found.setdefault((view.role, view.seat is None, *(offer.kind for offer in view.offers)), scene)
    listed = list(found.values())
    # A list would be printed whole with each failure.
    return lambda place: listed[place % len(listed)]


@settings(max_examples=150)
@given(place=st.integers(0, 10_000), talk=st.lists(st.lists(WORDS, max_size=6), min_size=1, max_size=3))
def test_no_talk_in_any_scene_raises_or_takes_an_offer_that_is_not_live(english, scenes, place, talk):
    start, state = scenes(place), Dialogue()
    own = [f"*{term.word.spelling}" for term in start.view.telling.terms()] or ["*babo"]
    for turn_number, words in enumerate(talk):
        scene = replace(start, question=state.question, attentive=state.attentive)
        said = " ".join(own[word % len(own)] if isinstance(word, int) else word for word in words)
        meant = understand(
            hearing.hear(audio_of(said), hearing.expected(scene, ()), TextEar()), scene, english
        )
        turn = dialogue.respond(state, meant, Manner(3 * turn_number, 3 * turn_number + 1), scene, scene)
        for take in (meant.intent, *meant.others, *turn.moves):
            if isinstance(take, Take):
                assert take.offer.id in {offer.id for offer in scene.view_of(take).offers}
        for take in turn.moves:
            assert take.value is not None
            assert take.offer.takes != "choice" or take.value in {one.value for one in take.offer.choices}
        state = turn.dialogue
