"""The sentence model, MiniLM: finding it, fetching it, and turning English into vectors of its meaning."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gibble_speech.errors import SpeechError
from gibble_speech.hub import HubModel
from gibble_speech.listening.recognizing.moonshine import session

WEIGHTS, VOCABULARY = "onnx/model_quantized.onnx", "vocab.txt"
SHA256 = {
    WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    VOCABULARY: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
}
MOST_PIECES, BATCH = 64, 32
_FILES = HubModel("MiniLM", "Xenova/all-MiniLM-L6-v2", "minilm", SHA256)
find_sentences, download_sentences = _FILES.find, _FILES.download

Vectors = NDArray[np.float32]


def vectors(folder: Path, texts: Sequence[str]) -> Vectors:
    """A row of length 1 for each text. This loads a native library, so it is for a child process."""
    return _model(folder).vectors(texts)


class _Model:
    def __init__(self, folder: Path) -> None:
        try:
            self._session = session(folder / WEIGHTS)
        except SpeechError as error:
            raise SpeechError(f"The sentence model in {folder} could not be loaded.") from error
        pieces = (folder / VOCABULARY).read_text(encoding="utf-8").split("\n")
        self._ids = {piece: number for number, piece in enumerate(pieces)}

    def vectors(self, texts: Sequence[str]) -> Vectors:
        coded, rows = list(map(self._encode, texts)), dict[int, Vectors]()
        # Texts of one length need no padding.
        by_length = sorted(range(len(texts)), key=lambda at: len(coded[at]))
        for _, group in groupby(by_length, key=lambda at: len(coded[at])):
            places = list(group)
            for batch in (places[start : start + BATCH] for start in range(0, len(places), BATCH)):
                ids = np.array([coded[at] for at in batch], np.int64)
                given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
                rows |= dict(zip(batch, self._session.run(None, given)[0].mean(axis=1), strict=True))
        found = np.array([rows[at] for at in range(len(texts))])
        return np.asarray(found / np.linalg.norm(found, axis=1, keepdims=True), np.float32)

    def _encode(self, text: str) -> list[int]:
        pieces = [piece for word in re.findall(r"\w+|\S", text.lower()) for piece in self._pieces(word)]
        return [self._ids[piece] for piece in ("[CLS]", *pieces[:MOST_PIECES], "[SEP]")]

    def _pieces(self, word: str) -> Iterator[str]:
        """WordPiece: the longest known piece each time."""
        mark = ""
        while word:
            length = next((end for end in range(len(word), 0, -1) if mark + word[:end] in self._ids), 0)
            yield mark + word[:length] if length else "[UNK]"
            word, mark = word[length or len(word) :], "##"


_model = lru_cache(maxsize=1)(_Model)
