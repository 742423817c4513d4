"""Tells a player's voice from its background, by level and by the detector's chances.

Music can pass for a voice, and a television is one, but neither rises above its own usual peaks, the `top`.
"""

import math

import numpy as np

from gibble_speech.audio import Samples
from gibble_speech.listening.capturing.background import BLOCK, peak
from gibble_speech.listening.capturing.detector import LIKELY, ONSET, PROBABLE, SURE
from gibble_speech.listening.capturing.echo import Flags

# Lengths in frames.
SHORTEST, SHORTEST_NOISY = 4, 8
SHORTEST_DIN = 125
# How far speech reaches beyond its core: in any case, and while it is surely a voice.
REACH, SURE_REACH = 10, 30
# Levels in decibels.
QUIETEST = -66.0
ABOVE_FLOOR, BARELY_ABOVE_FLOOR = 7.0, 3.0
# Below the loudest frame: all of the speech, and its core.
BELOW_PEAK, CORE = 38.0, 12.0
# Above the top: the least for a core, for speech that can be refereed, and for what cannot be background.
STANDS_OUT, CLEAR, FAR_OUT = 3.0, 7.0, 10.0
# One voice falls at least this far between its syllables.
SYLLABLE_DEPTH = 13.0


def speech_frames(levels: Samples, chances: Samples, floor: float, top: float) -> Flags:
    """The `chances` may run on beyond the `levels`."""
    highest, count = float(levels.max()), len(levels)
    above_floor = min(max((highest - floor) / 2, BARELY_ABOVE_FLOOR), ABOVE_FLOOR)
    loud = levels > max(QUIETEST, floor + above_floor, highest - BELOW_PEAK)
    loud &= _spread(chances > LIKELY, ONSET, 0)[:count]
    if not loud.any():
        return loud
    stands_out = min(max(highest - CORE, top + STANDS_OUT), top + FAR_OUT)
    sure = chances[:count] > SURE
    if top == -math.inf and sure.any() and len(rest := levels[~_spread(sure, ONSET, 0)]) >= BLOCK:
        # A microphone that has just opened knows its background only from around the voice.
        stands_out = min(highest - CORE, peak(rest) + FAR_OUT)
    core = loud & (levels > max(stands_out, floor + ABOVE_FLOOR))
    if (core & (levels > top + CLEAR)).sum() >= SHORTEST:
        sure &= _spread(core, SURE_REACH, SURE_REACH)
    elif not sure.any():
        return sure
    return loud & (_spread(core, REACH, REACH) | _spread(sure, ONSET, 0))


def is_speech(levels: Samples, chances: Samples, top: float) -> bool:
    """Of one stretch. The less it rises above the background, the surer the detector must be."""
    if len(levels) < SHORTEST:
        return False
    if rise(levels, top) < CLEAR:
        return bool((chances > SURE).sum() >= SHORTEST_NOISY)
    return rise(levels, top) > FAR_OUT or bool(chances.max() > PROBABLE)


def is_din(levels: Samples) -> bool:
    """Of consecutive frames. Many voices at once fill each other's gaps."""
    # The upper share is small enough for one short word to set it.
    return len(levels) >= SHORTEST_DIN and bool(np.ptp(np.quantile(levels, [0.2, 0.97])) < SYLLABLE_DEPTH)


def rise(levels: Samples, top: float) -> float:
    return peak(levels) - top


def _spread(flags: Flags, earlier: int, later: int) -> Flags:
    return np.convolve(flags, np.ones(earlier + later + 1))[earlier:][: len(flags)] > 0
