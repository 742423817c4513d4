"""What people might say to the host, in the scenes of whole games, and what the ears make of it.

The decision must learn how far to trust the ears and the examples on wordings that they have not met. So a
part of the examples is first taken away from them, and most of what is said here comes from that part.
"""

import pickle
import random
import re
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, cast

import numpy as np

from fitting import corpora, places
from fitting.folders import WORK
from gibble.decks.library import Library
from gibble.folders import cache_folder
from gibble.games.game import listed
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.lines import questions
from gibble.lines.catalogue import section
from gibble.simulation.evening import Clock, Evening, Plan
from gibble.voice import boards, examples, hearing, menus
from gibble.voice.examples import CHATTER, OTHER, REFRAIN, TOPIC
from gibble.voice.intents import Readings, Take
from gibble.voice.scene import Scene
from gibble.voice.speech import ListenerProcess, Speech
from gibble_speech.audio import RATE, decode_audio, to_pcm, to_samples
from gibble_speech.listening import Candidate, Heard, Listener, Models
from gibble_speech.sounds import Pronounced, sounds_of
from gibble_speech.speaking import piper

SPOKEN, WRITTEN, RECORDED = 2400, 3600, 0.25
ONE_IN, LONE_WORDS = 6, 910
# How often each kind of thing is said.
KINDS = {"reply": 30, "move": 15, "request": 14, "question": 13, OTHER: 4, REFRAIN: 7, CHATTER: 19}
# The sections in which a value of each kind is given.
GIVEN_BY = {
    "choice": ("number", "number", "give", "describe"),
    "english": ("answer", "answer", "give"),
    "name": ("name", "give", "spelt"),
    **dict.fromkeys(("word", "letters", "sounds"), ("coin", "coin", "give", "spelt")),
}
REFUSALS = ("don't {}", "do not {}", "let's not {}", "we don't want to {}", "don't {} yet", "please don't {}")
INVENTED = (
    "zorbo",
    "kalimu",
    "blint",
    "pofa",
    "nerruk",
    "sheb",
    "vinto",
    "graddle",
    "mupi",
    "dask",
    "tiraku",
)
WAKINGS = ("gibble , {}",) * 5 + ("hey gibble , {}", "okay gibble , {}", "{} , gibble")


@dataclass(frozen=True)
class Case:
    scene: Scene
    section: str
    # As it was really said. An invented word is marked with a star, and a letter is a capital.
    text: str
    readings: Readings = field(default_factory=Readings)


def hold_out() -> dict[str, list[str]]:
    """To be called before anything reads the examples. Gives each section's unseen wordings."""
    unseen = {}
    for name, texts in examples.sections().items():
        unseen[name] = [text for text in texts[4:] if zlib.crc32(text.encode()) % ONE_IN == 0]
        texts[:] = [text for text in texts if text not in unseen[name]]
    return unseen


def as_read(text: str) -> Candidate:
    """By an ear that makes no mistake."""
    return Candidate(
        tuple(
            Heard("", "unknown", 0, 0, (Pronounced(word[1:], sounds_of(word[1:])),))
            if word[0] == "*"
            else Heard(word, "english", 0, 0)
            for word in text.split()
            if word not in ",#"
        ),
        0,
    )


def cases(unseen: dict[str, list[str]], models: Models) -> list[Case]:
    """Those that are spoken take half an hour to hear, and are kept. The rest are given as text."""
    kept, scenes = WORK / "talk.pickle", _scenes()
    said = _said(unseen, scenes, random.Random(0))
    spoken, written = ([next(said) for _ in range(count)] for count in (SPOKEN, WRITTEN))
    spoken += _lone_words(scenes, random.Random(0))
    known: dict[tuple[int, str], Readings] = pickle.loads(kept.read_bytes()) if kept.is_file() else {}
    hear = None
    for number, case in enumerate(spoken):
        if (number, case.text) not in known:
            hear = hear or _hearer(models)
            known[number, case.text] = hear(case, np.random.default_rng(number))
            if number % 50 == 49 or case is spoken[-1]:
                kept.write_bytes(pickle.dumps(known))
    return [replace(case, readings=known[number, case.text]) for number, case in enumerate(spoken)] + [
        replace(case, readings=Readings((as_read(case.text),))) for case in written
    ]


def _lone_words(scenes: list[Scene], chance: random.Random) -> list[Case]:
    """Much that is said is one word, and sections of whole wordings hold too few of those."""

    def asking(*kinds: str) -> list[Scene]:
        return [one for one in scenes if any(take.offer.kind in kinds for take in one.asked)]

    things = sorted(text for text in examples.things() if text.isalpha())
    remarks = [text for text in examples.sections()[CHATTER] if text.isalpha()]
    kinds = (
        *[(asking("answer"), "answer", things)] * 3,
        *[(asking("join"), "join", list(examples.names()))] * 2,
        (asking("call", "tell"), "number", section("phrases")["numbers"][:4]),
        (asking("answer", "join", "call", "spell"), CHATTER, remarks),
    )
    return [
        Case(chance.choice(some), name, chance.choice(words))
        for some, name, words in kinds * (LONE_WORDS // len(kinds))
    ]


def _scenes() -> list[Scene]:
    """One for each set of offers that a device has, in games of every kind."""
    found: dict[object, Scene] = {}
    for game, phones in ((game.name, phones) for game in listed(GAMES) for phones in (False, True)):
        with (
            tempfile.TemporaryDirectory() as data,
            closing(Host(Path(data), Speech(), GAMES, clock := Clock())) as host,
        ):
            evening = Evening(host, clock, Plan(game, 3, 7, phones, {"length": "short"}))
            room, submit = evening.room, evening.room.submit

            def note(*action: Any, evening: Evening = evening, submit: Any = submit, **how: Any) -> None:
                for device in evening.devices[:2]:
                    view = evening.room.view(device)
                    kinds = view.role, view.prompt.key, *(offer.kind for offer in view.offers)
                    found.setdefault(kinds, Scene(device, view, fresh=True))
                submit(*action, **how)

            room.submit = note  # type: ignore[method-assign]
            evening.play()
    # The table is talked to most, and above all while it asks something.
    return [
        scene
        for scene in found.values()
        for _ in range(1 + 2 * (scene.view.role == "table") * (1 + scene.game_asks) * (1 + _is_common(scene)))
    ]


def _is_common(scene: Scene) -> int:
    return 3 * (scene.view.phase in ("lobby", "coin", "call"))


def _said(unseen: dict[str, list[str]], scenes: list[Scene], chance: random.Random) -> Iterator[Case]:
    while True:
        scene, (kind,) = chance.choice(scenes), chance.choices(list(KINDS), list(KINDS.values()))
        if chance.random() < 0.25 and scene.takes:
            put = chance.choice(scene.asked if scene.asked and chance.random() < 0.7 else scene.takes)
            value = chance.choice(put.offer.choices).value if put.offer.choices else "zorbo"
            scene = replace(scene, question=replace(put, value="" if put.offer.takes == "nothing" else value))
        if not (choice := _section(kind, scene, chance)) or choice[0] not in unseen:
            continue
        name, take, woken = choice
        # People mostly use a section's plain wordings, or ones that are very like its examples.
        seen = examples.sections()[name]
        ways = (unseen[name] or seen,) * (4 if name.startswith(TOPIC) else 2) + (
            seen,
            seen if name == CHATTER else seen[:8],
        )
        text = chance.choice(chance.choice(ways))
        if kind == REFRAIN and name != REFRAIN:
            retraction = chance.choice(section("phrases")["retractions"])
            order = chance.choice(examples.sections()[name][:3])
            taken_back = chance.choice(("{} , ", "{} , no , ", "{} , oh , ")).format(text) + retraction
            name, text = (
                REFRAIN,
                taken_back if chance.random() < 0.35 else chance.choice(REFUSALS).format(order),
            )
        elif kind in ("move", "request") and woken and chance.random() < 0.06:
            other = chance.choice(
                examples.sections()[chance.choice(("pause", "add_bot", "undo", "skip"))][:2]
            )
            text = f"{chance.choice(REFUSALS).format(other)} , {chance.choice(('just ', 'but ', ''))}{text}"
        if (filled := _filled(text, take, scene, chance)) is None:
            continue
        if chance.random() < 0.15:
            filled = f"{chance.choice(list(section('phrases')['edges']['before']))} , {filled}"
        if name == CHATTER and chance.random() < RECORDED:
            filled = f"{filled} #"
        yield Case(scene, name, chance.choice(WAKINGS).format(filled) if woken else filled)


def _section(kind: str, scene: Scene, chance: random.Random) -> tuple[str, Take | None, bool] | None:
    """A section to speak from, the offer that it is for, and whether the host is named."""
    every = examples.sections()
    if kind == "reply":
        if not scene.asked or scene.call:
            return None
        take, woken = chance.choice(scene.asked), chance.random() < 0.08
        if scene.replies and chance.random() < (0.85 if scene.question else 0.5):
            return chance.choice([*scene.replies, *{"yes"} & scene.replies.keys()]), None, woken
        own = [name for name in every if name.partition(".")[0] == take.offer.kind]
        ways = own if own and chance.random() < 0.7 else GIVEN_BY.get(take.offer.takes)
        return (chance.choice(ways), take, woken) if ways else None
    if kind in ("move", REFRAIN):
        if kind == REFRAIN and chance.random() < 0.3:
            return REFRAIN, None, True
        takes = [
            take
            for take in scene.takes
            for _ in range(1 if take.offer.voice.rare and take.offer.kind != "join" else 6)
        ]
        if (kind == "move" and chance.random() < 0.08) or not takes:
            return chance.choice(list(examples.sections("moves"))), None, True
        take = chance.choice(takes)
        names = (take.offer.kind, f"{take.offer.kind}.{take.offer.about}")
        own = [name for name in every if name in names or name.startswith(f"{names[-1]}.")]
        return (chance.choice(own), take, True) if own else None
    if kind == "request":
        name = chance.choice(
            [name for name in examples.sections("requests") if boards.holds(name, scene.view)]
        )
        name = chance.choice(
            ("definition", "definition", "letters", "repeat", "look_up_word", "look_up_meaning", *[name] * 6)
        )
        if not boards.holds(name, scene.view):
            return None
        again = name in section("phrases")["sections"]["again"] and bool(scene.asked)
        return name, None, not again or chance.random() < 0.4
    if kind == "question":
        owners = (
            [scene.view.listed_as] if scene.view.game and chance.random() < 0.7 else scene.view.game_settings
        )
        topic = chance.choice(sorted(questions.topics_of(questions.ROOM, *owners)))
        return TOPIC + topic, None, not scene.asked or chance.random() < 0.85
    return kind, None, kind == OTHER


def _filled(text: str, take: Take | None, scene: Scene, chance: random.Random) -> str | None:
    """None if the scene has nothing for one of its blanks."""
    phrases, offer = section("phrases"), take.offer if take else None
    choices, rack = offer.choices if offer else (), offer.letters if offer else ""
    vowels, consonants = ([one for one in rack if (one in "aeiou") == wanted] for wanted in (True, False))
    word = "".join(map("".join, zip(consonants[:2], vowels, strict=False))) or chance.choice(INVENTED)
    named = [name for choice in choices if offer for name in menus.names_of(choice, offer)]
    terms = [term for term in scene.view.telling.terms() if term.meanings and not offer]
    things = named or [menus.as_said(term.meanings[0]) for term in terms] or sorted(examples.things())
    topics = [max(menus.as_said(one).split(), key=len) for one in scene.view.telling.definitions()]
    count = min(len(choices) or 4, 8)
    ways: dict[str, list[str]] = {
        "name": list(examples.names())[:600] + [f"*{word}"] * 60,
        "player": [menus.as_said(seat.name) for seat in scene.view.seats],
        "number": phrases["numbers"][:count],
        "ordinal": phrases["ordinals"][:count],
        "game": phrases["games"],
        "colour": [choice.code for choice in choices if choice.code],
        "word": [f"*{term.word.spelling}" for term in terms] or [f"*{word}"],
        "letters": [" ".join(word.upper())],
        "thing": things,
        "choice": things,
        "topic": topics,
    }
    takes = offer.takes if offer else ""
    ways["value"] = {"choice": named or ways["number"], "english": things}.get(takes, ways["word"])
    if not all(ways[blank] for blank in re.findall(r"\{(\w+)\}", text)):
        return None
    return re.sub(r"\{(\w+)\}", lambda blank: chance.choice(ways[blank[1]]), text)


def _hearer(models: Models) -> Callable[[Case, np.random.Generator], Readings]:
    piper.fetch_voices(cache_folder())
    voices, people = (
        piper.PiperVoice(cache_folder()),
        corpora.clips("speechocean") + corpora.clips("picovoice"),
    )
    listener = Listener(models, WORK, examples.usage())
    meanings = Library(WORK / "decks").meanings()

    class AtHand:
        def call(self, method: Callable[..., object], *arguments: object) -> object:
            return method(listener, *arguments)

    def hear(case: Case, chance: np.random.Generator) -> Readings:
        if case.text.endswith("#"):
            dry = to_samples(people[chance.integers(len(people))].audio)
        else:
            text = re.sub(r"\b([A-Z]) ", r"\1, ", case.text.replace("*", "").replace(" ,", ",")) + "."
            said = voices.say([text], str(chance.choice(("host", "mentor"))), chance.uniform(0.9, 1.15))
            dry = places.at_speed(to_samples(decode_audio(said)), chance, 0.13)
        sound = np.pad(places.unit(dry), RATE // 4)
        clean = sound + chance.normal(0, 0.01, len(sound)).astype(np.float32)
        sound = clean if chance.random() < 0.3 else places.placed(sound, chance, level=0.6)
        wanted = hearing.expected(case.scene, meanings)
        wanted = replace(wanted, language=None, dictionary=None, dictation=False)
        return hearing.hear(to_pcm((0.05 * sound).clip(-1, 1)), wanted, cast(ListenerProcess, AtHand()))

    return hear
