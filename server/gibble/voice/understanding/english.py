"""What an utterance in English means: by its wording, then by its shape, its meaning and what it refuses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gibble.lines.catalogue import section
from gibble.voice.examples import OTHER, QUESTION, REFRAIN
from gibble.voice.intents import Meant, Readings, Request, Take
from gibble.voice.scene import Scene
from gibble.voice.understanding import frames, sentence
from gibble.voice.understanding.classifier import Classifier
from gibble.voice.understanding.gist import Gist
from gibble.voice.understanding.meaning import BY_MEANING_ALONE, MOST_BARE_WORDS, by_meaning
from gibble.voice.understanding.refusals import protests, without_what_is_refused
from gibble.voice.understanding.sentence import Words
from gibble.voice.understanding.weighing import weigh
from gibble.voice.understanding.wording import is_woken
from gibble_speech.listening import Candidate

# Each half of two requests must be this sure by itself.
STANDS_ALONE = 0.75
# The transcript is weighed as one more reading, this far behind the best.
TRANSCRIPT_BEHIND = 1.0


@dataclass(frozen=True)
class English:
    classifier: Classifier
    gist: Gist

    def understand(self, readings: Readings, scene: Scene) -> Meant:
        readings = sentence.with_the_name(readings)
        meant = replace(self._as_one(readings, scene), protests=protests(readings))
        return (
            self._as_two(readings, scene) if meant.woken and meant.intent != Request(REFRAIN) else None
        ) or meant

    def _weigh(self, readings: Sequence[Candidate], scene: Scene) -> Meant:
        return weigh(readings, scene, self.classifier)

    def _as_one(self, readings: Readings, scene: Scene) -> Meant:
        versions = sentence.versions(readings)
        both = self._with_the_transcript(readings, versions, scene)
        meant = self._weigh(both, scene)
        # The transcript makes familiar words of any chatter, so a move that rests on it is read back.
        if isinstance(meant.intent, Take) and not meant.woken and len(both) > len(readings.english):
            alone = self._weigh(readings.english, scene)
            surest = max(BY_MEANING_ALONE, alone.certainty * (alone.intent == meant.intent))
            meant = replace(meant, certainty=min(meant.certainty, surest))
        if not versions or meant.intent in (Request("attention"), Request("unfinished")):
            return meant
        if framed := frames.credited(meant, versions, scene) or frames.named_thing(meant, versions, scene):
            return framed
        meant = by_meaning(meant, versions, scene, self.gist.scores)
        return without_what_is_refused(meant, readings, scene, self._weigh)

    def _with_the_transcript(
        self, readings: Readings, versions: Sequence[Words], scene: Scene
    ) -> list[Candidate]:
        """Unless it may have made English of a name or an invented word."""
        found = list(readings.english)
        if len(versions) < 2 or not all(map(self.classifier.knows, sentence.text_of(versions[0]).split())):
            return found
        woken = is_woken(found[0].heard)
        if woken or not any(take.offer.takes in ("word", "letters", "sounds") for take in scene.asked):
            found.append(sentence.reading_of(versions[0], woken=woken, behind=TRANSCRIPT_BEHIND))
        return sorted(found, key=lambda reading: reading.behind)

    def _as_two(self, readings: Readings, scene: Scene) -> Meant | None:
        """The second request is understood again once the first has changed the scene."""
        joiners = section("phrases")["joiners"]
        for words in reversed(sentence.versions(readings)):
            for at in [at for at, item in enumerate(words) if item.text in joiners][:2]:
                rest = tuple(item for item in words[at + 1 :] if item.text not in joiners)
                first, second = (
                    Readings((sentence.reading_of(one, woken=True),)) for one in (words[:at], rest)
                )
                one, other = self._as_one(first, scene), self._as_one(second, scene)
                if (
                    _is_a_request(one, words[:at])
                    and _is_a_request(other, rest)
                    and one.intent != other.intent
                ):
                    return replace(one, rest=second)
        return None


def _is_a_request(meant: Meant, words: Words) -> bool:
    """And no "go ahead", nor the second of a pair of names."""
    intent, phrases = meant.intent, section("phrases")
    if meant.confidence < STANDS_ALONE or sentence.text_of(words) in (
        *phrases["games"],
        *phrases["no_request"],
    ):
        return False
    if isinstance(intent, Take):
        return all(name.partition(".")[0] == intent.offer.kind for name in meant.like[:1]) and (
            intent.offer.takes != "name" or len(words) > 1
        )
    asides = (OTHER, REFRAIN, "thanks", "attention", "stop", *[QUESTION] * (len(words) <= MOST_BARE_WORDS))
    return isinstance(intent, Request) and intent.name not in asides
