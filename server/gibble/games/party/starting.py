"""Starting a game with the room's settings."""

from dataclasses import replace

from gibble.games.chance import roll
from gibble.games.moves import MOST_SEATS, Line, Move, Refusal, Step, line
from gibble.games.party import seating, setting_up
from gibble.games.party.state import Party
from gibble.games.resources import Resources
from gibble.games.settings import LANGUAGE
from gibble.games.telling import duration


def start(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    if not party.people:
        raise Refusal("party.nobody_here")
    chance, seed = roll(party.seed)
    party = replace(seating.end_skips(party), seed=seed, match=None)
    game, setup = setting_up.prepare(move.value, party, resources, chance)
    news: tuple[Line, ...] = (
        (line("party.takes", time=duration(game.minutes(setup))),) if game.minutes else ()
    )
    if game.needs_the_app(setup) and not any(seat.bot for seat in party.seats):
        if len(party.seats) >= MOST_SEATS:
            raise Refusal("party.no_seat_for_the_app")
        seated = seating.add_bot(party, device, move, resources)
        party, news = seated.state, news + seated.news
    if len(party.seats) < game.players[0]:
        raise Refusal("common.too_few_players", count=game.players[0])
    if len(party.seats) > game.players[-1]:
        raise Refusal("common.too_many_players", count=game.players[-1])
    step = game.start(replace(setup, players=party.roster))
    party = replace(
        party,
        match=step.state,
        games=party.games + 1,
        kept=(),
        paused=False,
        taken={},
        hurried="",
        cast={},
        language=LANGUAGE.of(party.settings) if setup.language else "",
    )
    return Step(party, (line(f"{game.name}.started"), *news, *step.news))
