"""The examples of how people talk, from which both the listener and the understanding learn."""

import math
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from gibble.decks.starters import starter_decks, starter_drawings
from gibble.games.party.seating import BOT_NAMES
from gibble.games.party.views import CODES
from gibble.lines import questions
from gibble.lines.catalogue import LANGUAGE, games_files, section
from gibble_speech.listening import Slot, Usage
from gibble_speech.listening.recognizing.accents import tokens_of

CHATTER, OTHER, QUESTION, REFRAIN = "chatter", "other", "question", "refrain"
# Meaning's labels are the sections and topics, but one stands for all the sections that only give a value.
GIVING, TOPIC = "give", "about "
# How many of a section's examples are landmarks, with which each utterance's meaning is compared.
USUAL_SAMPLE, SAMPLES = 14, {CHATTER: 160, OTHER: 200, REFRAIN: 60, "join": 140}
SAMPLE_SHARE = 0.13
# What {value} stands for.
VALUES = ("{number}", "{game}", "{word}", "{thing}")
# A section starts with its plainest wordings, which people use far more than the rest.
FIRST_WEIGHT, PLAIN_EXAMPLES = 8.0, 12
BARE_VALUE_WEIGHT, PLAIN_REPLY_WEIGHT, MARKER_WEIGHT = 60.0, 150.0, 20.0
UNKNOWN_WORD_COST, UNKNOWN_NAME_COST = 2.0, 6.5

# Whole sentences, each after its label.
Labelled = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Example:
    section: str
    text: str
    weight: float = 1.0


def _lines(name: str) -> list[str]:
    text = (files("gibble.lines") / LANGUAGE / "examples" / f"{name}.txt").read_text(encoding="utf-8")
    texts = (text, *games_files(f"{LANGUAGE}-{name}.txt"))
    return [row for one in texts for row in one.splitlines() if row]


@cache
def sections(*names: str) -> dict[str, list[str]]:
    """By default, those of every file, and one for each topic of the questions."""
    found: dict[str, list[str]] = {}
    for name in names or ("replies", "moves", "requests", CHATTER):
        for row in _lines(name):
            if row.startswith("["):
                current = found.setdefault(row.strip("[]"), [])
            else:
                current.append(row)
    if not names:
        found |= {TOPIC + topic: texts for topic, texts in questions.wordings().items()}
    return found


@cache
def signs_of_refusal() -> frozenset[str]:
    refusing = section("phrases")["refusing"]
    return frozenset((*refusing["by"], *refusing["hinted_by"]))


def label_of(name: str) -> str:
    return GIVING if name in section("phrases")["sections"]["giving"] and name != "join" else name


@cache
def labelled() -> tuple[Labelled, Labelled]:
    """The landmarks, which are every question and a sample of each other section, and all the rest."""
    chance, phrases = random.Random(0), section("phrases")
    people, nouns, invented = list(names())[:200], sorted(things()), [phrases["any_word"]]
    fillers = {
        "name": people,
        "player": [phrases["any_player"]],
        **dict.fromkeys(("thing", "topic", "choice"), nouns),
        "number": phrases["numbers"][:6],
        "ordinal": phrases["ordinals"][:4],
        "game": phrases["games"],
        "colour": CODES,
        "word": invented,
        "letters": [" ".join(word) for word in invented],
        "value": [*phrases["numbers"][:4], *phrases["games"], *invented * 12, *nouns[::100]],
    }
    landmarks, others = list[tuple[str, str]](), list[tuple[str, str]]()
    for name, texts in sections().items():
        usual = len(texts) if name.startswith(TOPIC) else max(USUAL_SAMPLE, round(SAMPLE_SHARE * len(texts)))
        plainest, rest = texts[: USUAL_SAMPLE // 2], texts[USUAL_SAMPLE // 2 :]
        rows = [
            (label_of(name), re.sub(r"\{(\w+)\}", lambda slot: chance.choice(fillers[slot[1]]), text))
            for text in plainest + chance.sample(rest, len(rest))
        ]
        landmarks += rows[: SAMPLES.get(name, usual)]
        others += rows[SAMPLES.get(name, usual) :]
    return tuple(landmarks), tuple(others)


def examples() -> Iterator[Example]:
    for name, texts in sections().items():
        for place, text in enumerate(texts):
            plain = name != CHATTER and not name.startswith(TOPIC) and place < PLAIN_EXAMPLES
            weight = 1 + FIRST_WEIGHT / (1 + place) * plain
            if all(word.startswith("{") for word in text.split()) and name != CHATTER:
                weight = BARE_VALUE_WEIGHT / len(text.split()) ** 2
            for value in VALUES if "{value}" in text else ("",):
                yield Example(
                    QUESTION if name.startswith(TOPIC) else name, text.replace("{value}", value), weight
                )


@cache
def names() -> dict[str, float]:
    """First names with their costs, as -ln(chance). The file lists the commonest first."""
    rows = (*_lines("names"), *map(str.lower, BOT_NAMES))
    return {row.partition("\t")[0]: 1.2 + math.log(100 + rank) for rank, row in enumerate(rows)}


@cache
def things() -> frozenset[str]:
    """What players are likely to name: everyday things, and all the starter decks' meanings alike."""
    entries = (entry for deck in starter_decks() for card in deck.cards for entry in card.entries)
    meanings = [meaning for entry in entries for meaning in entry.meanings]
    return frozenset(" ".join(tokens_of(text)) for text in (*_lines("things"), *meanings, *_drawn()))


@cache
def vocabulary() -> frozenset[str]:
    """Every word that is in an example, or could fill one's blank."""
    phrases, words = section("phrases"), (word for one in examples() for word in one.text.split())
    return things().union(words, names(), phrases["numbers"], phrases["games"])


def _drawn() -> list[str]:
    return [" ".join(tokens_of(drawing.meaning)) for drawing in starter_drawings()]


def _evenly(texts: list[str], share: float = 1.0) -> tuple[tuple[str, str, float], ...]:
    return tuple((text.replace(" ", "_"), text, math.log(len(texts) / share)) for text in texts)


@cache
def usage() -> Usage:
    phrases = section("phrases")
    people = Slot(tuple((name, name, cost) for name, cost in names().items()), UNKNOWN_NAME_COST)
    english = _evenly(sorted(things()), 0.7) + _evenly(_drawn(), 0.3)
    letters = [(letter.upper(), said) for letter, ways in phrases["letters"].items() for said in ways]
    slots = {
        "{number}": Slot(_evenly(phrases["numbers"][:4], 0.8) + _evenly(phrases["numbers"][4:], 0.2)),
        "{ordinal}": Slot(_evenly(phrases["ordinals"])),
        "{game}": Slot(_evenly(phrases["games"])),
        "{colour}": Slot(_evenly(list(CODES))),
        "{name}": people,
        "{name}'s": Slot(
            tuple((f"{name}'s", f"{name} apostrophe_s", cost) for name, cost in names().items()),
            UNKNOWN_NAME_COST,
        ),
        "{word}": Slot(unknown_cost=UNKNOWN_WORD_COST),
        "{thing}": Slot(english),
        "{letters}": Slot(
            tuple((*pair, math.log(len(phrases["letters"]))) for pair in letters), repeats=True
        ),
    }
    sentences = [
        (
            one.text.replace("{player}", "{name}")
            .replace("{topic}", "{thing}")
            .replace("{choice}", "{thing}"),
            one.weight,
        )
        for one in examples()
    ]
    sentences += [(text, float(count)) for edge in phrases["edges"].values() for text, count in edge.items()]
    sentences += [(text, MARKER_WEIGHT) for text in phrases["second_thoughts"]["strong"]]
    sentences += [(text, PLAIN_REPLY_WEIGHT) for text in phrases["plain_replies"]]
    given = (row.split("\t") for row in _lines("names") if "\t" in row)
    sounds = {name: tuple(ways.split(", ")) for name, ways in given}
    return Usage(
        tuple(sentences), slots, sounds | {word: tuple(ways) for word, ways in phrases["sounds"].items()}
    )
