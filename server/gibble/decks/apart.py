"""Reading a file in a child process, since a long list would hold up every room's moves in the host's own."""

from typing import Any

from gibble.decks.deck import Deck, DeckError
from gibble.decks.preview import account, preview
from gibble.decks.reading import Wishes, read_file
from gibble_speech.errors import SpeechError
from gibble_speech.worker import Worker

Read = tuple[Deck, dict[str, Any]]

# It starts with the first file.
_reader = Worker(object, timeout=120, name="The reader of decks")


def read_apart(
    filename: str, content: bytes, wishes: Wishes, *, keeping: bool, skip_bad_rows: bool = False
) -> Read:
    """The deck with its preview or, if it is to be kept, with the account of how it was read."""
    try:
        outcome = _reader.call(_read, filename, content, wishes, keeping, skip_bad_rows)
    except SpeechError as error:
        raise DeckError("The file could not be read: save it again as CSV or plain text.") from error
    if isinstance(outcome, str):
        raise DeckError(outcome)
    return outcome


def _read(_: object, filename: str, content: bytes, wishes: Wishes, keeping: bool, skip: bool) -> Read | str:
    try:
        reading = read_file(filename, content, wishes)
        return (
            (reading.to_keep(skip_bad_rows=skip), account(reading))
            if keeping
            else (reading.deck, preview(reading))
        )
    except DeckError as error:
        return str(error)
