"""Whether words caught during playback could be the host's own."""

from collections.abc import Iterable

from rapidfuzz import fuzz

from gibble.games.resemblance import as_heard
from gibble.voice import menus
from gibble.voice.intents import Readings

ALIKE = 78
TELLING_WORDS = 4
COMPARED_READINGS = 3


def could_be(readings: Readings, lines: Iterable[str], *, subtracted: bool) -> bool:
    """Once the host's voice has been `subtracted`, little of it is left, so only a long likeness counts."""
    own = _key(" ".join(lines))
    heard = [reading.heard for reading in readings.english[:COMPARED_READINGS]]
    heard += [readings.refereed.heard] if readings.refereed else []
    texts = (
        " ".join(item.text or "".join(word.spelling for word in item.sounded[:1]) for item in one)
        for one in heard
    )
    return any(
        fuzz.partial_ratio(key, own) >= ALIKE
        for key in map(_key, texts)
        if len(key.split()) >= (TELLING_WORDS if subtracted else 1)
    )


def _key(text: str) -> str:
    """Spelt by sound, and with its edges marked so that "no" is not found in "another"."""
    return f" {' '.join(map(as_heard, menus.as_said(text).split()))} "
