"""The operating system's voice through pyttsx3. Each class lives in a worker, on its main thread.

pyttsx3's own `runAndWait` ends at a different moment on each driver, so each has its own way to wait.
"""

import ctypes
import os
import re
import sys
import tempfile
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import pyttsx3

from gibble_speech.errors import SpeechError
from gibble_speech.sounds import Pronounced
from gibble_speech.speaking import notations
from gibble_speech.speaking.script import VOICES, Part, write
from gibble_speech.speaking.wav import SILENCE, as_wav, is_silent

WORDS_A_MINUTE = 165


class SystemVoice(ABC):
    def __init__(self, driver: str) -> None:
        self._engine = pyttsx3.Engine(driver)
        self._finished = threading.Event()
        self._errors: list[Exception] = []
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self._engine.connect("error", self._note_error)

    def say(self, parts: Sequence[Part], voice: str, rate: float) -> bytes:
        for script in self._prepare(parts, voice):
            sound = self._record(script, rate)
            if not self._errors and not is_silent(sound):
                return as_wav(sound)
        # A voice may rightly make nothing of an emoji or a foreign script.
        if not self._errors and not re.search("[A-Za-z0-9]", write(parts, notations.respelling)):
            return SILENCE
        cause = self._errors[0] if self._errors else "it wrote no sound"
        raise SpeechError(f"The system's voice failed: {cause}.")

    def _record(self, script: str, rate: float) -> bytes:
        self._finished.clear()
        self._errors.clear()
        self._engine.setProperty("rate", round(WORDS_A_MINUTE * rate))
        # Windows cannot delete a file that a virus scanner holds, or that a failed voice left open.
        with tempfile.TemporaryDirectory(prefix="gibble-", ignore_cleanup_errors=True) as folder:
            file = Path(folder, "line.aiff" if isinstance(self, MacVoice) else "line.wav")
            self._engine.save_to_file(script, str(file))
            self._wait()
            return file.read_bytes() if file.exists() and not self._errors else b""

    def _note_error(self, exception: Exception, **_: object) -> None:
        self._errors.append(exception)
        self._finished.set()

    @abstractmethod
    def _prepare(self, parts: Sequence[Part], voice: str) -> list[str]:
        """Selects the voice and returns the texts to give the driver, in turn, until one makes a sound."""

    @abstractmethod
    def _wait(self) -> None:
        """Returns once the file is complete."""


# The variants that Vosk understood best: see docs/voices.md.
ESPEAK_VOICES = {
    "host": "en-us+Mike",
    "mentor": "en-us+f5",
    "flat": "en-us+Mike",
    "guest1": "en-us",
    "guest2": "en-us+f2",
    "guest3": "en-us+robert",
}
USUAL_PITCH_RANGE = 50


class EspeakVoice(SystemVoice):
    def __init__(self) -> None:
        self._espeak = _load_espeak()
        super().__init__("espeak")
        # Or its breath is seeded by the clock, and no run of a simulation could be repeated.
        self._espeak.dll.espeak_ng_SetRandSeed(ctypes.c_long(1))

    def _prepare(self, parts: Sequence[Part], voice: str) -> list[str]:
        self._engine.setProperty("voice", ESPEAK_VOICES[voice])
        self._espeak.SetParameter(self._espeak.RANGE, 0 if voice == "flat" else USUAL_PITCH_RANGE, 0)
        return [write(parts, notations.espeak_phonemes)]

    def _wait(self) -> None:
        self._engine.runAndWait()
        self._finished.wait()


def _load_espeak() -> Any:
    """pyttsx3's binding, made to use the library from our wheel and to read [[phonemes]]."""
    import espeakng_loader

    library = ctypes.CDLL(espeakng_loader.get_library_path())
    # espeak cuts a long path short and then exits, so this worker moves to the data instead.
    os.chdir(espeakng_loader.get_data_path())
    os.environ["ESPEAK_DATA_PATH"] = "."
    loader: Any = ctypes.cdll
    loader.LoadLibrary = lambda _name: library
    try:
        espeak: Any = import_module("pyttsx3.drivers._espeak")
    finally:
        del loader.LoadLibrary
    synth = espeak.Synth
    espeak.Synth = lambda text, flags: synth(text, flags=flags | espeak.PHONEMES)
    # Each run starts by stopping whatever plays. espeak also "plays" while it sets a rate, and the
    # driver would then cancel the line that follows.
    espeak.IsPlaying = lambda: False
    return espeak


# Gender and pitch. The pitch keeps them apart where only one voice is installed.
SAPI_VOICES = {
    "host": ("Male", 0),
    "mentor": ("Female", 4),
    "flat": ("Male", -4),
    "guest1": ("Female", -4),
    "guest2": ("Male", 5),
    "guest3": ("Female", 0),
}


def sapi_markup(parts: Sequence[Part], voice: str, word: Callable[[Pronounced], str]) -> str:
    # Chosen by markup, since the driver's list of voices raises if one of them names two languages.
    gender, pitch = SAPI_VOICES[voice]
    return (
        f'<voice optional="Language=409;Gender={gender}">'
        f'<pitch absmiddle="{pitch}">'
        f"{write(parts, word, escape)}</pitch></voice>"
    )


class WindowsVoice(SystemVoice):
    def __init__(self) -> None:
        super().__init__("sapi5")
        # The driver reads the voice's output stream before it saves. Until one is set, that opens the
        # loudspeaker, and raises if there is none.
        unheard = import_module("comtypes.client").CreateObject("SAPI.SpMemoryStream")
        self._engine.proxy._driver._tts.AudioOutputStream = unheard
        # From the first turn of an outside loop, commands run as they are given, and saving blocks.
        self._engine.startLoop(False)
        self._engine.iterate()

    def _prepare(self, parts: Sequence[Part], voice: str) -> list[str]:
        # Some voices refuse a pronunciation.
        return [
            sapi_markup(parts, voice, word) for word in (notations.sapi_pronunciation, notations.respelling)
        ]

    def _wait(self) -> None:
        self._engine.iterate()  # Only drains COM's events.


class MacVoice(SystemVoice):
    # Many English voices of macOS are novelties that sing or whisper, so these go first.
    _CLEAR = ("Samantha", "Daniel", "Fred", "Karen", "Moira", "Tessa", "Alex", "Rishi", "Kathy", "Ralph")

    def __init__(self) -> None:
        super().__init__("nsss")
        installed = {voice.name: voice.id for voice in self._engine.getProperty("voices")}
        clear = [installed[name] for name in self._CLEAR if name in installed]
        clear = clear or [self._engine.getProperty("voice")]
        self._voices = {voice: clear[index % len(clear)] for index, voice in enumerate(VOICES)}
        # The driver's own loop stops the synthesizer early on every line but the first.
        self._engine.startLoop(False)
        self._engine.iterate()

    def _prepare(self, parts: Sequence[Part], voice: str) -> list[str]:
        self._engine.setProperty("voice", self._voices[voice])
        # Now and then macOS reports a line as finished and leaves its file empty.
        return [write(parts, notations.respelling)] * 2

    def _wait(self) -> None:
        foundation = import_module("Foundation")
        while not self._finished.is_set():
            soon = foundation.NSDate.dateWithTimeIntervalSinceNow_(0.01)
            foundation.NSRunLoop.currentRunLoop().runUntilDate_(soon)


def system_voice() -> SystemVoice:
    if sys.platform == "win32":
        return WindowsVoice()
    return MacVoice() if sys.platform == "darwin" else EspeakVoice()
