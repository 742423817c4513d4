"""Fits the referee's verdict, writes it to verdict.json, and scores it on people that the fit did not see.

    python -m tests.speech.listening.fitting [--keep FILE]

Needs GIBBLE_MODEL, Piper's voices and ../shared/speech. Run it after any change to the referee's graphs.
"""

import argparse
import json
import os
import pickle
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import asdict
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from gibble.folders import cache_folder
from gibble_speech.audio import read_audio
from gibble_speech.listening import Listener, Vocabulary
from gibble_speech.listening.judging.evidence import evidence_in
from gibble_speech.listening.judging.referee import Referee, english_graph
from gibble_speech.listening.judging.verdicts import FITTED_FILE, Scales, judge
from gibble_speech.listening.recognizing.lexicon import Lexicon
from gibble_speech.model import find_model
from gibble_speech.speaking import Speaker
from tests.speech.listening import accuracy, recordings

# Each is a set, its part, a seed that no published figure uses, and the composer's size.
COMPOSED = [("fluent", "fit", 10, 10), ("fluent", "aside", 11, 15), ("clips", "fit", 10, 25)]
SLIPS = ("slip", "word", "sentence")
# The shares of fluent legal sentences, in languages that the fit has not seen, to call English, and to doubt.
FALSE_ALARMS, DOUBTED = 0.007, 0.1
# An opinion with a wider lead needs no second.
PLAIN_LEAD = 22


@cache
def model():
    return find_model(Path(os.environ["GIBBLE_MODEL"]), cache_folder())


@cache
def lexicon():
    return Lexicon(model(), cache_folder())


def composed(folder):
    for name, part, seed, each in COMPOSED:
        out = folder / f"{name} {part}"
        recordings.compose(name, out, seed, each, part)
        for vocabulary, cases in recordings.cases(out):
            language = cases[0]["path"].parent.name.split("-")[0]
            more = {"set": out.name, "language": language}
            yield vocabulary, [case | more | {"audio": read_audio(case["path"])} for case in cases]


def synthetic():
    """People's slips are words said alone and joined on. Only these come at the pace of their sentence."""
    listener = Listener(model(), cache_folder())
    for engine, voices in accuracy.VOICES.items():
        with closing(Speaker(engine, cache_folder())) as speaker:
            speaker.start()
            if speaker.notice:
                raise SystemExit(speaker.notice)
            for size in (18, 60):
                words = accuracy.generated(listener, size, seed=100 + size)
                cases = accuracy.synthetic_cases(speaker, voices, words, rounds=12, seed=size)
                yield (
                    Vocabulary(words),
                    [case | {"set": "synthetic fit", "language": engine} for case in cases],
                )


def heard(job):
    vocabulary, cases = job
    referee = Referee(model(), english_graph(lexicon()), lexicon(), vocabulary)
    for case in cases:
        case["vocabulary"], case["opinions"] = vocabulary, []
        for opinion in referee.opinions(case.pop("audio")):
            case["opinions"].append(opinion)
            if opinion.best.score - opinion.allowed.score > PLAIN_LEAD:
                break
    return cases


def weighed(cases):
    """A logistic regression, with no thresholds yet."""
    rows = [(evidence, case["kind"] in SLIPS) for case in cases for evidence in case["evidence"] if evidence]
    measures = np.array([list(evidence.values()) for evidence, _ in rows], float)
    scaler = StandardScaler().fit(measures)
    fit = LogisticRegression(C=0.3).fit(scaler.transform(measures), [slip for _, slip in rows])
    weights = fit.coef_[0] / scaler.scale_
    bias = fit.intercept_[0] - weights @ scaler.mean_
    return dict(zip(rows[0][0], weights.round(4).tolist(), strict=True)), round(float(bias), 4)


def fitted(cases):
    """The thresholds come from each fluent language's cases under a fit to the others."""
    legal = [case for case in cases if (case["set"], case["kind"]) == ("fluent fit", "legal")]
    found = []
    for language in {case["language"] for case in legal}:
        scales = Scales(*weighed([case for case in cases if case["language"] != language]), 0, 0)
        own = (case["evidence"] or [None] for case in legal if case["language"] == language)
        found += [fmean(map(scales.case, evidence)) for evidence in own]
    return Scales(*weighed(cases), *np.quantile(found, [1 - FALSE_ALARMS, 1 - DOUBTED]).round(2).tolist())


def verdict(case, scales):
    return judge(case["opinions"], case["vocabulary"], lexicon(), scales)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="keep the decodings in this file, or use those it holds")
    keep = parser.parse_args().keep
    if keep and keep.exists():
        cases = pickle.loads(keep.read_bytes())
    else:
        with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
            jobs = [*composed(Path(folder)), *synthetic()]
            cases = [case for some in pool.map(heard, jobs) for case in some]
        if keep:
            keep.write_bytes(pickle.dumps(cases))
    for case in cases:
        case["evidence"] = [evidence_in(opinion, lexicon()) for opinion in case["opinions"]]
    scales = fitted([case for case in cases if case["set"].endswith("fit")])
    FITTED_FILE.write_text(json.dumps(asdict(scales), indent=2) + "\n")
    for name in sorted({case["set"] for case in cases}):
        print(name, accuracy.marked((case, verdict(case, scales)) for case in cases if case["set"] == name))


if __name__ == "__main__":
    main()
