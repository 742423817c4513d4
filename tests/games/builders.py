"""Tiny positions and moves, so that a test shows only what its rule is about."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from gibble.games.moves import TABLE, Move, Player, Refusal
from gibble.games.party.seating import reseat
from gibble.games.registry import GAMES
from gibble.lines.catalogue import plain, render
from gibble.voice.phonics import RealPhonics
from gibble_speech.coining import English
from gibble_speech.sounds import Pronounced

ADA, BEN, CLEO, DIEGO = 1, 2, 3, 4
NAMES = ("Ada", "Ben", "Cleo", "Diego", "Emily", "Felix", "Grace", "Hugo")
# What the listener's model would tell the rules about these words.
ENGLISH = {
    "i": "AY1", "no": "N OW1", "know": "N OW1", "water": "W AO1 T ER0", "knight": "N AY1 T",
    "night": "N AY1 T", "flour": "F L AW1 ER0", "flower": "F L AW1 ER0", "laugh": "L AE1 F",
    "table": "T EY1 B AH0 L",
}  # fmt: skip
PHONICS = RealPhonics(
    English(
        tuple(Pronounced(*pair) for pair in ENGLISH.items()),
        {text: [sounds] for text, sounds in ENGLISH.items()},
    )
)


def players(count, bots=()):
    return tuple(Player(seat, NAMES[seat - 1], seat in bots) for seat in range(1, count + 1))


def step(state, seat, kind, value="", **more):
    return GAMES[state.game].apply(state, Move(seat, kind, str(value), **more), PHONICS)


def play(state, seat, kind, value="", **more):
    return step(state, seat, kind, value, **more).state


def seen(state, seat=TABLE):
    return GAMES[state.game].view(state, seat, PHONICS)


def offered(state, seat=TABLE):
    return {offer.kind for offer in seen(state, seat).offers}


def choices(view, kind):
    return [choice.value for offer in view.offers if offer.kind == kind for choice in offer.choices]


def reseated(state, roster):
    return reseat(GAMES[state.game], state, roster, roster).state


def cards_in_play(state):
    return set(GAMES[state.game].cards_in_play(state))


def with_bots(state, *seats):
    return reseated(state, [replace(player, bot=player.seat in seats) for player in state.players])


def text(*lines):
    return " ".join(plain(render(line)) for line in lines)


@contextmanager
def refused(saying):
    with pytest.raises(Refusal) as raised:
        yield raised
    assert saying in text(raised.value.reason)


def not_now():
    return refused("can't be done now")


def not_a_choice():
    return refused("not one of the choices")
