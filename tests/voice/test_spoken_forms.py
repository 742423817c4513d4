"""Nothing works by touch alone. No audio here: these read the grammar that the listener is given."""

import random
from contextlib import closing
from dataclasses import replace

import pytest

from gibble.games.flibble import open_cards
from gibble.games.flibble import rules as flibble
from gibble.games.gibberers import rules as gibberers
from gibble.games.moves import Word
from gibble.games.party.rules import ROOM_MOVES, Action
from gibble.host.host import Host
from gibble.lines.catalogue import section
from gibble.simulation.evening import TABLE_DEVICE, Clock, Evening, Plan
from gibble.simulation.wording import UnspeakableError, wording
from gibble.voice import grammar
from gibble.voice.grammar import Take
from gibble.voice.parsing import Parser
from gibble.voice.speech import Speech
from gibble_speech.listening import Heard

REFEREE_ONLY = {"slip", "time_up"}


@pytest.fixture
def host(tmp_path):
    with closing(Host(tmp_path, Speech(), Clock())) as host:
        yield host


def as_heard(phrase):
    heard = []
    for part in phrase:
        kind, text = ("word", part.spelling) if isinstance(part, Word) else ("phrase", part.strip(","))
        heard.append(Heard(text, kind, len(heard), len(heard) + 1))
    return tuple(heard)


def check_sayable(device, view, offer, value, phonics):
    """Talks the move through on paper: at most one question, and then the value."""
    pending, action = None, Action(device, offer.id, value, "B AA1" if offer.takes == "sounds" else "")
    for _ in range(2):
        spoken = grammar.build(device, view, pending)
        parse = Parser(spoken).parse(
            as_heard(wording(action, offer, spoken, pending, phonics.word, 0, random.Random(0)))
        )
        assert isinstance(parse.intent, Take) and parse.intent.offer == offer, (offer.kind, value, parse)
        if parse.rest or parse.intent.value == value:
            return
        pending = replace(parse.intent, value=None)
    raise AssertionError(f"{offer.kind} never took {value!r}")


def check_every_offer(evening, checked):
    for device in (*evening.devices, "latecomer"):
        view = evening.room.view(device)
        for offer in view.offers:
            situation = (
                view.role,
                view.phase,
                view.seat is None,
                offer.kind,
                offer.about,
                offer.aside,
                offer.secret,
            )
            # A sentence is simply said, and the referee hears it.
            if situation in checked or offer.takes == "sentence":
                continue
            checked.add(situation)
            values = [choice.value for choice in offer.choices]
            if offer.takes == "nothing":
                values = [""]
            elif offer.takes != "choice" and not (
                offer.secret and offer.takes == "english" and view.role != "table"
            ):
                values = ["" if offer.takes == "sounds" else "babo"]
            for value in values[:8]:
                check_sayable(device, view, offer, value, evening.kit.phonics)


def test_every_kind_of_move_has_a_phrase():
    kinds = {*flibble.MOVES, *open_cards.MOVES, *gibberers.MOVES, *ROOM_MOVES} - REFEREE_ONLY
    assert kinds == set(section("phrases")["offers"])


@pytest.mark.parametrize("game", ["flibble", "gibberers"])
@pytest.mark.parametrize(("phones", "cards"), [(True, "secret"), (False, "secret"), (False, "open")])
def test_every_offer_and_choice_can_be_said(host, game, phones, cards):
    settings = {"cards": cards, "length": "short", "referee": "strict"}
    evening, checked = Evening(host, host.around.clock, Plan(game, 4, 3, phones, settings)), set()
    check_every_offer(evening, checked)
    evening.begin()
    evening.take("latecomer", "be_passed")
    evening.take(TABLE_DEVICE, "skip", "2")
    check_every_offer(evening, checked)
    evening.take(
        TABLE_DEVICE,
        "admit",
        "no",
        about=next(o.about for o in evening.room.view(TABLE_DEVICE).offers if o.kind == "admit"),
    )
    while evening.room.party.playing:
        evening.turn()
        check_every_offer(evening, checked)
    assert len({situation[3] for situation in checked}) >= 20


def test_an_offer_with_no_spoken_form_fails_the_check(host, monkeypatch):
    monkeypatch.setitem(section("phrases")["offers"], "add_bot", [])
    evening = Evening(host, host.around.clock, Plan("flibble", 3, 0))
    with pytest.raises(UnspeakableError, match="add_bot"):
        check_every_offer(evening, set())


def test_a_phrase_inside_chatter_means_nothing(host):
    evening = Evening(host, host.around.clock, Plan("flibble", 3, 0))
    parser = Parser(replace(grammar.build(TABLE_DEVICE, evening.room.view(TABLE_DEVICE)), dictation=None))
    assert parser.parse(as_heard(["gibble", "add a bot", "please"])).intent.offer.kind == "add_bot"
    assert parser.parse(as_heard(["we could", "add a bot"])).intent is None
    assert parser.parse(as_heard(["add a bot", "later"])).intent is None


def test_a_phone_knows_a_secret_choice_only_by_its_colour(host):
    evening = Evening(host, host.around.clock, Plan("gibberers", 3, 0))
    evening.begin()
    while evening.room.party.match.phase != "prepare":
        evening.turn()
    view = evening.room.view("phone 0")
    spoken = grammar.build("phone 0", view)
    said = {phrase for phrase, intent in spoken.replies.items() if isinstance(intent, Take) and intent.value}
    colours = {choice.code for choice in view.offers[0].choices}
    assert len(colours) == 5 and {phrase[-1].split()[-1] for phrase in said} == colours
