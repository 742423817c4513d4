"""Fits the network that gives each thing that an utterance could mean its chance."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from fitting import talk
from fitting.folders import WORK
from gibble.voice.examples import CHATTER, OTHER, QUESTION, REFRAIN, TOPIC
from gibble.voice.intents import UNFINISHED, Intent, Readings, Reply, Request, Take, Unclear
from gibble.voice.understanding import Classifier, English, Gist, sentence
from gibble.voice.understanding.decision import Evidence
from gibble.voice.understanding.english import readied
from gibble.voice.understanding.evidence import gather
from gibble.voice.understanding.weighing import weigh
from gibble.voice.understanding.wording import is_woken
from gibble_speech.listening import Models

HIDDEN, NETWORKS, PENALTY, STEPS = 10, 4, 6.0, 200
# The penalty pulls towards these, so that where the cases say little, wording and meaning simply vote.
PRIOR = {
    "heard": 2,
    "written": 1,
    "log heard": 3,
    "log written": 1,
    "free meaning": 2,
    "bent meaning": 2,
    "refused": -5,
    "refused, as is usual": 3,
    "a button's words": 4,
    "all but an example": 1.5,
    "transcript agrees": 2,
    "transcript differs": -2,
    "invented in a question": -5,
}
# Every so many spoken cases are also heard as they would be without the second ear.
WITHOUT_TRANSCRIPT = 4

Table = NDArray[np.float32]
# The evidence for each option, and which of them are right.
Row = tuple[Sequence[Evidence], list[bool]]


def rows(cases: Sequence[talk.Case], english: English) -> Iterator[Row]:
    deaf = [replace(one, readings=replace(one.readings, written="")) for one in cases if _has_transcript(one)]
    # Any remark at all may follow the host's name.
    remarks = [one for one in cases if one.section == CHATTER]
    named = [
        replace(one, scene=replace(one.scene, attentive=True)) for one in filter(_has_transcript, remarks)
    ]
    named += [replace(one, readings=_with_the_name(one.readings)) for one in remarks[::2]]
    for case in (*cases, *deaf[::WITHOUT_TRANSCRIPT], *named):
        if not case.readings.english or not (meant := _meant(case, english.classifier)):
            continue
        found = gather(readied(case.readings, case.scene), case.scene, english.classifier, english.gist)
        intents = [option.intent for option in found.options]
        right = [any(_is_same(intent, one) for one in meant) for intent in intents]
        right = right if any(right) else [intent == Unclear() for intent in intents]
        if any(right) and len(right) > 1 and intents[0] not in UNFINISHED:
            yield found.evidence, right


def _has_transcript(case: talk.Case) -> bool:
    return bool(case.readings.written) and not case.readings.brief


def _with_the_name(readings: Readings) -> Readings:
    english = (sentence.reading_of(one.heard, woken=True, behind=one.behind) for one in readings.english)
    return replace(readings, english=tuple(english))


def _meant(case: talk.Case, classifier: Classifier) -> list[Intent | None]:
    """What the true words would do if their section were known. Nothing, if they make no sense here."""
    backing_out = [one for name, one in case.scene.replies.items() if name != "yes"]
    if case.section.startswith(TOPIC):
        return [Request(QUESTION, case.section.removeprefix(TOPIC))]
    if case.section == CHATTER:
        named = case.scene.attentive or is_woken(case.readings.english[0].heard)
        return [None, Unclear(), Request(OTHER)] if named else [None]
    if case.section in (OTHER, REFRAIN):
        others = [one for one in backing_out if isinstance(one, Reply) and case.section == REFRAIN]
        return [Request(case.section), *others]
    told = copy(classifier)
    told.chances = lambda forms: {case.section: 1.0}  # type: ignore[method-assign]
    options, _ = weigh([talk.as_read(case.text)], case.scene, told)
    intent = options[0].intent if options else None
    return [] if intent in (None, Unclear()) else [*backing_out] if intent in backing_out else [intent]


def _is_same(found: Intent | None, meant: Intent | None) -> bool:
    """A word or a name is read back, so there it is enough to have known that one was given."""
    if isinstance(found, Take) and isinstance(meant, Take):
        return found.is_of(meant) and (found.offer.takes != "choice" or found.value == meant.value)
    if isinstance(found, Request) and isinstance(meant, Request):
        return (found.name, found.about) == (meant.name, meant.about)
    return found == meant


def network(cases: Sequence[Row]) -> dict[str, NDArray[np.generic]]:
    """Several small networks, fitted from different starts, and joined into one that gives their mean."""
    names = sorted({name for evidence, _ in cases for one in evidence for name in one})
    table = np.array([[one.get(name, 0) for name in names] for own, _ in cases for one in own], np.float32)
    right = np.concatenate([own for _, own in cases])
    lengths = np.array([len(own) for _, own in cases])
    starts = np.cumsum(lengths) - lengths
    cuts = np.cumsum((len(names), len(names) * HIDDEN, HIDDEN))

    prior = np.pad([PRIOR.get(name, 0.0) for name in names], (0, cuts[-1] + HIDDEN - len(names)))

    def parts(weights: Table) -> tuple[Table, Table, Table, Table]:
        direct, hidden, bias, out = np.split(weights.astype(np.float32), cuts)
        return direct, hidden.reshape(len(names), HIDDEN), bias, out

    def loss(weights: Table) -> tuple[float, Table]:
        direct, hidden, bias, out = parts(weights)
        inner = np.tanh(table @ hidden + bias)
        scores = (table @ direct + inner @ out).astype(float)
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), lengths))
        every, wanted = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slope = odds * (np.repeat(1 / every, lengths) - right * np.repeat(1 / wanted, lengths))
        slope = slope.astype(np.float32)
        back = slope[:, None] * out * (1 - inner**2)
        slopes = np.concatenate((slope @ table, (table.T @ back).ravel(), back.sum(axis=0), slope @ inner))
        value = np.log(every / wanted).sum() + PENALTY * np.sum((weights - prior) ** 2)
        return float(value), slopes + 2 * PENALTY * (weights - prior)

    first = prior + np.random.default_rng(0).normal(0, 0.2, (NETWORKS, cuts[-1] + HIDDEN))
    fits = [minimize(loss, one, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x for one in first]
    direct, hidden, bias, out = zip(*map(parts, fits), strict=True)
    return {
        "names": np.array(names),
        "direct": np.mean(direct, axis=0),
        "hidden": np.hstack(hidden),
        "bias": np.hstack(bias),
        "out": np.hstack(out) / NETWORKS,
    }


def fit(models: Models, sentences: Path, file: Path) -> None:
    cases = talk.cases(talk.hold_out(), models)
    found = list(rows(cases, English(Classifier(WORK), Gist(WORK, sentences))))
    np.savez_compressed(file, **network(found))  # type: ignore[arg-type]
    click.echo(f"The decision was fitted on {len(found)} cases.")
