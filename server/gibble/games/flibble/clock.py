"""The optional time limit on inventing and on matching, in both kinds of Flibble."""

import random
from collections.abc import Mapping
from dataclasses import replace

from gibble.games.flibble.board import Board
from gibble.games.flibble.bots.spelling import sayable
from gibble.games.flibble.suggestions import suggestions
from gibble.games.moves import RARE, REFEREE, Offer, Phonics, Timer, View, Word, line
from gibble.games.settings import Setting

CLOCK = Setting("flibble_clock", ("off", "45", "60", "90"), live=True)


def seconds_in(settings: Mapping[str, str]) -> int:
    chosen = CLOCK.of(settings)
    return 0 if chosen == "off" else int(chosen)


def clocked(shown: View[Board], seat: int, seconds: int) -> View[Board]:
    if not seconds or seat != REFEREE:
        return shown
    timer = Timer(f"{shown.stage}.clock.{seconds}", "time_up", seconds, shown=True)
    offer = Offer("time_up", line("flibble.time_up"), aside=True, voice=RARE)
    return replace(shown, offers=(*shown.offers, offer), timers=(*shown.timers, timer))


def stopgap(rack: str, phonics: Phonics) -> Word:
    """For whoever has no word when the time is up. A round cannot be scored without one."""
    return phonics.word((suggestions(rack, phonics) or sayable(rack, 1, random.Random(rack)))[0])
