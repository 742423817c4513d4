"""Turning a cell into what its author meant, and telling a word from a phrase."""

import re
import unicodedata
from collections.abc import Iterable
from statistics import median

LONGEST_TERM = 5
MOST_IN_A_PICTURE = 3
# A file's shape is judged by so many rows, and by so many characters of each.
SAMPLED, GLANCE = 300, 2000

# The joiner stays, since it holds emoji together.
INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|"
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2800\u3164\ufeff\ud800-\udfff]"
)
_SYMBOL = r"[©®\u203c-\u2bff\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
EMOJI = re.compile(
    rf"[\U0001f1e6-\U0001f1ff]{{2}}|[0-9#*]\ufe0f?\u20e3|[〰〽㊗㊙]\ufe0f?|{_SYMBOL}(\u200d{_SYMBOL}){{0,4}}"
)
PART_OF_SPEECH = r"(?:n|v[ti]?|adj|adv|noun|verb|adjective|adverb)"
GRAMMAR_AFTER = re.compile(rf" \({PART_OF_SPEECH}\.?\)$")
OPENS_A_PHRASE = re.compile(r"(an?|the|to) ", re.I)
# These carry a sentence on. They seldom open a definition, or stand in a name.
LINK = (
    "and|or|but|nor|yet|so|in|on|at|for|from|with|without|by|through|apart|as|like|than|that|which|who|"
    "when|while|where|though|although|because|if|unless|until|only|even|except|despite|after|before|then"
)
CARRIES_ON = re.compile(rf"\s*({LINK}) ")
LINKING_WORD = re.compile(rf"(?<!\S)({LINK}|an?|the|to|of|not|is|are)(?!\S)", re.I)
# Its own punctuation divides nothing: a remark, a pronunciation or Anki's cloze.
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{\{[^{}]*\}\}")
# Word's own bullets are pasted as characters of a symbol font.
BULLET = r"[-*+>•·◦▪‣●○■□☐✓➢\u2013—\uf000-\uf0ff]"
MARKER = re.compile(
    rf"\s*+(?:(?:{BULLET}(?: \[[ x]\])?|\(?\d{{1,4}}(?:[.):]| [-\u2013])|[a-zA-Z]\)|[A-Z]\.)\s+(?=\S)"
    r"|\d{1,4}[.)](?=[^\W\d])|(?:o|[a-z]\.)\t|\d{1,4}\t(?!.*\t))"
)


def tidy(cell: str) -> str:
    """One line, single spaces, composed accents and nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", cell).split()))


def keyword(cell: str) -> str:
    """A column name, icon or number without its letter case, width or trailing punctuation."""
    return unicodedata.normalize("NFKC", tidy(cell[:GLANCE])).casefold().strip(" .:*")


def length(cell: str) -> int:
    """In words, without those in brackets."""
    return len(BRACKETED.sub("", cell[:GLANCE]).split())


def usual_length(cells: Iterable[str]) -> float:
    return median([*map(length, cells)] or [0])


def unmarked(line: str) -> str:
    """Without its number or bullet."""
    return (line[marker.end() :] if (marker := MARKER.match(line)) else line).strip()


def word_and_picture(cell: str) -> tuple[str, str]:
    """A class's list may put a number or an emoji beside a word, or say what part of speech it is."""
    word = GRAMMAR_AFTER.sub("", EMOJI.sub("", unmarked(cell)).strip())
    picture = EMOJI.search(cell)
    return (word, picture[0] if picture else "") if any(map(str.isalpha, word)) else (cell, "")


def is_name(cell: str, longest: int = LONGEST_TERM) -> bool:
    """Whether it could be a term or a label, and does not open like a definition."""
    return length(cell) <= longest and not OPENS_A_PHRASE.match(cell.strip())


def name_in(cell: str) -> str:
    return re.split(" / |;", BRACKETED.sub("", word_and_picture(cell[:GLANCE])[0]))[0].strip()


def is_word(cell: str) -> bool:
    """Whether it surely reads as a word or a name, such as "fire truck"."""
    name = name_in(cell)
    short = "," not in name and is_name(name, 2 if LINKING_WORD.search(name) else 3)
    return short and any(map(str.isalpha, name[-2:]))
