"""Change every secret that a device should not know. Nothing that it is shown or told may change."""

from dataclasses import replace

import pytest

from gibble.games.flibble import views as flibble_views
from gibble.games.flibble.board import Guess
from gibble.games.flibble.state import Flibble
from gibble.games.gibberers import enlighten_offers, phases
from gibble.games.gibberers import rules as gibberers
from gibble.games.moves import TABLE, Refusal, Step, Word, verbatim
from gibble.games.open_flibble.state import OpenFlibble
from gibble.games.party import views
from gibble.games.party.state import bot_device
from tests.games.builders import text
from tests.games.party.playouts import SEEDS, attempt, playout

OTHER_LETTERS = str.maketrans("aeioubdfgk", "bdfgkaeiou")


def other(secret):
    return secret and f"not {secret}"


def turned(items):
    return items[1:] + items[:1]


def disguised_flibble(match, seat):
    unrevealed = [hand.seat for hand in match.hands[match.revealed :]]
    hidden = [match.hand(author) for author in unrevealed if author != seat]
    # Each unrevealed word takes the next one's definition.
    source = {old.number: new for old, new in zip(hidden, turned(hidden), strict=True)}

    def disguised(hand):
        hand = replace(hand, rack=hand.rack.translate(OTHER_LETTERS), cards=tuple(map(other, hand.cards)))
        if match.phase == "coin":
            word = hand.word and Word("ziz", "Z IH1 Z")
            return replace(hand, picked=other(hand.picked), word=word, giveaway=other(hand.giveaway))
        shown = [guess for guess in hand.guesses if guess.seat not in unrevealed]
        secret = [guess for guess in hand.guesses if guess.seat in unrevealed]
        numbers = turned([source.get(guess.number, guess).number for guess in secret])
        guesses = (
            *shown,
            *(Guess(guess.seat, number) for guess, number in zip(secret, numbers, strict=True)),
        )
        truth = source.get(hand.number, hand)
        return replace(hand, guesses=guesses, picked=truth.picked, number=truth.number)

    hands = tuple(hand if hand.seat == seat else disguised(hand) for hand in match.hands)
    return replace(match, hands=hands, deck=match.deck[::-1], bag=match.bag[::-1])


def disguised_open_flibble(match, seat):
    calls = tuple(call if match.number else replace(call, number=call.number % 4 + 1) for call in match.calls)
    return replace(match, calls=calls, deck=match.deck[::-1])


def other_entry(entry):
    return entry and replace(
        entry, meanings=tuple(map(other, entry.meanings)), icons=("wonder",), picture="🎭"
    )


def disguised_gibberers(match, seat):
    now, coining = match.now, match.coining
    match = replace(match, deck=match.deck[::-1])
    if isinstance(now, phases.Enlighten | phases.Disclose):
        hunches = tuple(
            one if one.seat == seat else replace(one, text=other(one.text)) for one in now.hunches
        )
        match = match.with_now(hunches=hunches)
    if not isinstance(now, phases.Round) or now.open_card or seat == now.mentor:
        return match
    changes = {
        "cards": tuple(replace(card, entries=tuple(map(other_entry, card.entries))) for card in now.cards)
    }
    if isinstance(now, phases.Prepare | phases.Enlighten):
        changes["entry"] = other_entry(now.entry)
    if isinstance(now, phases.Taught):
        changes["support_meaning"] = other(now.support_meaning)
    if coining and coining.origin in ("lesson", "support") and coining.meanings:
        changes["coining"] = replace(coining, meanings=tuple(map(other, coining.meanings)), picture="🎭")
    return match.with_now(**changes)


def disguised(party, seat):
    """The same room, with different secrets for everyone but `seat`."""
    disguise = {Flibble: disguised_flibble, OpenFlibble: disguised_open_flibble}.get(
        type(party.match), disguised_gibberers
    )
    return replace(party, match=disguise(party.match, seat))


def entitled_seat(party, device):
    if party.loan and party.loan.device == device:
        return party.loan.seat
    seats = {bot_device(player.seat): player.seat for player in party.match.players if player.bot}
    seats |= {seat.device: seat.seat for seat in party.seats if seat.device}
    return seats.get(device, TABLE)


def leaking_views(seed):
    resources, history = playout(seed)
    for turn in history[::2]:
        for device in turn.views if turn.party.match else ():
            changed = disguised(turn.party, entitled_seat(turn.party, device))
            if views.view(changed, device, resources) != views.view(turn.party, device, resources):
                yield device, turn.party.match.phase


def made_public(before, after):
    """Whether the rules themselves gave a secret up in this move."""
    if isinstance(before, Flibble):
        return (before.phase, before.revealed) != (after.phase, after.revealed)
    if isinstance(before, OpenFlibble):
        return after.phase != before.phase and "reveal" in (before.phase, after.phase)
    meanings = [sum(bool(term.meanings) for term in match.dictionary) for match in (before, after)]
    new_card = after.phase == "prepare" and after.now.open_card and after.deck != before.deck
    return new_card or (before.round_number and meanings[0] != meanings[1])


def leaking_news(seed):
    resources, history = playout(seed)
    for turn in history:
        before, real = turn.party.playing, turn.outcome
        after = real.state.match if isinstance(real, Step) else before
        if not before or not after or made_public(before, after):
            continue
        changed = attempt(disguised(turn.party, TABLE), turn.action, resources)
        # A move that fits only the real secret, such as a word from the real rack, is refused in the other.
        told = [text(one.public) if isinstance(one, Refusal) else text(*one.news) for one in (real, changed)]
        if type(real) is type(changed) and told[0] != told[1]:
            yield turn.action, told


@pytest.mark.parametrize("seed", SEEDS)
def test_no_view_depends_on_another_seats_secret(seed):
    assert list(leaking_views(seed)) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_said_to_the_table_depends_on_a_secret(seed):
    assert list(leaking_news(seed)) == []


def test_the_check_sees_a_word_revealed_early(monkeypatch):
    playout(0)
    show = flibble_views._shown_word
    monkeypatch.setattr(
        flibble_views,
        "_shown_word",
        lambda state, author, _: replace(show(state, author, False), number=author.number),
    )
    assert next(leaking_views(0))


def test_the_check_sees_an_offer_that_tells_of_the_mentors_card(monkeypatch):
    playout(3)
    hints = enlighten_offers._hints
    monkeypatch.setattr(
        enlighten_offers, "_hints", lambda state: hints(state)[: "not" in state.now.entry.name]
    )
    assert next(leaking_views(3))


def test_the_check_hears_a_secret_in_the_news(monkeypatch):
    def blurt(state, move, phonics):
        step = pick(state, move, phonics)
        return replace(step, news=(verbatim(step.state.now.entry.name),))

    pick = gibberers.MOVES["entry"]
    monkeypatch.setitem(gibberers.MOVES, "entry", blurt)
    monkeypatch.setattr(f"{__name__}.playout", playout.__wrapped__)
    assert next(leaking_news(3))
