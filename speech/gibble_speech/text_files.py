"""Turning a saved file's bytes into text."""

from typing import NamedTuple

import chardet

from gibble_speech.errors import SpeechError

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Windows and Excel save. With DOS and ISO code pages to choose from too, Western files are misread.
CODE_PAGES = (
    "cp1252", "mac-roman", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256",
    "cp932", "cp949", "gb18030", "big5hkscs",
)  # fmt: skip
ADVICE = "save it again as UTF-8, or name its encoding"


class NotTextError(SpeechError):
    def __init__(self, media_type: str) -> None:
        super().__init__("The file is not a plain text file.")
        self.media_type = media_type


class Decoded(NamedTuple):
    text: str
    # The code page that was taken, where the bytes alone cannot prove it.
    guess: str = ""


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    taken = encoding or _detected(data)
    try:
        return Decoded(data.decode(taken), "" if encoding or taken in UNICODE else taken)
    except LookupError:
        raise SpeechError(f'There is no text encoding called "{taken}": try one such as cp1250.') from None
    except ValueError:
        raise SpeechError(f"The file's encoding is not {taken}: {ADVICE}.") from None


def _detected(data: bytes) -> str:
    found = chardet.detect(
        data,
        include_encodings=UNICODE + CODE_PAGES,
        no_match_encoding=None,
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    if found["encoding"]:
        return found["encoding"]
    if found["confidence"]:
        raise NotTextError(found["mime_type"] or "")
    raise SpeechError(f"The file's text encoding is unclear: {ADVICE}.")
