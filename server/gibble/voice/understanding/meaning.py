"""Checks what the wording suggests against what the whole sentence means, so that no fit is forced."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import dropwhile

from gibble.lines import questions
from gibble.lines.catalogue import section
from gibble.voice import examples, menus
from gibble.voice.examples import CHATTER, GIVING, OTHER, QUESTION, REFRAIN, TOPIC
from gibble.voice.intents import INVENTED, Meant, Reply, Request, Take, Unclear
from gibble.voice.scene import Scene
from gibble.voice.understanding import sentence, wording
from gibble.voice.understanding.gist import Scores
from gibble.voice.understanding.senses import Phrasing, Senses
from gibble.voice.understanding.sentence import Words

# A vote is a label's gist, plus this much of the share that the wording gives it.
BY_WORDING = 0.35
# The gist under which a label does not fit; and the vote that a question needs when the host is not named.
FITS, PLAINLY_ASKED = 0.12, 0.55
# A move with less than the first of these in the transcript needs the second in all.
NO_TRACE, CLEAN_REQUEST = 0.06, 0.45
# The gist that a name or a word needs if it comes in the form of a question.
SURELY_GIVEN = 0.35
# What a vote keeps, for a topic of a game that is not being played, and for a move put as "what" or "how".
ANOTHER_GAMES, ENQUIRY_AS_A_MOVE = 0.7, 0.4
# So few words are a reply or a value, of which meaning can tell nothing.
MOST_BARE_WORDS = 2
# What meaning alone has found is read back.
BY_MEANING_AT_LEAST, BY_MEANING_ALONE = 0.25, 0.65


def gist_of(versions: Sequence[Words], scene: Scene, scores: Callable[[str], Scores]) -> Scores:
    """Either ear may have it right, so each label gets the mean of its best score and its average."""
    players, anyone = (
        {menus.as_said(seat.name) for seat in scene.view.seats},
        section("phrases")["any_player"],
    )
    texts = (sentence.text_of(words).split() for words in versions)
    each = [
        scores(" ".join(anyone if word.removesuffix("'s") in players else word for word in text))
        for text in texts
    ]
    own = {label: [one.get(label, 0) for one in each] for one in each for label in one}
    return {label: (max(found) + sum(found) / len(found)) / 2 for label, found in own.items()}


def by_meaning(
    meant: Meant, versions: Sequence[Words], scene: Scene, scores: Callable[[str], Scores]
) -> Meant:
    addressed, intent = meant.woken or scene.attentive, meant.intent
    lost = intent in (None, Unclear(), Request(QUESTION), Request(OTHER))
    bare = _is_bare(versions[0]) and not addressed
    if not (addressed or scene.asked) or scene.dictating or bare or not (lost or meant.like):
        return meant
    gist, enquires = gist_of(versions, scene, scores), _opens_with(versions[0], "enquiring")
    votes = _votes(gist, meant, scene, enquires=enquires)
    rivals = [label for label in votes if lost or label.startswith(TOPIC) or label == OTHER]
    best = max(rivals, key=votes.__getitem__, default=OTHER)
    vote = votes.get(best, 0) if gist.get(best, 0) >= FITS else 0
    differ = len(set(map(sentence.text_of, versions))) > 1
    bent = differ and _is_bent(meant, versions[0], gist, gist_of(versions[:1], scene, scores))
    if not (lost or bent) and _stands(meant, versions[0], gist, vote, addressed=addressed, enquires=enquires):
        return meant
    asks = enquires or _opens_with(versions[0], "asking")
    least = PLAINLY_ASKED if not addressed else FITS if asks else BY_MEANING_AT_LEAST
    if best.startswith(TOPIC) and vote >= least:
        asked = _question(best.removeprefix(TOPIC), versions, scene)
        return _instead(meant, asked, min(1.0, vote + BY_WORDING))
    if not addressed:
        return meant if lost else _instead(meant, None)
    if vote >= BY_MEANING_AT_LEAST and lost and (found := _as_section(best, versions[-1], scene)):
        return replace(_instead(meant, found, BY_MEANING_ALONE), like=(best,))
    foreign = (vote and best == OTHER) or intent == Request(OTHER) or asks
    return _instead(meant, Request(OTHER) if foreign else Unclear())


def _fit(meant: Meant, gist: Scores) -> float:
    return sum(gist.get(label, 0) for label in set(map(examples.label_of, meant.like)))


def _is_bent(meant: Meant, transcript: Words, gist: Scores, own: Scores) -> bool:
    """One misheard word can suggest a move of which the transcript has no trace: "water" as "louder"."""
    gives = GIVING in map(examples.label_of, meant.like)
    unasked = isinstance(meant.intent, Take) and meant.woken and not gives and not _is_bare(transcript)
    return unasked and _fit(meant, own) < NO_TRACE and _fit(meant, gist) < CLEAN_REQUEST


def _is_bare(words: Words) -> bool:
    return len(sentence.text_of(words).split()) <= MOST_BARE_WORDS


def _stands(
    meant: Meant, words: Words, gist: Scores, rival: float, *, addressed: bool, enquires: bool
) -> bool:
    intent = meant.intent
    fit = _fit(meant, gist)
    moves = isinstance(intent, Take | Reply) or (isinstance(intent, Request) and intent.name == "not_offered")
    # Any sound at all can pass for a name or a new word, so the rest must be a way of giving one.
    invented = isinstance(intent, Take) and intent.offer.takes in INVENTED and not intent.spelt
    least = 0 if isinstance(intent, Take) and (intent.value or "").lower() in examples.names() else FITS
    if invented and (
        (enquires and fit < SURELY_GIVEN) or (meant.woken and not _is_bare(words) and fit < max(least, rival))
    ):
        return False
    if moves and not (addressed or enquires) and rival < PLAINLY_ASKED:
        return True
    return (fit + BY_WORDING * meant.confidence) * (ENQUIRY_AS_A_MOVE if enquires and moves else 1) >= rival


def _opens_with(words: Words, kind: str) -> bool:
    phrases = section("phrases")
    said = dropwhile(
        lambda word: word in phrases["second_thoughts"]["sighs"], sentence.text_of(words).split()
    )
    text = " ".join((*said, ""))
    opens, suggests = (
        text.startswith(tuple(f"{one} " for one in phrases[name])) for name in (kind, "suggesting")
    )
    return opens and not suggests


def _votes(gist: Scores, meant: Meant, scene: Scene, *, enquires: bool) -> dict[str, float]:
    shares: defaultdict[str, float] = defaultdict(float)
    for name, share in meant.shares.items():
        shares[examples.label_of(name)] += share
    playing, requests = scene.view.listed_as, examples.sections("requests")
    here = questions.topics_of(questions.ROOM, *([playing] if playing else scene.view.game_settings))
    votes = {}
    for label, score in gist.items():
        if label.startswith(TOPIC):
            score *= 1 if label.removeprefix(TOPIC) in here else ANOTHER_GAMES
            votes[label] = score + BY_WORDING * shares[QUESTION]
        elif label not in (CHATTER, GIVING):
            moves = enquires and label not in requests
            votes[label] = (score + BY_WORDING * shares[label]) * (ENQUIRY_AS_A_MOVE if moves else 1)
    return votes


def _instead(meant: Meant, intent: Take | Request | Unclear | None, confidence: float = 1.0) -> Meant:
    return replace(meant, intent=intent, confidence=confidence, certainty=confidence, others=(), like=())


def _question(topic: str, versions: Sequence[Words], scene: Scene) -> Request:
    said = {item.text.removesuffix("'s") for words in versions for item in words}
    games = [game for game in scene.view.game_settings if game in said]
    seats = [seat.seat for seat in scene.view.seats if menus.as_said(seat.name) in said]
    return Request(QUESTION, topic, games[0] if len(games) == 1 else "", seats[0] if seats else None)


def _as_section(name: str, words: Words, scene: Scene) -> Take | Request | None:
    """What the words would do as an example of that section, if that needs nothing invented."""
    if name in (OTHER, *section("phrases")["sections"]["replies"]):
        return None
    if name == REFRAIN:
        return Request(REFRAIN)
    senses = Senses(scene, frozenset())
    said = wording.tokens(sentence.reading_of(words, woken=False).heard, senses.players)
    found = senses.of(name, Phrasing(said, tuple(token.form for token in said), woken=True))
    intent, _ = max(found, key=lambda sense: sense[1], default=(None, 0))
    return None if isinstance(intent, Reply | Unclear) else intent
