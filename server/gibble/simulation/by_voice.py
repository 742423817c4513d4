"""An evening whose players only talk: each move is synthesized speech into a real microphone stream."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from gibble.games.gibberers.state import Gibberers
from gibble.games.moves import Offer, Word
from gibble.games.party import rules
from gibble.games.party.rules import Action
from gibble.games.party.state import Party
from gibble.host.host import Host
from gibble.host.room import Connection
from gibble.lines.catalogue import plain, section
from gibble.simulation.acoustics import picked_up
from gibble.simulation.evening import TABLE_DEVICE, Clock, Evening, Plan
from gibble.simulation.wording import wording
from gibble.voice.grammar import Take
from gibble.voice.menus import Phrase
from gibble.voice.phonics import for_speech
from gibble_speech.audio import RATE, decode_audio, to_wav
from gibble_speech.errors import SpeechError

VOICES = ("guest1", "guest2", "guest3")
CHUNK_SECONDS = 0.1
CHUNK_BYTES = int(RATE * CHUNK_SECONDS) * 2
PAUSE_SECONDS = 2
MOST_UTTERANCES_A_MOVE = 14
MOST_TRIES_AT_SET_UP = 5
# A word that was said, not spelt, comes back spelt the app's way: it is right if it sounds this close.
SAME_WORD = 0.2
SLIPS = ("I have no idea what that means", "is it some kind of animal", "wait, what did you just say")


class SpokenEvening(Evening):
    def __init__(
        self,
        host: Host,
        clock: Clock,
        plan: Plan,
        on_say: Callable[[str], None] | None = None,
        *,
        room_noise: bool = False,
        recordings: Path | None = None,
    ) -> None:
        super().__init__(host, clock, plan, on_say)
        if not host.speech.speaker or not host.speech.ear:
            raise SpeechError("Playing by voice needs both the voice and the listener.")
        self.speaker, self._room_noise, self._recordings = host.speech.speaker, room_noise, recordings
        self._noise = np.random.default_rng(plan.seed % 2**32)
        self._pages = {TABLE_DEVICE: self.table}
        self.counts = dict.fromkeys(("utterances", "repeats", "wrong_moves", "corrections", "abandoned"), 0)

    def add_phone(self, device: str) -> None:
        super().add_phone(device)
        self._pages[device] = Connection(device, self.receive_private)
        self.room.connect(self._pages[device])

    def take(self, device: str, kind: str, value: str = "", about: str = "") -> None:
        for _ in range(MOST_TRIES_AT_SET_UP):
            before = self.room.party
            offer = next(
                (one for one in self.room.view(device).offers if (one.kind, one.about) == (kind, about)), None
            )
            if offer is None or (offer.current and offer.current == value):
                return
            self.make(Action(device, offer.id, value), offer)
            if self.room.party is not before and kind != "set":
                return
        raise SpeechError(f'The listener never understood the move "{kind} {value}".')

    def slip(self, offer: Offer) -> None:
        before = self.room.party
        self.utter((self.chance.choice(SLIPS),), TABLE_DEVICE, self.chance.choice(VOICES))
        self.counts["wrong_moves"] += self.room.party is not before and not self._only_a_slip_or_draft(before)

    def make(self, action: Action, offer: Offer) -> None:
        """Talks until the move is made, as a person would: confirming, correcting, and at last spelling."""
        before = self.room.party
        expected = rules.apply(before, replace(action, spoken=True), self.kit).state
        conversation = self.opened.ears.conversation
        exchange, replies = conversation.exchange(action.device), section("phrases")["replies"]
        voice = VOICES[offer.seat % len(VOICES)] if offer.seat else self.chance.choice(VOICES)
        failures = 0
        phrase: Phrase
        for _ in range(MOST_UTTERANCES_A_MOVE):
            asked = exchange.pending
            correcting = asked is not None and not self._is_meant(asked, action, offer)
            if asked and correcting:
                phrase = (replies["cancel" if asked.value is None else "no"][0],)
                self.counts["corrections"] += 1
            else:
                grammar = conversation.grammar(action.device)
                phrase = wording(action, offer, grammar, asked, self._words(), failures, self.chance)
            self.utter(phrase, action.device, voice)
            if self.room.party is not before:
                self._settle(expected, action, offer)
                return
            pending = exchange.pending
            if pending == asked or not (correcting or (pending and self._is_meant(pending, action, offer))):
                failures += 1
                self.counts["repeats"] += 1
        self.counts["abandoned"] += 1

    def _only_a_slip_or_draft(self, before: Party) -> bool:
        made = {name.partition("/")[0] for name, _ in self.room.party.taken.items() - before.taken.items()}
        return made <= {"slip", "coin", "answer"}

    def utter(self, phrase: Phrase, device: str, voice: str) -> None:
        parts = [for_speech(part) if isinstance(part, Word) else part for part in _spaced(phrase)]
        speech = decode_audio(self.speaker.say(parts, voice, self.chance.uniform(0.9, 1.1)))
        self.counts["utterances"] += 1
        if self.on_say:
            self.on_say(f"Player: {plain(_spaced(phrase))}")
        audio = picked_up(speech, self._noise, room=self._room_noise)
        if self._recordings:
            said = "-".join(re.findall("[a-z]+", plain(_spaced(phrase)).lower()))[:60]
            (self._recordings / f"{self.plan.seed}-{self.counts['utterances']:04}-{said}.wav").write_bytes(
                to_wav(audio)
            )
        self.stream(audio, device)

    def stream(self, audio: bytes, device: str) -> None:
        ears, page = self.opened.ears, self._pages[device]
        ears.switch(page, on=True)
        for start in range(0, len(audio), CHUNK_BYTES):
            self.clock.now += CHUNK_SECONDS
            self.feed(page, audio[start : start + CHUNK_BYTES])
        # The table's microphone stays open, as it would; a phone's button is let go.
        if device != TABLE_DEVICE:
            ears.switch(page, on=False)
        self.clock.now += PAUSE_SECONDS
        ears.tick()
        ears.wait()

    def feed(self, page: Connection, chunk: bytes) -> None:
        self.opened.ears.feed(page, chunk)

    def result(self) -> dict[str, Any]:
        return super().result() | self.counts

    def _words(self) -> Callable[[str], Word]:
        match = self.room.party.match
        known = (
            {term.word.spelling: term.word for term in match.terms} if isinstance(match, Gibberers) else {}
        )
        return lambda spelling: known.get(spelling) or self.kit.phonics.word(spelling)

    def _sounds_meant(self, sounds: str, action: Action) -> bool:
        meant = action.sounds or self.kit.phonics.word(action.value).sounds
        return self.kit.phonics.distance(sounds, meant) <= SAME_WORD

    def _is_meant(self, take: Take, action: Action, offer: Offer) -> bool:
        if take.offer.id != offer.id or take.value in (None, action.value):
            return take.offer.id == offer.id
        return offer.kind == "name" and bool(take.sounds) and self._sounds_meant(take.sounds, action)

    def _settle(self, expected: Party, action: Action, offer: Offer) -> None:
        """A misheard draft or answer is read back before it counts, so it is a repeat, not a wrong move."""
        after = self.room.party
        if after == expected:
            return
        match = after.match
        if after.taken != expected.taken or not isinstance(match, Gibberers):
            self.counts["wrong_moves"] += 1
        elif offer.takes in ("word", "sounds") and match.coining and match.coining.draft:
            self.counts["repeats"] += not self._sounds_meant(match.coining.draft.sounds, action)
        elif offer.kind == "answer" and match.now.answer:
            self.counts["repeats"] += match.now.answer.text != action.value
        elif offer.kind != "name":
            self.counts["wrong_moves"] += 1

    def receive_private(self, event: str, payload: Any) -> None:
        if event == "say":
            self.receive(event, {"lines": [line for line in payload["lines"] if line["private"]]})


def _spaced(phrase: Phrase) -> Phrase:
    return tuple(piece for part in phrase for piece in (" ", part))[1:]
