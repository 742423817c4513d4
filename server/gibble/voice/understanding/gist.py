"""Says what a sentence is about by its meaning, where the classifier goes by its wording.

It is a kernel regression, fitted on all the examples, that compares a sentence with only some: the landmarks.
A sentence that is like none of them scores near 0 for everything, which is how "none of these" can win.
Without the sentence model, only shared words make sentences alike.
"""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gibble.games.stems import stem
from gibble.voice import examples
from gibble.voice.examples import Labelled
from gibble_speech import sentences
from gibble_speech.keeping import Arrays, fingerprint, kept_arrays
from gibble_speech.sentences import Vectors
from gibble_speech.worker import START_SECONDS, Worker

# The part of likeness that comes from meaning, and how fast that falls as two vectors part.
BY_MEANING, FALL = 0.85, 2.0
PAIR_WEIGHT, RIDGE, BALANCE = 0.5, 0.1, 0.15
# The landmarks hold the plainest wordings, which people use far more than the rest.
OTHERS_WEIGHT = 0.25
# Two landmarks may be the same sentence, which must not leave the fit without a solution.
JITTER, ROWS_AT_ONCE = 0.02, 2000
LEAST_SCORE = 0.02
# In place of a label: how like the nearest example it is.
NEAREST = "nearest example"

Scores = Mapping[str, float]


class Gist:
    """`vectors` runs the sentence model that is in `folder`."""

    def __init__(
        self,
        cache: Path,
        folder: Path | None = None,
        vectors: Callable[[Path, Sequence[str]], Vectors] = sentences.vectors,
    ) -> None:
        self._folder, self._vectors, (landmarks, others) = folder, vectors, examples.labelled()
        # The first start waits for the fit that has no sentence model, so that one is kept small.
        rows = landmarks + others if folder else landmarks
        self._labels = sorted({label for label, _ in rows})
        self._words = _Words([text for _, text in landmarks])
        name = f"gist_{'meaning' if folder else 'words'}-{fingerprint(__file__, rows, sentences.SHA256)}.npz"
        self._fitted = kept_arrays(cache / name, lambda: _fitted_in_a_child(rows, len(landmarks), folder))
        self.scores = lru_cache(maxsize=64)(self._scores)

    def _scores(self, text: str) -> Scores:
        """For each label, about 1 if this is surely what the text is, and about 0 if it is not."""
        likeness = self._words.likeness(text)
        if self._folder:
            likeness = _with_meaning(
                likeness, self._fitted["vectors"] @ self._vectors(self._folder, [text])[0]
            )
        scores = likeness @ self._fitted["weights"]
        found = {self._labels[at]: float(scores[at]) for at in np.flatnonzero(scores > LEAST_SCORE)}
        return found | {NEAREST: float(likeness.max())}


class _Words:
    """The cosine between a text and each example, by their stems and pairs of stems. Rare ones weigh more."""

    def __init__(self, texts: Sequence[str]) -> None:
        terms = list(map(_terms, texts))
        self._count, self._counts = len(texts), Counter(term for own in terms for term in own)
        entries = sorted(
            (term, row, weight) for row, own in enumerate(terms) for term, weight in self._unit(own).items()
        )
        self._terms, self._rows, self._weights = map(np.array, zip(*entries, strict=True))

    def likeness(self, text: str) -> Vectors:
        found = np.zeros(self._count, np.float32)
        for term, weight in self._unit(_terms(text)).items():
            start, end = np.searchsorted(self._terms, (term, term + 1))
            found[self._rows[start:end]] += weight * self._weights[start:end]
        return found

    def _unit(self, terms: Mapping[int, float]) -> dict[int, float]:
        weights = {
            term: own * math.log(self._count / (1 + self._counts[term])) for term, own in terms.items()
        }
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}


def _terms(text: str) -> dict[int, float]:
    stems = [stem(word) for word in text.split()]
    weights = dict.fromkeys(stems, 1.0) | {f"{a} {b}": PAIR_WEIGHT for a, b in pairwise(stems)}
    return {zlib.crc32(term.encode()): weight for term, weight in weights.items()}


def _with_meaning(by_words: Vectors, cosines: NDArray[np.float32]) -> Vectors:
    return np.asarray((1 - BY_MEANING) * by_words + BY_MEANING * np.exp(FALL * (cosines - 1)), np.float32)


def _fitted_in_a_child(rows: Labelled, landmarks: int, folder: Path | None) -> Arrays:
    """So that the host never holds the model, nor the table of every pair of landmarks."""
    worker: Worker[Labelled] = Worker(tuple, rows, timeout=10 * START_SECONDS)
    try:
        return worker.call(_fit, landmarks, folder)
    finally:
        worker.close()


def _fit(rows: Labelled, landmarks: int, folder: Path | None) -> Arrays:
    """The first rows are the `landmarks`."""
    labels, texts = zip(*rows, strict=True)
    words, vectors = _Words(texts[:landmarks]), sentences.vectors(folder, texts) if folder else None
    wanted = np.array(labels)[:, None] == np.array(sorted(set(labels)))
    # Or a label with many examples would win whatever is far from all of them.
    wanted = (wanted * (examples.USUAL_SAMPLE / wanted.sum(axis=0)) ** BALANCE).astype(np.float32)

    def likeness(part: slice) -> Vectors:
        found = np.array([words.likeness(text) for text in texts[part]])
        return found if vectors is None else _with_meaning(found, vectors[part] @ vectors[:landmarks].T)

    square = likeness(slice(landmarks))
    if vectors is None:
        return {"weights": np.linalg.solve(square + RIDGE * np.eye(landmarks, dtype=np.float32), wanted)}
    square[np.diag_indices(landmarks)] += JITTER
    square, sums = RIDGE * square, np.zeros((landmarks, wanted.shape[1]), np.float32)
    counts = np.where(np.arange(len(rows)) < landmarks, 1, OTHERS_WEIGHT**0.5).astype(np.float32)[:, None]
    for part in (slice(start, start + ROWS_AT_ONCE) for start in range(0, len(rows), ROWS_AT_ONCE)):
        some = likeness(part) * counts[part]
        square += some.T @ some
        sums += some.T @ (wanted[part] * counts[part])
    return {"vectors": vectors[:landmarks], "weights": np.linalg.solve(square, sums)}
