"""What a game would begin from, if it began now."""

import random
from dataclasses import replace

from gibble.games.game import AnyGame, Setup, listed
from gibble.games.party import table_cards
from gibble.games.party.state import Party
from gibble.games.resources import Resources
from gibble.games.settings import CARDS, LANGUAGE, Company, Setting
from gibble.games.telling import rounded


def open_cards(party: Party) -> bool:
    cards = CARDS.of(party.settings)
    phones = bool(party.passed) or any(seat.device for seat in party.seats)
    return cards == "open" or (cards == "auto" and not phones)


def _is_alone(party: Party) -> bool:
    return len(party.people) == 1 and len(party.seats) <= 2


def in_force(setting: Setting, party: Party, resources: Resources) -> str:
    """What a game would go by, which is what the room is shown."""
    value = setting.of(party.settings)
    if setting is LANGUAGE:
        return value if resources.materials.language(value) else LANGUAGE.values[0]
    if not setting.default or setting.name in party.settings:
        return value
    theirs = (game.name for game in resources.games.values() if setting in game.settings)
    return setting.default(Company(_is_alone(party), any(name in party.games_known for name in theirs)))


def prepare(
    name: str, party: Party, resources: Resources, chance: random.Random | None = None
) -> tuple[AnyGame, Setup]:
    """The game that is played when the lobby's `name` is chosen, which may be a variant of it."""
    own = resources.games[name].settings
    setup = Setup(
        party.roster,
        {**party.settings, **{one.name: in_force(one, party, resources) for one in own if one.default}},
        open_cards(party),
        resources.materials,
        chance or random.Random(0),
        table_cards.writers(party),
        frozenset(card.text for card in party.table_cards if card.played),
        alone=_is_alone(party),
        earlier=party.evening,
        language=resources.materials.language(LANGUAGE.of(party.settings)) if LANGUAGE in own else None,
    )
    variants = (
        game
        for game in resources.games.values()
        if game.variant and game.variant.of == name and game.variant.suits(setup)
    )
    game = next(variants, resources.games[name])
    return game, replace(setup, played_before=game.name in party.games_known)


def minutes(party: Party, resources: Resources) -> dict[str, int]:
    """How long each game in the lobby would take, of those that can tell."""
    prepared = {game.name: prepare(game.name, party, resources) for game in listed(resources.games)}
    return {name: rounded(game.minutes(setup)) for name, (game, setup) in prepared.items() if game.minutes}
