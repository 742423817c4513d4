"""pyttsx3's own Windows and macOS drivers, over doubles of the system libraries that they call."""

import io
import sys
from pathlib import Path
from types import SimpleNamespace as Namespace
from unittest.mock import Mock
from xml.etree import ElementTree

import numpy as np
import pytest
import soundfile

from gibble_speech.errors import SpeechError
from gibble_speech.sounds import Pronounced
from gibble_speech.speaking import VOICES
from gibble_speech.speaking.script import tidy
from gibble_speech.speaking.system import MacVoice, WindowsVoice
from gibble_speech.speaking.wav import SILENCE

SNARGLE = Pronounced("bbc", "S N AA1 R G AH0 L")
TONE = np.sin(np.arange(11025) / 10) / 2


@pytest.fixture
def install(monkeypatch):
    def modules(named):
        for name, module in named.items():
            monkeypatch.setitem(sys.modules, name, module)

    yield modules
    for driver in ("sapi5", "nsss"):
        sys.modules.pop(f"pyttsx3.drivers.{driver}", None)


def is_the_tone(wav):
    return wav.startswith(b"RIFF") and soundfile.read(io.BytesIO(wav))[0] == pytest.approx(TONE, abs=0.001)


class FileStream:
    def Open(self, name, _mode):
        self.name, self.sound = name, TONE[:0]
        Path(name).touch()

    def close(self):
        soundfile.write(self.name, self.sound, 22050)


class SpVoice:
    """On a PC with no loudspeaker."""

    Voice = Namespace(Id="David")

    def __init__(self):
        self.pron, self.said, self._stream = "obeys", [], None

    @property
    def AudioOutputStream(self):
        if not self._stream:
            raise OSError("SPERR_NOT_FOUND")
        return self._stream

    @AudioOutputStream.setter
    def AudioOutputStream(self, stream):
        self._stream = stream

    def GetVoices(self):
        return [self.Voice]

    def Speak(self, markup):
        root = ElementTree.fromstring(markup)
        for word in root.iter("pron"):
            if self.pron == "refuses":
                raise OSError("SPERR_UNSUPPORTED_PHONEME")
            if self.pron == "obeys":
                word.text = f"/{word.get('sym')}/"
        self.said.append("".join(root.itertext()))
        self.tags = [element.tag for element in root.iter()]
        self.AudioOutputStream.sound = TONE


@pytest.fixture
def sapi(install):
    voice = SpVoice()
    client = Mock(CreateObject=lambda name: voice if name.lower() == "sapi.spvoice" else FileStream())
    install(
        {
            "comtypes": Mock(client=client),
            "comtypes.client": client,
            "comtypes.gen": Mock(),
            "pythoncom": Mock(),
        }
    )
    return voice


@pytest.mark.parametrize(
    ("pron", "word"), [("obeys", "/s n aa 1 r g ax l/"), ("ignores", "snahr-gul"), ("refuses", "snahr-gul")]
)
def test_windows_says_an_invented_word_whatever_its_voice_makes_of_sounds(sapi, pron, word):
    sapi.pron, voice = pron, WindowsVoice()
    for role in VOICES:
        assert is_the_tone(voice.say(["Say", SNARGLE, "."], role, 1))
    assert sapi.said == [f"Say {word}."] * len(VOICES)


def test_a_pc_with_no_loudspeaker_still_makes_lines_for_the_tv(sapi):
    voice = WindowsVoice()
    assert all(is_the_tone(voice.say([text], "host", 1)) for text in ("One", "Two"))


def test_on_windows_a_players_text_is_text_and_the_rate_is_set(sapi):
    voice = WindowsVoice()
    voice.say(tidy(['<silence/> Tom & "Al"']), "host", 0.7)
    assert (sapi.tags, sapi.Rate < 0) == (["voice", "pitch"], True)
    voice.say(["Hello"], "host", 1.4)
    assert sapi.Rate > 0


class Cocoa:
    @classmethod
    def alloc(cls):
        return object.__new__(cls)

    def init(self):
        return self


class Synthesizer:
    """Its file is written, and its delegate told, only when the run loop turns."""

    def __init__(self):
        self.said, self.failures, self._voice, self._rate, self._job = [], [], "Bubbles", 175, None

    def alloc(self):
        return self

    def initWithVoice_(self, _):
        return self

    def setDelegate_(self, delegate):
        self._delegate = delegate

    def availableVoices(self):
        return ["Bubbles", "Daniel", "Samantha"]

    def attributesForVoice_(self, name):
        return {"VoiceIdentifier": name, "VoiceName": name}

    def voice(self):
        return self._voice

    def setVoice_(self, voice):
        self._voice, self._rate = voice, 175

    def rate(self):
        return self._rate

    def setRate_(self, rate):
        self._rate = rate

    def volume(self):
        return 1

    def setVolume_(self, _):
        pass

    def startSpeakingString_toURL_(self, text, file):
        self.said.append((text, self._voice, self._rate))
        self._job = Path(file)

    def runUntilDate_(self, _):
        file, self._job = self._job, None
        failure = self.failures.pop() if self.failures else None
        if failure == "no bytes":
            file.touch()
        elif failure != "no file":
            soundfile.write(file, TONE[:0] if failure else TONE, 22050, format="AIFF", subtype="FLOAT")
        self._delegate.speechSynthesizer_didFinishSpeaking_(self, True)


@pytest.fixture
def mac(install):
    synthesizer = Synthesizer()
    helper = Mock(PyObjCAppHelperRunLoopStopper=Cocoa)
    install(
        {
            "objc": Namespace(python_method=lambda method: method, super=super),
            "AppKit": Namespace(NSSpeechSynthesizer=synthesizer),
            "Foundation": Mock(
                NSObject=Cocoa,
                NSURL=Namespace(fileURLWithPath_=str),
                NSRunLoop=Namespace(currentRunLoop=lambda: synthesizer),
            ),
            "PyObjCTools": Mock(AppHelper=helper),
            "PyObjCTools.AppHelper": helper,
        }
    )
    return synthesizer


def test_macos_says_line_after_line_in_its_clear_voices(mac):
    voice = MacVoice()
    assert is_the_tone(voice.say(["Say", SNARGLE], "host", 1))
    assert is_the_tone(voice.say(["Again"], "mentor", 2))
    assert mac.said == [("Say snahr-gul", "Samantha", 165), ("Again", "Daniel", 330)]


@pytest.mark.parametrize("failure", ["no file", "no bytes", "no samples"])
def test_an_empty_aiff_is_tried_again_and_never_passes_for_a_line(mac, failure):
    voice = MacVoice()
    mac.failures = [failure]
    assert is_the_tone(voice.say(["Hello"], "host", 1))
    mac.failures = [failure] * 2
    with pytest.raises(SpeechError, match="wrote no sound"):
        voice.say(["Hello"], "host", 1)
    mac.failures = [failure] * 2
    assert voice.say(["🎉"], "host", 1) == SILENCE
