"""Definitions as they are read out, for both kinds of Flibble."""

from gibble.games.flibble.key_words import key_words
from gibble.games.moves import Choice, Line, line


def handles(definitions: tuple[str, ...]) -> tuple[str, ...]:
    """What to call each: its key word, or for lack of one the whole of it."""
    return tuple(key or text for key, text in zip(key_words(definitions), definitions, strict=True))


def reading(definitions: tuple[str, ...]) -> tuple[Line, ...]:
    return tuple(
        line("flibble.keyed", number=number, key_word=key, definition=text)
        if key
        else line("common.definition", number=number, definition=text)
        for number, (key, text) in enumerate(zip(key_words(definitions), definitions, strict=True), 1)
    )


def reminder(definitions: tuple[str, ...]) -> Line:
    """The numbers were given as the definitions were read, and the order keeps them."""
    return line("common.either", items=handles(definitions))


def definition_choices(definitions: tuple[str, ...]) -> tuple[Choice, ...]:
    """The voice takes a label's `key_word` as a name for its choice."""
    return tuple(
        Choice(str(number), line("common.definition", number=number, definition=text, key_word=key))
        for number, (key, text) in enumerate(zip(key_words(definitions), definitions, strict=True), 1)
    )
