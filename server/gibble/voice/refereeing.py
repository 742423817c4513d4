"""The language rule: what an utterance during Enlighten amounts to."""

from dataclasses import dataclass
from typing import Literal

from gibble.games.gibberers.board import Board
from gibble.lines.catalogue import section
from gibble.voice.grammar import Request
from gibble.voice.menus import as_phrase
from gibble.voice.parsing import Parse
from gibble.voice.phonics import for_speech
from gibble_speech.listening import Hearing, Vocabulary

LONGEST_FUMBLE_WORDS = 3


@dataclass(frozen=True)
class Ruling:
    kind: Literal["nothing", "talk", "english", "know"]
    sentence: str = ""
    # Where the English answer starts, when it followed "I Know" in the same breath.
    answer_from: float | None = None


def _names(board: Board) -> dict[str, str]:
    """Each name as the listener spells it. One with no Latin letters cannot be listened for."""
    return {str(phrase[0]): name for name in board.names if (phrase := as_phrase((name,)))}


def vocabulary(board: Board) -> Vocabulary:
    words = tuple(for_speech(term.word) for term in board.dictionary)
    return Vocabulary(words, (section("phrases")["wake"], *_names(board)))


def rule_on(hearing: Hearing, board: Board, *, may_answer: bool) -> Ruling:
    basic = {term.meanings[0]: term.word.spelling for term in board.dictionary if term.origin == "basic"}
    opening, rest = hearing.heard[:2], hearing.heard[2:]
    if may_answer and [(item.kind, item.text) for item in opening] == [
        ("word", basic["I"]),
        ("word", basic["know"]),
    ]:
        if not rest:
            return Ruling("know")
        # In doubt it is an answer, which costs nothing until it has been read back.
        if hearing.verdict != "legal":
            return Ruling("know", answer_from=opening[1].end)
    if hearing.verdict == "english":
        return Ruling("english")
    names = _names(board)
    said = [
        item.text if item.kind == "word" else names.get(item.text, "")
        for item in hearing.heard
        if item.kind != "english"
    ]
    return Ruling("talk", " ".join(said)) if hearing.verdict == "legal" and any(said) else Ruling("nothing")


def is_only_talk(ruling: Ruling, parse: Parse) -> bool:
    """Dictionary words are not dictation, except one alone: the value asked for may sound like it."""
    if ruling.kind != "talk" or parse.woken:
        return False
    return not parse.intent or (bool(parse.rest) and " " in ruling.sentence)


def could_be_a_clue(parse: Parse) -> bool:
    """From the Mentor, a failed look-up or a long command that is none would be a way to speak English."""
    no_command = parse.woken and not parse.intent and len(parse.heard) > LONGEST_FUMBLE_WORDS
    return no_command or parse.intent == Request("not_found")
