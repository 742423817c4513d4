"""Adds up every way to take every reading, so that what the scene makes likely can outweigh a mishearing."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from gibble.lines.catalogue import section
from gibble.voice.examples import CHATTER
from gibble.voice.intents import Intent, Meant, Reply, Request, Take, Unclear
from gibble.voice.scene import Scene
from gibble.voice.understanding import wording
from gibble.voice.understanding.classifier import IT, Classifier, Forms
from gibble.voice.understanding.senses import ASKED, Phrasing, Sense, Senses
from gibble.voice.understanding.wording import UNKNOWN, Tokens
from gibble_speech.listening import Candidate

# The decoder is too sure of itself.
TRUST_IN_HEARING = 0.7
# How far the examples' own counts decide where a value lies.
TRUST_IN_WORDING = 0.8
# An unknown word fits any sound, so a reading must have a use for it.
UNUSED_UNKNOWN = 0.2
SECOND_THOUGHT = 0.97
LONGEST_SPAN, LONGEST_REMARK = 5, 12
MOST_PHRASINGS, LEAST_SHARE = 4, 0.01
# A reading's words are weighed in pairs, so a speech would take long. Requests are at its ends.
MOST_TOKENS = 24
WOKEN_SHARE = 0.4
PLAINLY_CHATTER = 0.85
UNCLEAR_DISCOUNT = 0.5
# The longer it runs, the likelier it is to be for the other players.
LONGEST_USUAL_REPLY, CHATTER_A_WORD = 4, 1.15
LEAST_WEIGHT = 0.002
MOST_READINGS = 14
# The rest may have been said, and passed over as noise.
UNFINISHED = 0.4
# The listener cannot know how likely the question has made a bare yes, no or number.
ONE_WORD_REPLY = 4.0
PLAIN_FORMS = (wording.NUMBER, wording.GAME, wording.COLOUR)
TELLING_SHARE = 0.03
# In place of a section, for what needs no example.
BY_LABEL = ""
MOST_OTHERS, FAINTEST_OTHER = 6, 0.003


def weigh(readings: Sequence[Candidate], scene: Scene, classifier: Classifier) -> Meant:
    if not readings or not readings[0].heard:
        return Meant()
    weigher = _Weigher(scene, classifier)
    weights: defaultdict[Hashable, float] = defaultdict(float)
    intents: dict[Hashable, Intent | None] = {}
    sections: defaultdict[Hashable, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    called = 0.0
    merged: defaultdict[tuple[Tokens, bool], float] = defaultdict(float)
    for reading in readings:
        said = wording.tokens(reading.heard, weigher.senses.players)[-MOST_TOKENS:]
        # Readings that differ only in their fillers are one, and are no likelier for being many.
        key = said, wording.is_woken(reading.heard)
        merged[key] = max(merged[key], math.exp(-TRUST_IN_HEARING * reading.behind))
    for (said, woken), heard in islice(merged.items(), MOST_READINGS):
        for name, (intent, weight) in weigher.senses_of(said, LEAST_WEIGHT / heard, woken=woken):
            intents.setdefault(_identity(intent), intent)
            weights[_identity(intent)] += heard * weight
            sections[_subject(intent)][name] += heard * weight
            called += heard * weight * woken
    total = sum(weights.values())
    if not total:
        return Meant()
    shares = sorted(
        ((intents[key], weight / total) for key, weight in weights.items()), key=lambda pair: -pair[1]
    )
    meant, likeliest = _best(shares), next(iter(merged))[0]
    if meant.intent is None and meant.confidence < PLAINLY_CHATTER and scene.asked:
        meant = Meant(Unclear(), meant.confidence)
    woken, lead_in = called / total > WOKEN_SHARE, wording.is_lead_in(likeliest)
    if lead_in and meant.intent == Unclear():
        meant = Meant()
    own, every = sections[_subject(meant.intent)], list(sections.values())
    like = sorted(
        (name for name in own if own[name] >= TELLING_SHARE * sum(own.values())), key=own.__getitem__
    )
    return replace(
        meant,
        like=() if BY_LABEL in like else tuple(reversed(like)),
        shares={name: sum(one.get(name, 0) for one in every) / total for one in every for name in one},
        intent=meant.intent or (Unclear() if woken else None),
        woken=woken,
        lead_in=lead_in,
        opening=wording.opening(likeliest),
    )


def _identity(intent: Intent | None) -> Hashable:
    return (intent.subject, intent.value) if isinstance(intent, Take) else intent


def _subject(intent: Intent | None) -> Hashable:
    return intent.subject if isinstance(intent, Take) else intent


def _best(shares: list[tuple[Intent | None, float]]) -> Meant:
    """First which offer, whatever its value, so that many guesses at a word do not lose to one rival."""
    totals: defaultdict[Hashable, float] = defaultdict(float)
    for intent, share in shares:
        totals[_subject(intent)] += share
    # A fair guess, which is read back, is of more use than "sorry?".
    if Unclear() in totals:
        totals[Unclear()] *= UNCLEAR_DISCOUNT
    subject = max(totals, key=totals.__getitem__)
    takes = [(one, share) for one, share in shares if isinstance(one, Take) and one.subject == subject]
    if not takes:
        return next(Meant(intent, share) for intent, share in shares if intent == subject)
    valued = [(take, share) for take, share in takes if take.value is not None]
    if sum(share for _, share in valued) < totals[subject] / 2:
        return Meant(next(take for take, _ in takes if take.value is None), totals[subject])
    (best, share), *rest = valued
    others = tuple(take for take, other in rest[:MOST_OTHERS] if other > FAINTEST_OTHER * share)
    return Meant(best, totals[subject], share, others)


class _Weigher:
    def __init__(self, scene: Scene, classifier: Classifier) -> None:
        self._scene, self._classifier = scene, classifier
        self.senses = Senses(scene, classifier.common)
        self._chances = cache(classifier.chances)

    def senses_of(self, said: Tokens, least: float, *, woken: bool) -> Iterator[tuple[str, Sense]]:
        """Leaves out what has a share under `least`, before the scene is considered."""
        if wording.is_unfinished(said, woken=woken):
            opening = Request("attention" if woken else "unfinished") if woken or self._scene.asked else None
            yield BY_LABEL, (opening, UNFINISHED)
            return
        if not said:
            yield BY_LABEL, (None, 1)
            return
        addressed = woken or self._scene.attentive
        if (named := self.senses.by_label(said)) and (addressed or self._scene.invites(named)):
            yield BY_LABEL, (named, ASKED / 2)
        for words, share in self._thoughts(wording.without_negated(said)):
            for phrasing, fit in self._phrasings(words, woken=addressed):
                unused = UNUSED_UNKNOWN ** phrasing.forms.count(UNKNOWN)
                # The classifier would guess something even for sounds that are no words at all.
                wordless = woken and set(phrasing.forms) == {UNKNOWN}
                for name, chance in ({CHATTER: 1.0} if wordless else self._chances(phrasing.forms)).items():
                    if (weight := share * fit * chance) >= least:
                        for intent, odds in self._senses(name, phrasing, woken=woken):
                            yield name, (intent, weight * unused * odds)

    def _senses(self, name: str, phrasing: Phrasing, *, woken: bool) -> Iterator[Sense]:
        if name == CHATTER and not woken:
            invented = phrasing.slot == IT and any(token.form == UNKNOWN for token in phrasing.span)
            unused = UNUSED_UNKNOWN if invented else 1
            yield None, unused * CHATTER_A_WORD ** max(0, len(phrasing.forms) - LONGEST_USUAL_REPLY)
            return
        for intent, odds in self.senses.of(name, phrasing):
            asked_for = isinstance(intent, Reply) or (
                isinstance(intent, Take) and self._scene.invites(intent)
            )
            if (
                asked_for
                and len(phrasing.forms) == 1
                and phrasing.forms[0] in (*PLAIN_FORMS, *section("phrases")["plain_replies"])
            ):
                odds *= ONE_WORD_REPLY
            # With no question open, only its name obliges the host to own up to a miss.
            yield None if intent == Unclear() and not woken and not self._scene.asked else intent, odds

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
            for slot, cost in self.senses.costs(said[start:end], woken=woken).items():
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
