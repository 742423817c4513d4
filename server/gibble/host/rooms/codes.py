"""A room's code, which is four letters at home and twelve on a public address, and its records' ids."""

import hashlib
import secrets

# No vowels, so that a code is never a word.
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
SHORT, LONG = 4, 12


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(SHORT))


def new_secret() -> str:
    return secrets.token_hex(16)


def tidy(code: str) -> str:
    return "".join(code.split()).upper()


def short_code(code: str) -> str:
    """The one that a room is saved under."""
    code = tidy(code)
    return code[:SHORT] if len(code) == LONG else code


def long_code(code: str, secret: str) -> str:
    """It begins with the short one, so a room keeps its pages and its save when the host goes public."""
    number = int(_digest(secret, "code"), 16)
    return code + "".join(
        LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(LONG - SHORT)
    )


def record_id(secret: str, game: int) -> str:
    """It is the link to a record, and so must not lead to the room's others."""
    return _digest(secret, f"record {game}")[:24]


def phrasebook_id(secret: str, game: int) -> str:
    return _digest(secret, f"phrasebook {game}")[:24]


def _digest(secret: str, use: str) -> str:
    return hashlib.sha256(f"{secret}/{use}".encode()).hexdigest()
