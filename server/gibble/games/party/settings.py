"""A room's settings: its games', and its own."""

from dataclasses import replace

from gibble.games.game import Games, listed
from gibble.games.moves import RARE, Move, Offer, Step, line
from gibble.games.party.setting_up import in_force
from gibble.games.party.state import Party
from gibble.games.resources import Resources
from gibble.games.settings import FAMILY, Setting

PACE = Setting("pace", ("normal", "slowest", "slow", "fast", "fastest"), live=True)
VOLUME = Setting("volume", ("normal", "quietest", "quiet", "loud", "loudest"), live=True)
OWN = (FAMILY, PACE, VOLUME)


def every(games: Games) -> dict[str, Setting]:
    theirs = (setting for game in games.values() for setting in game.settings)
    return {setting.name: setting for setting in (*theirs, *OWN)}


def chosen(party: Party, resources: Resources) -> dict[str, str]:
    return {name: in_force(setting, party, resources) for name, setting in every(resources.games).items()}


def by_game(games: Games) -> dict[str, tuple[str, ...]]:
    """The names of each listed game's settings."""
    return {game.name: tuple(setting.name for setting in game.settings) for game in listed(games)}


def offers(party: Party, resources: Resources) -> list[Offer]:
    changeable = list(every(resources.games).values())
    if party.playing:
        changeable = [one for one in (*resources.game_of(party.playing).settings, *OWN) if one.live]
    found = []
    for setting in changeable:
        name, current, choices = (
            setting.name,
            in_force(setting, party, resources),
            setting.choices(resources.materials),
        )
        # A single choice is worth offering only when what was chosen has since been deleted.
        if any(choice.value != current for choice in choices):
            label = line(f"settings.{name}")
            found.append(
                Offer("set", label, "choice", choices, name, current=current, aside=True, voice=RARE)
            )
    return found


def change(party: Party, device: str, move: Move, resources: Resources) -> Step[Party]:
    party = replace(party, settings={**party.settings, move.about: move.value})
    if match := party.playing:
        changed = resources.game_of(match).with_settings(match, party.settings)
        # An undo would bring the old setting back into the game.
        party = party if changed == match else replace(party, match=changed, kept=())
    choices = every(resources.games)[move.about].choices(resources.materials)
    label = next(choice.label for choice in choices if choice.value == move.value)
    return Step(party, (line("party.set", setting=line(f"settings.{move.about}"), value=label),))
