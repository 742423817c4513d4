"""The host's side of the talk: what is open, what was last said, and how to repair. Pure."""

from dataclasses import replace

from gibble.games.moves import line
from gibble.voice.dialogue import heeding
from gibble.voice.dialogue.responder import Responder
from gibble.voice.dialogue.state import Dialogue, Manner, Turn
from gibble.voice.intents import FAILED_LOOK_UPS, Meant, Take
from gibble.voice.scene import Scene

__all__ = ["Dialogue", "Manner", "Turn", "interrupts", "respond"]

# English this soon after speaking to the host is the rest of that sentence.
AFTERTHOUGHT_SECONDS = 1.6


def respond(dialogue: Dialogue, meant: Meant, manner: Manner, then: Scene, now: Scene) -> Turn:
    """`meant` was understood in `then`, the scene when it began. All that is said comes from `now`."""
    intent, same_stage = meant.intent, then.view.stage == now.view.stage
    if isinstance(intent, Take) and intent.offer.takes == "sentence" and intent.value:
        return Turn(dialogue, moves=(intent,) if same_stage and not manner.maybe_own_voice else ())
    if not intent and manner.lapsed:
        return Turn(dialogue, (line("voice.too_late"),))
    if not intent and not then.dictating:
        trailing = manner.started - dialogue.at < AFTERTHOUGHT_SECONDS
        if not same_stage or manner.excused or then.attentive or trailing:
            return Turn(dialogue)
        if not meant.english:
            return Turn(dialogue, guess=None if manner.maybe_own_voice else meant.guess)
        return Turn(dialogue) if manner.over or manner.noisy else Turn(dialogue, slip=True, guess=meant.guess)
    if not heeding.is_heeded(dialogue, meant, manner, then):
        return Turn(dialogue)
    turn = Responder(dialogue, meant, manner, then, now).respond()
    refereed = (
        bool(now.talk) and same_stage and not (manner.over or manner.noisy) and now.view.role == "player"
    )
    slip = refereed and now.view.telling.is_a_slip(
        now.view.seat, failed_look_up=intent in FAILED_LOOK_UPS, stray_english=meant.english and meant.woken
    )
    return replace(turn, hush=bool(turn.lines) and heeding.may_hush(meant, manner, now), slip=slip)


def interrupts(dialogue: Dialogue, meant: Meant, manner: Manner, scene: Scene) -> bool:
    """Whether speech that may not be over yet is already reason for the host to stop talking."""
    return (
        meant.woken
        and heeding.may_hush(meant, manner, scene)
        and heeding.is_heeded(dialogue, meant, manner, scene)
    )
