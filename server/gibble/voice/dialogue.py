"""The host's side of the talk at one microphone: what is open, what was last said, and how to repair. Pure."""

from dataclasses import dataclass, replace

from gibble.games.family import is_rude
from gibble.games.moves import Line, line
from gibble.games.party.views import PartyView
from gibble.voice import boards, examples, narrator, questions, repair, requests
from gibble.voice.intents import FAILED_LOOK_UPS, Meant, Reply, Request, Take, Unclear
from gibble.voice.repair import Repair
from gibble.voice.scene import Scene

# Confidence: below the first nothing is done, and below the second a move is read back.
PLAUSIBLE, SURE = 0.45, 0.8
SURE_OF_A_REPLY, SURE_OF_A_NAME = 0.65, 0.99
# How long a question stays open. One about an aside stands in the way of the game's own.
PATIENCE_SECONDS, SOLEMN_SECONDS, ASIDE_SECONDS = 40, 120, 25
ATTENTION_SECONDS = 8
# Speech this soon after other speech is its end, since no question can have been heard in between.
SAME_BREATH_SECONDS = 1.0
QUICKEST_REPLY_SECONDS = 0.4
CORRECTION_SECONDS = 8
# Talk that keeps missing, and never names the host, is probably not for it.
MISSES_ANSWERED, MISSES_FORGOTTEN_SECONDS = 3, 20
HEARD = line("voice.heard")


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
    # English is no slip just now: somebody was asked something, or a phone was reading aloud.
    excused: bool = False
    # It was dictated for an offer that had already gone.
    lapsed: bool = False


@dataclass(frozen=True)
class Made:
    """The last move, the scene in which it was made, and the view that it left."""

    take: Take
    scene: Scene
    left: PartyView | None = None


@dataclass(frozen=True)
class Dialogue:
    question: Take | None = None
    asked: tuple[Line, ...] = ()
    asked_at: float = float("-inf")
    repair: Repair = Repair()
    misses: int = 0
    made: Made | None = None
    # The last answer to a request, and the scene in which it still is the last thing said.
    answered: tuple[Line, ...] = ()
    answered_in: tuple[object, ...] = ()
    attentive: bool = False
    # When the last utterance for the host ended.
    at: float = float("-inf")

    def open_question(self, views: dict[str, PartyView], now: float) -> Take | None:
        """What the host last asked, until that lapses or is forgotten."""
        take = self.question
        if not take:
            return None
        patience = (
            SOLEMN_SECONDS
            if take.offer.voice.solemn
            else ASIDE_SECONDS
            if take.offer.aside
            else PATIENCE_SECONDS
        )
        if now - self.at > patience:
            return None
        offers = views[take.device].offers if take.device in views else ()
        return take if any(offer.id == take.offer.id for offer in offers) else None

    def is_attentive(self, now: float) -> bool:
        return self.attentive and now - self.at < ATTENTION_SECONDS

    def is_trailed_by(self, manner: Manner) -> bool:
        return manner.started - self.at < SAME_BREATH_SECONDS

    def correctable(self, now: float) -> Made | None:
        return self.made if now - self.at < CORRECTION_SECONDS else None

    def having_moved(self, view: PartyView) -> "Dialogue":
        return replace(self, made=self.made and replace(self.made, left=view))

    def refused(self, take: Take) -> "Dialogue":
        again = self.repair.concerning(take).without(take) if take.offer.takes != "choice" else self.repair
        return replace(self, made=None, repair=again)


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
    hush: bool = False


def respond(dialogue: Dialogue, meant: Meant, manner: Manner, then: Scene, now: Scene) -> Turn:
    """`meant` was understood in the scene `then`, at the utterance's start. All that is said comes from `now`."""
    intent = meant.intent
    same_stage = then.view.stage == now.view.stage
    if isinstance(intent, Take) and intent.offer.takes == "sentence" and intent.value:
        return Turn(dialogue, moves=(intent,) if same_stage and not manner.maybe_own_voice else ())
    if not intent and manner.lapsed:
        return Turn(dialogue, (line("voice.too_late"),))
    if not intent and not then.dictating:
        slip = (
            meant.english
            and same_stage
            and not (manner.over or manner.excused or then.attentive or dialogue.is_trailed_by(manner))
        )
        return Turn(dialogue, slip=slip)
    if not _is_heeded(dialogue, meant, manner, then):
        return Turn(dialogue)
    # Only what is still open goes forward.
    recent = manner.started - dialogue.at
    state = replace(
        dialogue,
        question=now.question,
        repair=dialogue.repair if recent < PATIENCE_SECONDS else Repair(),
        misses=dialogue.misses if recent < MISSES_FORGOTTEN_SECONDS else 0,
        attentive=False,
        at=manner.ended,
    )
    turn = _Responder(state, meant, manner, then, now).respond()
    # From the Mentor's own phone, these would be a way to give clues in English.
    is_clue = intent in FAILED_LOOK_UPS or (meant.english and meant.woken)
    slip = is_clue and bool(now.talk) and same_stage and boards.is_mentors_phone(now.view)
    return replace(
        turn, hush=bool(turn.lines) and _may_hush(meant, manner, now), slip=slip and not manner.over
    )


def interrupts(dialogue: Dialogue, meant: Meant, manner: Manner, scene: Scene) -> bool:
    """Whether speech that may not be over yet is already reason for the host to stop talking."""
    return meant.woken and _may_hush(meant, manner, scene) and _is_heeded(dialogue, meant, manner, scene)


def _may_hush(meant: Meant, manner: Manner, scene: Scene) -> bool:
    """What is said to a phone is no reason for the table to miss its news, and a signal is always given."""
    for_all = scene.view.role == "table" or meant.intent == Request("stop")
    return manner.over and for_all and not manner.during_signal


def _is_heeded(dialogue: Dialogue, meant: Meant, manner: Manner, scene: Scene) -> bool:
    solemn = scene.question is not None and scene.question.offer.voice.solemn
    # Nobody can agree to what they have not heard.
    if meant.intent == Reply("yes") and (manner.started < dialogue.asked_at or (manner.over and solemn)):
        return False
    if manner.maybe_own_voice and (meant.confidence < SURE or meant.intent in (None, Unclear())):
        return False
    if meant.woken or meant.corrects or scene.dictating:
        return True
    if manner.during_signal or (manner.over and (meant.intent == Unclear() or meant.confidence < PLAUSIBLE)):
        return False
    if meant.intent == Reply("yes") and manner.started - dialogue.asked_at < QUICKEST_REPLY_SECONDS:
        return False
    return not (dialogue.is_trailed_by(manner) and (dialogue.made or meant.intent == Unclear()))


class _Responder:
    def __init__(self, state: Dialogue, meant: Meant, manner: Manner, then: Scene, now: Scene) -> None:
        self._state, self._made = replace(state, made=None), state.made
        self._meant, self._manner, self._then, self._now = meant, manner, then, now

    def respond(self) -> Turn:
        intent, confidence = self._meant.intent, self._meant.confidence
        if isinstance(intent, Request) and confidence >= PLAUSIBLE / 2:
            return self._answer(intent)
        if isinstance(intent, Reply) and confidence >= SURE_OF_A_REPLY:
            return self._reply(intent)
        if isinstance(intent, Take) and confidence >= (PLAUSIBLE / 2 if self._meant.woken else PLAUSIBLE):
            return self._take(intent)
        return self._miss()

    def _say(self, *lines: Line, **changes: object) -> Turn:
        return Turn(replace(self._state, **{"misses": 0} | changes), lines)  # type: ignore[arg-type]

    def _open_question(self) -> tuple[Line, ...]:
        return self._state.asked if self._state.question else (self._now.view.prompt,) * self._now.game_asks

    def _answer(self, request: Request) -> Turn:
        state, now = self._state, self._now
        if request.name == "attention":
            return self._say(line("voice.attention"), attentive=True)
        if request.name == "unfinished":
            return self._say(line("voice.go_on"))
        if request.name == "stop":
            pause = next((take for take in now.takes if take.offer.kind == "pause"), None)
            return (
                self._confirm(replace(pause, value=""))
                if pause and not self._manner.over
                else self._say(HEARD)
            )
        if request.name == "repeat":
            return replace(self._say(*_last_said(state, now)), again=True)
        question = state.question
        if question and request.name in ("choices", "help"):
            return self._say(
                *(
                    state.asked
                    if question.value is not None
                    else questions.ask(question, now, with_choices=True)
                )
            )
        lines = tuple(requests.answer(request, now.view))
        if (
            request.name == "choices"
            and now.asked
            and now.asked[0].offer.choices
            and now.asked[0].offer.takes != "choice"
        ):
            # Now that suggestions have been heard, a number is likely to mean one of them.
            return self._say(*lines, question=now.asked[0], asked=lines)
        # What was cut short may have been the question.
        cut_short = self._open_question() if self._manner.over and request.name != "recap" else ()
        return self._say(
            *lines,
            *cut_short,
            answered=lines,
            answered_in=_moment(now),
            attentive=request == Request("definition") or request.name == "which",
        )

    def _reply(self, reply: Reply) -> Turn:
        question, now = self._state.question, self._now
        if not question:
            return self._too_late()
        if reply.answer == "yes":
            return self._make(question)
        listed = self._state.repair.to_list()
        wrong_value = (
            question.value
            and not question.offer.confirm
            and (not question.offer.aside or question.offer.takes != "choice")
        )
        if reply.answer == "no" and (wrong_value or (question.value is None and listed)):
            rejected = (question,) if question.value else listed
            return self._ask(question, self._state.repair.concerning(question).without(*rejected))
        way_out = replace(now, question=None).replies.get("cancel")
        if question.offer.voice.checked and isinstance(way_out, Take):
            return self._make(way_out)
        prompt = (now.view.prompt,) * now.game_asks
        return self._say(line("voice.cancelled"), *prompt, question=None, repair=Repair())

    def _take(self, meant: Take) -> Turn:
        if self._meant.corrects:
            return self._correct(meant)
        take = self._live(meant)
        if take is None:
            return self._too_late()
        offer, question, mended = take.offer, self._state.question, self._state.repair.concerning(take)
        standing = question if take.is_of(question) else None
        if (
            offer.voice.checked
            and offer.current
            and not (
                standing or not mended.allows(replace(take, value=offer.current, sounds="", spelt=False))
            )
        ):
            standing = replace(take, value=offer.current, sounds="", spelt=False)
        if standing and standing.value:
            if take.value == standing.value and self._meant.opening == "agreeing":
                return self._reply_yes()
            mended = mended.without(standing)
        if take.value is None:
            answers_it = self._now.asked == (take,) and take not in self._now.replies.values()
            asked_already = take.is_of(question) or answers_it
            if asked_already and not (standing and standing.value):
                return self._miss("voice.which_one" if offer.takes == "choice" else "voice.miss")
            return self._ask(take, mended)
        heard = [replace(one, offer=offer) for one in (take, *self._meant.others)]
        fresh = [one for one in heard if mended.allows(one)]
        # A choice may have been turned down by mistake, and there is no other way to say it.
        if offer.takes in ("nothing", "choice") and (self._meant.certainty >= SURE or not fresh):
            fresh = heard
        if not fresh:
            return self._ask(take, mended if standing and standing.value else mended.without())
        self._state = replace(self._state, repair=mended.with_guesses(*fresh[1:]))
        best = replace(
            fresh[0],
            alternatives=fresh[0].alternatives
            or tuple(one.value or "" for one in fresh[1:]) * (offer.takes == "english"),
        )
        if self._then.dictating and take.is_of(self._then.question) and not offer.voice.checked:
            # Whoever presses the button again has turned this down.
            return Turn(replace(self._state, question=None, repair=mended.without(best)), fill=best)
        return (
            self._confirm(best)
            if self._needs_checking(best, second_best=best.value != take.value)
            else self._make(best)
        )

    def _reply_yes(self) -> Turn:
        yes = self._now.replies.get("yes")
        return self._make(yes) if isinstance(yes, Take) else self._reply(Reply("yes"))

    def _needs_checking(self, take: Take, *, second_best: bool) -> bool:
        offer, confidence = take.offer, 0 if second_best else self._meant.certainty
        # A word that the filter will refuse is not to be said aloud first.
        if offer.voice.checked or (
            self._now.view.settings["family"] == "on"
            and offer.takes != "choice"
            and offer.takes != "english"
            and is_rude(take.value or "")
        ):
            return False
        if offer.confirm or offer.voice.costly:
            return True
        listed = take.is_of(self._now.question) and any(
            choice.value == take.value for choice in offer.choices
        )
        if offer.takes in ("nothing", "choice") or listed:
            # To back out costs nothing.
            return confidence < SURE and offer.voice.cancel is None
        known_name = offer.voice.person and not take.spelt and (take.value or "").lower() in examples.names()
        return not (known_name and confidence >= SURE_OF_A_NAME and not self._state.repair.failures)

    def _live(self, take: Take) -> Take | None:
        """The same move as it is on offer now. Talk alone may have renewed its id."""
        live = next((one for one in self._now.takes if one.is_of(take)), None)
        same_stage = self._then.view.stage == self._now.view.stage
        if (
            live
            and (same_stage or live.offer.id == take.offer.id)
            and (live.offer.label == take.offer.label or live.offer.voice.checked)
        ):
            return replace(take, offer=live.offer)
        return None

    def _correct(self, take: Take) -> Turn:
        """Takes the last move back, and makes it again if there is another value."""
        kind = take.offer.voice.undone_by
        undo = next((replace(one, value="") for one in self._now.takes if one.offer.kind == kind), None)
        if not undo or not self._made or self._made.left != self._now.view:
            return self._too_late()
        if min(self._meant.confidence, self._meant.certainty) < SURE:
            return self._miss()
        return self._make(undo) if take.value is None else replace(self._make(take), moves=(undo, take))

    def _too_late(self) -> Turn:
        return self._say(line("voice.too_late"), *self._open_question())

    def _make(self, take: Take) -> Turn:
        echo = (
            [line("voice.echo", value=questions.spoken_value(take, self._now))]
            if take.offer.voice.echoed
            else []
        )
        kept = self._state.repair if take.offer.voice.checked else Repair()
        turn = self._say(HEARD, *echo, question=None, repair=kept, made=Made(take, self._now))
        return replace(turn, moves=(take,))

    def _confirm(self, take: Take) -> Turn:
        asked = (questions.read_back(take, self._now),)
        return self._say(HEARD, *asked, question=take, asked=asked, asked_at=self._now.time, answered=())

    def _ask(self, take: Take, mended: Repair) -> Turn:
        original = next((one for one in replace(self._now, question=None).takes if one.is_of(take)), take)
        question = Take(take.device, original.offer, None)
        if take.offer.takes != "choice" and (guesses := mended.to_list()):
            question = repair.among(question, guesses)
            asked = questions.ask_among(question)
        else:
            asked = questions.ask(question, self._now, mended.failures)
        return self._say(HEARD, *asked, question=question, asked=tuple(asked), answered=(), repair=mended)

    def _miss(self, first: str = "voice.miss") -> Turn:
        state, now, woken = self._state, self._now, self._meant.woken
        misses, question = state.misses + 1, state.question
        if not (woken or self._then.dictating or (now.asked and misses <= MISSES_ANSWERED)):
            return self._say(misses=misses)
        if misses == 1:
            return self._say(line(first), misses=misses, attentive=woken)
        if question and question.value is not None:
            ways = [*state.asked, line("voice.yes_or_no")]
        elif question or (misses > 2 and not woken and now.asked[0].offer.takes != "nothing"):
            ways = questions.ask(question or now.asked[0], now, misses - 1, with_choices=True)
        else:
            ways = requests.replies_now(now.view)
        return self._say(line("voice.miss_again"), *ways, misses=misses, attentive=woken)


def _moment(scene: Scene) -> tuple[object, ...]:
    return scene.view.stage, scene.view.seat, scene.view.prompt, scene.news


def _last_said(dialogue: Dialogue, scene: Scene) -> tuple[Line, ...]:
    if dialogue.answered and dialogue.answered_in == _moment(scene):
        return dialogue.answered
    if scene.question:
        return dialogue.asked
    return (*requests.latest(scene.news), *narrator.question_lines(scene.view))
