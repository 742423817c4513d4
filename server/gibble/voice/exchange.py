"""The host's side of a spoken exchange with one microphone: ask, read back, act, or own up to a miss."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from threading import RLock
from typing import Protocol

from gibble.games.moves import Line, Refusal, line, verbatim
from gibble.games.party.kit import Kit
from gibble.games.party.rules import Action
from gibble.games.party.state import Party
from gibble.games.party.views import PartyView
from gibble.lines.catalogue import section
from gibble.voice import menus, requests
from gibble.voice.announcer import Spoken
from gibble.voice.grammar import Reply, Request, Take
from gibble.voice.narrator import Narrator

# Costly or final, and not confirmed by the game itself.
READ_BACK = frozenset(
    {
        "admit", "bonus", "challenge", "disclose", "finish", "hint", "honour", "join", "judge",
        "make_owner", "meaning", "name", "note", "point", "redraw", "replace", "reveal_support", "skip",
        "spell", "start", "tell", "vote",
    }
)  # fmt: skip
# Its label says what is being done to the choice.
NAMED_IN_READ_BACK = ("challenge", "make_owner", "remove", "replace", "skip", "step_out")
# Nothing else would tell the speaker which choice was heard.
ECHOED = ("call",)
PATIENCE_SECONDS = 40
LEAVING_THE_ROOM_SECONDS = 120
MISSES_ANSWERED = 2


class Table(Protocol):
    """The room, as the voice sees it."""

    party: Party
    narrator: Narrator
    lock: RLock

    def view(self, device: str) -> PartyView: ...

    def submit(self, action: Action) -> None: ...

    def say(self, spoken: Sequence[Spoken], device: str) -> None: ...


class Exchange:
    def __init__(self, device: str, table: Table, kit: Kit, clock: Callable[[], float]) -> None:
        self.device, self._table, self._kit, self._clock = device, table, kit, clock
        # Values that were read back and turned down.
        self.rejected: list[str] = []
        self._pending: Take | None = None
        self._asked_at = 0.0
        self._misses = 0

    @property
    def view(self) -> PartyView:
        return self._table.view(self.device)

    @property
    def pending(self) -> Take | None:
        """What the host last asked about, until that is answered, lapses or is forgotten."""
        take = self._pending
        patience = LEAVING_THE_ROOM_SECONDS if take and take.offer.kind == "step_out" else PATIENCE_SECONDS
        if not take or self._clock() - self._asked_at > patience:
            return None
        return (
            take if any(offer.id == take.offer.id for offer in self._table.view(take.device).offers) else None
        )

    def tell(self, *lines: Line) -> None:
        with self._table.lock:
            view, announcer = self.view, self._table.narrator.announcer
            private = view.role != "table" or view.seat is not None
            self._table.say(announcer.say(lines, view.settings["pace"], private=private), self.device)

    def _tell_and_ask_again(self, said: Line) -> None:
        self.tell(said, *([self.view.prompt] if menus.is_question(self.view) else []))

    def act_on(self, intent: Take | Request | Reply) -> None:
        self._misses = 0
        pending = self.pending
        if isinstance(intent, Request):
            self.answer(intent)
        elif isinstance(intent, Take):
            self._consider(intent)
        elif pending and intent.answer == "yes":
            self.submit(pending)
        elif (
            pending
            and intent.answer == "no"
            and pending.offer.takes != "nothing"
            and not pending.offer.confirm
        ):
            self.rejected.append(pending.value or "")
            self._consider(replace(pending, value=None))
        else:
            self._pending = None
            self._tell_and_ask_again(line("voice.cancelled"))

    def answer(self, request: Request) -> None:
        pending, view = self.pending, self.view
        if pending and request.name in ("repeat", "choices", "help"):
            self._put(pending, *self._question(pending, with_choices=True))
        elif request.name == "repeat":
            private = view.role != "table"
            again = self._table.narrator.repeat(view)
            self._table.say(
                [replace(spoken, private=spoken.private or private) for spoken in again], self.device
            )
        else:
            self.tell(*requests.answer(request, view))

    def miss(self, *, woken: bool) -> None:
        """Speech that was not addressed to the host stops being answered, since it is probably chatter."""
        self._misses += 1
        pending = self.pending
        if self._misses == 1:
            self.tell(line("voice.miss"))
        elif woken or self._misses <= MISSES_ANSWERED:
            if not pending:
                choices = requests.replies_now(self.view)
            else:
                choices = self._question(pending, with_choices=True)
                choices += [line("voice.yes_or_no")] if pending.value is not None else []
            self.tell(line("voice.miss_again"), *choices)

    def submit(self, take: Take, *, quietly: bool = False) -> None:
        self._pending, self.rejected = None, []
        if not quietly:
            self.tell(line("voice.heard"), *self._echo(take))
        action = Action(take.device, take.offer.id, take.value or "", take.sounds, True, take.alternatives)
        try:
            self._table.submit(action)
        except Refusal as refusal:
            stepped_out = self.view.role == "table" and self.view.seat is not None
            reason = refusal.reason if stepped_out else refusal.public
            self._tell_and_ask_again(line("voice.refused", reason=reason))

    def acknowledgement(self, take: Take) -> list[Line]:
        """What the host says on hearing this, before any news: a question, an echo, or nothing."""
        if self._needs_a_reply(take):
            return self._question(take)
        return self._echo(take)

    def _consider(self, take: Take) -> None:
        if self._needs_a_reply(take):
            self._put(take, *self._question(take))
        else:
            self.submit(take)

    def _needs_a_reply(self, take: Take) -> bool:
        read_back = take.offer.kind in READ_BACK and not self._is_coded(take)
        return take.value is None or take.offer.confirm is not None or read_back

    def _echo(self, take: Take) -> list[Line]:
        return [line("voice.echo", value=self._spoken_value(take))] if take.offer.kind in ECHOED else []

    def _is_coded(self, take: Take) -> bool:
        return menus.is_overheard(take.offer, self._table.view(take.device))

    def _put(self, take: Take, *question: Line) -> None:
        self._pending, self._asked_at = take, self._clock()
        self.tell(line("voice.heard"), *question)

    def _question(self, take: Take, *, with_choices: bool = False) -> list[Line]:
        offer = take.offer
        if take.value is not None:
            if (own := f"sure_{offer.kind}_{take.value}") in section("voice"):
                return [line(f"voice.{own}")]
            value = self._spoken_value(take)
            if offer.kind in NAMED_IN_READ_BACK:
                value = line("voice.doing", label=offer.label, value=value)
            if offer.confirm:
                return [line("voice.read_back_with", value=value, question=offer.confirm)]
            return [line("voice.read_back", value=value)]
        if offer.kind == "answer" and offer.choices:
            return [
                line(
                    "voice.did_you_say",
                    choices=line("common.either", items=tuple(one.label for one in offer.choices)),
                )
            ]
        spelling = bool(self.rejected) and offer.takes in ("name", "word", "letters")
        question = line("voice.ask_spelling" if spelling else f"voice.ask_{offer.takes}", label=offer.label)
        listed = offer.choices and (with_choices or offer.takes == "choice")
        return [question, *(menus.choice_lines(offer, self._table.view(take.device)) if listed else ())]

    def _spoken_value(self, take: Take) -> Line:
        offer, value = take.offer, take.value or ""
        if offer.takes == "letters":
            return line("voice.spelt", word=self._kit.phonics.word(value), letters=tuple(value.upper()))
        choice = next((choice for choice in offer.choices if choice.value == value), None)
        if choice is None:
            return verbatim(value) if value else offer.label
        return (
            verbatim(choice.label.arguments["number"]) if "number" in choice.label.arguments else choice.label
        )
