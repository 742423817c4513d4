"""The way of an utterance: hear, understand, respond, act. It alone keeps each microphone's dialogue."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from threading import RLock
from typing import Protocol

from gibble.games.moves import BestReading, Line, Offer, Refusal, line
from gibble.games.party.rules import Action
from gibble.games.party.state import REFEREE_DEVICE, Party
from gibble.games.party.views import PartyView
from gibble.lines.catalogue import plain
from gibble.voice import breaths, dialogue, disputes, hearing, menus, politeness
from gibble.voice.announcer import Spoken, again
from gibble.voice.breaths import Breath, Said
from gibble.voice.dialogue import Dialogue, Manner, Turn
from gibble.voice.hearing import Expected
from gibble.voice.intents import Meant, Readings, Request, Take
from gibble.voice.lessons import Keeper, Lessons
from gibble.voice.narrator import Narrator
from gibble.voice.scene import Scene
from gibble.voice.speech import Speech
from gibble.voice.understanding import own_voice, sentence, understand
from gibble_speech.listening import Listener

# For this long after the host has spoken, "what was that?" is about what it said.
FRESH_SECONDS = 10
# For this long after it was stopped, "carry on" asks for the rest.
CUT_SECONDS = 90
ONLY_ALOUD = ("attention", "unfinished", "stop", "go_on", "goodnight", "refrain", "which")
NEVER_DICTATED = ("nothing", "choice", "sentence")


class VoiceRoom(Keeper, Protocol):
    """The room, as the voice sees it."""

    party: Party
    narrator: Narrator
    lock: RLock
    last_sound: float

    def directions(self) -> tuple[Line, ...]: ...

    def party_at(self, time: float) -> Party: ...

    def view(self, device: str, party: Party | None = None) -> PartyView: ...

    def submit(self, action: Action, *, quietly: bool = False) -> None: ...

    def say(self, spoken: Sequence[Spoken], device: str) -> None: ...

    def hush(self, device: str) -> None: ...

    def fill(self, offer: str, value: str, device: str) -> None: ...

    def caption(self, device: str, words: Sequence[str]) -> None: ...


class Conversation:
    """One thread calls every method that hears, prepares, notices or stops waiting. Others only read."""

    def __init__(
        self,
        room: VoiceRoom,
        speech: Speech,
        clock: Callable[[], float],
        meanings: Callable[[], tuple[str, ...]],
    ) -> None:
        self._room, self._speech, self._clock, self._meanings = room, speech, clock, meanings
        self._dialogues: dict[str, Dialogue] = {}
        # Each home's last utterance.
        self._last: dict[int, Breath] = {}
        # For a device that was stopped: the party as it stood, when, and the public lines that were left.
        self._cut: dict[str, tuple[Party, float, list[Spoken]]] = {}
        self._disputes = disputes.Disputes()
        self.lessons = Lessons(room)
        # An utterance is first heard at its last lull, which saves time at its end.
        self._readings = lru_cache(maxsize=2)(self._decode)

    def dialogue(self, device: str) -> Dialogue:
        return self._dialogues.get(device, Dialogue())

    def scene(self, device: str, at: float | None = None, beside: Sequence[str] = ()) -> Scene:
        """By default, now. `beside` are other devices that hear the same people."""
        room, state = self._room, self.dialogue(device)
        with room.lock:
            party, time = (room.party, self._clock()) if at is None else (room.party_at(at), at)
            view = room.view(device, party)
            shared = view.role == "table" and view.seat is None
            here = (seat.device for seat in party.seats if seat.device and seat.home == party.home_of(device))
            others = here if shared else beside
            phones = {other: room.view(other, party) for other in others if other != device}
            return Scene(
                device,
                view,
                time,
                state.open_question({device: view, **phones}, time),
                phones,
                attentive=state.is_attentive(time),
                news=room.narrator.news,
                fresh=time - room.last_sound < FRESH_SECONDS,
                directions=room.directions(),
                lapsed=state.lapsed_question({device: view, **phones}, time),
                asked_last=bool(state.question)
                and state.answered_in[:3] == (view.stage, view.seat, view.prompt),
                cut_short=bool(self._rest_of_line(device, time)) and not party.paused,
                made=state.correctable(time),
                same_breath=at is not None and state.is_trailed_at(at),
            )

    @property
    def waiting(self) -> dict[int, float]:
        """For each home with an unfinished utterance, when that is to be answered as it stands."""
        return {home: last.waits_until for home, last in self._last.copy().items() if last.waits_until}

    @property
    def awaits_a_reply(self) -> bool:
        """Whether a table has just been asked one of the host's own questions."""
        now = self._clock()
        return any(self.dialogue(table).awaits_a_reply(now) for table in self._room.party.tables)

    @property
    def waits_until(self) -> float | None:
        return min(self.waiting.values(), default=None)

    def hear(self, said: Said) -> None:
        last = self._last.get(said.home)
        if last and breaths.goes_on_from_a_slip(last, said):
            said = replace(said, manner=replace(said.manner, excused=True))
        alone, whole = self._ways_to_take(said)
        if alone.is_noise and not whole:
            self._end_captions(said)
            return
        if last and whole and (whole.is_clear or (last.waits_until and breaths.is_scrap(last))):
            if breaths.adds_nothing(last, whole):
                self._last[said.home] = replace(last, said=whole.said)
                self._end_captions(said)
                return
            breath = whole
        else:
            self.stop_waiting(said.home)
            breath = (
                replace(alone, before=self.dialogue(alone.scene.device))
                if last and last.waits_until
                else alone
            )
            if whole and whole.meant.intent is None and breaths.is_scrap(breath):
                breath = replace(breath, meant=Meant())
        self._last[said.home] = breaths.waiting(breath) or self._respond(breath)

    def stop_waiting(self, home: int) -> None:
        if home in self.waiting:
            self._last[home] = self._respond(self._last.pop(home))

    def overhear(self, said: Said) -> None:
        """For speech that has paused, but may go on."""
        alone, whole = self._ways_to_take(said)
        breath = whole if whole and whole.is_clear else alone
        if dialogue.interrupts(breath.before, breath.meant, said.manner, breath.scene):
            self._room.hush(breath.scene.device)
        talk = breath.sentence or (None if breath.meant.english else breath.meant.guess)
        if talk and not (said.manner.maybe_own_voice or breath.said.manner.maybe_own_voice):
            self._room.caption(breath.scene.device, (talk.value or "").split())

    def follow(self, said: Said) -> None:
        """For speech that is still going on. An answer to a question is no sentence, and is not captioned."""
        assert self._speech.listener
        scene = self._scene_of(said)
        wanted = self._expected(scene)
        if scene.talk and wanted.language and not wanted.asking:
            words = self._speech.listener.call(Listener.follow, said.audio, wanted.language)
            self._room.caption(scene.device, words)

    def notice(self, offer: Offer, value: str, view: PartyView) -> None:
        """Of a move that was accepted from this view, whoever made it and however."""
        if settled := self._disputes.settled_by(offer, value, view):
            self.lessons.tell(*settled, hearing.language(view), disputed=True)

    def prepare(self, device: str) -> None:
        assert self._speech.listener
        wanted = self._expected(scene := self.scene(device))
        # Few racks fit beside the other graphs, so a phone's is built when its player speaks.
        hearing.prepare(
            replace(wanted, letters="") if scene.view.role == "player" else wanted, self._speech.listener
        )

    def answer(self, request: Request, device: str, chance: float = 1.0) -> None:
        """For a page's button."""
        with self._room.lock:
            self._act(self._turn_for(Meant(request, chance=chance, woken=True), device), device)

    def ask(self, text: str, device: str) -> None:
        """For a question that was typed. It gets an answer, and never makes a move."""
        readings = Readings((sentence.reading_of(sentence.typed(text), woken=True),))
        meant = self._speech.understanding().understand(readings, self.scene(device))
        if isinstance(meant.intent, Request) and meant.intent.name not in ONLY_ALOUD:
            self.answer(meant.intent, device, meant.chance)
        else:
            self.answer(Request("only_questions"), device)

    def _turn_for(self, meant: Meant, device: str) -> Turn:
        scene, now = self.scene(device), self._clock()
        return dialogue.respond(self.dialogue(device), meant, Manner(now, now), scene, scene)

    def _take_up_pending(self, device: str) -> None:
        state = self.dialogue(device)
        if state.question or not state.pending:
            return
        self._dialogues[device] = replace(state, pending=state.pending[1:])
        with self._room.lock:
            self._dialogues[device] = self._act(self._turn_for(state.pending[0], device), device)
        self._take_up_pending(device)

    def _note_cut(self, said: Said, device: str) -> None:
        latest = self._room.narrator.latest.get(device, [])
        start = next((at for at, one in enumerate(latest) if plain(one.text) in said.playing), len(latest))
        self._cut[device] = (
            self._room.party,
            self._clock(),
            [one for one in latest[start:] if not one.private],
        )

    def _rest_of_line(self, device: str, now: float) -> list[Spoken]:
        party, since, lines = self._cut.get(device, (None, 0, []))
        return lines if party is self._room.party and now - since < CUT_SECONDS else []

    def _ways_to_take(self, said: Said) -> tuple[Breath, Breath | None]:
        """By itself, and as one with the last utterance if it may go on from that."""
        last = self._last.get(said.home)
        if last and breaths.opens_an_answer(last, said):
            alone = self._make_out(said, Dialogue(), self.scene(last.scene.device, beside=said.devices))
        else:
            scene = self._scene_of(said)
            alone = self._make_out(said, self.dialogue(scene.device), scene)
        if last is None or (both := breaths.joined(last, alone)) is None:
            return alone, None
        whole = self._make_out(both, last.before, last.scene)
        return alone, None if breaths.repeats_a_caption(last, whole) else whole

    def _scene_of(self, said: Said) -> Scene:
        """As it was when the utterance began, at the microphone that it was meant for."""
        scenes = [self.scene(device, said.manner.started, said.devices) for device in said.devices]
        for scene in (scenes[0], self.scene(said.devices[0])) if said.dictating else ():
            for take in scene.takes:
                if take.offer.id == said.dictating and take.offer.takes not in NEVER_DICTATED:
                    return replace(scene, question=replace(take, value=None), dictating=True)
        return next((scene for scene in scenes if scene.question or scene.game_asks), scenes[0])

    def _make_out(self, said: Said, before: Dialogue, scene: Scene) -> Breath:
        english, manner = self._speech.understanding(), said.manner
        readings = self._readings(said.audio, self._expected(scene))
        if said.playing and own_voice.could_be(readings, said.playing, subtracted=not manner.maybe_own_voice):
            readings = Readings()
        if said.overheard and own_voice.could_be(readings, said.overheard, subtracted=True):
            readings = Readings()
        elif said.overheard and own_voice.could_be(readings, said.overheard, subtracted=False):
            said = replace(said, manner=replace(manner, maybe_own_voice=True, excused=True))
        filtered = scene.view.settings["family"] == "on"
        readings = politeness.polite_readings(readings, filtered=filtered)
        meant = understand(readings, scene, english)
        meant = politeness.polite_meaning(meant) if filtered else meant
        return Breath(said, before, scene, meant, readings)

    def _expected(self, scene: Scene) -> Expected:
        return hearing.expected(scene, self._meanings(), self.lessons.in_force)

    def _decode(self, audio: bytes, wanted: Expected) -> Readings:
        assert self._speech.listener
        return hearing.hear(audio, wanted, self._speech.listener)

    def _respond(self, breath: Breath) -> Breath:
        said, device = breath.said, breath.scene.device
        mend = self._disputes.said_again(breath)
        excused = said.manner.excused or (breath.meant.english and self._is_excused(said))
        with self._room.lock:
            self._dialogues[device] = breath.before
            now = self.scene(device, beside=said.devices)
            turn = dialogue.respond(
                breath.before,
                Meant(mend) if mend and mend.offer in now.view.offers else breath.meant,
                replace(
                    said.manner, excused=excused, lapsed=bool(said.dictating) and not breath.scene.dictating
                ),
                breath.scene,
                now,
            )
            if turn.hush and breath.meant.intent == Request("stop"):
                self._note_cut(said, device)
            self._dialogues[device] = self._act(turn, device)
            if turn.slip or turn.guess:
                for name in disputes.open_in(self._room.view(device)) - disputes.open_in(now.view):
                    self._disputes.remember(name, breath)
            self._end_captions(said)
        self._learn_from(breath, turn.moves)
        self._take_up_pending(device)
        return replace(breath, moves=turn.moves, waits_until=None)

    def _learn_from(self, breath: Breath, moves: Sequence[Take]) -> None:
        if not moves or breath.said.manner.over or breath.said.manner.noisy:
            return
        heard, language, offer = breath.readings.refereed, hearing.language(breath.scene.view), moves[0].offer
        if moves[-1].sounds and moves[-1].offer.takes == "word":
            self.lessons.coin(moves[-1].value or "", moves[-1].sounds)
        # In a greeting, and when a word is said back, it is known what is being said.
        echoed = offer.voice.in_language and len(offer.choices) == 1
        known = (offer.choices[0].value,) if echoed else tuple(word.spelling for word in offer.voice.words)
        if heard and known and not breath.scene.talk and known == heard.allowed_words:
            self.lessons.tell(heard, known, language, disputed=False)
        elif heard and (known or offer.voice.in_language or breath.sentence):
            self.lessons.overhear(heard, language)

    def _end_captions(self, said: Said) -> None:
        for device in said.devices:
            self._room.caption(device, ())

    def _is_excused(self, said: Said) -> bool:
        """A reply can be misheard, or caught by another microphone than the one that was asked."""
        party, started = self._room.party_at(said.manner.started), said.manner.started
        devices = {*party.tables, *(seat.device for seat in party.seats if seat.device), *said.devices}
        scenes = [self.scene(device, started) for device in devices if party.home_of(device) == said.home]
        own = [
            scene
            for scene in scenes
            if scene.device == said.devices[0]
            and scene.view.role == "player"
            and scene.view.telling.keeps_a_secret(scene.view.seat)
        ]
        return any(scene.asked and not scene.lingers for scene in own or scenes)

    def _act(self, turn: Turn, device: str) -> Dialogue:
        if turn.hush:
            self._room.hush(device)
        self._tell(turn.lines, device, repeated=turn.again, harmless=turn.harmless)
        if turn.goes_on:
            self._say(self._rest_of_line(device, self._clock()), device)
            self._cut.pop(device, None)
        if turn.fill:
            self._room.fill(turn.fill.offer.id, turn.fill.value or "", device)
        for take in turn.moves:
            if take.offer.voice.checked or len(turn.moves) > 1:
                # Even the same value is read back again, and the same question asked.
                self._room.narrator.ask_again(device)
            try:
                # A move that is taken back only to be made again is no news.
                self._submit(take, quietly=take is not turn.moves[-1])
            except Refusal as refusal:
                view = self._room.view(device)
                reason = refusal.reason if view.role == "table" and view.seat is not None else refusal.public
                if take.offer.takes != "sentence" or turn.lines:
                    lines = line("voice.refused", reason=reason), *[view.prompt] * menus.is_question(view)
                    self._tell(lines, device, harmless=reason == refusal.public)
                return turn.dialogue.refused(take)
        with suppress(Refusal):
            self._referee(turn)
            self._note_look_up(turn, device)
        self._tell(turn.closing, device)
        return turn.dialogue.having_moved(self._room.view(device)) if turn.moves else turn.dialogue

    def _referee(self, turn: Turn) -> None:
        """Calls its slip, or captions its guess."""
        take = turn.guess
        guess = BestReading(take.offer.seat, take.value or "") if take else None
        if turn.slip:
            for offer in self._room.view(REFEREE_DEVICE).offers:
                if offer.voice.on_english:
                    self._room.submit(Action(REFEREE_DEVICE, offer.id, guess=guess))
        elif take:
            self._submit(take, guess=guess)

    def _note_look_up(self, turn: Turn, device: str) -> None:
        """Not one that was made in private, which could tell what the Mentor has in mind."""
        view = self._room.view(device)
        if turn.looked_up and view.role == "table" and view.seat is None:
            for offer in self._room.view(REFEREE_DEVICE).offers:
                if offer.voice.on_look_up:
                    self._room.submit(Action(REFEREE_DEVICE, offer.id, turn.looked_up), quietly=True)

    def _submit(self, take: Take, *, quietly: bool = False, guess: BestReading | None = None) -> None:
        offers = self._room.view(take.device).offers
        offer = next((one for one in offers if take.is_of(Take(take.device, one, None))), take.offer)
        action = Action(take.device, offer.id, take.value or "", take.sounds, True, take.alternatives, guess)
        self._room.submit(action, quietly=quietly)

    def _tell(
        self, lines: Sequence[Line], device: str, *, repeated: bool = False, harmless: bool = False
    ) -> None:
        view = self._room.view(device)
        private = view.role != "table" or view.seat is not None
        spoken = self._room.narrator.announcer.say(lines, view.settings["pace"], private=private)
        spoken = [replace(one, harmless=harmless) for one in spoken]
        self._say([*map(again, spoken)] if repeated else spoken, device)

    def _say(self, spoken: list[Spoken], device: str) -> None:
        if any(one.text for one in spoken):
            self._room.narrator.latest[device] = spoken
        self._room.say(spoken, device)
