"""About how long either kind of Flibble takes."""

# The leader does not take every round's cube.
ROUNDS_A_CUBE = 1.7
# With secret cards all invent at once, and each player adds a word to match and to reveal.
MINUTES_TO_INVENT, MINUTES_A_WORD = 1.4, 0.4
MINUTES_AN_OPEN_TURN = 1


def minutes(players: int, cubes: int, *, open_cards: bool) -> int:
    """Until the leader has `cubes` more."""
    a_round = MINUTES_AN_OPEN_TURN * players if open_cards else MINUTES_TO_INVENT + MINUTES_A_WORD * players
    return round(cubes * ROUNDS_A_CUBE * a_round)
