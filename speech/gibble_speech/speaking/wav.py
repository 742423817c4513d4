"""Every engine's sound as the one format that all browsers play: mono 16-bit WAV."""

import io

import numpy as np
import numpy.typing as npt

from gibble_speech.audio import to_wav

_PAUSE_SECONDS = 0.1
_TAIL_SECONDS = 0.15
_QUIET = 30


def encode(samples: npt.NDArray[np.int16], rate: int) -> bytes:
    """A short pause stands in for no sound at all, which browsers refuse to decode."""
    sound = samples if len(samples) else np.zeros(round(rate * _PAUSE_SECONDS), np.int16)
    return to_wav(sound.astype("<i2").tobytes(), rate)


def as_wav(sound_file: bytes) -> bytes:
    """macOS writes AIFF, perhaps of floats, and Windows whatever its voice prefers."""
    import soundfile  # In the voice's own process, so that the host does not need it.

    samples, rate = soundfile.read(io.BytesIO(sound_file), dtype="float32", always_2d=True)
    mono = (samples.mean(axis=1).clip(-1, 1) * 32767).astype(np.int16)
    # Engines end on a long silence, in which the host is deaf and its listeners wait.
    sounding = np.flatnonzero(np.abs(mono) > _QUIET)
    return encode(mono[: sounding.max(initial=0) + round(rate * _TAIL_SECONDS)], rate)


def is_silent(sound_file: bytes) -> bool:
    """So is a file that was never finished."""
    import soundfile

    try:
        samples, _ = soundfile.read(io.BytesIO(sound_file), dtype="float32")
    except soundfile.SoundFileError:
        return True
    return not (np.abs(samples) * 32767 > _QUIET).any()


SILENCE = encode(np.zeros(0, np.int16), 22050)
