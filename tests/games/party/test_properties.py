"""What holds after every move of every random evening."""

import random
from collections import Counter
from dataclasses import is_dataclass

import pytest

from gibble.decks.world_facts import load_world_facts
from gibble.games.flibble import letters
from gibble.games.flibble import rules as flibble
from gibble.games.flibble.state import Flibble
from gibble.games.gibberers import rules as gibberers
from gibble.games.gibberers.state import HINT_COSTS, TOKENS_ADDED, Gibberers
from gibble.games.moves import MOST_SEATS, REFEREE, TABLE, Line, Move, Refusal, Step
from gibble.games.open_flibble import rules as open_cards
from gibble.games.open_flibble.state import OpenFlibble
from gibble.games.party import views
from gibble.games.party.rules import ROOM_MOVES, Action
from gibble.games.party.state import REFEREE_DEVICE
from gibble.games.registry import GAMES
from gibble.host.storage.saves import Save, dump_save, load_save
from gibble.lines.catalogue import render, spec_of
from tests.games.party.playouts import SEEDS, attempt, playout
from tests.games.party.rooms import TV

pytestmark = pytest.mark.parametrize("seed", SEEDS)

ODD_VALUES = (
    "", " ", "0", "-1", "1", "2", "99", "²", "1.5", "yes", "no", "right", "wonder", "telepathy", "zaki", "hh",
    "water", "{name}", "<b>", "水", "🐉", "\x00", "\ud800", "\u200d", "ß", "İ", "...",
    "a" * 1000, "zaki " * 40,
)  # fmt: skip
ODD_SOUNDS = ("", "", " ", "Z AA1 K IY0", "M", "AA7", "B1 AA", "水", "AA " * 60)
KINDS = sorted({*flibble.MOVES, *open_cards.MOVES, *gibberers.MOVES})


def changes(seed):
    """Each accepted move that left the same game on the table: its kind, and the game before and after."""
    for turn in playout(seed)[1]:
        before, after = turn.party, getattr(turn.outcome, "state", None)
        if after and before.match and after.match and before.games == after.games:
            yield turn.action.offer.partition("/")[0], turn.action.value, before.match, after.match


def cards(match):
    if isinstance(match, Gibberers):
        # Cards that were taught have left the game.
        held = match.now.cards if match.phase == "prepare" else ()
        return len(match.deck) + len(held) + match.round_number - (match.phase == "prepare")
    held = match.definitions if isinstance(match, OpenFlibble) else [c for h in match.hands for c in h.cards]
    return Counter([*match.deck, *match.discards, *held])


def test_cards_and_letters_are_conserved(seed):
    for _, _, before, after in changes(seed):
        assert cards(after) == cards(before)
        if isinstance(after, Flibble):
            assert sorted(after.bag + "".join(hand.rack for hand in after.hands)) == sorted(letters.BAG)
            assert {(len(hand.cards), len(hand.rack)) for hand in after.hands} == {(2, 7)}
        elif isinstance(after, OpenFlibble):
            assert len(after.rack) == 7 and not letters.without(after.rack, letters.BAG)
        else:
            assert len(set(after.deck)) == len(after.deck)


def answers_paid(match):
    judged = sum(talk.kind in ("right", "wrong") for talk in match.now.talk)
    return judged + (match.phase == "enlighten" and bool(match.now.answer and match.now.answer.paid))


def test_tokens_are_conserved(seed):
    for kind, value, before, after in changes(seed):
        if not isinstance(after, Gibberers):
            continue
        if after.round_number != before.round_number:
            assert after.tokens == min(5, before.tokens + TOKENS_ADDED[after.generation - 1])
        elif before.phase == "enlighten":
            hints = sum(HINT_COSTS[hint] for hint in set(after.now.bought) - set(before.now.bought))
            paid = answers_paid(after) - answers_paid(before) + ((kind, value) == ("settle_slip", "yes"))
            refunded = kind == "appeal" and before.now.appealable.paid
            assert after.tokens == before.tokens - hints - paid + refunded >= 0
        else:
            assert after.tokens == before.tokens
        earned = [icon for lesson in after.lessons if lesson.success for icon in lesson.entry.icons]
        assert [token.icon for token in after.development] == earned
        bonuses = [term for term in (*after.dictionary, after.coining) if term and term.origin == "bonus"]
        flipped = [token.icon for token in after.development if token.flipped]
        assert len(flipped) + flipped.count("wonder") == 2 * len(bonuses)


def test_the_room_stays_in_order(seed):
    for turn in playout(seed)[1]:
        party = turn.party
        phones = {seat.seat: seat.device for seat in party.seats if seat.device}
        assert party.owner in (phones or [None])
        assert len({*phones.values(), *party.tables, party.passed}) == len(phones) + len(party.tables) + 1
        assert len(party.seats) <= MOST_SEATS
        assert (
            not party.playing
            or sum(one.seat <= party.seats_given for one in party.playing.players) <= MOST_SEATS
        )
        for view in turn.views.values():
            assert len({offer.id for offer in view.offers}) == len(view.offers)
            assert all(offer.choices for offer in view.offers if offer.takes == "choice")


def test_every_unfinished_game_offers_someone_a_move_that_is_no_aside(seed):
    lending = {"step_out", "take_phone", "hand_back"}
    for turn in playout(seed)[1]:
        party = turn.party
        if not party.playing or party.paused:
            assert {"start", "resume"} & {offer.kind for offer in turn.views[TV].offers}
            continue
        offers = [
            offer
            for device, view in turn.views.items()
            for offer in view.offers
            if not offer.aside and (offer.kind in lending or offer.kind not in ROOM_MOVES)
        ]
        waiting = turn.views[TV].waiting
        if any(timer.shown and timer.kind == "next" for timer in turn.views[REFEREE_DEVICE].timers):
            continue  # The last call.
        assert any(
            offer.kind in lending or (offer.seat in (*waiting, TABLE) if waiting else offer.seat != REFEREE)
            for offer in offers
        )


def test_a_bot_that_play_is_waiting_for_has_a_move_wherever_it_took_over(seed):
    resources, history = playout(seed)
    chance = random.Random(seed)
    for match in filter(None, (turn.party.playing for turn in history)):
        waiting = GAMES[match.game].view(match, TABLE, resources.phonics).waiting
        if waiting and all(player.bot for player in match.players if player.seat in waiting):
            seat = waiting[0]
            assert GAMES[match.game].bot(
                GAMES[match.game].view(match, seat, resources.phonics),
                seat,
                resources.phonics,
                load_world_facts(),
                chance,
            )


def test_every_state_survives_being_saved(seed):
    for turn in playout(seed)[1][::4]:
        assert load_save(dump_save(Save("uid", turn.party)), GAMES).party == turn.party


def lines_in(value):
    if isinstance(value, Line):
        yield value
        yield from lines_in(tuple(value.arguments.values()))
    elif isinstance(value, tuple | list):
        for member in value:
            yield from lines_in(member)
    elif isinstance(value, Refusal):
        yield from lines_in((value.reason, value.public))
    elif isinstance(value, Step):
        yield from lines_in(value.news)
    elif is_dataclass(value):
        yield from lines_in([member for name, member in vars(value).items() if name != "board"])


def check_every_wording(holders):
    for line in {(line.key, *line.arguments): line for line in lines_in(holders)}.values():
        found = spec_of(line.key)
        assert render(line) or found.first or line.key in ("common.list", "common.verbatim")
        for template in (found.one, found.none, found.first, found.tip, *found.again):
            render(line, template)


def test_every_line_renders_in_every_wording(seed):
    check_every_wording([(turn.outcome, *turn.views.values()) for turn in playout(seed)[1]])


def test_any_offer_taken_with_any_value_gives_a_state_that_works_or_a_refusal(seed):
    resources, history = playout(seed)
    chance, outcomes = random.Random(seed), []
    for turn in history:
        offered = [(device, offer) for device, view in turn.views.items() for offer in view.offers]
        rarity = Counter(offer.kind for _, offer in offered)
        typed = [
            (3 if offer.takes not in ("nothing", "choice") else 1) / rarity[offer.kind]
            for _, offer in offered
        ]
        for device, offer in chance.choices(offered, typed, k=3):
            value = chance.choice(
                chance.choice([ODD_VALUES, [one.value for one in offer.choices] or ODD_VALUES])
            )
            heard = tuple(chance.sample(ODD_VALUES, chance.choice([0, 0, 2])))
            action = Action(device, offer.id, value, chance.choice(ODD_SOUNDS), bool(heard), heard)
            outcomes.append(outcome := attempt(turn.party, action, resources))
            if isinstance(outcome, Step):
                outcomes.append(views.view(outcome.state, device, resources))
                dump_save(Save("uid", outcome.state))
    check_every_wording(outcomes)


def test_a_move_that_is_not_on_offer_is_refused(seed):
    resources, history = playout(seed)
    chance = random.Random(seed)
    for turn in history[::2]:
        device, other = chance.sample(sorted(turn.views), 2)
        own = {offer.id for offer in turn.views[device].offers}
        foreign = {offer.id for offer in turn.views[other].offers + chance.choice(history).views[TV].offers}
        action = Action(device, chance.choice(sorted(foreign - own) or ["nonsense"]), "1")
        assert isinstance(attempt(turn.party, action, resources), Refusal)
        if match := turn.party.match:
            seat = chance.choice([REFEREE, TABLE, *(player.seat for player in match.players)])
            offered = {offer.kind for offer in GAMES[match.game].view(match, seat, resources.phonics).offers}
            move = Move(seat, chance.choice([kind for kind in KINDS if kind not in offered]), "1")
            with pytest.raises(Refusal):
                GAMES[match.game].apply(match, move, resources.phonics)
