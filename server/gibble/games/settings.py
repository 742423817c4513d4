"""What a setting is, and those that several games share."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from gibble.games.cards import DeckKind
from gibble.games.materials import Materials
from gibble.games.moves import Choice, line, verbatim


@dataclass(frozen=True)
class Company:
    """As in a game's `Setup`."""

    alone: bool
    played_before: bool


@dataclass(frozen=True)
class Setting:
    """A choice whose first value is the default. Its lines are `settings.<name>` and `<name>_<value>`."""

    name: str
    values: tuple[str, ...]
    # Whether it can be changed in mid-game.
    live: bool = False
    # Its choices, where they depend on what the host has stored.
    stored: Callable[[Materials], tuple[Choice, ...]] | None = None
    # Its default, where that depends on the room.
    default: Callable[[Company], str] | None = None

    def of(self, chosen: Mapping[str, str]) -> str:
        return chosen.get(self.name, self.values[0])

    def choices(self, materials: Materials) -> tuple[Choice, ...]:
        if self.stored:
            return self.stored(materials)
        return tuple(Choice(value, line(f"settings.{self.name}_{value}")) for value in self.values)


def deck_setting(name: str, kind: DeckKind) -> Setting:
    def decks(materials: Materials) -> tuple[Choice, ...]:
        return tuple(Choice(deck, verbatim(deck)) for deck in materials.deck_names(kind))

    return Setting(name, ("standard",), stored=decks)


def _languages(materials: Materials) -> tuple[Choice, ...]:
    """Of those that share a name, the last played goes by it alone."""
    choices, seen = [Choice("new", line("settings.language_new"))], Counter[str]()
    for identifier, name in materials.languages().items():
        seen[name] += 1
        choices.append(Choice(identifier, verbatim(name if seen[name] == 1 else f"{name} {seen[name]}")))
    return tuple(choices)


LANGUAGE = Setting("language", ("new",), stored=_languages)
CARDS = Setting("cards", ("auto", "secret", "open"))
TABLE_CARDS = Setting("table_cards", ("on", "off"))
FAMILY = Setting("family", ("off", "on"), live=True)


def is_filtered(chosen: Mapping[str, str]) -> bool:
    return FAMILY.of(chosen) == "on"
