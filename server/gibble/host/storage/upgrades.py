"""The room's own part of an old save, brought up to the next format. Each game brings its own."""

from collections.abc import Callable, Mapping

from gibble.games.game import Json


def _party_from_1(party: Json) -> Json:
    """Format 1 did not tell a stand-in from a bot, nor say who had a phone or which games a room knew."""
    if not (match := party.get("match")):
        return party
    people = {seat["seat"]: seat for seat in (*party.get("departed", ()), *party["seats"]) if not seat["bot"]}

    def seated(player: Json) -> Json:
        seat = people.get(player["seat"])
        return player | {"stand_in": player["bot"], "phone": bool(seat["device"])} if seat else player

    match = match | {group: list(map(seated, match[group])) for group in ("players", "roster")}
    is_over, began_from = match["phase"] == "over", party["settings"].get("language", "")
    return party | {
        "match": match,
        "games_known": [match["game"]] * is_over,
        "language": "" if is_over else began_from,
    }


# By the format that each converts from.
PARTY: Mapping[int, Callable[[Json], Json]] = {1: _party_from_1}
