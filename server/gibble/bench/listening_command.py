"""The CPU of `gibble listen` from its start to its end, beside a program that runs stock Vosk."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from gibble.bench.figures import Figure
from gibble_speech.audio import to_wav
from gibble_speech.listening import Models, Vocabulary


def through_the_command(
    models: Models, vocabulary: Vocabulary, speech: Sequence[bytes], whose: str
) -> Figure:
    with TemporaryDirectory(prefix="gibble-") as folder:
        dictionary = Path(folder, "words.txt")
        dictionary.write_text("\n".join(word.spelling for word in vocabulary.words), encoding="utf-8")
        files = [Path(folder, f"{number}.wav") for number in range(len(speech))]
        for file, audio in zip(files, speech, strict=True):
            file.write_bytes(to_wav(audio))
        ours = _seconds("gibble", "listen", "--dictionary", dictionary, *files)
        stock = _seconds("gibble.bench.stock", str(models.vosk), *files)
    spent = f"{ours:.1f} s against {stock:.1f} s, for {len(files)} files"
    return Figure(f"The same through gibble listen, on {whose}", ours / stock, "times", spent, "at most 0.5")


def _seconds(*arguments: str | Path) -> float:
    """Of CPU, or on Windows, which keeps no count of a child's, of the clock."""
    before, began = os.times(), time.perf_counter()
    subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)
    after = os.times()
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    return spent or time.perf_counter() - began
