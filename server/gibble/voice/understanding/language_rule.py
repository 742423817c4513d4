"""What an utterance amounts to while the table speaks its own language."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gibble.games.moves import GAP, Choice, Offer, verbatim
from gibble.lines.catalogue import section
from gibble.voice import examples, menus
from gibble.voice.intents import (
    FAILED_LOOK_UPS,
    Meant,
    Readings,
    Reply,
    Request,
    Take,
    Unclear,
    opening_length,
)
from gibble.voice.scene import Scene
from gibble_speech.listening import Heard, Hearing

LONGEST_FUMBLE_WORDS, LONGEST_QUOTING_WORDS = 3, 4
NO_REASON_TO_TALK = ("other", "refrain", "thanks", "not_offered", "repeat", "stop", "question")


def under_the_rule(refereed: Hearing, scene: Scene, in_english: Callable[[Scene], Meant]) -> Meant:
    """`in_english` understands the utterance's English readings in a scene."""
    if scene.call and not scene.question:
        return _response(refereed, scene.call, in_english(scene))
    if opened := _opened(refereed, scene, in_english):
        return opened
    talk, words = scene.talk, [item.text for item in refereed.heard if item.kind == "word"]
    legal = refereed.verdict == "legal"
    if talk and legal and not scene.lingers and len(set(words)) == 1 and (reply := _reply(words[0], scene)):
        return Meant(reply)
    meant = in_english(scene)
    if not talk:
        return meant
    if meant.woken:
        # A long command that is none is just English with the wake word in it.
        no_command = (
            meant.intent in (Unclear(), Request("other")) and len(refereed.heard) > LONGEST_FUMBLE_WORDS
        )
        return replace(meant, english=no_command)
    if section("phrases")["wake"] in refereed.words:
        return replace(meant if meant.intent else Meant(Unclear()), woken=True)
    # One word alone may be the value that was asked for, which only sounds like it.
    awaited = len(words) == 1 and any(
        take.offer.takes not in ("nothing", "choice") and not take.offer.aside for take in scene.asked
    )
    if legal and awaited:
        return meant if meant.intent else Meant(Unclear())
    if legal:
        dictated = isinstance(meant.intent, Take) and meant.intent.value not in (
            "",
            *(choice.value for choice in meant.intent.offer.choices),
        )
        if meant.intent and meant.plain and not dictated:
            return meant
        asked_again = next(filter(scene.invites, scene.mends), None)
        return Meant(replace(asked_again or talk, value=_sentence(refereed.heard, scene)))
    if meant.intent and (meant.plain or (scene.asked and not scene.lingers)):
        return meant
    chatter = Meant(lead_in=meant.lead_in, opening=meant.opening)
    if refereed.verdict == "silence":
        return chatter
    if_named = in_english(replace(scene, attentive=True))
    if _lacks_only_the_name(if_named):
        # Whoever is wrongly accused protests at once, and does not stop to use a name.
        # Nor does whoever has forgotten a word, and its meaning is no secret.
        asks = isinstance(if_named.intent, Request) and if_named.intent.name == "look_up_word"
        return if_named if if_named.disputes or asks else chatter
    english = refereed.verdict == "english"
    sentence = _sentence(refereed.allowed if english else refereed.heard, scene)
    # What could not be made out while a question is open was most likely its answer.
    answering = not english and scene.asked and not scene.lingers
    guess = None if answering or not (sentence or english) else replace(talk, value=sentence)
    return replace(chatter, english=english, guess=guess)


def _response(refereed: Hearing, call: Take, in_english: Meant) -> Meant:
    """Several people answer at once, so what cannot be made out is let pass without a word."""
    if in_english.woken:
        return in_english
    offer, values = call.offer, [choice.value for choice in call.offer.choices]
    said = [item.text for item in refereed.heard if item.kind == "word"]
    if said and refereed.verdict != "english":
        # With one choice there is no wrong try.
        return Meant(
            replace(
                call,
                value=next((one for one in reversed(said) if one in values), offer.voice.no or values[0]),
            )
        )
    if len(values) == 1 and set(refereed.allowed_words) == set(values):
        return Meant(replace(call, value=values[0]))
    intent = in_english.intent
    unclear = isinstance(intent, Take) and intent.is_of(call) and intent.value is None
    return in_english if in_english.plain and not unclear else Meant()


def quoted(readings: Readings, scene: Scene) -> Take | None:
    """The wake word, "I said" and then only the table's language mend the latest doubtful sentence."""
    phrases = section("phrases")
    if not (scene.mends and readings.english and readings.refereed):
        return None
    # Each decoding is trusted with its own half: the referee's makes little of a short run of English.
    opening = readings.english[0].heard[:LONGEST_QUOTING_WORDS]
    verb = next((item for item in opening if item.text in phrases["quoting"]), None)
    if not verb or phrases["wake"] not in (item.text for item in opening):
        return None
    rest = [item for item in readings.refereed.heard if (item.start + item.end) / 2 > verb.end]
    sentence = _sentence(rest, scene)
    clean = sentence and all(item.kind in ("word", "phrase") for item in rest)
    return replace(scene.mends[0], value=sentence) if clean else None


def _sentence(heard: Sequence[Heard], scene: Scene) -> str:
    """Its dictionary words and names, with any gaps among them, and nothing else."""
    names = {menus.as_said(name): name for name in scene.view.telling.names()}
    parts = (
        {"word": item.text, "phrase": names.get(item.text), "unknown": GAP}.get(item.kind) for item in heard
    )
    said = [part for part in parts if part]
    return " ".join(said) if set(said) - {GAP} else ""


def _lacks_only_the_name(meant: Meant) -> bool:
    """The wake word may be misheard, or yet to come. But a value or a failed look-up could be a clue."""
    intent = meant.intent
    if isinstance(intent, Take):
        return meant.plain and (intent.offer.takes == "choice" or not intent.value)
    harmless = isinstance(intent, Request) and intent.name not in NO_REASON_TO_TALK
    return meant.plain and harmless and intent not in FAILED_LOOK_UPS


def _opened(refereed: Hearing, scene: Scene, in_english: Callable[[Scene], Meant]) -> Meant | None:
    """The words for "I know" open an answer, and in the Ritual they greet."""
    take = next((take for take in scene.takes if take.offer.voice.words), None)
    if take is None:
        return None
    opener, take = tuple(word.spelling for word in take.offer.voice.words), replace(take, value="")
    if not scene.talk:
        return (
            Meant(take)
            if set(opener) <= set(refereed.words)
            or (refereed.verdict == "legal" and set(opener) & set(refereed.words))
            else None
        )
    if not (length := opening_length(refereed, opener)):
        return None
    if len(refereed.heard) == length:
        return Meant(take)
    ideas = tuple(Choice(idea, verbatim(idea)) for idea in scene.view.telling.ideas())
    answering = Take(take.device, Offer("answer", take.offer.label, "english", ideas), None)
    answer = in_english(replace(scene, question=answering))
    guesses = [
        one.value for one in (answer.intent, *answer.others) if isinstance(one, Take) and one.is_of(answering)
    ]
    # In doubt it is an answer, which costs nothing until it has been read back.
    if refereed.verdict == "legal" and not (guesses and answer.sure and guesses[0] in examples.things()):
        return None
    return Meant(replace(take, alternatives=tuple(filter(None, guesses))))


def _reply(spelling: str, scene: Scene) -> Take | Reply | None:
    """The table's own Yes and No answer a question too."""
    question = scene.question
    for choice in question.offer.choices if question else ():
        # The Mentor's No, said again, confirms a verdict of No.
        if (
            question
            and choice.value == question.value
            and spelling in (word.spelling for word in menus.words_in(choice.label))
        ):
            return Reply("yes")
    reply = scene.replies.get(scene.view.telling.replies().get(spelling, ""))
    # Once a question has lapsed, the word is just talk again.
    return reply if question or isinstance(reply, Take) else None
