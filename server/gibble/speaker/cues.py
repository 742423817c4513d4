"""The protocol's cues and volumes, from the file that the pages are built with."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from gibble_speech.audio import RATE, to_pcm

# No cue is lower than this, which is about where a small speakerphone gives out.
MIDDLE_C = 261.63
ATTACK_SECONDS = 0.01
# What is left of a note when it ends.
FADED = 0.0005
# The strength of each harmonic, by its number.
WAVES = {
    "sine": {1: 1.0},
    "triangle": {n: 8 / (np.pi * n) ** 2 * (-1) ** (n // 2) for n in range(1, 16, 2)},
    "square": {n: 4 / (np.pi * n) for n in range(1, 16, 2)},
}


@cache
def _sounds() -> dict[str, Any]:
    found: dict[str, Any] = json.loads((files("gibble_web") / "sounds.json").read_bytes())
    return found


def gain_of(volume: str) -> float:
    """The usual one, for a volume that only a newer host knows."""
    volumes = _sounds()["volumes"]
    return float(volumes.get(volume, volumes["normal"]))


@cache
def cue_sound(name: str) -> bytes:
    """Empty for a cue that only a newer host knows."""
    if not (cue := _sounds()["cues"].get(name)):
        return b""
    time = np.arange(round(cue["ring"] * RATE)) / RATE
    fading = FADED ** (np.maximum(time - ATTACK_SECONDS, 0) / (1.5 * cue["ring"]))
    envelope = _sounds()["loudness"] * cue.get("volume", 1) * np.minimum(time / ATTACK_SECONDS, 1) * fading
    notes, step = cue["notes"].split(), round(cue["beat"] * RATE)
    tune = np.zeros(step * (len(notes) - 1) + len(time), np.float32)
    for place, note in enumerate(notes):
        for wave, multiple, loudness in _sounds()["timbres"][cue["timbre"]]:
            for harmonic, strength in WAVES[wave].items():
                hertz = MIDDLE_C * 2 ** (int(note) / 12) * multiple * harmonic
                if hertz < RATE / 2:
                    tone = loudness * strength * np.sin(2 * np.pi * hertz * time)
                    tune[place * step :][: len(time)] += envelope * tone
    return to_pcm(tune)
