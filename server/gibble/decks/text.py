"""Turning a saved file into text, and a cell into what its author meant."""

import codecs
import re
import unicodedata

import charset_normalizer

from gibble.decks.deck import DeckError

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# What Excel calls CSV, CSV (Macintosh) and CSV (MS-DOS) on an English computer.
WESTERN = ("cp1252", "mac_roman", "cp850")
OTHER_WINDOWS = ["cp1251", "cp932", "cp949", "gbk", "cp950", "cp1250", "cp1253", "cp1255", "cp1256"]
# How closely its letters must match a known language before a guess is trusted.
CONVINCING = 0.3
SAMPLE_BYTES = 100_000
LONGEST_KEYWORD = 200

# Four bytes in a row that are neither ASCII nor Windows' quotes, dashes and spaces.
ANOTHER_SCRIPT = re.compile(rb"[\x80-\x84\x86-\x90\x98-\x9f\xa1-\xff]{4}")
# Western text in the wrong encoding shows box lines, or capitals and symbols inside words.
GARBLED = re.compile(
    r"[─-▟]|[a-z][À-ÖØ-ÞŽŠŒŸ\u201a\u201e]"
    r"|[A-Za-zà-ÿ][¡-¬®-³µ-¿\u2020-\u2022\u2030\u2039ƒ][A-Za-zÀ-ÿ]"
)
CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# The joiner stays, since it holds emoji together.
INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\ufeff\ud800-\udfff]")
CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


def decode(content: bytes) -> str:
    """The file's text, with plain line ends."""
    try:
        text = content.decode(_encoding(content))
    except UnicodeDecodeError:
        raise DeckError("The file's text is damaged: save it again as UTF-8.") from None
    if CONTROL.search(text):
        raise DeckError("The file is not text or a workbook: save it as CSV, TSV, XLSX, JSON or plain text.")
    return CODE_FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def tidy(cell: str) -> str:
    """One line, single spaces, composed accents and nothing invisible."""
    visible = INVISIBLE.sub("", COLOUR_CODE.sub("", cell))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def is_blank(cell: str) -> bool:
    """True too for a line of dashes, which people use to rule off a heading."""
    return not tidy(cell[:LONGEST_KEYWORD]).strip("-=_* ") and len(cell.strip()) <= LONGEST_KEYWORD


def keyword(cell: str) -> str:
    """A column name, icon or number without its letter case, width or trailing punctuation."""
    return unicodedata.normalize("NFKC", tidy(cell[:LONGEST_KEYWORD])).casefold().strip(" .:*")


def _encoding(content: bytes) -> str:
    for mark, encoding in MARKS:
        if content.startswith(mark):
            return encoding
    sample = content[:SAMPLE_BYTES]
    for encoding, high_bytes in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if high_bytes.count(0) * 2 > len(high_bytes):
            return encoding
    if _decoded(content, "utf-8") is not None:
        return "utf-8"
    return _legacy_encoding(content)


def _legacy_encoding(content: bytes) -> str:
    # A detector guesses badly from one accent in an English file, so the likely encodings go first.
    unusual = b"\n".join(line for line in content.splitlines() if not line.isascii())
    faults = {
        encoding: len(GARBLED.findall(text[:SAMPLE_BYTES]))
        for encoding in WESTERN
        if (text := _decoded(unusual, encoding)) is not None
    }
    western = min(faults, key=faults.__getitem__)
    if not ANOTHER_SCRIPT.search(unusual) and faults[western] <= len(unusual.splitlines()):
        return western
    guesses = charset_normalizer.from_bytes(unusual, cp_isolation=OTHER_WINDOWS)
    guess = max(guesses, key=lambda guess: guess.coherence, default=None)
    if guess is None or guess.coherence < CONVINCING:
        raise DeckError("The file's text encoding is unclear: save it again as UTF-8.")
    return guess.encoding


def _decoded(content: bytes, encoding: str) -> str | None:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        return None
