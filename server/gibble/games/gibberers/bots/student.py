"""The App Student: listens, and answers for the group when that is its place."""

from gibble.games.answers import matches
from gibble.games.bots.choosing import offered
from gibble.games.bots.ideas import clues_for
from gibble.games.bots.world_facts import Claim, WorldFacts
from gibble.games.gibberers.board import Board, Talk
from gibble.games.gibberers.bots.guessing import evidence, rank
from gibble.games.gibberers.bots.language import I_DO_NOT_KNOW, Language
from gibble.games.gibberers.bots.turns import owes_a_sentence
from gibble.games.moves import Move, Phonics, View

# Unasked, it answers when it is this sure, or when it has heard plenty since its last answer.
SURE = 0.7
SURE_OF_LAST_ANSWER = 0.9
FEWEST_WORDS = 3
PLENTY_OF_WORDS = 12
MOST_HUNCHES = 2


def choose(view: View[Board], seat: int, phonics: Phonics, facts: WorldFacts) -> Move | None:
    board = view.board
    language = Language(board.dictionary, facts)
    if board.answer and board.answer.seat == seat and not board.answer.confirmed:
        # Whatever a departed player had begun is finished only if the app may spend the token.
        if not is_nudged(board) and _has_human_students(board):
            return Move(seat, "withdraw")
        if board.answer.text and not _tried((board.answer.text,), board, phonics):
            return Move(seat, "confirm")
        guess = best_guess(board, language, phonics)
        return Move(seat, "answer", guess[0]) if guess else Move(seat, "withdraw")
    speaker = min((bot for bot in board.bots if bot != board.mentor), default=None)
    if seat != speaker or not offered(view, "know") or offered(view, "settle_slip"):
        return None
    nudged = is_nudged(board)
    if not nudged and (_has_human_students(board) or not _since_last_answer(board)):
        return None
    guess = best_guess(board, language, phonics)
    if nudged:
        has_said_so = any(talk.seat == seat for talk in _since_last_answer(board))
        if guess and (has_said_so or board.pointed or evidence(board, language)):
            return Move(seat, "know")
        return Move(seat, "say", " ".join(language.say(I_DO_NOT_KNOW)))
    return Move(seat, "know") if guess and _heard_enough(board, language, guess[1]) else None


def beliefs(board: Board, language: Language) -> dict[str, float]:
    """Possible answers, likeliest first."""
    facts = language.facts
    heard = evidence(board, language)
    if board.pointed and (idea := facts.idea([board.pointed.meaning])):
        heard += [(Claim(idea),)] * 2
    if board.open_card:
        on_the_card = {entry.name: clues_for(entry, facts) for entry in board.cards[0].entries}
        return rank(heard, on_the_card, language.vocabulary, facts)
    unlearnt = {name: clues for name, clues in facts.clues.items() if name not in language.vocabulary}
    # What a player's own deck holds goes by its own name, and is at home in this era.
    own = {entry.name: clues_for(entry, facts) for entry in board.own_ideas}
    named = {facts.idea(entry.meanings) for entry in board.own_ideas}
    others = {name: clues for name, clues in unlearnt.items() if name not in named}
    in_era = own or {name for name in others if board.generation in facts.generations[name]}
    ranked = rank(heard, others | own, language.vocabulary, facts, in_era)
    return {name if name in own else facts.answers[name]: belief for name, belief in ranked.items()}


def hunch(view: View[Board], seat: int, phonics: Phonics, facts: WorldFacts) -> Move | None:
    """For the fun of comparing afterwards. It stops at a few, since each one takes a turn."""
    board = view.board
    language = Language(board.dictionary, facts)
    if (
        board.answer
        or not offered(view, "hunch")
        or len(board.hunches) >= MOST_HUNCHES
        or len(evidence(board, language)) <= len(board.hunches) + 1
    ):
        return None
    guess = best_guess(board, language, phonics)
    return Move(seat, "hunch", guess[0]) if guess and guess[0] not in board.hunches else None


def best_guess(board: Board, language: Language, phonics: Phonics) -> tuple[str, float] | None:
    """The likeliest answer that nobody has tried, and how sure it is."""
    left = 1.0
    for answer, belief in beliefs(board, language).items():
        if not _tried((answer,), board, phonics):
            return answer, belief / max(left, belief, 1e-9)
        left -= belief
    return None


def _tried(meanings: tuple[str, ...], board: Board, phonics: Phonics) -> bool:
    return any(talk.kind == "wrong" and matches(talk.answer, meanings, phonics) for talk in board.talk)


def _has_human_students(board: Board) -> bool:
    return any(seat != board.mentor and seat not in board.bots for seat in board.seats)


def _since_last_answer(board: Board) -> tuple[Talk, ...]:
    answers = [place for place, talk in enumerate(board.talk) if talk.kind == "wrong"]
    return board.talk[answers[-1] + 1 :] if answers else board.talk


def is_nudged(board: Board) -> bool:
    # When the app is Mentor, a nudge asks for more of the explanation.
    if board.mentor in board.bots:
        return False
    ours = [talk for talk in _since_last_answer(board) if talk.kind == "nudge" or talk.seat in board.bots]
    return bool(ours) and ours[-1].kind == "nudge"


def _heard_enough(board: Board, language: Language, belief: float) -> bool:
    if board.mentor in board.bots:
        return not owes_a_sentence(board, language)
    fresh = sum(len(language.hear(talk.words)) for talk in _since_last_answer(board))
    in_all = len({claim for sentence in evidence(board, language) for claim in sentence})
    if board.open_card or board.tokens == 1:
        return fresh > 0 and in_all > FEWEST_WORDS and belief >= SURE_OF_LAST_ANSWER
    return fresh >= PLENTY_OF_WORDS or (fresh > 0 and in_all >= FEWEST_WORDS and belief >= SURE)
