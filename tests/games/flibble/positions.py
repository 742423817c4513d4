"""Games of Flibble, stopped where a test wants them."""

from dataclasses import replace

from gibble.games.flibble import letters, rules
from gibble.games.moves import REFEREE, TABLE
from tests.games.builders import play, players

DECK = tuple(f"Definition {number}" for number in range(1, 41))


def dealt(count=4, deck=DECK, bots=()):
    return rules.start(players(count, bots), deck, seed=1).state


def holding(state, seat, rack):
    hand = state.hand(seat)
    bag = letters.without(state.bag + hand.rack, rack)
    return replace(state.with_hand(replace(hand, rack=rack)), bag=bag)


def coin(state, seat, spelling=None):
    state = play(state, seat, "pick", 1)
    return play(state, seat, "spell", spelling or state.hand(seat).rack[:2])


def coined(state=None):
    """Everyone has a word, and seat N's truly means N."""
    state = state or dealt()
    for player in state.players:
        state = coin(state, player.seat)
    hands = tuple(replace(hand, number=number) for number, hand in enumerate(state.hands, 1))
    return replace(state, hands=hands)


def matched(state, *rows):
    """A row is one player's numbers for each word, as "1 3 4 2". With no rows, everyone is right."""
    seats = [player.seat for player in state.players]
    for place, seat in enumerate(seats):
        numbers = rows[place].split() if rows else range(1, len(seats) + 1)
        for author, number in zip(seats, numbers, strict=True):
            if author != seat:
                state = play(state, seat, "match", number, about=str(author))
        state = play(state, seat, "lock")
    return state


def scored(*rows, state=None):
    state = matched(coined(state), *rows)
    while state.phase == "reveal":
        state = play(state, REFEREE, "next")
    return state


def voted(state, author, **votes):
    """As voted(state, ADA, allow=[BEN], forbid=[CLEO, DIEGO])."""
    state = play(state, TABLE, "challenge", author)
    for vote, seats in votes.items():
        for seat in seats:
            state = play(state, seat, "vote", vote)
    return state


def ended(state):
    """The round at its scores is made the last, with its top scorers winning."""
    return play(replace(state, hands=tuple(replace(hand, cubes=3) for hand in state.hands)), REFEREE, "next")


def cubes(state):
    return [hand.cubes for hand in state.hands]
