"""Flibble bots, for both kinds of game: they coin and match by how a word sounds."""

import math
import random
from collections.abc import Callable, Sequence

from gibble.games.bots.choosing import favourite, offered
from gibble.games.bots.world_facts import WorldFacts
from gibble.games.flibble.board import Board, ShownHand
from gibble.games.flibble.bots.spelling import sayable
from gibble.games.flibble.bots.symbolism import suits
from gibble.games.flibble.forbidden import giveaway
from gibble.games.moves import Choice, Move, Phonics, View, Word

WORDS_WEIGHED = 60
WORDS_SHORTLISTED = 6
# Bots share one ear, so without some doubt they would read each other's words better than any person could.
DOUBT = 0.4
SURE_FIT = 0.5


def choose(
    view: View[Board], seat: int, phonics: Phonics, facts: WorldFacts, chance: random.Random
) -> Move | None:
    board = view.board
    if seat not in view.waiting:
        return _pastime(view, seat, facts, chance)
    match view.phase:
        case "coin" if offered(view, "swap"):
            return Move(seat, "swap")
        case "coin" if board.hand:
            return _coin(board.hand, seat, phonics, facts, chance)
        case "coin":
            return Move(seat, "spell", _coin_openly(board, phonics, facts, chance).spelling)
        case "match" if board.hand:
            return _match(board, board.hand, seat, facts, chance)
        case "call":
            fits = [
                fit + chance.gauss(0, DOUBT) for fit in _fits(board.words[0].word, board.definitions, facts)
            ]
            return Move(seat, "call", str(fits.index(max(fits)) + 1))
        case "tell":
            return Move(seat, "tell", str(_meant(board.words[0].word, board.definitions, facts) + 1))
        case "vote":
            return Move(seat, "vote", "allow")
    return None


def _pastime(view: View[Board], seat: int, facts: WorldFacts, chance: random.Random) -> Move | None:
    board, offers = view.board, {offer.kind: offer for offer in view.offers if not offer.current}
    if "forecast" in offers and board.hand and board.hand.word:
        fit = suits(board.hand.word.sounds, board.hand.picked or "", facts)
        return Move(seat, "forecast", "all" if fit > SURE_FIT else "some" if fit > 0 else "none")
    # It stars only once it has seen all of a round's words with their meanings.
    if "star" not in offers or not any(standing.top for standing in board.standings):
        return None
    meant = {shown.author: (shown.word, board.definitions[(shown.number or 0) - 1]) for shown in board.words}
    meant = {made.seat: (made.word, made.definition) for made in board.recent} | meant

    def liking(choice: Choice) -> float:
        word, definition = meant[int(choice.value)]
        return suits(word.sounds, definition, facts) + chance.gauss(0, DOUBT)

    return Move(seat, "star", max(offers["star"].choices, key=liking).value)


def _words(rack: str, phonics: Phonics, chance: random.Random) -> list[Word]:
    return [phonics.word(spelling) for spelling in sayable(rack, WORDS_WEIGHED, chance)]


def _coin(hand: ShownHand, seat: int, phonics: Phonics, facts: WorldFacts, chance: random.Random) -> Move:
    words = _words(hand.rack, phonics, chance)
    picked = hand.picked
    if picked is None:
        best = [max(suits(word.sounds, card, facts) for word in words) for card in hand.cards]
        return Move(seat, "pick", str(best.index(max(best)) + 1))
    words.sort(key=lambda word: -suits(word.sounds, picked, facts))
    word = _innocent(words, lambda _: picked, phonics, chance)
    if word == hand.warned and giveaway(word, picked, phonics):
        return Move(seat, "insist")
    return Move(seat, "spell", word.spelling)


def _coin_openly(board: Board, phonics: Phonics, facts: WorldFacts, chance: random.Random) -> Word:
    """The silent pick is whichever definition the word suits best, so it needs no remembering."""
    words = _words(board.rack, phonics, chance)
    # Aiming at one definition keeps callers from learning that the most vivid is always the one.
    aim = chance.randrange(len(board.definitions))

    def lead(word: Word) -> float:
        fits = _fits(word, board.definitions, facts)
        return fits[aim] - max(fits[:aim] + fits[aim + 1 :])

    words.sort(key=lambda word: -lead(word))
    return _innocent(
        words, lambda word: board.definitions[_meant(word, board.definitions, facts)], phonics, chance
    )


def _innocent(
    ranked: Sequence[Word], meaning: Callable[[Word], str], phonics: Phonics, chance: random.Random
) -> Word:
    """One of the first words that neither gives its meaning away nor sounds like common English."""
    shortlist = []
    for word in ranked:
        if not giveaway(word, meaning(word), phonics) and not phonics.confused_with(word, ()):
            shortlist.append(word)
        if len(shortlist) == WORDS_SHORTLISTED:
            break
    allowed = shortlist or [word for word in ranked if not giveaway(word, meaning(word), phonics)]
    return favourite(allowed or ranked, chance)


def _fits(word: Word, definitions: Sequence[str], facts: WorldFacts) -> list[float]:
    return [suits(word.sounds, definition, facts) for definition in definitions]


def _meant(word: Word, definitions: Sequence[str], facts: WorldFacts) -> int:
    fits = _fits(word, definitions, facts)
    # Seeded by the word: among definitions that suggest nothing, the pick is arbitrary but stays the same.
    return random.Random(word.spelling).choice([place for place, fit in enumerate(fits) if fit == max(fits)])


def _match(board: Board, hand: ShownHand, seat: int, facts: WorldFacts, chance: random.Random) -> Move:
    """The most striking pair first, as a person would."""
    matched = {seat, *(guess.seat for guess in hand.guesses)}
    used = {hand.number, *(guess.number for guess in hand.guesses)}
    best, move = -math.inf, Move(seat, "lock")
    for shown in board.words:
        for number, fit in enumerate(_fits(shown.word, board.definitions, facts), 1):
            felt = fit + chance.gauss(0, DOUBT)
            if shown.author not in matched and number not in used and felt > best:
                best, move = felt, Move(seat, "match", str(number), about=str(shown.author))
    return move
