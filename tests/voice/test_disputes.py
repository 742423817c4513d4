"""Appeals, doubtful captions and live ones, talked through on text."""

from dataclasses import replace

import pytest

from gibble.host.network.messages import encode
from gibble.host.storage.saves import Save, dump_save
from gibble.voice.breaths import Said
from gibble.voice.dialogue import Manner
from tests.voice import talking
from tests.voice.talking import GIBBERERS, at, audio_of  # noqa: F401

# ruff: noqa: F811

GENTLE = replace(GIBBERERS, settings={"mentor": "everyone"})


def spelt(table, *meanings):
    return tuple(table.word(meaning)[1:] for meaning in meanings)


def sentence(table, *meanings):
    return " ".join(map(table.word, meanings))


def talk(table):
    return [(one.words, bool(one.doubt)) for one in table.match.now.talk]


def learnt(table):
    """The words that the listener has been taught."""
    table.microphones.wait()
    return set(table.room.sayings)


def accused(table, device="table"):
    table.say(f"{table.word('yes')} hut {table.word('know')}", device)
    assert table.match.now.slips == 1
    return table


@pytest.mark.parametrize("plan", [GENTLE, GIBBERERS], ids=["gentle", "strict"])
@pytest.mark.parametrize(
    "protest",
    [
        "Gibble, that was our word",
        "that was our word",
        "Gibble, that really wasn't English",
        "Gibble, she was only speaking our language",
        "we would like to appeal, Gibble",
        "Gibble, you misheard",
        "Gibble, take that back",
    ],
)
def test_a_protest_takes_the_slip_back_and_teaches_the_listener(at, plan, protest):
    table = accused(at(plan, "enlighten"))
    said = table.say(protest)
    if said.endswith("?"):
        said = table.say("yes")
    assert "back" in said and table.match.now.slips == 0
    assert talk(table) == [(spelt(table, "yes", "know"), True)]
    assert learnt(table) == set(spelt(table, "know"))


def test_a_tap_teaches_the_same_and_the_english_is_kept_nowhere(at):
    table = at(GENTLE, "enlighten")
    accused(table, "phone 1")
    before = table.party
    table.tap("appeal", device="phone 2")
    assert table.match.now.talk[0].seat == 2
    assert learnt(table) == set(spelt(table, "know"))
    for party in (before, table.party):
        assert "hut" not in dump_save(Save("uid", party)) + encode(table.room.view("table", party))


def test_to_own_up_teaches_nothing_and_the_last_token_can_still_be_won_back(at):
    table = at(GIBBERERS, "enlighten")
    table.room.party = replace(table.party, match=replace(table.match, tokens=1))
    assert "Does the slip stand?" in accused(table).say("yes")
    assert learnt(table) == set()
    table.say("no")
    assert (table.view.phase, table.match.tokens, len(learnt(table))) == ("enlighten", 1, 1)


def test_a_token_that_was_just_given_up_is_won_back_by_a_protest(at):
    table = at(GIBBERERS, "enlighten")
    accused(table).say("yes")
    assert table.match.tokens == 4
    table.say("no, that was our word")
    assert (table.match.tokens, table.match.now.slips) == (5, 0)


def test_the_offer_of_an_appeal_excuses_no_english(at):
    table = accused(at(GENTLE, "enlighten"))
    table.say("it lives in the sea")
    assert table.match.now.slips == 2


def test_an_appeal_with_no_slip_is_told_so(at):
    assert at(GENTLE, "enlighten").say("Gibble, we appeal") == "There is no slip to take back."


def test_an_unsure_sentence_is_captioned_as_doubtful_in_silence_and_recapped_as_such(at):
    table = at(GENTLE, "enlighten")
    assert table.say(f"{sentence(table, 'yes', 'no')} mumble") == ""
    assert talk(table) == [(spelt(table, "yes", "no"), True)]
    assert "Perhaps: " in table.say("Gibble, recap")


def test_an_unsure_answer_or_the_hosts_own_voice_is_not_captioned(at):
    table = at(GENTLE, "enlighten")
    table.say(f"{table.word('yes')} mumble", over="unknown")
    table.say(table.i_know)
    table.say(f"{table.word('yes')} mumble")
    assert talk(table) == []


@pytest.mark.parametrize(
    ("again", "device", "after", "replaces"),
    [
        (("no", "yes", "know", "no"), "table", 2, True),
        (("no", "yes", "know", "I"), "table", 2, True),
        (("no", "yes", "know", "no", "yes"), "table", 2, False),
        (("yes", "I", "I", "yes"), "table", 2, False),
        (("no", "yes", "know", "no"), "table", 20, False),
        (("no", "yes", "know", "no"), "phone 1", 2, False),
    ],
    ids=["the same", "a word off", "a reply", "another sentence", "much later", "another microphone"],
)
def test_to_say_a_doubtful_sentence_again_mends_it(at, again, device, after, replaces):
    table, first = at(GENTLE, "enlighten"), ("no", "yes", "know", "no")
    table.say(f"{sentence(table, *first)} mumble")
    table.say(sentence(table, *again), device, after=after)
    assert talk(table) == [(spelt(table, *first), True)] * (not replaces) + [(spelt(table, *again), False)]


def test_the_latest_doubtful_sentence_can_be_replaced_by_any_other_on_request(at):
    table = at(GENTLE, "enlighten")
    table.say(f"{sentence(table, 'no', 'no')} mumble")
    table.say(f"{sentence(table, 'yes', 'no')} mumble")
    assert "Go ahead" in table.say("Gibble, that's not what I said")
    table.say(table.word("know"))
    assert talk(table) == [(spelt(table, "no", "no"), True), (spelt(table, "know"), False)]


def test_a_mend_can_be_given_in_one_breath(at):
    table = at(GENTLE, "enlighten")
    table.say(f"{table.word('yes')} mumble")
    table.say(f"Gibble, I said {sentence(table, 'no', 'know')}")
    assert talk(table) == [(spelt(table, "no", "know"), False)]


def test_a_tapped_mend_teaches_its_dictionary_words(at):
    table = at(GENTLE, "enlighten")
    table.say(f"{table.word('no')} mumble")
    table.tap("mend", f"Ben, {spelt(table, 'no')[0].upper()}!", "phone 1")
    assert learnt(table) == set(spelt(table, "no"))


def test_a_live_caption_carries_only_the_dictionary_and_is_no_move(at):
    table = at(GENTLE, "enlighten")
    before, (yes,) = table.party, spelt(table, "yes")
    table.room.caption("phone 1", [yes, "submarine", "Ben", "gibble"])
    table.room.caption("phone 1", ["submarine"])
    table.room.caption("phone 1", [])
    for device in table.pages:
        assert table.sent("caption", device) == [{"seat": 2, "words": [yes]}, {"seat": 2, "words": []}]
    assert table.party is before


def test_there_is_no_live_caption_outside_enlighten(at):
    table = at(GENTLE, "prepare")
    table.room.caption("phone 0", spelt(table, "yes"))
    assert table.sent("caption") == []


@pytest.mark.parametrize(("noisy", "slips"), [(False, 2), (True, 0)])
def test_english_is_no_slip_in_a_room_too_loud_to_referee(at, noisy, slips):
    table = at(GENTLE, "enlighten")
    for text in ("it lives in the sea", "Gibble, how do we say helicopter"):
        table.clock.now += 10
        manner = Manner(table.clock.now - 2, table.clock.now, noisy=noisy)
        table.microphones.conversation.hear(
            Said(audio_of(text), (table.phone_of(table.match.now.mentor),), manner)
        )
    assert table.match.now.slips == slips


@pytest.mark.parametrize("where", ["lobby", "prepare", "enlighten"])
def test_the_host_says_that_it_is_too_loud_in_any_phase_but_only_once_in_five_minutes(at, monkeypatch, where):
    table = at(GENTLE, where)
    monkeypatch.setattr(talking._Microphones, "too_loud", True)
    times = []
    for wait in (0, 1, 290, 10):
        table.clock.now += wait
        table.microphones.tick()
        times.append(table.said().count("too loud"))
    assert times == [1, 1, 1, 2]
