"""What the voice reads off a game's board."""

from collections.abc import Callable, Iterable, Sized

from gibble.games.flibble.board import Board as FlibbleBoard
from gibble.games.gibberers.board import Board as GibberersBoard
from gibble.games.gibberers.board import Term
from gibble.games.moves import Word
from gibble.games.party.views import PartyView


def terms(view: PartyView) -> tuple[Term, ...]:
    return view.board.dictionary if isinstance(view.board, GibberersBoard) else ()


def in_dictionary(spellings: Iterable[str], view: PartyView) -> tuple[str, ...]:
    known = {term.word.spelling for term in terms(view)}
    return tuple(spelling for spelling in spellings if spelling in known)


def allowed_names(view: PartyView) -> tuple[str, ...]:
    return view.board.names if isinstance(view.board, GibberersBoard) else ()


def is_mentors_phone(view: PartyView) -> bool:
    return isinstance(view.board, GibberersBoard) and view.role == "player" and view.seat == view.board.mentor


def definitions(view: PartyView) -> tuple[str, ...]:
    """Those on the table, or else those in the viewer's hand."""
    board = view.board
    if not isinstance(board, FlibbleBoard):
        return ()
    return board.definitions or (board.hand.cards if board.hand else ())


def rack(view: PartyView) -> str:
    board = view.board
    if not isinstance(board, FlibbleBoard):
        return ""
    return board.rack or (board.hand.rack if board.hand else "")


def words_in_play(view: PartyView) -> tuple[Word, ...]:
    board = view.board
    if isinstance(board, FlibbleBoard):
        return tuple(shown.word for shown in board.words)
    return (board.word,) if board and board.word else ()


def last_clue(view: PartyView) -> tuple[Word | str, ...]:
    """The Mentor's last sentence or, where a shared microphone cannot tell who spoke, anybody's."""
    board = view.board
    if not isinstance(board, GibberersBoard):
        return ()
    sentences = [talk for talk in board.talk if talk.kind == "sentence"]
    taught = [talk for talk in sentences if talk.seat == board.mentor] or sentences
    known = {term.word.spelling: term.word for term in board.dictionary}
    return tuple(known.get(text, text) for text in taught[-1].words) if taught else ()


# What a request needs the board to hold.
NEEDS: dict[str, Callable[[PartyView], Sized]] = {
    "definition": definitions,
    "definitions": definitions,
    "letters": rack,
    "word": words_in_play,
    "clue": last_clue,
    "dictionary": terms,
    "look_up_word": terms,
    "look_up_meaning": terms,
}


def holds(request: str, view: PartyView) -> bool:
    return request not in NEEDS or bool(NEEDS[request](view))
