"""Says which section of the examples a wording is most like: a linear model, fitted once and then kept."""

import random
import warnings
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from gibble.games.stems import stem
from gibble.lines.catalogue import section
from gibble.voice.examples import CHATTER, OTHER, Example, examples, sections
from gibble.voice.understanding import wording
from gibble_speech.keeping import Arrays, fingerprint, kept_arrays
from gibble_speech.listening import Heard
from gibble_speech.ngrams import END, START, Ngrams
from gibble_speech.worker import START_SECONDS, Worker

# An open value: a person's name, or anything else.
NAME, IT = wording.NAME, "{it}"
OPEN_SLOTS = dict.fromkeys(("{word}", "{thing}", "{choice}", "{topic}"), IT)
# A word in this many examples holds sentences together, and is seldom a value.
COMMON_COUNT = 60
# From margins to chances, chosen by cross-validation on the examples.
SHARPNESS = 5.5
PENALTY = 0.5
# More are no better on examples that were left out, and make the first start longer.
PASSES = 4
HEAVIEST = 4.0
LEAST_CHANCE, LEAST_WEIGHT = 0.001, 0.002

Forms = tuple[str, ...]


def forms_of(text: str) -> Forms:
    heard = [Heard(OPEN_SLOTS.get(word, word), "english", 0, 0) for word in text.split()]
    return tuple(token.form for token in wording.tokens(heard))


def features(forms: Forms) -> set[str]:
    words = (START, *forms, END)
    found = {*forms, *(f"~{stem(form)}" for form in forms), f"#{min(len(forms), 7)}"}
    found.update(f"{a} {b}" for a, b in pairwise(words))
    found.update(f"{a} {b} {c}" for a, b, c in zip(words, words[1:], words[2:], strict=False))
    found.update(f"{a}..{b}" for at, a in enumerate(forms) for b in forms[at + 1 : at + 5])
    return found


class Classifier:
    def __init__(self, cache: Path) -> None:
        rows = [(forms_of(one.text), one) for one in examples()]
        counts = Counter(form for forms, _ in rows for form in set(forms))
        edges, second = section("phrases")["edges"], section("phrases")["second_thoughts"]
        asides = edges["before"] | edges["after"]
        self.common = frozenset(
            {form for form, count in counts.items() if count >= COMMON_COUNT}
            | {text for text in (*asides, *second["strong"], *second["weak"]) if " " not in text}
        )
        sentences = [(forms, one.weight) for forms, one in rows]
        self.language = Ngrams(
            sentences + [(forms_of(text), count) for text, count in asides.items() if forms_of(text)]
        )
        name = fingerprint(__file__, Path(wording.__file__).read_bytes(), section("phrases"), sections())
        arrays = kept_arrays(
            cache / f"intents-{name}.npz", lambda: _fitted(list(_samples(rows, self.common)))
        )
        self._sections: list[str] = arrays["sections"].tolist()
        self._keys, self._columns = arrays["keys"], arrays["columns"]
        self._weights, self._bias = arrays["weights"], arrays["bias"]

    def chances(self, forms: Forms) -> dict[str, float]:
        found = features(forms)
        keys = np.array(sorted(map(_key, found)), np.uint32)
        edges = zip(self._keys.searchsorted(keys), self._keys.searchsorted(keys, "right"), strict=True)
        places = np.concatenate([np.arange(start, end) for start, end in edges])
        sums = np.bincount(self._columns[places], self._weights[places], len(self._sections))
        margins = sums * _scale(found) + self._bias
        odds = np.exp(SHARPNESS * (margins - margins.max()))
        odds /= odds.sum()
        return {self._sections[at]: float(odds[at]) for at in np.flatnonzero(odds > LEAST_CHANCE)}


Sample = tuple[Forms, str, float]


def _samples(rows: Sequence[tuple[Forms, Example]], common: frozenset[str]) -> Iterator[Sample]:
    """Each example as it is, and again as it might really be said."""
    chance, edges = random.Random(0), section("phrases")["edges"]
    before, after = ([forms_of(text) for text in edges[side]] for side in ("before", "after"))
    remarks = [
        forms
        for forms, one in rows
        if one.section == CHATTER and len(forms) <= 6 and "{" not in "".join(forms)
    ]
    for forms, one in rows:
        weight = min(one.weight, HEAVIEST)
        yield forms, one.section, weight
        for _ in range(round(weight)):
            lead, tail = chance.choice(before), chance.choice(after) if chance.random() < 0.4 else ()
            yield lead + forms + tail, one.section, 0.5
        if one.section != CHATTER and any(form.startswith("{") for form in forms):
            # A value is often given in one breath with a remark to the room.
            remark = chance.choice(remarks)
            yield forms + remark if chance.random() < 0.6 else remark + forms, one.section, 0.3
        if one.section == CHATTER and wording.PLAYER in forms:
            yield tuple(NAME if form == wording.PLAYER else form for form in forms), CHATTER, 1.0
        # Any unusual word of chatter, or of what is not ours to do, may be taken for a value.
        rare = [at for at, form in enumerate(forms) if form not in common]
        if one.section in (CHATTER, OTHER) and rare and len(forms) > 2:
            at = chance.choice(rare)
            yield (*forms[:at], IT, *forms[at + 1 :]), one.section, 0.5


def _key(feature: str) -> int:
    return zlib.crc32(feature.encode())


def _scale(found: set[str]) -> float:
    return float(len(found) ** -0.35)


def _fitted(samples: list[Sample]) -> Arrays:
    """In a child, so that the host never holds scikit-learn."""
    worker: Worker[list[Sample]] = Worker(list, samples, timeout=10 * START_SECONDS)
    try:
        return worker.call(_fit)
    finally:
        worker.close()


def _fit(samples: list[Sample]) -> Arrays:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.svm import LinearSVC

    found = [features(forms) for forms, _, _ in samples]
    vectorizer = CountVectorizer(analyzer=sorted, min_df=2, dtype=float)
    table = vectorizer.fit_transform(found)
    table.data *= np.repeat(list(map(_scale, found)), np.diff(table.indptr))
    model = LinearSVC(C=PENALTY, dual=True, max_iter=PASSES, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(table, [name for _, name, _ in samples], [weight for _, _, weight in samples])
    # Nearly all weights are nothing, so only the others are kept, in the order of their features' keys.
    columns, rows = np.nonzero(np.abs(model.coef_) > LEAST_WEIGHT)
    keys = np.array(list(map(_key, vectorizer.get_feature_names_out())), np.uint32)[rows]
    order = keys.argsort()
    return {
        "keys": keys[order],
        "columns": columns[order].astype(np.uint16),
        "sections": model.classes_,
        "weights": model.coef_[columns, rows][order].astype(np.float16),
        "bias": model.intercept_.astype(np.float32),
    }
