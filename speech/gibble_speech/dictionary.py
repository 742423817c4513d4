"""Reading a list of invented words from a text file."""

import re
import unicodedata
from pathlib import Path

from charset_normalizer import from_bytes

from gibble_speech.errors import SpeechError
from gibble_speech.sounds import Word, plain_letters, word

MOST_WORDS = 2000
MOST_BYTES = 1_000_000
LONGEST_WORD = 60


def read_dictionary(path: Path) -> tuple[Word, ...]:
    """A word a line, in lower case. What follows a tab, comma, semicolon, colon or = is its meaning."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise SpeechError(f"The dictionary {path} cannot be read: {error.strerror}.") from error
    if len(data) > MOST_BYTES:
        raise SpeechError(f"The dictionary {path} is larger than 1 MB.")
    text = _decode(data)
    if re.search(r"[\x00-\x08\x0e-\x19]", text):
        raise SpeechError(f"The dictionary {path} is not a plain text file.")
    words: dict[str, Word] = {}
    for number, line in enumerate(text.splitlines(), 1):
        visible = "".join(c for c in line if unicodedata.category(c) != "Cf" and c != "\x1a")
        entry = re.split(r"[\t,;:=#]| - ", visible.strip())[0].strip(' "')
        spelling = " ".join(unicodedata.normalize("NFC", entry).lower().split())
        if not spelling:
            continue
        if not plain_letters(spelling):
            raise SpeechError(f"Line {number} of {path} has no letter from A to Z to pronounce.")
        if len(spelling) > LONGEST_WORD:
            raise SpeechError(f"Line {number} of {path} is too long for a word: put one word on each line.")
        words[spelling] = word(spelling)
        if len(words) > MOST_WORDS:
            raise SpeechError(f"The dictionary {path} has more than {MOST_WORDS} words.")
    if not words:
        raise SpeechError(f"The dictionary {path} has no words.")
    return tuple(words.values())


def _decode(data: bytes) -> str:
    try:
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
    wide = from_bytes(data, cp_isolation=["utf_16", "utf_16_le", "utf_16_be", "utf_32"]).best()
    return str(wide) if wide else data.decode("latin-1")
