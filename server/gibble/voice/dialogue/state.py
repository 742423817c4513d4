"""What the dialogue is told, what it remembers, and what it decides."""

from dataclasses import dataclass, field, replace

from gibble.games.moves import Line
from gibble.games.party.views import PartyView
from gibble.voice.dialogue.repair import Repair
from gibble.voice.intents import Meant, Take
from gibble.voice.scene import Made, Scene

# How long a question stays open. One about an aside stands in the way of the game's own.
PATIENCE_SECONDS, SOLEMN_SECONDS, ASIDE_SECONDS = 40, 120, 25
ATTENTION_SECONDS = 8
# Time for a question to be put, and answered by someone who is paying attention.
PROMPT_REPLY_SECONDS = 12
# Speech this soon after other speech is its end, since no question can have been heard in between.
SAME_BREATH_SECONDS = 1.2
CORRECTION_SECONDS = 8
MISSES_FORGOTTEN_SECONDS = 20
LATE_REPLY_SECONDS = 120


@dataclass(frozen=True)
class Manner:
    """How an utterance was made. Times are in seconds."""

    started: float
    ended: float
    # Over the host's voice; and that voice may be what was caught.
    over: bool = False
    maybe_own_voice: bool = False
    # While a signal was being given, such as the count of three.
    during_signal: bool = False
    # English is no slip just now: somebody was asked something, or it may be a phone's own reading aloud.
    excused: bool = False
    # It was dictated for an offer that had already gone.
    lapsed: bool = False
    # The room was too loud to referee, so English is no slip.
    noisy: bool = False


@dataclass(frozen=True)
class Dialogue:
    question: Take | None = None
    asked: tuple[Line, ...] = ()
    asked_at: float = float("-inf")
    repair: Repair = field(default_factory=Repair)
    misses: int = 0
    made: Made | None = None
    # The last answer to a request, and the scene in which it still is the last thing said.
    answered: tuple[Line, ...] = ()
    answered_in: tuple[object, ...] = ()
    attentive: bool = False
    # What waits for the open question: a second request, or more names.
    pending: tuple[Meant, ...] = ()
    # When the last utterance for the host ended.
    at: float = float("-inf")

    def open_question(self, views: dict[str, PartyView], now: float) -> Take | None:
        """What the host last asked, until that lapses or is forgotten."""
        take = self.question
        if not take:
            return None
        usual = ASIDE_SECONDS if take.offer.aside else PATIENCE_SECONDS
        if now - self.at > (SOLEMN_SECONDS if take.offer.voice.solemn else usual):
            return None
        offers = views[take.device].offers if take.device in views else ()
        return take if any(offer.id == take.offer.id for offer in offers) else None

    def lapsed_question(self, views: dict[str, PartyView], now: float) -> Take | None:
        """A value that the host or the game read back, and that a yes may still be meant for."""
        if now - self.at > LATE_REPLY_SECONDS or self.open_question(views, now):
            return None
        if self.question:
            return self.question if self.question.value is not None else None
        take = self.made.take if self.made else None
        answered = (
            take
            and (take.offer.voice.checked or take.offer.voice.words)
            and (take.value or take.alternatives)
        )
        return take if take and answered and take.offer.takes in ("english", "nothing") else None

    def carried_to(self, manner: Manner, scene: Scene) -> "Dialogue":
        """With only what is still open at a new utterance for the host."""
        since = manner.started - self.at
        return replace(
            self,
            question=scene.question,
            repair=self.repair if since < PATIENCE_SECONDS else Repair(),
            misses=self.misses if since < MISSES_FORGOTTEN_SECONDS else 0,
            attentive=False,
            pending=self.pending if scene.question or not self.question else (),
            at=manner.ended,
        )

    def awaits_a_reply(self, now: float) -> bool:
        return self.question is not None and now - self.at < PROMPT_REPLY_SECONDS

    def is_attentive(self, now: float) -> bool:
        return self.attentive and now - self.at < ATTENTION_SECONDS

    def is_trailed_at(self, now: float) -> bool:
        return now - self.at < SAME_BREATH_SECONDS

    def correctable(self, now: float) -> Made | None:
        return self.made if now - self.at < CORRECTION_SECONDS else None

    def having_moved(self, view: PartyView) -> "Dialogue":
        return replace(self, made=self.made and replace(self.made, left=view))

    def refused(self, take: Take) -> "Dialogue":
        again = self.repair.concerning(take).without(take) if take.offer.takes != "choice" else self.repair
        return replace(self, made=None, repair=again, pending=())


@dataclass(frozen=True)
class Turn:
    """What to do, in this order: stop talking, say the lines, make the moves."""

    dialogue: Dialogue
    lines: tuple[Line, ...] = ()
    moves: tuple[Take, ...] = ()
    # The lines are said again, so invented words go slower.
    again: bool = False
    # A value for the page that asked for it, to be checked and sent by its player.
    fill: Take | None = None
    slip: bool = False
    # The reading to keep for an appeal if it was a slip, and otherwise to caption as doubtful.
    guess: Take | None = None
    hush: bool = False
    # The lines hold no secret, whoever asked.
    harmless: bool = False
    # The spelling of a word that the lines tell.
    looked_up: str = ""
    # What is said after the moves.
    closing: tuple[Line, ...] = ()
    # The host is to say the rest of what it was stopped in.
    goes_on: bool = False
