"""Nothing works by touch alone. No audio here: each move is talked through on text."""

import re
from dataclasses import replace

import pytest

from gibble.games.flibble import rules as flibble
from gibble.games.gibberers import rules as gibberers
from gibble.games.moves import Choice, Offer, verbatim
from gibble.games.open_flibble import rules as open_cards
from gibble.games.party.rules import ROOM_MOVES
from gibble.voice import dialogue, examples, hearing, menus
from gibble.voice.dialogue import Dialogue, Manner
from gibble.voice.scene import Scene
from gibble.voice.understanding import understand
from tests.voice.talking import (
    FLIBBLE,
    GIBBERERS,
    OPEN_FLIBBLE,
    PLANS,
    TextEar,
    at,  # noqa: F401
    audio_of,
    moment_at,
    moments,
    text,
)

# ruff: noqa: F811

REFEREE_ONLY = {"slip", "time_up", "move_on", "looked_up", "remind", "invite"}
# The host asks for these, so a bare value or reply takes them. A sentence is simply said.
ASKED_FOR = {"call", "tell", "spell", "withdraw", "say", "respond"}
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
MOST_CHOICES = 8


class Talk:
    """One microphone in a scene that holds still."""

    def __init__(self, scene, english, state=None, moves=()):
        self.scene, self.english, self.state, self.moves = scene, english, state or Dialogue(), moves

    def after(self, said):
        scene, now = replace(self.scene, question=self.state.question), max(0, self.state.at) + 3
        readings = hearing.hear(audio_of(said), hearing.expected(scene, ()), TextEar())
        meant = understand(readings, scene, self.english)
        turn = dialogue.respond(self.state, meant, Manner(now, now + 1), scene, scene)
        return Talk(self.scene, self.english, turn.dialogue, turn.moves)

    def takes(self, offer, value):
        """Whether it has made this move, or does so at a yes."""
        question = self.state.question
        moves = self.after("yes").moves if question and question.value is not None else self.moves
        return any(
            move.offer.id == offer.id and value in (None, move.value, move.value.lower()) for move in moves
        )


def openings(offer):
    """Ways to bring an offer up: none at all, its plainest example, and its label."""
    if offer.voice.words:
        yield " ".join(f"*{word.spelling}" for word in offer.voice.words)
    if not offer.aside and offer.takes != "nothing":
        yield ""
    for name in (f"{offer.kind}.{offer.about}", offer.kind):
        yield from [f"gibble {one}" for one in examples.sections().get(name, ()) if "{" not in one][:1]
    label = menus.as_said(text(offer.label))
    for word in menus.words_in(offer.label):
        label = re.sub(rf"\b{word.spelling}\b", f"*{word.spelling}", label)
    yield f"gibble {label}"


def namings(choice, offer, view):
    if menus.is_overheard(offer, view):
        return [choice.code]
    numbers = [
        f"number {NUMBERS[number - 1]}" for number, one in menus.numbered(offer).items() if one == choice
    ]
    return [
        *menus.names_of(choice, offer),
        *(f"*{word.spelling}" for word in menus.words_in(choice.label)),
        *numbers,
    ]


def values_of(offer, view):
    """Each value to reach, or None for any, with the ways to say it."""
    if offer.takes == "nothing":
        return [("", [])]
    if offer.takes == "choice" or menus.is_overheard(offer, view):
        return [(choice.value, namings(choice, offer, view)) for choice in offer.choices[:MOST_CHOICES]]
    if offer.takes == "letters":
        return [(offer.letters[:4], [" ".join(offer.letters[:4].upper())])]
    return [("river", ["river"]) if offer.takes == "english" else (None, ["*babo"])]


def unsayable(device, view, offer, english):
    """The values of this offer that nothing said could reach."""
    start, left = Talk(Scene(device, view), english), values_of(offer, view)
    for opening in openings(offer):
        talk = start.after(opening) if opening else start
        left = [
            (value, ways)
            for value, ways in left
            if not (talk.takes(offer, value) or any(talk.after(way).takes(offer, value) for way in ways))
        ]
        if not left:
            break
    return [(view.role, view.phase, offer.kind, offer.about, value) for value, _ in left]


def check(views, english, checked):
    missed = []
    for device, view in views:
        talking = any(offer.takes == "sentence" for offer in view.offers)
        for offer in view.offers:
            where = (view.role, view.seat is None, view.phase) if not offer.aside or offer.secret else talking
            about = offer.about if offer.kind == "set" else ""
            situation = offer.kind, about, offer.takes, offer.aside, offer.secret, where
            if situation not in checked and offer.takes != "sentence":
                checked.add(situation)
                missed += unsayable(device, view, offer, english)
    return missed


def test_every_kind_of_move_has_examples_unless_the_host_asks_for_it():
    kinds = {*flibble.MOVES, *open_cards.MOVES, *gibberers.MOVES, *ROOM_MOVES} - REFEREE_ONLY
    taught = {name.partition(".")[0] for name in examples.sections()}
    assert kinds - taught == ASKED_FOR
    assert {name.partition(".")[0] for name in examples.sections("moves")} <= kinds


def test_every_offer_and_choice_of_whole_games_can_be_said(english):
    views = (pair for plan in PLANS.values() for moment in moments(plan) for pair in moment.views.items())
    checked = set()
    assert check(views, english, checked) == []
    assert len({kind for kind, *_ in checked}) >= 40


def test_the_offers_of_latecomers_and_absentees_can_be_said(at, english):
    table, checked = at(FLIBBLE, "coin"), set()
    table.connect("late")
    for move in (("skip", "2"), ("be_passed", "", "late"), ("admit", "yes"), ("pause",)):
        views = [(device, table.room.view(device)) for device in table.pages]
        assert check(views, english, checked) == []
        table.tap(*move)
    assert check([("table", table.view)], english, checked) == []
    assert {"claim", "unask", "admit", "back", "welcome_back", "resume"} <= {kind for kind, *_ in checked}


@pytest.mark.parametrize(
    "offer",
    [
        Offer("juggle", verbatim("🤹"), aside=True, id="juggle"),
        Offer(
            "juggle",
            verbatim("Juggle"),
            "choice",
            tuple(Choice(c, verbatim("🤹")) for c in "abcdefghijk"),
            id="j",
        ),
    ],
    ids=["no wording", "nameless choices"],
)
def test_an_offer_that_cannot_be_said_fails_the_check(english, offer):
    view = moment_at(OPEN_FLIBBLE, "call").views["table"]
    view = replace(view, offers=(*view.offers, offer))
    assert unsayable("table", view, offer, english)


def test_a_phone_knows_a_secret_choice_only_by_its_colour(english):
    view = moment_at(GIBBERERS, "prepare").views["phone 0"]
    talk, offer = Talk(Scene("phone 0", view), english), view.offers[0]
    assert len({choice.code for choice in offer.choices}) == 5
    for number, choice in zip(NUMBERS, offer.choices, strict=False):
        assert talk.after(f"I'll take {choice.code}").takes(offer, choice.value)
        for said in (text(choice.label), f"number {number}", f"Gibble, the {text(choice.label)} one"):
            assert not talk.after(said).takes(offer, None)
