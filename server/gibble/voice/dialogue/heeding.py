"""When the host takes notice of what it understood, and when it checks first."""

from gibble.games.family import is_rude
from gibble.voice import examples
from gibble.voice.dialogue.state import Dialogue, Manner
from gibble.voice.intents import INVENTED, Meant, Reply, Request, Take, Unclear
from gibble.voice.scene import Scene

QUICKEST_REPLY_SECONDS = 0.4


def is_heeded(dialogue: Dialogue, meant: Meant, manner: Manner, scene: Scene) -> bool:
    intent, since_asked = meant.intent, manner.started - dialogue.asked_at
    solemn = scene.question is not None and scene.question.offer.voice.solemn
    # Nobody can agree to what they have not heard.
    if intent == Reply("yes") and (since_asked < QUICKEST_REPLY_SECONDS or (manner.over and solemn)):
        return False
    if manner.maybe_own_voice and not _is_surely_a_player(meant):
        return False
    if meant.woken or meant.corrects or scene.dictating:
        return True
    if manner.during_signal or (manner.over and intent == Unclear()):
        return False
    return not (dialogue.is_trailed_at(manner.started) and (dialogue.made or intent == Unclear()))


def _is_surely_a_player(meant: Meant) -> bool:
    """What is left of the host's voice, too garbled to be known by its words, passes for an invented one."""
    intent = meant.intent
    invented = isinstance(intent, Take) and intent.offer.takes in INVENTED and not _is_known_name(intent)
    return bool(intent) and meant.plain and (meant.woken or not invented)


def may_hush(meant: Meant, manner: Manner, scene: Scene) -> bool:
    """What is said to a phone is no reason for the table to miss its news, and a signal is always given."""
    for_all = scene.view.role == "table" or meant.intent == Request("stop")
    return manner.over and for_all and not manner.during_signal


def needs_reading_back(take: Take, scene: Scene, *, sure: bool) -> bool:
    offer = take.offer
    # A word that the filter will refuse is not to be said aloud first.
    filtered = scene.view.settings["family"] == "on" and offer.takes in INVENTED and is_rude(take.value or "")
    if offer.voice.checked or filtered:
        return False
    # Plenty of chatter sounds like a bare no, which is too little to take a move back on.
    if offer.confirm or offer.voice.costly or (offer.kind == "undo" and scene.replies.get("no") == take):
        return True
    just_listed = take.is_of(scene.question) and any(choice.value == take.value for choice in offer.choices)
    if offer.takes in ("nothing", "choice") or just_listed:
        return not sure
    return not (sure and _is_known_name(take))


def _is_known_name(take: Take) -> bool:
    return take.offer.voice.person and not take.spelt and (take.value or "").lower() in examples.names()
