"""Adds up every way to take every reading, so that what the scene makes likely can outweigh a mishearing."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice

from gibble.voice import examples
from gibble.voice.examples import CHATTER
from gibble.voice.intents import INVENTED, LOOK_UPS, Intent, Option, Request, Take
from gibble.voice.scene import Scene
from gibble.voice.understanding import sentence, wording
from gibble.voice.understanding.classifier import Classifier, Forms
from gibble.voice.understanding.senses import ASKED, Phrasing, Sense, Senses
from gibble.voice.understanding.sentence import Words
from gibble.voice.understanding.wording import UNKNOWN, Tokens
from gibble_speech.listening import Candidate

# The decoder is too sure of itself.
TRUST_IN_HEARING, TRUST_IN_WRITING = 0.7, 0.6
# How far the examples' own counts decide where a value lies.
TRUST_IN_WORDING = 0.8
# An unknown word fits any sound, so a reading must have a use for it.
UNUSED_UNKNOWN = 0.2
SECOND_THOUGHT, WOKEN_SHARE, TELLING_SHARE = 0.97, 0.4, 0.03
# These only bound the work. A reading's words are weighed in pairs, and a speech has its request at the end.
MOST_READINGS, MOST_TOKENS, LONGEST_SPAN, LONGEST_REMARK, MOST_PHRASINGS, MOST_OTHERS = 14, 24, 5, 12, 4, 6
LEAST_SHARE, LEAST_WEIGHT = 0.01, 0.002
# In place of a section, for what needs no example.
BY_LABEL = ""


@dataclass
class _Tally:
    """Of a request, or an offer whatever its value, so that many guesses at a word outweigh one rival."""

    by_ear: list[float] = field(default_factory=lambda: [0, 0])
    intents: dict[Hashable, Intent | None] = field(default_factory=dict)
    values: defaultdict[Hashable, float] = field(default_factory=lambda: defaultdict(float))
    sections: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    def option(self) -> Option:
        total = sum(self.values.values())
        ranked = sorted(self.values, key=lambda value: -self.values[value])
        if self.values.get(None, 0) < total / 2:
            ranked = [value for value in ranked if value is not None]
        best, *rest = (self.intents[one] for one in ranked if self.values[one] > LEAST_WEIGHT * total)
        others = tuple(one for one in rest[:MOST_OTHERS] if isinstance(one, Take) and ranked[0] is not None)
        sections = (name for name, own in self.sections.items() if own >= TELLING_SHARE * sum(self.by_ear))
        heard, written = self.by_ear
        return Option(best, heard, written, self.values[ranked[0]] / total, others, tuple(sections))


def weigh(
    readings: Sequence[Candidate],
    scene: Scene,
    classifier: Classifier,
    transcript: Words = (),
    suggested: Sequence[str] = (),
) -> tuple[list[Option], bool]:
    """The likeliest first, and whether the host was named. `suggested` sections always count."""
    weigher, merged = _Weigher(scene, classifier, suggested), dict[tuple[Tokens, bool], float]()
    for reading in readings:
        # Readings that differ only in their fillers are one, and are no likelier for being many.
        key = weigher.tokens(reading), wording.is_woken(reading.heard)
        merged.setdefault(key, math.exp(-TRUST_IN_HEARING * reading.behind))
    heard = [
        (name, intent, likely * weight, woken)
        for (said, woken), likely in islice(merged.items(), MOST_READINGS)
        for name, (intent, weight) in weigher.senses_of(said, LEAST_WEIGHT / likely, woken=woken)
    ]
    woken = sum(weight * (named - WOKEN_SHARE) for _, _, weight, named in heard) > 0
    said = weigher.tokens(sentence.reading_of(transcript, woken=False))
    written = [(name, *sense, woken) for name, sense in weigher.senses_of(said, LEAST_WEIGHT, woken=woken)]
    tallies: defaultdict[Hashable, _Tally] = defaultdict(_Tally)
    for ear, senses in enumerate((heard, written) if transcript else (heard,)):
        total = sum(weight for _, _, weight, _ in senses)
        for name, intent, weight, _ in (sense for sense in senses if sense[2] > 0):
            take = intent if isinstance(intent, Take) else None
            subject, value = _subject_and_value(intent)
            tally = tallies[subject]
            tally.intents.setdefault(value, intent)
            tally.by_ear[ear] += weight / total
            tally.sections[name] += weight / total
            tally.values[value] += weight / total * (_trust_in_writing(take) if ear else 1)
    options = (tally.option() for tally in tallies.values())
    return sorted(options, key=lambda one: -one.heard - one.written), woken


def _subject_and_value(intent: Intent | None) -> tuple[Hashable, str | None]:
    if isinstance(intent, Take):
        return intent.subject, intent.value
    if isinstance(intent, Request) and intent.name in LOOK_UPS:
        return intent.name, intent.about or None
    return intent, None


def _trust_in_writing(take: Take | None) -> float:
    """The transcript makes English of a rare name or an invented word."""
    known = take and take.offer.voice.person and (take.value or "").lower() in examples.vocabulary()
    return LEAST_SHARE if take and take.offer.takes in INVENTED and not known else TRUST_IN_WRITING


class _Weigher:
    def __init__(self, scene: Scene, classifier: Classifier, suggested: Sequence[str]) -> None:
        self._scene, self._classifier, self._senses = scene, classifier, Senses(scene, classifier.common)
        self._chances = cache(lambda forms: dict.fromkeys(suggested, LEAST_SHARE) | classifier.chances(forms))

    def tokens(self, reading: Candidate) -> Tokens:
        return wording.tokens(reading.heard, self._senses.players)[-MOST_TOKENS:]

    def senses_of(self, said: Tokens, least: float, *, woken: bool) -> Iterator[tuple[str, Sense]]:
        """Leaves out what has a share under `least`, before the scene is considered."""
        if wording.is_unfinished(said, woken=woken):
            opening = Request("attention" if woken else "unfinished") if woken or self._scene.asked else None
            yield BY_LABEL, (opening, 1 / ASKED)
            return
        if not said:
            yield BY_LABEL, (None, 1)
            return
        addressed = woken or self._scene.attentive
        if (named := self._senses.by_label(said)) and (addressed or self._is_invited(named)):
            yield BY_LABEL, (named, ASKED / 2)
        for words, share in self._thoughts(wording.without_negated(said)):
            for phrasing, fit in self._phrasings(words, woken=addressed):
                unused = UNUSED_UNKNOWN ** phrasing.forms.count(UNKNOWN)
                # The classifier would guess something even for sounds that are no words at all.
                wordless = woken and set(phrasing.forms) == {UNKNOWN}
                for name, chance in ({CHATTER: 1.0} if wordless else self._chances(phrasing.forms)).items():
                    if (weight := share * fit * chance) >= least:
                        for intent, odds in self._senses.of(name, phrasing):
                            yield name, (intent, weight * unused * odds)

    def _is_invited(self, named: Take) -> bool:
        """The very words of a button are no reply to whatever else the host has asked."""
        scene = self._scene
        return scene.invites(named) or (not scene.dictating and replace(scene, question=None).invites(named))

    def _thoughts(self, said: Tokens) -> list[tuple[Tokens, float]]:
        if not (found := wording.second_thought(said)):
            return [(said, 1)]
        first, second = found
        # Chatter has its "actually" too.
        share = SECOND_THOUGHT * (1 if len(first) <= 2 else 1 - self._chances(_forms(first)).get(CHATTER, 0))
        return [(second, share), (said, 1 - share)]

    def _phrasings(self, said: Tokens, *, woken: bool) -> list[tuple[Phrasing, float]]:
        """The likeliest places for a value, or none, each with its share."""
        forms = _forms(said)
        found = [Phrasing(said, forms, woken)]
        spans = {
            (start, end)
            for start in range(len(said))
            for end in range(start + 1, min(len(said), start + LONGEST_SPAN) + 1)
        }
        for start, end in sorted(spans | {(0, min(len(said), LONGEST_REMARK))}):
            for slot, cost in self._senses.costs(said[start:end], woken=woken).items():
                rest = said[:start] + said[end:]
                found.append(
                    Phrasing(rest, (*forms[:start], slot, *forms[end:]), woken, said[start:end], cost)
                )
        costs = [TRUST_IN_WORDING * (self._classifier.language.cost(one.forms) + one.cost) for one in found]
        odds = [math.exp(min(costs) - cost) for cost in costs]
        ranked = sorted(zip(found, odds, strict=True), key=lambda pair: -pair[1])[:MOST_PHRASINGS]
        return [(one, odd / sum(odds)) for one, odd in ranked if odd > LEAST_SHARE]


def _forms(said: Tokens) -> Forms:
    return tuple(token.form for token in said)
