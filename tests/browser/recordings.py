"""People's recordings, as the microphone of a page."""

import numpy as np
import soundfile

RATE = 16000


def load(recording, *clips):
    """The next microphone to open hears these clips once, a short breath apart."""
    parts = [np.zeros(RATE)]
    for clip in clips:
        parts += [soundfile.read(clip)[0], np.zeros(RATE // 10)]
    soundfile.write(recording, np.concatenate([*parts, np.zeros(RATE)]), RATE, subtype="PCM_16")


def foreign(clips, *spellings):
    return [clips / "languages" / "toki-pona" / f"{spelling}.flac" for spelling in spellings]


def english(clips, text):
    kind = "english-sentences" if " " in text else "english-words"
    return clips / kind / "allison" / f"{text.replace(' ', '_')}.flac"
