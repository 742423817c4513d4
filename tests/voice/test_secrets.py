"""The table's speaker says a secret only while the others have stepped out."""

import re
from dataclasses import replace

import pytest

from gibble.games.flibble.state import Flibble
from gibble.simulation.evening import TABLE_DEVICE
from gibble.voice.intents import Request
from tests.voice.living_room import FLIBBLE, GIBBERERS, text_of

QUESTIONS = ("repeat", "help", "choices", "recap", "score", "turn", "definitions", "letters", "clue")


def secrets_of(match):
    if isinstance(match, Flibble):
        public = match.definitions if match.phase != "coin" else ()
        racks = [", ".join(hand.rack.upper()) for hand in match.hands]
        return [card for hand in match.hands for card in hand.cards if card not in public] + racks
    if match.phase != "prepare" and not (match.phase == "enlighten" and not match.now.answer):
        return []
    guessed = {talk.answer for talk in match.now.talk} if match.phase == "enlighten" else ()
    return [entry.name for card in match.now.cards for entry in card.entries if entry.name not in guessed]


def tells(text, secrets):
    return [secret for secret in secrets if re.search(rf"\b{re.escape(secret)}(\b|$)", text)]


@pytest.mark.parametrize("plan", [FLIBBLE, GIBBERERS], ids=["flibble", "gibberers"])
@pytest.mark.parametrize("route", ["own phones", "passed phone", "step out"])
def test_the_speaker_keeps_every_secret_unless_the_others_stepped_out(gather, plan, route):
    table = gather(
        replace(plan, phones=route == "own phones", opening="", settings={**plan.settings, "cards": "secret"})
    )
    # Only what the table's own speaker says is of interest here.
    table.receive_private = lambda event, payload: None
    table.begin()
    if route == "passed phone":
        table.add_phone("passed")
        table.take("passed", "be_passed")
        table.take(TABLE_DEVICE, "admit", "yes", about=table.offers()["admit"].about)
    told_in_private = 0
    while table.room.party.playing:
        for name in QUESTIONS:
            table.opened.microphones.conversation.answer(Request(name), TABLE_DEVICE)
        leaks = [secret for line in table.lines for secret in tells(text_of(line), secrets_of(table.match))]
        loan = table.room.party.loan
        if loan and loan.device == TABLE_DEVICE:
            told_in_private += len(leaks)
        else:
            assert not leaks
        table.lines = []
        table.turn()
    assert told_in_private > 0 or route != "step out"


def test_stepping_out_is_confirmed_before_and_announced_after(gather):
    table = gather(replace(GIBBERERS, phones=False, settings={"cards": "secret", "mentor": "everyone"}))
    table.play_until(lambda it: it.view.phase == "prepare")
    secrets = secrets_of(table.match)

    said = table.hears("step out")
    assert "covered their ears?" in said and not tells(said, secrets)
    assert not tells(table.hears("no"), secrets) and table.room.party.loan is None

    table.hears("Gibble, step out")
    assert tells(table.hears("yes"), secrets) == secrets
    table.hears("number two")
    assert table.match.now.entry.name == secrets[1]
    table.hears("suggest one")
    said = table.hears("keep it")
    assert said.startswith("Everyone, come back!") and not tells(said, secrets)

    assert "say: Gibble, I am done" in (table.hears("Gibble, step out") + table.hears("yes"))
    assert "back" in table.hears("Gibble, I am done") and table.room.party.loan is None
