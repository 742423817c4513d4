"""All that an utterance could mean, and what speaks for each: wording, meaning and refusals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rapidfuzz import fuzz

from gibble.lines import questions
from gibble.lines.catalogue import section
from gibble.voice import examples, menus
from gibble.voice.examples import CHATTER, OTHER, QUESTION, REFRAIN, TOPIC
from gibble.voice.intents import INVENTED, UNFINISHED, Option, Readings, Reply, Request, Take, Unclear
from gibble.voice.scene import Scene
from gibble.voice.understanding import sentence
from gibble.voice.understanding.classifier import Classifier, forms_of
from gibble.voice.understanding.decision import Evidence
from gibble.voice.understanding.gist import NEAREST, Gist, Scores
from gibble.voice.understanding.sentence import Words
from gibble.voice.understanding.weighing import BY_LABEL, weigh

# How many topics, and how many sections that the wording may have missed, meaning puts forward.
TOPICS, SECTIONS = 3, 2
USUALLY_SURE = 0.7


@dataclass(frozen=True)
class Case:
    options: Sequence[Option]
    evidence: Sequence[Evidence]
    woken: bool


def gather(readings: Readings, scene: Scene, classifier: Classifier, gist: Gist) -> Case:
    versions = sentence.versions(readings)
    free, bent = (_scores(words, scene, gist) for words in (versions[0], versions[-1]))
    labels = sorted({*free, *bent} - {NEAREST}, key=lambda one: (-free.get(one, 0) - bent.get(one, 0), one))
    topics = [label for label in labels if label.startswith(TOPIC)]
    suggested = [label for label in labels if label not in topics][:SECTIONS]
    transcript = versions[0] if len(versions) > 1 else ()
    weighed, woken = weigh(readings.english, scene, classifier, transcript, suggested)

    addressed = woken or scene.attentive
    parts = next(filter(None, map(sentence.refusal, versions[: None if woken else 1])), None)
    parts = None if _quotes_a_refusal(weighed[0]) else parts
    refused, kept = (
        classifier.chances(forms_of(sentence.text_of(part))) if part else {} for part in parts or ((), ())
    )
    weighed = [one for one in weighed if one is weighed[0] or one.intent not in UNFINISHED]
    asking = next((one for one in weighed if one.intent == Request(QUESTION)), Option(None))
    more = [Option(None, sections=(CHATTER,))] * (not woken)
    if addressed or scene.asked:
        more += [Option(Unclear())] + [Option(Request(OTHER), sections=(OTHER,))] * addressed
        more += [Option(Request(REFRAIN), sections=(REFRAIN,))] * (addressed or bool(parts))
        more += [
            Option(_question(topic, versions, scene), asking.heard, asking.written, sections=(topic,))
            for topic in topics[:TOPICS]
        ]
    options = [one for one in weighed if one is not asking and (one.intent or not woken)]
    options += [one for one in more if all(one.intent != other.intent for other in options)]

    said = sentence.text_of(versions[0]).split()
    read, sure = (
        sentence.text_of(versions[-1]).split(),
        bool(transcript) * (readings.sureness - USUALLY_SURE) * 5,
    )
    setting = {
        "sure transcript": sure,
        "reading is shorter": math.log((1 + len(said)) / (1 + len(read))),
        "many readings": math.log(sum(math.exp(-one.behind / 2) for one in readings.english)),
        "addressed": addressed,
        "asked": bool(scene.asked),
        "own question": bool(scene.question),
        "length": math.log(1 + len(said)) - 1.5,
        "one word": len(said) == 1,
        "transcribed": bool(transcript),
        "ears differ": 1 - fuzz.ratio(*map(sentence.text_of, (versions[0], versions[-1]))) / 100,
        "strange words": sum(word not in examples.vocabulary() for word in said) / max(1, len(said)),
        "unknown word": readings.holds_an_unknown_word,
        "enquires": sentence.opens_with(versions[0], "enquiring"),
        "asks": sentence.opens_with(versions[0], "asking"),
        "refuses": bool(parts),
        "refuses all": bool(parts) and not kept,
        "keeps a request": max((chance for name, chance in kept.items() if name != CHATTER), default=0),
        "refuses chatter": refused.get(CHATTER, 0),
        "nearest": free[NEAREST],
        "best topic": max((free.get(topic, 0) for topic in topics), default=0),
        "like chatter": free.get(CHATTER, 0),
    }
    evidence = []
    for one in options:
        own = setting | _about(one, scene) | _meaning("free", one, free) | _meaning("bent", one, bent)
        taken, left = (
            sum(part.get(name, 0) for name in one.sections if one.intent) for part in (refused, kept)
        )
        own["kept"], own["refused"] = left, max(0, taken - left)
        own["refused, as is usual"] = taken * max(map(_share_of_refusals, one.sections), default=0)
        own["all agree"] = max(one.heard, one.written) * (own["free meaning"] + own["bent meaning"])
        own["transcript agrees"] = one.written * own["free meaning"]
        own["transcript differs"] = bool(transcript) * (1 - one.written) * own["free meaning behind"]
        own["surely written"], own["surely meant"] = sure * one.written, sure * own["free meaning"]
        own["heard, surely not written"] = sure * max(0, one.heard - one.written)
        own["heard in part"] = one.heard * max(0, own["reading is shorter"])
        own["value named"] = _is_named(one, said) + _is_named(one, read)
        own["asked for and named"] = own["value named"] * own.get("invited", 0)
        own["a button's words"] = one.heard * _is_a_button(one)
        own["all but an example"] = own["free meaning"] * max(0, free[NEAREST] - 0.8) * 5
        own["invented in a question"] = max(own.get("invented", 0), own.get("person", 0)) * own["enquires"]
        # One misheard word can suggest a move in a sentence that is like no example: "water" as "louder".
        own["far-fetched"] = (
            bool(one.sections and one.intent) * (len(said) > 2) * max(0, 0.7 - bent[NEAREST]) * 4
        )
        own["no trace"] = (
            bool(transcript) * one.heard * (1 - one.written) * max(0, 1 - 5 * own["free meaning"])
        )
        evidence.append(own)
    return Case(options, evidence, woken)


def _scores(words: Words, scene: Scene, gist: Gist) -> Scores:
    """To meaning, a request is very like its refusal."""
    scores, marks = gist.scores(sentence.among_friends(words, scene)), examples.signs_of_refusal()
    refuses = sentence.refusal(words) or any(item.text in marks for item in words)
    return {label: score for label, score in scores.items() if refuses or label != REFRAIN}


def _quotes_a_refusal(option: Option) -> bool:
    """In "add a note that nobody got it", nothing is refused."""
    take, marks = option.intent, section("phrases")["refusing"]["by"]
    remark = take.value if isinstance(take, Take) and take.offer.voice.remark else None
    return any(word in marks for word in (remark or "").lower().split())


def _is_a_button(option: Option) -> bool:
    return BY_LABEL in option.sections and isinstance(option.intent, Take)


def _is_named(option: Option, words: Sequence[str]) -> bool:
    """Whether the words hold the name of its choice, whatever is said around that."""
    take, text = option.intent, f" {' '.join(words)} "
    return isinstance(take, Take) and any(
        f" {name} " in text
        for choice in take.offer.choices
        if choice.value == take.value
        for name in menus.names_of(choice, take.offer)
    )


@cache
def _share_of_refusals(name: str) -> float:
    """Some moves are asked for with a "not": "that wasn't English"."""
    texts, marks = examples.sections().get(name, ()), set(section("phrases")["refusing"]["by"])
    return math.sqrt(sum(not marks.isdisjoint(text.split()) for text in texts) / max(1, len(texts)))


def _about(option: Option, scene: Scene) -> dict[str, float]:
    intent, playing = option.intent, scene.view.listed_as
    found = {"value share": option.value_share - 1}
    for ear, share in (("heard", option.heard), ("written", option.written)):
        found |= {ear: share, f"log {ear}": math.log(share + 1e-3) / 4 + 1}
    if isinstance(intent, Request):
        here = questions.topics_of(questions.ROOM, *([playing] if playing else scene.view.game_settings))
        named = intent.name in (QUESTION, OTHER, REFRAIN, "not_offered")
        elsewhere = intent.name == QUESTION and intent.about not in here
        return found | {intent.name if named else "request": 1, "elsewhere": elsewhere}
    replies = isinstance(intent, Reply) or intent in scene.replies.values()
    if not isinstance(intent, Take):
        return found | {"reply" if replies else "unclear" if intent else CHATTER: 1}
    takes = intent.offer.takes
    # Any sound can pass for a name that was asked for. A known one, unasked, is like any request.
    if (
        intent.offer.voice.person
        and not scene.invites(intent)
        and (intent.value or "").lower() in examples.names()
    ):
        takes = "choice"
    return found | {
        "invented"
        if takes in INVENTED and not intent.spelt
        else "english"
        if takes == "english"
        else "move": 1,
        "reply": replies,
        "invited": scene.invites(intent),
        "person": intent.offer.voice.person,
        "valueless": intent.value is None and not replies,
        "familiar": any(
            (intent.value or "").lower() in some for some in (examples.things(), examples.names())
        ),
    }


def _meaning(ear: str, option: Option, scores: Scores) -> dict[str, float]:
    best = max((score for label, score in scores.items() if label != NEAREST), default=0)
    own = sum(scores.get(label, 0) for label in set(map(examples.label_of, option.sections)))
    # What a button says needs no example.
    own = 1 if _is_a_button(option) else own
    return {f"{ear} meaning": own, f"{ear} meaning behind": max(0, best - own)}


def _question(topic: str, versions: Sequence[Words], scene: Scene) -> Request:
    said = {item.text.removesuffix("'s") for words in versions for item in words}
    games = [game for game in scene.view.game_settings if game in said]
    seats = [seat.seat for seat in scene.view.seats if menus.as_said(seat.name) in said]
    game, player = games[0] if len(games) == 1 else "", seats[0] if seats else None
    return Request(QUESTION, topic.removeprefix(TOPIC), game, player)
