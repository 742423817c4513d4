"""What the table is told of a round of Flibble. A room that has played before is told less."""

from gibble.games.flibble.by_ear import handles, reading
from gibble.games.flibble.credit import card_credit
from gibble.games.flibble.state import Flibble, Hand
from gibble.games.moves import Line, line, name_of, names_of
from gibble.games.telling import numbered


def words(state: Flibble) -> tuple[Line, ...]:
    key = "flibble.word_briefly" if state.brief else "flibble.word_by"
    coined = (line(key, name=state.author(hand).label, word=state.word(hand.seat)) for hand in state.hands)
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
    word, called = state.word(hand.seat), handles(state.definitions)
    truth, camps = called[hand.number - 1], state.camps(hand.seat)
    written = card_credit(hand.picked or "", state.writers)
    if list(camps) == [hand.number]:
        return (line("flibble.all_matched", word=word, key_word=truth), *written)
    if len(camps) == 1:
        fooled = line("flibble.all_guessed", word=word, key_word=called[min(camps) - 1])
        return (fooled, line("flibble.none_matched", key_word=truth), *written)
    guessed = (
        line(
            "flibble.guessed", names=names_of(state.players, seats), count=len(seats), key_word=called[n - 1]
        )
        for n, seats in camps.items()
    )
    told = line("flibble.it_is" if hand.number in camps else "flibble.none_matched", key_word=truth)
    return (line("flibble.up_next", word=word), *guessed, told, *written)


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
