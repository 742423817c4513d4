"""What the table is told of a round of Flibble. A room that has played before is told less."""

from gibble.games.flibble.by_ear import handles, reading
from gibble.games.flibble.credit import card_credit
from gibble.games.flibble.state import Flibble, Hand
from gibble.games.moves import Line, line, name_of, names_of
from gibble.games.telling import numbered

# What the host can say of one word's guesses and meaning, for four words to be revealed in 40 seconds.
CHARACTERS_A_REVEAL, CHARACTERS_A_GUESS = 82, 22


def words(state: Flibble) -> tuple[Line, ...]:
    coined = (
        line("flibble.word_by", name=state.author(hand).label, word=state.word(hand.seat))
        for hand in state.hands
    )
    if state.brief:
        return (*numbered(state.definitions), *coined)
    return (
        line("flibble.definitions"),
        *reading(state.definitions),
        line("flibble.words"),
        *coined,
        line("flibble.teach_matching"),
    )


def reveal(state: Flibble, hand: Hand) -> tuple[Line, ...]:
    """Agreement is told in a breath, and a split guess by guess. Pages follow the cues."""
    word, camps = state.word(hand.seat), state.camps(hand.seat)
    called = dict(enumerate(handles(state.definitions), 1))
    written = card_credit(hand.picked or "", state.writers)
    if list(camps) == [hand.number]:
        return (line("flibble.all_matched", word=word, key_word=called[hand.number]), *written)
    key = ("truth" if _is_told_whole(state, hand) else "key_truth") + "_missed" * (hand.number not in camps)
    truth = line(f"flibble.{key}", definition=hand.picked or "", key_word=called[hand.number])
    if len(camps) == 1:
        return (line("flibble.all_guessed", word=word, key_word=called[min(camps)]), truth, *written)
    guessed = (
        line(
            "flibble.some_guessed" if len(seats) > 1 else "flibble.one_guessed",
            names=names_of(state.players, seats),
            key_word=called[number],
        )
        for number, seats in camps.items()
    )
    return (line("flibble.up_next", word=word), *guessed, truth, *written)


def pause_after(state: Flibble, hand: Hand) -> int:
    """In seconds. A surprise that was told only by its key word must be read off the screen."""
    return 1 if list(state.camps(hand.seat)) == [hand.number] or _is_told_whole(state, hand) else 2


def _is_told_whole(state: Flibble, hand: Hand) -> bool:
    return len(hand.picked or "") + CHARACTERS_A_GUESS * len(state.camps(hand.seat)) <= CHARACTERS_A_REVEAL


def points_line(name: str, score: int) -> Line:
    return line("flibble.points" if score >= 0 else "flibble.minus", name=name, count=abs(score))


def scores(state: Flibble) -> Line:
    """From the bottom up, so that the top score comes last."""
    top = state.top_scorers
    if state.brief and top:
        return line("flibble.top_score", names=names_of(state.players, top), score=state.scores[top[0]])
    ranked = sorted(state.scores.items(), key=lambda scored: scored[1])
    items = tuple(points_line(name_of(state.players, seat), score) for seat, score in ranked)
    return line("flibble.scores", scores=line("common.list", items=items))
