"""What an utterance in English means: the evidence, the decision, and the few shapes that settle it."""

from dataclasses import dataclass, replace

from gibble.lines.catalogue import section
from gibble.voice.examples import OTHER, QUESTION, REFRAIN
from gibble.voice.intents import UNFINISHED, Meant, Readings, Request, Take, Unclear
from gibble.voice.scene import Scene
from gibble.voice.understanding import decision, frames, lone_words, sentence, wording
from gibble.voice.understanding.classifier import Classifier
from gibble.voice.understanding.evidence import gather
from gibble.voice.understanding.gist import Gist
from gibble.voice.understanding.sentence import Words

CREDITED_READINGS = 5
NO_REQUESTS = (OTHER, REFRAIN, "thanks", "attention", "stop")


def readied(readings: Readings, scene: Scene) -> Readings:
    for words in sentence.versions(readings)[:1] if scene.asked and "yes" in scene.replies else ():
        if wording.is_assent(wording.tokens(sentence.unbroken(words))):
            return Readings((sentence.reading_of(words[:1], woken=False),))
    return lone_words.reweighed(sentence.with_the_name(readings), scene)


@dataclass(frozen=True)
class English:
    classifier: Classifier
    gist: Gist

    def understand(self, readings: Readings, scene: Scene) -> Meant:
        if not readings.english or (readings.wordless and not sentence.typed(readings.written)):
            return Meant()
        as_heard, readings, phrases = readings, readied(readings, scene), section("phrases")
        meant, versions = self._decide(readings, scene), sentence.versions(readings)
        if (meant.woken or scene.asked) and (renaming := frames.denied_name(readings, scene)):
            given = self._decide(*renaming)
            if (
                isinstance(given.intent, Take)
                and given.intent.is_of(renaming[1].question)
                and given.intent.value
            ):
                return replace(given, woken=True)
        said = wording.tokens(readings.english[0].heard)
        marks = {*phrases["refusing"]["by"], *phrases["second_thoughts"]["denying"], *phrases["quoting"]}
        meant = replace(
            meant,
            ears_agree=len(versions) > 1 and len(said) > 2 and len(set(map(sentence.text_of, versions))) == 1,
            lead_in=wording.is_lead_in(said),
            spelling=[token.form for token in said[-1:]] == [wording.LETTERS],
            opening=wording.opening(said) or wording.opening(wording.tokens(sentence.unbroken(versions[0]))),
            protests=any(item.text in marks for words in versions for item in words),
        )
        if meant.lead_in and meant.intent == Unclear() and not meant.woken:
            return replace(meant, intent=None)
        others = [sentence.unaddressed(one.heard) for one in readings.english[1:CREDITED_READINGS]]
        return (
            frames.credited(meant, [*reversed(versions), *others], scene)
            or frames.agreed_word(meant, as_heard, scene)
            or frames.lone_reply(meant, versions, scene)
            or frames.named_thing(meant, versions, scene)
            or (self._as_two(versions, scene) if meant.woken else None)
            or meant
        )

    def _decide(self, readings: Readings, scene: Scene) -> Meant:
        case = gather(readings, scene, self.classifier, self.gist)
        if case.options[0].intent in UNFINISHED:
            return Meant(case.options[0].intent, woken=case.woken)
        overheard = not (case.evidence[0]["addressed"] or case.evidence[0]["one word"])
        likely = decision.chances(case.evidence)
        yeses, replies = set(section("phrases")["plain_replies"]) - {"no"}, list(scene.replies.values())
        says_yes = any(item.text in yeses for item in readings.english[0].heard)
        meant = decision.decide(case.options, likely, replies, overheard=overheard, says_yes=says_yes)
        sure = meant.sure and not (overheard and frames.may_be_no_number(readings))
        # "Does going faster score more?" asks for no change of speed.
        if case.evidence[0]["enquires"] and isinstance(meant.intent, Take) and meant.intent.offer.aside:
            sure = False
        return replace(meant, sure=sure, woken=case.woken)

    def _as_two(self, versions: list[Words], scene: Scene) -> Meant | None:
        joiners = section("phrases")["joiners"]
        for words in versions:
            for at in [at for at, item in enumerate(words) if item.text in joiners][:2]:
                halves = words[:at], tuple(item for item in words[at + 1 :] if item.text not in joiners)
                one, other = (self._request(half, scene) for half in halves)
                if one and other and one.intent != other.intent:
                    return replace(one, then=(other,))
        return None

    def _request(self, words: Words, scene: Scene) -> Meant | None:
        """And no "go ahead", nor the second of a pair of names, nor half of a question."""
        phrases, text = section("phrases"), sentence.text_of(words)
        if not text or text in (*phrases["games"], *phrases["no_request"]):
            return None
        meant = self._decide(Readings((sentence.reading_of(words, woken=True),)), scene)
        intent, count = meant.intent, len(text.split())
        if isinstance(intent, Take):
            bare = intent.offer.takes != "nothing" and count == 1
            return meant if meant.plain and not bare and intent not in scene.replies.values() else None
        part = count < (2 if sentence.opens_with(words, "enquiring") else 3)
        whole = isinstance(intent, Request) and intent.name not in (*NO_REQUESTS, *[QUESTION] * part)
        return meant if meant.plain and whole else None
