"""Definitions that the players write between games. Each is its writer's secret until it is dealt."""

from dataclasses import replace

from gibble.games.family import is_rude
from gibble.games.moves import MOST_SEATS, Choice, Move, Offer, Refusal, Step, Voicing, line, verbatim
from gibble.games.party.state import Party, Seat, TableCard
from gibble.games.resources import Resources
from gibble.games.settings import TABLE_CARDS, is_filtered
from gibble.games.typed import read_text

# Eight of these still fit the TV.
LONGEST_CARD = 120
CARDS_EACH = 10
MOST_CARDS = 2 * MOST_SEATS * CARDS_EACH


def allowed(party: Party) -> tuple[TableCard, ...]:
    """Without repeats, and without what the filter refuses if it was turned on after the writing."""
    filtered = is_filtered(party.settings)
    polite = [card for card in party.table_cards if not (filtered and is_rude(card.text))]
    first = {card.text.casefold(): card for card in reversed(polite)}
    return tuple(card for card in polite if first[card.text.casefold()] is card)


def _unplayed(party: Party, seat: int) -> list[TableCard]:
    return [card for card in party.table_cards if card.seat == seat and not card.played]


def offers(party: Party, own: Seat) -> list[Offer]:
    if party.playing or TABLE_CARDS.of(party.settings) == "off":
        return []
    mine = Offer("", verbatim(""), secret=True, personal=True, aside=True, seat=own.seat)
    voice = Voicing(costly=True, remark=True)
    found = [replace(mine, kind="write_card", label=line("party.write_card"), takes="english", voice=voice)]
    if cards := _unplayed(party, own.seat):
        choices = tuple(Choice(str(number), verbatim(card.text)) for number, card in enumerate(cards, 1))
        label, voice = line("party.drop_card"), Voicing(costly=True, rare=True)
        found.append(
            replace(mine, kind="drop_card", label=label, takes="choice", choices=choices, voice=voice)
        )
    return found


def write(party: Party, device: str, move: Move, _: Resources) -> Step[Party]:
    text, seat = read_text(move.value, LONGEST_CARD), party.seat(move.seat)
    if len(_unplayed(party, seat.seat)) >= CARDS_EACH:
        raise Refusal("party.own_cards_full", count=CARDS_EACH)
    if len(party.table_cards) >= MOST_CARDS:
        raise Refusal("party.table_cards_full", count=MOST_CARDS)
    # To refuse the twin of someone else's card would give that card away.
    if any(card.text.casefold() == text.casefold() for card in _unplayed(party, seat.seat)):
        raise Refusal("party.card_repeated")
    cards = (*party.table_cards, TableCard(text, seat.seat, seat.name))
    return Step(replace(party, table_cards=cards), (line("party.card_written", name=seat.name),))


def drop(party: Party, device: str, move: Move, _: Resources) -> Step[Party]:
    dropped = _unplayed(party, move.seat)[int(move.value) - 1]
    return Step(replace(party, table_cards=tuple(card for card in party.table_cards if card is not dropped)))


def without_those_of(party: Party, seat: int, resources: Resources) -> Party:
    """They leave the game under way too, except for any that someone else also wrote."""
    kept = tuple(card for card in party.table_cards if card.seat != seat)
    twins = {card.text.casefold() for card in kept}
    gone = {card.text for card in party.table_cards if card.text.casefold() not in twins}
    match = party.match
    if gone and match and party.playing:
        match = resources.game_of(match).without_cards(match, gone, resources.materials)
    return replace(party, table_cards=kept, match=match)


def writers(party: Party) -> dict[str, str]:
    """Whom to credit for each card that is to be dealt."""
    names = {seat.seat: seat.name for seat in party.seats}
    cards = allowed(party) if TABLE_CARDS.of(party.settings) == "on" else ()
    return {card.text: names.get(card.seat, card.writer) for card in cards}


def noting_played(party: Party, resources: Resources) -> Party:
    if not party.table_cards or not party.match:
        return party
    played = set(resources.game_of(party.match).cards_played(party.match))
    cards = tuple(replace(card, played=True) if card.text in played else card for card in party.table_cards)
    return replace(party, table_cards=cards)
