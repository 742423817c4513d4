"""The sound hardware, through PortAudio. Runs in a child process: see `sound.py`."""

import re
import threading
import time
from collections import deque
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from gibble_speech.audio import RATE, Samples, to_pcm, to_samples
from gibble_speech.errors import SpeechError

Kind = Literal["input", "output"]

NOUNS = {"input": "microphone", "output": "loudspeaker"}
NEEDS_THE_EXTRA = 'The speaker is not installed: run python3 run.py speaker, or pip install ".[speaker]".'
# Enough that a busy Raspberry Pi leaves no gap in a line.
BUFFER_SECONDS = 0.1
STALLED_SECONDS = 3
MOST_BLOCKS_KEPT = 2000
# PortAudio gives a device one default rate, though it may record and play at different ones. Some
# speakerphones accept 16 kHz out and then play it far too fast, so 48 kHz goes first.
BEST_RATE_OUT, OTHER_RATES = 48000, (48000, 44100, 32000, RATE)
# PortAudio's number for that error.
INVALID_SAMPLE_RATE = -9997


@dataclass(frozen=True)
class Device:
    kind: Kind
    number: int
    name: str
    system: str
    rate: float
    default: bool

    @property
    def lasting_name(self) -> str:
        """Without ALSA's card number, which changes when a device is plugged in again."""
        return re.sub(r" \(hw:\d+,\d+\)$", "", self.name)

    @property
    def card(self) -> str:
        """What a device's two directions share: ALSA's card number, or what Windows puts in brackets."""
        found = re.search(r"\((hw:\d+),\d+\)$", self.name) or re.search(r" \((.+)", self.name)
        return found[1] if found else self.name


def choose_both(devices: list[Device], hearing: str | None, playing: str | None) -> tuple[Device, Device]:
    """With no wish for a loudspeaker, it is the microphone's own, unless the system has chosen them both."""
    microphone = choose(devices, "input", hearing)
    # With no sound server, ALSA's default output is only its first card.
    if playing is None and (hearing is not None or microphone.card.startswith("hw:")):
        same = ("output", microphone.system, microphone.card)
        devices = [one for one in devices if (one.kind, one.system, one.card) == same] or devices
    return microphone, choose(devices, "output", playing)


def choose(devices: list[Device], kind: Kind, wish: str | None) -> Device:
    """By its number, its name or a part of that, or else the system's default."""
    fitting = [device for device in devices if device.kind == kind]
    if not fitting:
        raise SpeechError(f"This computer has no {NOUNS[kind]}: plug one in.")
    if wish is None:
        return next((device for device in fitting if device.default), fitting[0])
    if wish.isdecimal():
        found = [device for device in fitting if str(device.number) == wish]
    else:
        found = [device for device in fitting if wish.casefold() in device.name.casefold()]
    if not found:
        raise SpeechError(
            f'There is no {NOUNS[kind]} "{wish}": plug it in, or choose from gibble speaker --list-devices.'
        )
    return min(found, key=lambda device: device.lasting_name.casefold() != wish.casefold())


class SoundCard:
    """Takes and gives 16 kHz mono PCM, whatever the devices' own rates."""

    def __init__(self) -> None:
        try:
            import sounddevice
            import soxr
        except ImportError as error:
            raise SpeechError(NEEDS_THE_EXTRA) from error
        except OSError as error:
            raise SpeechError(
                "Sound needs PortAudio: on Debian, Ubuntu or Pi OS, run sudo apt install libportaudio2."
            ) from error
        self._portaudio, self._soxr = sounddevice, soxr
        self._streams: dict[Kind, Any] = {}
        self._last_block: dict[Kind, float] = {}
        self._heard: deque[Samples] = deque(maxlen=MOST_BLOCKS_KEPT)
        self._unplayed = np.zeros(0, np.float32)
        self._lock = threading.Lock()

    def devices(self) -> list[Device]:
        systems = self._portaudio.query_hostapis()
        return [
            Device(
                kind,
                found["index"],
                found["name"],
                systems[found["hostapi"]]["name"],
                found["default_samplerate"],
                found["index"] == self._portaudio.default.device[kind],
            )
            for kind in ("input", "output")
            for found in self._portaudio.query_devices()
            if found[f"max_{kind}_channels"]
        ]

    def open(self, microphone: Device, loudspeaker: Device) -> None:
        self._start(microphone, self._portaudio.InputStream, self._record)
        self._resampler = self._soxr.ResampleStream(self._streams["input"].samplerate, RATE, 1)
        self._start(loudspeaker, self._portaudio.OutputStream, self._fill)

    def hear(self) -> bytes:
        """All that the microphone has caught since the last call. Raises once either device has gone."""
        for kind, stream in self._streams.items():
            if not stream.active or time.monotonic() - self._last_block[kind] > STALLED_SECONDS:
                raise SpeechError(f"The {NOUNS[kind]} has stopped.")
        blocks = [self._heard.popleft() for _ in range(len(self._heard))]
        return to_pcm(self._resampler.resample_chunk(np.concatenate(blocks))) if blocks else b""

    def play(self, pcm: bytes, gain: float) -> None:
        """After whatever is playing."""
        samples = self._soxr.resample(to_samples(pcm) * gain, RATE, self._streams["output"].samplerate)
        with self._lock:
            self._unplayed = np.concatenate([self._unplayed, samples])

    def stop(self) -> None:
        with self._lock:
            self._unplayed = self._unplayed[:0]

    def seconds_unplayed(self) -> float:
        return float(len(self._unplayed) / self._streams["output"].samplerate)

    def _start(self, device: Device, stream: Any, callback: Any) -> None:
        named = f'The {NOUNS[device.kind]} "{device.name}"'
        rates = (BEST_RATE_OUT,) * (device.kind == "output") + (device.rate, *OTHER_RATES)
        for rate in dict.fromkeys(rates):
            try:
                self._streams[device.kind] = stream(
                    rate,
                    device=device.number,
                    channels=1,
                    dtype="float32",
                    latency=BUFFER_SECONDS,
                    callback=callback,
                )
                self._streams[device.kind].start()
            except self._portaudio.PortAudioError as error:
                if error.args[1:2] == (INVALID_SAMPLE_RATE,):
                    continue
                cause = error.args[0].rpartition(": ")[2]
                raise SpeechError(
                    f"{named} will not open, so another program may be using it ({cause})."
                ) from error
            self._last_block[device.kind] = time.monotonic()
            return
        raise SpeechError(f"{named} takes none of the usual sample rates, from 16 to 48 kHz.")

    def _record(self, block: Samples, *_: object) -> None:
        self._last_block["input"] = time.monotonic()
        self._heard.append(block[:, 0].copy())

    def _fill(self, block: Samples, *_: object) -> None:
        self._last_block["output"] = time.monotonic()
        with self._lock:
            now, self._unplayed = self._unplayed[: len(block)], self._unplayed[len(block) :]
        block[: len(now), 0], block[len(now) :] = now, 0
