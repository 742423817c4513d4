"""Reading a list of invented words."""

import re
import unicodedata

from gibble_speech.errors import SpeechError
from gibble_speech.sounds import Pronounced, plain_letters, word

MOST_WORDS = 2000
LONGEST_WORD = 60


def dictionary_from(text: str, name: str) -> tuple[Pronounced, ...]:
    """A word a line, in lower case. What follows a tab, comma, semicolon, colon or = is its meaning."""
    words: dict[str, Pronounced] = {}
    for number, line in enumerate(text.splitlines(), 1):
        visible = "".join(c for c in line if unicodedata.category(c) != "Cf" and c != "\x1a")
        entry = re.split(r"[\t,;:=#]| - ", visible.strip())[0].strip(' "')
        spelling = " ".join(unicodedata.normalize("NFC", entry).lower().split())
        if not spelling:
            continue
        if not plain_letters(spelling):
            raise SpeechError(f"Line {number} of {name} has no letter from A to Z to pronounce.")
        if len(spelling) > LONGEST_WORD:
            raise SpeechError(f"Line {number} of {name} is too long for a word: put one word on each line.")
        words[spelling] = word(spelling)
        if len(words) > MOST_WORDS:
            raise SpeechError(f"The dictionary {name} has more than {MOST_WORDS} words.")
    if not words:
        raise SpeechError(f"The dictionary {name} has no words.")
    return tuple(words.values())
