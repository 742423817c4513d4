"""Prepares a slow voice's next words, by trying the likely moves on a copy of the room."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy

from gibble.games.moves import Refusal, Word, line
from gibble.games.party import rules, views
from gibble.games.party.rules import Action
from gibble.games.party.state import Party
from gibble.host.rooms.room import Room
from gibble.voice.announcer import Spoken
from gibble.voice.conversation import Conversation
from gibble.voice.dialogue import Dialogue, Manner, respond
from gibble.voice.intents import Meant, Take
from gibble.voice.phonics import for_speech
from gibble_speech.errors import SpeechError

MOST_CHOICES = 5
MOST_MOVES = 12


class Prefetcher:
    """Only the first line of each reply: a page fetches the rest while that one plays."""

    def __init__(self, room: Room, conversation: Conversation) -> None:
        self._room, self._conversation = room, conversation
        self._prepared: tuple[Party, Take | None] | None = None
        self._thread = threading.Thread()

    def tick(self) -> None:
        speaker = self._room.around.speech.speaker
        if (
            speaker
            and speaker.is_slow
            and self._room.connections
            and self._room.party.tables
            and not self._thread.is_alive()
            and self._is_stale()
        ):
            self._thread = threading.Thread(target=self.prepare, daemon=True)
            self._thread.start()

    def prepare(self) -> None:
        speaker = self._room.around.speech.speaker
        self._prepared = self._moment()
        for spoken in self.openings():
            if not speaker or self._is_stale():
                return
            with suppress(SpeechError):
                parts = [for_speech(part) if isinstance(part, Word) else part for part in spoken.text]
                speaker.say(parts, spoken.voice, spoken.rate)

    def openings(self) -> Iterator[Spoken]:
        """What the table's speaker would say first, for each thing that someone is likely to do next."""
        room, (party, pending), table = self._room, self._moment(), self._room.party.tables[-1]
        with room.lock:
            narrator = deepcopy(room.narrator)
        pace = room.view(table).settings["pace"]
        scene = self._conversation.scene(table)
        confirming = [pending] if pending and pending.value is not None else []
        for take in (confirming or list(self._likely_moves(party)))[:MOST_MOVES]:
            heard = (
                respond(Dialogue(), Meant(take), Manner(0, 0), scene, scene).lines[1:]
                if take.device == table
                else ()
            )
            if not confirming and (first := deepcopy(narrator).announcer.say(heard, pace)):
                yield first[0]
            with suppress(Refusal):
                action = Action(
                    take.device, take.offer.id, take.value or "", take.sounds, spoken=bool(confirming)
                )
                step = rules.apply(party, action, room.resources)
                shown = {table: views.view(step.state, table, room.resources)}
                said = deepcopy(narrator).narrate(step.news, shown, listening=narrator.announcer.gives_tips)
                yield from said[table][:1]
        yield from narrator.announcer.say([line("voice.miss")], pace)

    def _moment(self) -> tuple[Party, Take | None]:
        party = self._room.party
        return party, self._conversation.dialogue(party.tables[-1]).question

    def _is_stale(self) -> bool:
        party, pending = self._moment()
        return not self._prepared or self._prepared[0] is not party or self._prepared[1] != pending

    def _likely_moves(self, party: Party) -> Iterator[Take]:
        seen = set()
        for device in (party.tables[-1], *(seat.device for seat in party.seats if seat.device)):
            for offer in self._room.view(device).offers:
                if offer.aside or offer.id in seen:
                    continue
                seen.add(offer.id)
                if offer.takes == "nothing":
                    yield Take(device, offer, "")
                elif offer.takes == "choice" and len(offer.choices) <= MOST_CHOICES and not offer.secret:
                    yield from (Take(device, offer, choice.value) for choice in offer.choices)
