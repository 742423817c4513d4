"""Where phones find a room, put so that it can be typed by ear."""

from collections.abc import Sequence
from ipaddress import ip_address
from urllib.parse import urlsplit

from gibble.games.moves import Line, line
from gibble.lines.catalogue import section


def directions(
    code: str, urls: Sequence[str], *, phones_came: bool, public: bool = False
) -> tuple[Line, ...]:
    spelt = line("voice.room_code", letters=tuple(map(_letter, code)))
    url = urlsplit(urls[0] if urls else "http://localhost")
    if not url.hostname or _is_this_computer(url.hostname):
        return line("voice.no_network"), spelt
    if public:
        return line("voice.public_address", host=tuple(map(_digits, url.netloc.split(".")))), spelt
    address = line(
        "voice.address", host=tuple(map(_digits, url.hostname.split("."))), port=_digits(str(url.port))
    )
    return address, spelt, *([] if phones_came else [line("voice.firewall")])


def _letter(letter: str) -> Line:
    return line("voice.code_letter", letter=letter, word=section("phrases")["letters"][letter.lower()][1])


def _digits(text: str) -> str:
    return " ".join(text) if text.isdigit() else text


def _is_this_computer(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
