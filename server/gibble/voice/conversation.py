"""Decides what each utterance in a room is: a command, a reply, talk in the new language, or a slip."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from gibble.games.gibberers.board import Board
from gibble.games.gibberers.state import Gibberers
from gibble.games.moves import Offer, Refusal, Word
from gibble.games.party.kit import Kit
from gibble.games.party.rules import Action
from gibble.games.party.state import REFEREE_DEVICE
from gibble.games.party.views import PartyView
from gibble.lines.catalogue import section
from gibble.voice import dictation, grammar, parsing, refereeing
from gibble.voice.exchange import Exchange, Table
from gibble.voice.grammar import Grammar, Take
from gibble.voice.menus import is_question
from gibble.voice.parsing import Parse, Parser
from gibble.voice.speech import Ear
from gibble_speech.listening import Heard, Hearing, Listener, Vocabulary

# A reply that is not understood is short. Anything longer was said to someone else.
LONGEST_MISS_WORDS = 2
LONGEST_REPLY_WORDS = 6
# The game reads these back itself, so what is dictated to a page goes straight in.
CONFIRMED_BY_THE_GAME = ("coin", "pronounce", "answer")


@dataclass(frozen=True)
class Said:
    audio: bytes
    # The devices that caught it, the clearest first.
    devices: tuple[str, ...]
    # Whether a phone was reading to its player meanwhile, which may be what was caught.
    excused: bool = False
    # It began before the table's latest question, or even before this phase, when English was allowed.
    before_question: bool = False
    before_phase: bool = False


def _offer(view: PartyView, kind: str) -> Offer | None:
    return next((offer for offer in view.offers if offer.kind == kind), None)


def _enlighten_board(view: PartyView) -> Board | None:
    playing = view.phase == "enlighten" and _offer(view, "say")
    return view.board if playing and isinstance(view.board, Board) else None


class Conversation:
    """For one thread at a time. `microphones` gives the devices whose microphones are open."""

    def __init__(
        self,
        table: Table,
        ear: Ear | None,
        kit: Kit,
        clock: Callable[[], float],
        microphones: Callable[[], Sequence[str]],
        favoured: Callable[[], tuple[str, ...]],
    ) -> None:
        self._table, self._maybe_ear, self._kit, self._clock = table, ear, kit, clock
        self._microphones, self._favoured = microphones, favoured
        self._exchanges: dict[str, Exchange] = {}
        self._expected: set[str | Word] = set()
        self._expected_in = ""

    @property
    def _ear(self) -> Ear:
        assert self._maybe_ear, "no microphone opens on a host that cannot listen"
        return self._maybe_ear

    def exchange(self, device: str) -> Exchange:
        if device not in self._exchanges:
            self._exchanges[device] = Exchange(device, self._table, self._kit, self._clock)
        return self._exchanges[device]

    def grammar(self, device: str) -> Grammar:
        view, party = self._table.view(device), self._table.party
        shared = view.role == "table" and view.seat is None
        phones = {
            seat.device: self._table.view(seat.device) for seat in party.seats if seat.device and shared
        }
        return grammar.build(device, view, self.exchange(device).pending, phones)

    def prepare(self) -> None:
        """Builds the graphs that the next utterance may need, while the host is still talking."""
        board = self._table.view(REFEREE_DEVICE).board
        if isinstance(board, Board):
            self._ear.call(Listener.prepare_answers, self._favoured())
            if self._table.view(REFEREE_DEVICE).phase == "enlighten":
                self._ear.call(Listener.prepare, refereeing.vocabulary(board))
        self._ear.call(Listener.prepare_commands, self._vocabulary())
        # Only one rack fits beside the other graphs. A phone's is built when its player speaks.
        for view in map(self._table.view, self._microphones()):
            if view.role != "player" and (spell := _offer(view, "spell")):
                self._ear.call(Listener.prepare_spellings, spell.letters)

    def hear(self, said: Said) -> None:
        # Of several microphones that caught it, the one that was asked something is the one it was meant for.
        grammars = {device: self.grammar(device) for device in said.devices}
        device = next((device for device, spoken in grammars.items() if spoken.asking), said.devices[0])
        exchange, spoken = self.exchange(device), grammars[device]
        if said.before_phase or (said.before_question and exchange.view.role == "table"):
            spoken = replace(spoken, replies={}, dictation=None, asking=False)
        if not said.before_phase and (board := _enlighten_board(exchange.view)):
            self._referee(said, board, exchange, spoken)
        else:
            self._respond(self._parse(said.audio, device, spoken), said.audio, exchange, spoken)

    def dictate(self, audio: bytes, device: str, offer: Offer) -> Take | None:
        """For a page's "say it" button. Gives the value if the page is to confirm it."""
        exchange = self.exchange(device)
        heard: tuple[Heard, ...] = ()
        if expected := dictation.expected(offer):
            candidates = self._ear.call(Listener.candidates, audio, parsing.vocabulary(set(expected)))
            heard = Parser(Grammar(dictation=Take(device, offer, None))).best(candidates).rest
        take = dictation.make_out(Take(device, offer, None), heard, audio, self._ear, self._favoured(), ())
        if take is None:
            exchange.miss(woken=True)
        elif offer.kind in CONFIRMED_BY_THE_GAME:
            exchange.submit(take)
        else:
            return take
        return None

    def _vocabulary(self, *devices: str) -> Vocabulary:
        """One for all the room's microphones, and only added to within a phase, since each costs a graph."""
        phase = self._table.view(REFEREE_DEVICE).phase
        if phase != self._expected_in:
            self._expected, self._expected_in = set(), phase
        self._expected |= parsing.parts_of(map(self.grammar, {*self._microphones(), *devices}))
        return parsing.vocabulary(self._expected)

    def _parse(self, audio: bytes, device: str, spoken: Grammar) -> Parse:
        return Parser(spoken).best(self._ear.call(Listener.candidates, audio, self._vocabulary(device)))

    def _respond(self, parse: Parse, audio: bytes, exchange: Exchange, spoken: Grammar) -> bool:
        """Whether it was said to the host."""
        intent = parse.intent
        if isinstance(intent, Take) and parse.rest:
            if parse.after_lead or exchange.pending or dictation.is_plausible(intent.offer, parse.rest):
                sound = dictation.sound_from(audio, parse.rest[0].start) if parse.after_lead else audio
                intent = dictation.make_out(
                    intent, parse.rest, sound, self._ear, self._favoured(), exchange.rejected
                )
            else:
                return False
        if intent:
            exchange.act_on(intent)
            return True
        # "Another game?" is put to nobody in particular, so what follows it is mostly chatter.
        awaited = spoken.asking and (exchange.pending or exchange.view.waiting)
        if parse.woken or (awaited and 0 < len(parse.heard) <= LONGEST_MISS_WORDS):
            exchange.miss(woken=parse.woken)
            return True
        return False

    def _referee(self, said: Said, board: Board, exchange: Exchange, spoken: Grammar) -> None:
        hearing = self._ear.call(Listener.hear, said.audio, refereeing.vocabulary(board))
        # A Student may be sitting nearest to the Mentor's phone.
        students = [one for one in (exchange.device, *said.devices) if _offer(self._table.view(one), "know")]
        ruling = refereeing.rule_on(hearing, board, may_answer=bool(students))
        if ruling.kind == "know":
            self._open_answer(self.exchange(students[0]), said.audio, ruling.answer_from)
            return
        clearest = self._table.view(said.devices[0])
        from_mentor = clearest.role == "player" and clearest.seat == board.mentor
        woken = section("phrases")["wake"] in hearing.words[:2]
        # Talk in the new language, which is most of what is said, needs no second decoding.
        if hearing.verdict != "silence" and (spoken.replies or woken or ruling.kind != "talk"):
            parse = self._parse(said.audio, exchange.device, spoken)
            if not refereeing.is_only_talk(ruling, parse) and self._respond(
                parse, said.audio, exchange, spoken
            ):
                if from_mentor and refereeing.could_be_a_clue(parse):
                    self._call_slip()
                return
        if ruling.kind == "talk" and (say := _offer(exchange.view, "say")):
            exchange.submit(Take(exchange.device, say, ruling.sentence), quietly=True)
        elif ruling.kind == "english" and not said.excused and (from_mentor or not woken):
            excused = self._may_be_a_reply(hearing, clearest if from_mentor else None)
            if not excused:
                self._call_slip()

    def _may_be_a_reply(self, hearing: Hearing, mentor: PartyView | None) -> bool:
        """A reply can be misheard, or caught by another microphone than the one that was asked."""
        if len(hearing.heard) > LONGEST_REPLY_WORDS:
            return False
        if mentor:
            return is_question(mentor) and not _offer(mentor, "settle_slip")
        match = self._table.party.match
        assert isinstance(match, Gibberers)
        now, replies = match.now, section("phrases")["replies"]
        # "Was that English?" can stay open all round, so it excuses only a yes or a no.
        if now.unconfirmed_slip and hearing.words[0] in replies["yes"] + replies["no"]:
            return True
        pending = any(exchange.pending for exchange in list(self._exchanges.values()))
        return pending or bool(now.proposal or now.answer or now.owed or match.coining)

    def _open_answer(self, exchange: Exchange, audio: bytes, answer_from: float | None) -> None:
        rest = b"" if answer_from is None else dictation.sound_from(audio, answer_from)
        texts = dictation.transcripts(rest, self._ear, self._favoured()) if rest else ()
        if know := _offer(exchange.view, "know"):
            exchange.submit(Take(exchange.device, know, "", alternatives=texts))

    def _call_slip(self) -> None:
        if slip := _offer(self._table.view(REFEREE_DEVICE), "slip"):
            with suppress(Refusal):
                self._table.submit(Action(REFEREE_DEVICE, slip.id))
