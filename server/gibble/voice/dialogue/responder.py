"""The reply to an utterance that was meant for the host."""

from dataclasses import replace
from typing import Any

from rapidfuzz import fuzz

from gibble.games.moves import Line, line
from gibble.voice import menus, narrator
from gibble.voice.dialogue import heeding, questions, repair, requests
from gibble.voice.dialogue.repair import Repair
from gibble.voice.dialogue.state import Dialogue, Manner, Turn
from gibble.voice.intents import LOOK_UPS, Meant, Reply, Request, Take
from gibble.voice.scene import Made, Scene, goes_first

# Talk that keeps missing, and never names the host, is probably not for it.
MISSES_ANSWERED = 3
# A name that is less like the one being read back is somebody else's.
SAME_NAME = 45
# Under this, the answer is as often to another question as to the one that was asked.
LIKELY_TOPIC = 0.6
HEARD = line("voice.heard")


def _blip_before(take: Take) -> tuple[Line, ...]:
    """A number is said back so soon that it needs none."""
    return () if questions.is_numbered(take) else (HEARD,)


class Responder:
    def __init__(self, state: Dialogue, meant: Meant, manner: Manner, then: Scene, now: Scene) -> None:
        self._meant, self._manner, self._then, self._now = meant, manner, then, now
        self._hurried = state.is_trailed_at(manner.started)
        state = state.carried_to(manner, now)
        self._state, self._made = replace(state, made=None, pending=(*meant.then, *state.pending)), state.made

    def respond(self) -> Turn:
        match self._meant.intent:
            case Request() as request:
                return self._answer(request)
            case Reply() as reply:
                return self._reply(reply)
            case Take() as take if self._meant.corrects:
                return self._correct(take)
            case Take() as take:
                live = self._live(take)
                return self._consider(live) if live else self._too_late()
        # To say the same words again would not help.
        return self._miss("voice.puzzled" if self._meant.ears_agree else "voice.miss")

    def _say(self, *lines: Line, misses: int = 0, **changes: Any) -> Turn:
        return Turn(replace(self._state, misses=misses, **changes), lines)

    def _open_question(self) -> tuple[Line, ...]:
        return self._state.asked if self._state.question else self._games_question()

    def _games_question(self) -> tuple[Line, ...]:
        return (self._now.view.prompt,) if self._now.game_asks else ()

    def _answer(self, request: Request) -> Turn:
        now, question = self._now, self._state.question
        match request.name:
            case "attention":
                return self._say(line("voice.attention"), attentive=True)
            case "stop":
                return self._stop()
            case "refrain":
                return self._reply(Reply("cancel")) if question else self._say(line("voice.refrain"))
            case "go_on":
                return replace(self._say(HEARD), goes_on=True)
            case "goodnight":
                return self._goodnight()
            case "repeat":
                return replace(self._say(*self._last_said()), again=True)
            case "choices" | "help" if question and question.value is not None:
                return self._say(*self._state.asked)
            case "choices" | "help" if question:
                return self._say(*questions.ask(question, now, with_choices=True))
        lines = now.directions if request.name == "address" else tuple(requests.answer(request, now.view))
        if request.name == "question" and self._meant.chance < LIKELY_TOPIC:
            lines = (line("voice.unsure_of_the_question"), *lines)
        suggesting = [take for take in now.asked[:1] if take.offer.choices and take.offer.takes != "choice"]
        if request.name == "choices" and suggesting:
            # Now that suggestions have been heard, a number is likely to mean one of them.
            return self._say(*lines, question=suggesting[0], asked=lines)
        # What was cut short may have been the question.
        cut_short = self._open_question() if self._manner.over and request.name != "recap" else ()
        asks_back = request == Request("definition") or request.name == "which"
        turn = self._say(*lines, *cut_short, answered=lines, answered_in=self._moment(), attentive=asks_back)
        turn = replace(turn, harmless=request.name in requests.HARMLESS and not cut_short)
        return replace(turn, looked_up=request.about) if request.name in LOOK_UPS else turn

    def _stop(self) -> Turn:
        """Stops the host talking or, if it is not, offers to stop the game."""
        pause = self._now.bare_take("pause")
        if pause and not self._manner.over:
            return self._confirm(pause)
        question = self._state.question
        return self._say(HEARD, question=None if question and question.offer.voice.solemn else question)

    def _goodnight(self) -> Turn:
        view, pause = self._now.view, self._now.bare_take("pause")
        summary = (line("voice.saved"), *view.telling.score()) if view.game else ()
        turn = replace(self._say(HEARD, question=None), closing=(*summary, line("voice.goodbye")))
        return replace(turn, moves=(pause,)) if pause else turn

    def _moment(self) -> tuple[object, ...]:
        view = self._now.view
        return view.stage, view.seat, view.prompt, self._now.news

    def _last_said(self) -> tuple[Line, ...]:
        state = self._state
        if state.answered and state.answered_in == self._moment():
            return state.answered
        if state.question:
            return state.asked
        return (*requests.latest(self._now.news), *narrator.question_lines(self._now.view))

    def _reply(self, reply: Reply) -> Turn:
        question = self._state.question
        if not question:
            return self._ask_again(self._then.lapsed) if self._then.lapsed else self._too_late()
        if reply.answer == "yes":
            return self._make(question, read_back=True)
        offer, mended = question.offer, self._state.repair.concerning(question)
        # A no to anything else is a no to the whole move.
        about_the_value = not offer.confirm and not (offer.aside and offer.takes == "choice")
        rejected = (question,) if question.value else mended.to_list()
        worth_another_try = not (offer.voice.remark and mended.failures)
        if reply.answer == "no" and about_the_value and rejected and worth_another_try:
            return self._ask(question, mended.without(*rejected))
        way_out = replace(self._now, question=None).replies.get("cancel")
        if offer.voice.checked and isinstance(way_out, Take):
            return self._make(way_out)
        if instead := self._now.bare_take(offer.voice.otherwise):
            return self._ask(instead, Repair())
        return self._say(line("voice.cancelled"), *self._games_question(), question=None, repair=Repair())

    def _ask_again(self, lapsed: Take) -> Turn:
        if any(take.offer.id == lapsed.offer.id for take in self._now.takes) and not lapsed.alternatives:
            return self._confirm(lapsed)
        # An answer that was left open has been withdrawn. Opening it again has the game read it back.
        opener = next((take for take in self._now.takes if take.offer.voice.words), None)
        answers = tuple(filter(None, (lapsed.value, *lapsed.alternatives)))
        if (
            opener
            and self._now.talk
            and answers
            and self._made
            and self._made.scene.view.stage == self._now.view.stage
        ):
            return self._make(replace(opener, value="", alternatives=answers))
        return self._too_late()

    def _live(self, take: Take) -> Take | None:
        """The same move as it is on offer now. Within a stage, an offer that looks the same is the same."""
        live = next((one.offer for one in self._now.takes if one.is_of(take)), None)
        if not live or (live.id != take.offer.id and self._then.view.stage != self._now.view.stage):
            return None
        return replace(take, offer=live) if live.label == take.offer.label or live.voice.checked else None

    def _consider(self, take: Take) -> Turn:
        mended = self._state.repair.concerning(take)
        standing = self._being_read_back(take, mended)
        if standing and self._says_again(take, standing):
            yes = self._now.replies.get("yes")
            return self._make(yes) if isinstance(yes, Take) else self._reply(Reply("yes"))
        # "Yes, and" is seldom how another value is given.
        if standing and self._meant.opening == "agreeing" and not self._meant.plain:
            return self._miss()
        if standing and self._is_somebody_else(take, standing, mended):
            return self._put_off(take, line("voice.one_moment", name=take.value or ""), sure=False)
        question = self._state.question
        if (
            question
            and goes_first(question)
            and not (take.offer.kind == question.offer.kind or take.offer.aside)
        ):
            return self._put_off(take, line("voice.name_first"), sure=self._meant.sure)
        if standing:
            mended = mended.without(standing)
        unsayable = not self._now.dictating and menus.cannot_be_said(take.offer, self._now.view_of(take))
        if take.value is None and unsayable:
            return self._say(*requests.answer(Request("not_offered", take.offer.kind), self._now.view))
        if take.value is None:
            asked_for = self._now.asked == (take,) and take not in self._now.replies.values()
            if not standing and (asked_for or take.is_of(self._state.question)):
                return self._miss("voice.which_one" if take.offer.takes == "choice" else "voice.miss")
            return self._ask(take, mended)
        heard = [replace(one, offer=take.offer) for one in (take, *self._meant.others)]
        fresh = [one for one in heard if mended.allows(one)]
        # A choice may have been turned down by mistake, and there is no other way to say it.
        if take.offer.takes in ("nothing", "choice") and (self._meant.sure or not fresh):
            fresh = heard
        if not fresh:
            return self._ask(take, mended if standing else mended.without())
        if self._meant.torn and take.offer.voice.person and len(fresh) > 1 and not self._then.dictating:
            return self._ask(take, mended.with_guesses(*fresh), torn=True)
        self._state = replace(self._state, repair=mended.with_guesses(*fresh[1:]))
        first_try = fresh[0] is heard[0] and (take.offer.takes == "choice" or not mended.failures)
        return self._give(*fresh, sure=self._meant.sure and first_try)

    def _put_off(self, take: Take, excuse: Line, *, sure: bool) -> Turn:
        """Until what is being read back has been settled, so that nothing is dropped."""
        pending = (*self._pending_but(take), Meant(take, sure=sure, woken=True))
        return self._say(HEARD, excuse, *self._state.asked, pending=pending)

    def _says_again(self, take: Take, standing: Take) -> bool:
        """Unless it comes with a no, or too soon for the read-back to have been heard."""
        opening = self._meant.opening
        unheard = self._manner.over or self._hurried or self._manner.started < self._state.asked_at
        return take.value == standing.value and (
            opening == "agreeing" or not (opening or self._meant.protests or unheard or self._then.dictating)
        )

    def _is_somebody_else(self, take: Take, standing: Take, mended: Repair) -> bool:
        joining = take.offer.voice.person and take.offer.voice.amended_by and self._now.view.role == "table"
        correcting = self._meant.opening or take.spelt or mended.failures or self._hurried
        unlike = take.value and fuzz.ratio(take.value.lower(), (standing.value or "").lower()) < SAME_NAME
        return bool(joining and unlike and not correcting)

    def _being_read_back(self, take: Take, mended: Repair) -> Take | None:
        """The offer's value that the host, or else the game, is asking about."""
        question = self._state.question
        if question and take.is_of(question):
            return None if question.value is None else question
        current = Take(take.device, take.offer, take.offer.current)
        return current if take.offer.voice.checked and current.value and mended.allows(current) else None

    def _give(self, take: Take, *others: Take, sure: bool) -> Turn:
        if take.offer.takes == "english":
            take = replace(take, alternatives=tuple(other.value or "" for other in others))
        if self._then.dictating and take.is_of(self._then.question) and not take.offer.voice.checked:
            # Whoever presses the button again has turned this down.
            return replace(self._say(question=None, repair=self._state.repair.without(take)), fill=take)
        # "Yes, teach us" says it twice.
        sure = sure or (
            self._meant.opening == "agreeing"
            and not self._meant.protests
            and take == self._now.replies.get("yes")
        )
        return (
            self._confirm(take)
            if heeding.needs_reading_back(take, self._now, sure=sure)
            else self._make(take)
        )

    def _correct(self, take: Take) -> Turn:
        """Takes the last move back, and makes it again if there is another value."""
        undo = self._now.bare_take(take.offer.voice.undone_by)
        if not undo or not self._made or self._made.left != self._now.view:
            return self._too_late()
        if not self._meant.plain:
            return self._miss()
        return self._make(undo) if take.value is None else replace(self._make(take), moves=(undo, take))

    def _too_late(self) -> Turn:
        return self._say(line("voice.too_late"), *self._open_question())

    def _make(self, take: Take, *, read_back: bool = False) -> Turn:
        said: tuple[Line, ...] = (HEARD,)
        moves, now = (take, *self._meant.also), self._now
        if take.offer.voice.echoed and not read_back:
            values = (questions.credited(one, questions.spoken_value(one, now), now) for one in moves)
            said = (*_blip_before(take), *(line("voice.echo", value=value) for value in values))
        elif take.offer.takes == "letters" and not read_back:
            # It was picked by its number, and the game takes it that a spoken word has been heard.
            said += (line("voice.echo", value=questions.spoken_value(take, now)),)
        elif take.offer.voice.checked and self._is_misheard(take) and not now.is_overheard(take):
            # The game reads it back next.
            said += (line("voice.letters", letters=tuple((take.value or "").upper())),)
        self._state = replace(self._state, pending=self._pending_but(take))
        kept = self._state.repair if take.offer.voice.checked else Repair()
        turn = self._say(*said, question=None, repair=kept, made=Made(take, replace(self._now, made=None)))
        return replace(turn, moves=moves)

    def _pending_but(self, take: Take) -> tuple[Meant, ...]:
        return tuple(
            one
            for one in self._state.pending
            if not (
                isinstance(one.intent, Take) and one.intent.is_of(take) and one.intent.value == take.value
            )
        )

    def _is_misheard(self, take: Take) -> bool:
        return questions.is_spelt_out(take) and bool(self._state.repair.concerning(take).failures)

    def _confirm(self, take: Take) -> Turn:
        asked = (questions.read_back(take, self._now, misheard=self._is_misheard(take)),)
        said = (*_blip_before(take), *asked)
        return self._say(
            *said,
            question=take,
            asked=asked,
            asked_at=self._now.time,
            answered=(),
            answered_in=self._moment(),
        )

    def _ask(self, take: Take, mended: Repair, *, torn: bool = False) -> Turn:
        original = next((one for one in replace(self._now, question=None).takes if one.is_of(take)), take)
        question = Take(take.device, original.offer, None)
        if take.offer.takes != "choice" and (guesses := mended.to_list(at_once=torn)):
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
