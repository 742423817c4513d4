"""Turning a saved file's bytes into text."""

from pathlib import Path

import chardet

from gibble_speech.dictionary import dictionary_from
from gibble_speech.errors import SpeechError
from gibble_speech.sounds import Pronounced

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Windows and Excel save. With DOS and ISO code pages to choose from too, Western files are misread.
CODE_PAGES = (
    "cp1252", "mac-roman", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256",
    "cp932", "cp949", "gb18030", "big5hkscs",
)  # fmt: skip
# What the pages offer.
ENCODINGS = ("utf-8", *CODE_PAGES, "cp850")
# In English text chardet scores the Latin code pages almost alike. A best reading with only these is taken.
USUAL_IN_ENGLISH = frozenset("\xa0\u2018\u2019“”\u2013—…•£€°©®½àâçéèêëïñôöûü")
NEARLY_AS_LIKELY = 0.5
ADVICE = "save it again as UTF-8, or name its encoding"
MOST_SMALL_BYTES = 1_000_000


class TextError(Exception):
    """Carries one plain sentence."""


class NotTextError(TextError):
    def __init__(self, media_type: str) -> None:
        super().__init__("The file is not a plain text file.")
        self.media_type = media_type


class UnclearEncodingError(TextError):
    def __init__(self, encodings: list[str]) -> None:
        super().__init__(f"The file's encoding may be {' or '.join(encodings)}: {ADVICE}.")
        self.encodings = encodings


def decode(data: bytes, encoding: str | None = None) -> str:
    taken = encoding or _detected(data)
    try:
        return data.decode(taken)
    except LookupError:
        raise TextError(f'There is no text encoding called "{taken}": try one such as cp1250.') from None
    except ValueError:
        raise TextError(f"The file's encoding is not {taken}: {ADVICE}.") from None


def _detected(data: bytes) -> str:
    best, *others = chardet.detect_all(
        data,
        ignore_threshold=True,
        include_encodings=UNICODE + CODE_PAGES,
        no_match_encoding=None,
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    if not best["encoding"]:
        unclear = TextError(f"The file's text encoding is unclear: {ADVICE}.")
        raise NotTextError(best["mime_type"] or "") if best["confidence"] else unclear
    text = data.decode(best["encoding"], "replace")
    rivals = [
        name
        for other in others
        if (name := other["encoding"]) in CODE_PAGES
        and other["confidence"] >= NEARLY_AS_LIKELY * best["confidence"]
        and data.decode(name, "replace") != text
    ]
    if rivals and best["encoding"] in CODE_PAGES and not all(map(str.isascii, set(text) - USUAL_IN_ENGLISH)):
        raise UnclearEncodingError([best["encoding"], *rivals])
    return best["encoding"]


def read_small_file(path: Path, kind: str, encoding: str | None = None) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_SMALL_BYTES + 1)
        if len(data) > MOST_SMALL_BYTES:
            raise SpeechError(f"The {kind} {path} is larger than 1 MB.")
        return decode(data, encoding)
    except OSError as error:
        raise SpeechError(f"The {kind} {path} cannot be read: {error.strerror}.") from error
    except TextError as error:
        raise SpeechError(f"The {kind} {path} cannot be read. {error}") from None


def read_dictionary(path: Path, encoding: str | None = None) -> tuple[Pronounced, ...]:
    return dictionary_from(read_small_file(path, "dictionary", encoding), str(path))
