"""How loud a microphone's background gets: the beat of its music, or the voice of its television."""

import math
from collections import deque
from statistics import median

import numpy as np

from gibble_speech.audio import Samples
from gibble_speech.listening.capturing.detector import LIKELY, ONSET, SURE
from gibble_speech.listening.capturing.echo import Flags

# Lengths in frames. A voice that runs on for this long with no gap is no player's.
BLOCK, ENDLESS = 25, 750
# What counts as a gap: before that, and after.
GAP, LONG_GAP = 40, 100
# Players leave room for the app to speak, however briskly they answer it. A television does not.
GAP_BESIDE_THE_APP = 15
# Enough blocks to outlast a laugh.
BLOCKS, FEWEST_BLOCKS = 14, 4
# In decibels. A voice strays further above its usual peaks than music does.
VOICE_SWING = 4.0


def peak(levels: Samples) -> float:
    """The level of the loud moments, which a single click does not set."""
    rank = len(levels) * 9 // 10
    return float(np.partition(levels, rank)[rank])


class Background:
    def __init__(self) -> None:
        self._levels = self._chances = np.zeros(0, np.float32)
        self._voiceless: deque[float] = deque(maxlen=BLOCKS)
        self._first: list[float] = []
        self._all: deque[float] = deque(maxlen=ENDLESS // BLOCK)
        self._run = self._gap = 0
        self._beside_the_app = False

    @property
    def top(self) -> float:
        """The level of its usual peaks, or minus infinity while that is unknown."""
        if self._run >= ENDLESS and self._all:
            return median(self._all) + VOICE_SWING
        if len(self._voiceless) > BLOCKS // 2:
            return median(self._voiceless)
        # So few blocks may be mostly an unclear voice.
        return min(self._voiceless) if len(self._voiceless) >= FEWEST_BLOCKS else -math.inf

    def add(self, levels: Samples, chances: Samples, playing: Flags) -> None:
        """The next frames. Those in which the app was `playing` tell nothing of the room."""
        for is_voice, is_masked in zip(chances > LIKELY, playing, strict=True):
            if not is_masked:
                self._gap, self._run = 0 if is_voice else self._gap + 1, self._run + 1
            self._beside_the_app = is_masked or (self._beside_the_app and not is_voice)
            gap = GAP_BESIDE_THE_APP if self._beside_the_app else GAP
            if self._gap >= (gap if self._run < ENDLESS else LONG_GAP):
                self._run = 0
        self._levels = np.concatenate([self._levels, levels[~playing]])
        self._chances = np.concatenate([self._chances, chances[~playing]])
        while len(self._levels) >= BLOCK + ONSET:
            self._all.append(peak(self._levels[:BLOCK]))
            if not (self._chances[: BLOCK + ONSET] > SURE).any():
                self._note(self._all[-1], plainly=bool(self._chances[: BLOCK + ONSET].mean() < LIKELY))
            self._levels, self._chances = self._levels[BLOCK:], self._chances[BLOCK:]

    def _note(self, level: float, plainly: bool) -> None:
        """The first two plainly voiceless blocks fill the memory, lest an unclear voice outvote them."""
        self._voiceless.append(level)
        if plainly and len(self._voiceless) < BLOCKS:
            self._first.append(level)
            if len(self._first) == 2:
                self._voiceless.extend([max(self._first)] * BLOCKS)
