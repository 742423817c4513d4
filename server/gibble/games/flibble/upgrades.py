"""Saves of either kind of Flibble, brought up from an earlier format."""

from gibble.games.game import Json, Upgrade

# An author who has left, or been renamed, gets a seat that nobody has, so that the word can still be starred.
GONE = 10_000


def _state_from_1(state: Json) -> Json:
    """Format 1 knew an author only by name, and began the last call with the first player who was ready."""
    names = {player["seat"]: player["name"] for player in (*state["players"], *state["roster"])}
    seats = {name: seat for seat, name in names.items()}
    coinages = [
        made | {"seat": seats.get(made["author"], GONE + place)}
        for place, made in enumerate(state.get("coinages", ()))
    ]
    ready = state.get("ready", [])
    kept = {key: value for key, value in state.items() if key != "ready"}
    readiness = {"ready": ready, "last_call": bool(ready)}
    return kept | {"names": names, "coinages": coinages, "readiness": readiness}


UPGRADES = {1: Upgrade(state=_state_from_1)}
