"""What people ask about the room and about each game, and the answers."""

import tomllib
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from string import Formatter
from typing import Any

from gibble.games.moves import Argument, Line, line
from gibble.lines.catalogue import LANGUAGE, games_files, render

ROOM = "room"
# The other keys of a topic are its answers.
ASKED, EVERY_GAME, PLAIN = "asked", "every_game", "answer"


def _owners() -> dict[str, dict[str, dict[str, Any]]]:
    return _read(tuple(games_files(f"{LANGUAGE}-questions.toml")))


@lru_cache(maxsize=1)
def _read(games: tuple[str, ...]) -> dict[str, dict[str, dict[str, Any]]]:
    own = (files("gibble.lines") / LANGUAGE / "questions" / f"{ROOM}.toml").read_text(encoding="utf-8")
    return {owner: topics for text in (own, *games) for owner, topics in tomllib.loads(text).items()}


def wordings() -> dict[str, list[str]]:
    """The ways of asking about each topic, whoever answers it."""
    found: dict[str, list[str]] = {}
    for topics in _owners().values():
        for topic, entry in topics.items():
            found.setdefault(topic, []).extend(entry.get(ASKED, ()))
    return found


def topics_of(*owners: str) -> set[str]:
    every = _owners()
    return {topic for owner in owners for topic in every.get(owner, ())}


def is_for_every_game(topic: str) -> bool:
    return bool(_owners()[ROOM].get(topic, {}).get(EVERY_GAME))


def answer_of(owner: str, topic: str, facts: Mapping[str, Argument]) -> Line | None:
    """Its first answer whose name lists only facts that hold, and whose blanks they can fill."""
    for case, template in _owners().get(owner, {}).get(topic, {}).items():
        if case not in (ASKED, EVERY_GAME):
            blanks = {blank for _, blank, _, _ in Formatter().parse(template) if blank}
            if {*case.split(), *blanks} - {PLAIN} <= facts.keys():
                return line("common.joined", parts=render(Line("common.list", facts), template))
    return None
