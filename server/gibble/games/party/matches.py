"""The three games behind one door."""

from collections.abc import Sequence
from dataclasses import replace

from gibble.games.flibble import board as flibble_board
from gibble.games.flibble import open_cards
from gibble.games.flibble import rules as flibble_rules
from gibble.games.flibble import views as flibble_views
from gibble.games.flibble.open_cards import OpenFlibble
from gibble.games.flibble.state import Flibble
from gibble.games.gibberers import board as gibberers_board
from gibble.games.gibberers import rules as gibberers_rules
from gibble.games.gibberers import views as gibberers_views
from gibble.games.gibberers.enlighten import act_if_agreed
from gibble.games.gibberers.state import Gibberers
from gibble.games.moves import Move, Phonics, Player, Step, View

Match = Flibble | OpenFlibble | Gibberers
AnyBoard = flibble_board.Board | gibberers_board.Board


def view(match: Match, seat: int, phonics: Phonics) -> View[AnyBoard]:
    if isinstance(match, Flibble):
        return flibble_views.view(match, seat, phonics)
    if isinstance(match, OpenFlibble):
        return open_cards.view(match, seat, phonics)
    return gibberers_views.view(match, seat, phonics)


def apply(match: Match, move: Move, phonics: Phonics) -> Step[Match]:
    if isinstance(match, Flibble):
        return flibble_rules.apply(match, move, phonics)
    if isinstance(match, OpenFlibble):
        return open_cards.apply(match, move, phonics)
    return gibberers_rules.apply(match, move, phonics)


def reseat(match: Match, now: Sequence[Player], next_round: Sequence[Player]) -> Step[Match]:
    """Mid-round nobody comes or goes: a bot plays on for whoever is missing from `now`."""
    here = {player.seat: player for player in now}
    players = tuple(here.get(player.seat, replace(player, bot=True)) for player in match.players)
    match = replace(match, players=players, roster=tuple(next_round))
    # A vote or a hint may have been waiting only for someone who has gone.
    if isinstance(match, Flibble) and match.phase == "vote":
        return flibble_rules.count_votes(match)
    return act_if_agreed(match) if isinstance(match, Gibberers) else Step(match)


def round_number(match: Match) -> int:
    return match.round_number if isinstance(match, Gibberers) else match.round


def cards_in_play(match: Match) -> set[str]:
    """The cards that someone can see now, by the text that stands for them in the table's memory."""
    if isinstance(match, Flibble):
        return {card for hand in match.hands for card in hand.cards}
    if isinstance(match, OpenFlibble):
        return set(match.definitions)
    return {card.name for card in match.round.cards} if match.round else set()
