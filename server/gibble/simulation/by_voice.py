"""An evening whose players only talk: each move is synthesized speech into a real microphone stream."""

import random
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from gibble.games.moves import Offer, Word
from gibble.games.party import rules
from gibble.games.party.rules import Action
from gibble.games.party.state import Party
from gibble.host.host import Host
from gibble.host.rooms.connection import Connection
from gibble.lines.catalogue import plain
from gibble.simulation import marking, players
from gibble.simulation.acoustics import picked_up
from gibble.simulation.evening import TABLE_DEVICE, Clock, Evening, Plan
from gibble.simulation.script import Phrase, script, spaced
from gibble.simulation.voices import Voices
from gibble.simulation.wording import PLAIN_AFTER, Talker
from gibble.voice import menus
from gibble.voice.intents import Take
from gibble.voice.phonics import for_speech
from gibble_speech.audio import RATE, decode_audio, to_wav
from gibble_speech.errors import SpeechError

CHUNK_SECONDS = 0.1
CHUNK_BYTES = int(RATE * CHUNK_SECONDS) * 2
PAUSE_SECONDS = 2
HOST_CHARACTERS_A_SECOND = 15
MOST_FAILURES = 6
MOST_UTTERANCES_A_MOVE = 14
MOST_TRIES_AT_SET_UP = 5
ANSWERS_AT_ONCE, MENDS_AT_ONCE, ASKS_FIRST, OUT_OF_TURN = 0.4, 0.4, 0.06, 0.12
COUNTS = (
    "utterances",
    "repeats",
    "wrong_moves",
    "near_misses",
    "missed_slips",
    "corrections",
    "abandoned",
    "asides",
    "out_of_turn",
)


class SpokenEvening(Evening):
    """Its `repeats` are utterances that failed, and its `corrections` only said no to a mistake."""

    def __init__(
        self,
        host: Host,
        clock: Clock,
        plan: Plan,
        on_say: Callable[[str], None] | None = None,
        *,
        voices: Voices | None = None,
        room_noise: bool = False,
        recordings: Path | None = None,
    ) -> None:
        super().__init__(host, clock, plan, on_say)
        if not host.speech.speaker or not host.speech.listener:
            raise SpeechError("Playing by voice needs both the voice and the listener.")
        self.voices = voices or Voices(host.speech.speaker)
        self.speaker, self._room_noise, self._recordings = self.voices.speaker, room_noise, recordings
        self._noise = np.random.default_rng(plan.seed % 2**32)
        self._pages = {TABLE_DEVICE: self.table}
        self._host_talk = 0.0
        self._whim = random.Random(f"{plan.seed} asides")
        self.counts = dict.fromkeys(COUNTS, 0)

    def add_phone(self, device: str) -> None:
        super().add_phone(device)
        self._pages[device] = Connection(device, self.receive_private)
        self.room.connect(self._pages[device])

    def take(self, device: str, kind: str, value: str = "", about: str = "") -> None:
        for _ in range(MOST_TRIES_AT_SET_UP):
            before, offer = self.room.party, self._offer(device, kind, about)
            if offer is None or (offer.current and offer.current == value):
                return
            self.make(Action(device, offer.id, value), offer)
            if kind != "set" and kind in self._made_since(before):
                return
        raise SpeechError(f'The listener never understood the move "{kind} {value}".')

    def turn(self) -> None:
        if self.room.party.paused:
            self.take(TABLE_DEVICE, "resume")
        # Only a room with its microphone open is talked to, and not while a question of the host's is open.
        free = self.table.microphone and not self._question(TABLE_DEVICE)
        if free and self._whim.random() < ASKS_FIRST:
            self._ask_in_passing()
        by_name = [one for one in self.room.view(TABLE_DEVICE).offers if one.voice.echoed and one.about]
        if free and by_name and self._whim.random() < OUT_OF_TURN:
            self._speak_out_of_turn(self._whim.choice(by_name))
        else:
            super().turn()

    def _speak_out_of_turn(self, offer: Offer) -> None:
        """Gives somebody's number before it is asked for, or puts it right."""
        value = self._whim.choice([one.value for one in offer.choices if one.value != offer.current])
        self.counts["out_of_turn"] += 1
        self.make(Action(TABLE_DEVICE, offer.id, value), offer)

    def _ask_in_passing(self) -> None:
        self._hear_the_host_out()
        before, said = self.room.party, self._whim.choice(script()["talk"]["asides"])
        self.counts["asides"] += 1
        self.utter((f"Gibble, {said}",), TABLE_DEVICE, self._whim.choice(self.voices.names))
        if made := self._made_since(before):
            self._count("wrong_moves", f"an aside made {', '.join(made)}")
        elif not self._host_talk or self._question(TABLE_DEVICE):
            self._count("repeats", "an aside got no reply, or was read back as a move")

    def slip(self, offer: Offer) -> None:
        self._hear_the_host_out()
        before, said = self.room.party, self.chance.choice(script()["talk"]["slip"])
        self.utter((said,), TABLE_DEVICE, self.chance.choice(self.voices.names))
        if (made := self._made_since(before)) not in ([], ["slip"]):
            self._count("wrong_moves", f"chatter made {', '.join(made)}")
        elif not made:
            self._count("missed_slips", said)

    def make(self, action: Action, offer: Offer) -> None:
        """Talks until the move is made, as a person would: confirming, correcting, and at last spelling."""
        expected = rules.apply(self.room.party, replace(action, spoken=True), self.resources).state
        if offer.takes == "sentence" and self.people.is_more_than_talk(
            self.room.party.match, action.value, offer
        ):
            return
        if menus.cannot_be_said(offer, self.room.view(action.device)):
            return
        names = self.voices.names
        voice = names[offer.seat % len(names)] if offer.seat else self.chance.choice(names)
        at_once = offer.kind == "know" and self.chance.random() < ANSWERS_AT_ONCE
        if at_once and not self._question(action.device):
            self._answer_at_once(action, offer, expected, voice)
        else:
            self._insist(action, offer, voice)

    def _insist(self, action: Action, offer: Offer, voice: str, failures: int = 0) -> None:
        device, meant = action.device, f"{offer.kind} {action.value or action.sounds}".strip()
        for _ in range(MOST_UTTERANCES_A_MOVE):
            if failures >= MOST_FAILURES:
                break
            self._hear_the_host_out()
            before, asked = self.room.party, self._question(device)
            phrase, correcting = self._words_for(action, offer, asked, failures)
            self.counts["corrections"] += correcting
            self._speak(phrase, device, voice)
            now = self._question(device)
            if made := self._made_since(before):
                if made == [offer.kind] and self._stands_as_meant(action, offer, before, asked):
                    self._note_near_miss(action, offer, asked)
                    return
                if set(made) == {offer.kind, "undo"} and self._stands_on_second_thoughts(action, before):
                    return
                if made == ["mend"] and marking.has_mended(self.room.party, action.value, self.resources):
                    return
                # The game reads a draft back before it counts, so a misheard one is a repeat.
                again = self._offer(device, offer.kind, offer.about)
                if made != [offer.kind] or not offer.voice.checked or not again:
                    self._count("wrong_moves", f"meant {meant}, made {', '.join(made)}")
                    return
                action, offer = replace(action, offer=again.id), again
            elif now != asked and (correcting or (now and self._reads_back(now, action, offer))):
                continue
            elif offer.takes == "sentence" and (again := self._offer(device, offer.kind)):
                # A doubtful caption uses up the offer.
                action, offer = replace(action, offer=again.id), again
            failures += 1
            self._count("repeats", f"meant {meant}")
        self._count("abandoned", f"meant {meant}")

    def _answer_at_once(self, know: Action, offer: Offer, knowing: Party, voice: str) -> None:
        """The words for "I know" and the answer, in one breath."""
        self._hear_the_host_out()
        device, before = know.device, self.room.party
        asked = next(one for one in self.room.view(device, knowing).offers if one.kind == "answer")
        answer = Action(device, asked.id, players.value_for(knowing, asked, self.resources, self.chance))
        guess = self._talker(answer, asked, 0).move(wake=False)
        self._speak((*spaced(offer.voice.words), ", ", *guess), device, voice)
        made, again = self._made_since(before), self._offer(device, "answer")
        if made and not (again and set(made) <= {"know", "answer"}):
            self._count("wrong_moves", f"meant know, made {', '.join(made)}")
        elif not again:
            self._count("repeats", "meant know")
            self._insist(know, offer, voice, failures=1)
        elif not self._stands_as_meant(answer, asked, before, None):
            self._count("repeats", f"meant answer {answer.value}")
            self._insist(replace(answer, offer=again.id), again, voice, failures=1)

    def _words_for(
        self, action: Action, offer: Offer, asked: Take | None, failures: int
    ) -> tuple[Phrase, bool]:
        """What to say next, and whether that only turns down a mistake."""
        talker = self._talker(action, offer, failures)
        if asked is None:
            if failures and offer.voice.checked and offer.current:
                # The bare value, if it were misheard in the same way again, would confirm the mistake.
                return (talker.say("no_but") if failures == 1 else ("no, ", *talker.value())), False
            view = talker.view
            invited = menus.is_question(view) and not offer.aside and offer.kind not in ("hand_back", "nudge")
            return talker.move(wake=not invited), False
        if self._reads_back(asked, action, offer):
            return talker.reply("go_on" if offer.confirm or not action.value else "yes", "yes"), False
        if offer.takes == "nothing" or not _seems_about(asked, offer):
            return talker.reply("cancel" if asked.value is None else "no", "no"), True
        if asked.value is not None:
            if failures <= PLAIN_AFTER and self.chance.random() < MENDS_AT_ONCE:
                return talker.say("no_but"), False
            return talker.reply("no", "no"), True
        if offer.takes != "choice" and asked.offer.choices != offer.choices:
            for number, choice in enumerate(asked.offer.choices, 1):
                sounds = "".join(word.sounds for word in menus.words_in(choice.label))
                if marking.is_meant(choice.value, sounds, action, offer, self.resources.phonics):
                    return talker.guess(number), False
            if self.chance.random() < MENDS_AT_ONCE:
                return talker.say("no_guess"), True
        return talker.value(), False

    def _talker(self, action: Action, offer: Offer, failures: int) -> Talker:
        view = self.room.view(action.device)
        terms = view.telling.terms() if offer.takes == "sentence" else ()
        known = {term.word.spelling: term.word for term in terms}

        def word(spelling: str) -> Word:
            return known.get(spelling) or marking.sounded(spelling, self.resources.phonics)

        return Talker(action, offer, view, failures, word, self.chance)

    def _reads_back(self, asked: Take, action: Action, offer: Offer) -> bool:
        return (
            _seems_about(asked, offer)
            and asked.value is not None
            and not (asked.spelt and asked.value.casefold() != action.value.casefold())
            and marking.is_meant(asked.value, asked.sounds, action, offer, self.resources.phonics)
        )

    def _stands_as_meant(self, action: Action, offer: Offer, before: Party, asked: Take | None) -> bool:
        after = self.room.party
        # The room adds the game's keepsakes to the move that ends it, which the rules alone would not.
        if offer.takes == "nothing" and before.playing and not after.playing:
            return True
        if asked and self._reads_back(asked, action, offer):
            agreed = Action(
                action.device, offer.id, asked.value or "", asked.sounds, True, asked.alternatives
            )
            if after == rules.apply(before, agreed, self.resources).state:
                return True
        if given := marking.value_given(after, offer, self.resources):
            return marking.is_meant(*given, action, offer, self.resources.phonics)
        return after == rules.apply(before, replace(action, spoken=True), self.resources).state

    def _note_near_miss(self, action: Action, offer: Offer, asked: Take | None) -> None:
        """A player lets a word or a name stand that is a sound off, but it is not what they said."""
        agreed = (asked.value, asked.sounds) if asked and asked.value else None
        given = marking.value_given(self.room.party, offer, self.resources) or agreed
        if given and not marking.is_meant(*given, action, offer, self.resources.phonics, exactly=True):
            self._count("near_misses", f"meant {action.value or action.sounds}, kept {given[0]}")

    def _stands_on_second_thoughts(self, action: Action, before: Party) -> bool:
        """A first thought may be taken before its speaker has finished, and then put right."""
        meant = rules.apply(before, replace(action, spoken=True), self.resources).state
        return replace(self.room.party, taken=meant.taken) == meant

    def _made_since(self, before: Party) -> list[str]:
        return marking.made_since(before, self.room.party, self.resources)

    def _offer(self, device: str, kind: str, about: str = "") -> Offer | None:
        offers = self.room.view(device).offers
        return next((one for one in offers if (one.kind, one.about) == (kind, about)), None)

    def _question(self, device: str) -> Take | None:
        return self.opened.microphones.conversation.scene(device).question

    def _count(self, what: str, detail: str) -> None:
        self.counts[what] += 1
        if self.on_say:
            self.on_say(f"({what}: {detail})")

    def _hear_the_host_out(self) -> None:
        self.clock.now += self._host_talk
        self._host_talk = 0.0

    def utter(self, phrase: Phrase, device: str, voice: str) -> None:
        """Its parts are words, with no spaces of their own."""
        self._speak(spaced(phrase), device, voice)

    def _speak(self, phrase: Phrase, device: str, voice: str) -> None:
        parts = [for_speech(part) if isinstance(part, Word) else part for part in phrase]
        speech = decode_audio(self.speaker.say(parts, voice, self.chance.uniform(0.9, 1.1)))
        self.counts["utterances"] += 1
        if self.on_say:
            self.on_say(f"Player{'' if device == TABLE_DEVICE else f' ({device})'}: {plain(phrase)}")
        audio = picked_up(speech, self._noise, room=self._room_noise)
        if self._recordings:
            said = "-".join(re.findall("[a-z]+", plain(phrase).lower()))[:60]
            (self._recordings / f"{self.plan.seed}-{self.counts['utterances']:04}-{said}.wav").write_bytes(
                to_wav(audio)
            )
        self.stream(audio, device)

    def stream(self, audio: bytes, device: str) -> None:
        microphones, page = self.opened.microphones, self._pages[device]
        microphones.switch(page, on=True)
        for start in range(0, len(audio), CHUNK_BYTES):
            self.clock.now += CHUNK_SECONDS
            self.feed(page, audio[start : start + CHUNK_BYTES])
        # The table's microphone stays open, as it would; a phone's button is let go.
        if device != TABLE_DEVICE:
            microphones.switch(page, on=False)
        microphones.wait()
        until = self.clock.now + PAUSE_SECONDS
        # An unfinished utterance is answered only once the quiet after it has been heard.
        while page.microphone and microphones.conversation.waits_until and self.clock.now < until:
            self.clock.now += CHUNK_SECONDS
            microphones.feed(page, bytes(CHUNK_BYTES))
            microphones.tick()
            microphones.wait()
        self.clock.now = until
        microphones.tick()
        microphones.wait()

    def feed(self, page: Connection, chunk: bytes) -> None:
        self.opened.microphones.feed(page, chunk)

    def result(self) -> dict[str, Any]:
        return super().result() | self.counts | {"voices": self.voices.engine}

    def receive(self, event: str, payload: Any) -> None:
        super().receive(event, payload)
        for line in payload["lines"] if event == "say" else ():
            length = sum(len(part if isinstance(part, str) else part["spelling"]) for part in line["text"])
            self._host_talk += length / HOST_CHARACTERS_A_SECOND + line["pause"]

    def receive_private(self, event: str, payload: Any) -> None:
        if event == "say":
            self.receive(event, {"lines": [line for line in payload["lines"] if line["private"]]})


def _seems_about(asked: Take, offer: Offer) -> bool:
    """A player who is mending a draft hears only a value read back, and not which offer it would take."""
    return asked.offer.id == offer.id or (offer.voice.checked and asked.value != "" and not asked.offer.aside)
