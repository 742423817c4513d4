"""What a room remembers of the games that it has played."""

from dataclasses import replace

from gibble.games.evening import Played
from gibble.games.moves import TABLE, Line
from gibble.games.party.state import Party
from gibble.games.resources import Resources

MOST_GAMES, HIGHLIGHTS_A_GAME = 12, 8


def noting_cast(party: Party) -> Party:
    """A bot that the game brings along itself has no seat, and is no part of it."""
    assert party.match
    seated = {one.seat: one.name for one in party.match.players if one.seat <= party.seats_given}
    return replace(party, cast={**party.cast, **seated})


def remembering(party: Party, resources: Resources) -> Party:
    """As its game finishes, or is ended early. One that ends in its first round has taught nobody."""
    assert party.match
    game, board = resources.game_of(party.match), resources.view(party.match, TABLE).board
    if party.playing and board.round <= 1:
        return party
    played = Played(game.listed_as, tuple(game.highlights(board))[:HIGHLIGHTS_A_GAME])
    known = tuple(dict.fromkeys((*party.games_known, game.name)))
    return replace(party, games_known=known, evening=(*party.evening, played)[-MOST_GAMES:])


def previously(party: Party, resources: Resources) -> tuple[Line, ...]:
    match = party.playing
    return tuple(resources.game_of(match).previously(match)) if match else ()
