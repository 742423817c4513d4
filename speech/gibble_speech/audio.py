"""Audio is bytes of 16 kHz mono 16-bit PCM everywhere; this converts to and from files."""

import io
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gibble_speech.errors import SpeechError

RATE = 16000
LONGEST_SECONDS = 600

Samples = NDArray[np.float32]


def read_audio(path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SpeechError(f"{path} cannot be read: {error.strerror}.") from error
    return decode_audio(data, str(path))


def decode_audio(data: bytes, name: str = "The recording") -> bytes:
    """The contents of a WAV, AIFF, FLAC, Ogg or MP3 file, at any rate and with any number of channels."""
    if not data:
        raise SpeechError(f"{name} is an empty file.")
    try:
        # Late, so that a computer which cannot load them still hosts by touch.
        import soundfile
        import soxr
    except (ImportError, OSError) as error:
        raise SpeechError(f"A library for audio files cannot be loaded ({error}).") from error
    try:
        with soundfile.SoundFile(io.BytesIO(data)) as file:
            rate = file.samplerate
            if not 4000 <= rate <= 384_000:
                raise SpeechError(f"{name} has a sample rate of {rate} Hz, which cannot hold speech.")
            blocks = [np.zeros((0, file.channels), np.float32)]
            # Streamed files often state no length, or a wrong one.
            while len(block := file.read(rate, dtype="float32", always_2d=True)):
                blocks.append(block)
                if len(blocks) > LONGEST_SECONDS + 1:
                    raise SpeechError(f"{name} is longer than {LONGEST_SECONDS // 60} minutes.")
    except soundfile.SoundFileError as error:
        raise SpeechError(f"{name} is damaged, or is not WAV, FLAC, Ogg or MP3 audio.") from error
    mono = np.nan_to_num(np.concatenate(blocks), posinf=1, neginf=-1).mean(axis=1)
    return to_pcm(mono if rate == RATE else soxr.resample(mono, rate, RATE))


def to_wav(pcm: bytes, rate: int = RATE) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(pcm)
    return buffer.getvalue()


def to_samples(pcm: bytes) -> Samples:
    """Samples from -1 to 1. An odd last byte is dropped."""
    return np.frombuffer(pcm, "<i2", len(pcm) // 2).astype(np.float32) / np.float32(32768)


def to_pcm(samples: Samples) -> bytes:
    return np.clip(np.rint(samples * 32768), -32768, 32767).astype("<i2").tobytes()
