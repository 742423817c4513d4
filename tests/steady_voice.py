"""espeak, made to say a line the same way whatever it has said before, so that no test depends on luck."""

import os
import pickle

from gibble_speech.speaking.notations import espeak_phonemes
from gibble_speech.speaking.script import write
from gibble_speech.speaking.system import EspeakVoice


class SteadyVoice(EspeakVoice):
    """espeak carries its flutter from line to line and cannot be reset, so a new process says each."""

    def __init__(self):
        self._errors = []

    def _prepare(self, parts, voice):
        write(parts, espeak_phonemes)  # Refuses here what cannot be said.
        return [(parts, voice)]

    def _record(self, script, rate):
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                fresh = EspeakVoice()
                with os.fdopen(writing, "wb") as pipe:
                    pickle.dump((fresh._record(*fresh._prepare(*script), rate), fresh._errors), pipe)
            finally:
                os._exit(0)
        os.close(writing)
        with os.fdopen(reading, "rb") as pipe:
            sound, self._errors = pickle.load(pipe)
        os.waitpid(child, 0)
        return sound
