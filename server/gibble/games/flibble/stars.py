"""Everyone's favourite word of a round, in both kinds of Flibble. Stars score nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gibble.games.flibble.board import Coinage
from gibble.games.flibble.credit import word_of
from gibble.games.moves import TABLE, Choice, Line, Move, Offer, Player, Voicing, line


@dataclass(frozen=True)
class Star:
    round: int
    # Who gave it. A shared microphone cannot tell who spoke, so its stars are the table's.
    seat: int
    author: int


Stars = tuple[Star, ...]


def counted(coinages: Sequence[Coinage], stars: Stars) -> tuple[Coinage, ...]:
    counts = Counter((star.round, star.author) for star in stars)
    return tuple(replace(made, stars=counts[made.round, made.seat]) for made in coinages)


def star_offers(
    words: Sequence[Coinage], stars: Stars, players: Sequence[Player], seat: int, *, invited: bool = False
) -> tuple[Offer, ...]:
    """`words` are of one round. A player has one star to give or move, and the table has those not given."""
    others = [made for made in words if made.seat != seat and not made.disqualified]
    if not others:
        return ()
    given = [star for star in stars if star.round == others[0].round]
    has_one = _spare(given, players) > 0 if seat == TABLE else has_own_screen(players, seat)
    if not has_one:
        return ()
    choices = tuple(Choice(str(made.seat), word_of(made.word, made.author, made.stand_in)) for made in others)
    own = next((str(star.author) for star in given if _is_own(star, seat)), "")
    label, voice = line("flibble.star"), Voicing(invited=invited)
    return (Offer("star", label, "choice", choices, current=own, personal=True, aside=True, voice=voice),)


def give(
    words: Sequence[Coinage], stars: Stars, players: Sequence[Player], move: Move
) -> tuple[Stars, tuple[Line, ...]]:
    """The stars, and what to say of one that no phone shows."""
    made = next(made for made in words if made.seat == int(move.value))
    given = [star for star in stars if star.round == made.round and not _is_own(star, move.seat)]
    given.append(Star(made.round, move.seat, made.seat))
    if _spare(given, players) < 0:
        # The table had given this player's star for them.
        given = _without_one_of_the_table(given)
    told = (line("flibble.starred", word=made.word),) if move.seat == TABLE or move.spoken else ()
    return (*(star for star in stars if star.round != made.round), *given), told


def has_own_screen(players: Sequence[Player], seat: int) -> bool:
    """Anyone else's pastimes would be offered to the whole table, and taken by whoever spoke first."""
    return any(one.seat == seat and (one.phone or one.bot) for one in players)


def _is_own(star: Star, seat: int) -> bool:
    return seat != TABLE and star.seat == seat


def _spare(given: Sequence[Star], players: Sequence[Player]) -> int:
    people = {player.seat for player in players if not player.bot}
    return len(people) - sum(star.seat == TABLE or star.seat in people for star in given)


def _without_one_of_the_table(given: list[Star]) -> list[Star]:
    places = [place for place, star in enumerate(given) if star.seat == TABLE]
    return [star for place, star in enumerate(given) if place not in places[-1:]]
