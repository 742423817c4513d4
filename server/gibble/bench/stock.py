"""Vosk as it comes, the baseline. As a program, it takes the folder of a model and then recordings."""

import sys
from pathlib import Path

from gibble_speech.audio import RATE, read_audio
from gibble_speech.model import load_model


class Stock:
    def __init__(self, model: Path) -> None:
        self._model = load_model(model)

    def hear(self, audio: bytes, *grammar: str) -> None:
        import vosk

        recognizer = vosk.KaldiRecognizer(self._model, RATE, *grammar)
        recognizer.AcceptWaveform(audio)
        recognizer.FinalResult()


if __name__ == "__main__":
    folder, *files = map(Path, sys.argv[1:])
    stock = Stock(folder)
    for file in files:
        stock.hear(read_audio(file))
