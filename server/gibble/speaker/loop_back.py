"""Plays a line, listens to it through the microphone, and says what would spoil a game."""

import asyncio
from dataclasses import dataclass

import numpy as np

from gibble.speaker.sound import Sound
from gibble_speech.audio import RATE, Samples, to_samples
from gibble_speech.listening.capturing.microphones import Microphones, Utterance

QUIET_SECONDS = 1.0
REPLY_SECONDS = 3.5
CHUNK_SECONDS = 0.1
# How far the best match with the line must stand out from all the others.
FOUND = 12
CLIPPED, MOST_CLIPPED_SHARE = 0.98, 0.002
LONGEST_DELAY_SECONDS = 0.6
# In decibels: above the room's noise, and below full scale.
LEAST_MARGIN, FAINTEST = 12, -50
LOUDEST_NOISE = -30
# Speech that begins later than this after the line is someone's reply, and no echo.
ECHO_SECONDS = 0.3


@dataclass(frozen=True)
class Recording:
    line: bytes
    heard: bytes
    # Seconds into `heard` at which the line was sent to the loudspeaker.
    started: float


@dataclass(frozen=True)
class Verdict:
    ok: bool
    detail: str
    mend: str = ""


async def record(sound: Sound, line: bytes) -> Recording:
    await sound.hear()  # Some devices click as they open.
    await asyncio.sleep(QUIET_SECONDS)
    before = await sound.hear()
    await sound.play(line)
    heard = before + await sound.hear()
    await asyncio.sleep(REPLY_SECONDS)
    return Recording(line, heard + await sound.hear(), len(before) / 2 / RATE)


def judge(recording: Recording) -> Verdict:
    line, heard = to_samples(recording.line), to_samples(recording.heard)
    start = round(recording.started * RATE)
    if not heard.any():
        return Verdict(
            False,
            "The microphone gives only silence.",
            "Unmute it and raise its level, or choose another with --input. On macOS and Windows, let "
            "the terminal use the microphone in the privacy settings.",
        )
    noise, delay = _level(heard[:start], 50), _delay(line, heard[start:])
    if noise > LOUDEST_NOISE:
        mend = "Turn music or a fan down or, if the room is quiet, lower the microphone's level."
        return Verdict(False, f"The microphone hears a loud background ({noise:.0f} dB).", mend)
    ended = recording.started + (delay or 0) + len(line) / RATE
    utterances = _as_the_host_hears(recording)
    if delay is None:
        if any(utterance.ended > ended + ECHO_SECONDS for utterance in utterances):
            return Verdict(True, "The microphone hears you and not the loudspeaker, which is ideal.")
        return Verdict(
            False,
            "The microphone heard neither the line nor a reply.",
            "If you heard no line, turn the loudspeaker up or choose another with --output. If you did, "
            "run this again and answer it; failing that, raise the microphone's level or set --input.",
        )
    during = heard[start + round(delay * RATE) :][: len(line)]
    level = _level(during, 90)
    if np.mean(np.abs(during) > CLIPPED) > MOST_CLIPPED_SHARE:
        mend = "Turn the loudspeaker or the microphone's level down, or move them apart."
        return Verdict(False, "The line overloads the microphone, so nobody could cut in.", mend)
    if level < max(noise + LEAST_MARGIN, FAINTEST) and not any(one.started > ended for one in utterances):
        mend = "Turn the loudspeaker or the microphone's level up, or quieten the room."
        return Verdict(
            False, f"The line comes back faintly ({level:.0f} dB, over {noise:.0f} dB of noise).", mend
        )
    if delay > LONGEST_DELAY_SECONDS:
        mend = "Use a cable in place of Bluetooth or a television's sound."
        return Verdict(False, f"The line comes back {delay:.1f} s late, so gibble may answer itself.", mend)
    if any(utterance.started < ended - ECHO_SECONDS for utterance in utterances):
        return Verdict(
            False,
            "gibble cannot take its own voice out of what it hears, so cutting in will be hard.",
            "Keep quiet during the line. Then turn the loudspeaker down, move it from the microphone and "
            "from bare walls, and turn off any sound effects.",
        )
    return Verdict(
        True, f"The line comes back at {level:.0f} dB after {delay:.2f} s, and its echo is removed."
    )


def _level(samples: Samples, percentile: float) -> float:
    """Of stretches of 50 ms, in decibels below full scale."""
    size = RATE // 20
    frames = np.pad(samples, (0, size - len(samples) % size)).reshape(-1, size)
    return float(10 * np.log10(np.percentile(frames.var(axis=1), percentile) + 1e-10))


def _delay(line: Samples, heard: Samples) -> float | None:
    """Seconds until the line is heard, if it is. By phase alone, whatever the loudspeaker's tone."""
    size = len(line) + len(heard)
    cross = np.fft.rfft(heard, size) * np.fft.rfft(line, size).conj()
    match = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-9), size))[: len(heard)]
    return int(match.argmax()) / RATE if match.max() > FOUND * np.sqrt(np.mean(match**2)) else None


def _as_the_host_hears(recording: Recording) -> list[Utterance]:
    """What is left for the listener, once the host has taken out the line."""
    microphones, utterances, size = Microphones(), [], round(2 * RATE * CHUNK_SECONDS)
    microphones.expect(recording.line, 0)
    now, ended = 0.0, recording.started + len(recording.line) / 2 / RATE
    for first in range(0, len(recording.heard), size):
        now += CHUNK_SECONDS
        microphones.playing(recording.started <= now <= ended + CHUNK_SECONDS, now)
        utterances += microphones.feed("microphone", recording.heard[first : first + size], now)
    return utterances + microphones.close("microphone", now)
