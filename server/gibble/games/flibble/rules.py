"""Flibble: coin a word for a definition, then match everyone else's."""

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from gibble.games.chance import roll, shuffled
from gibble.games.flibble import clock, credit, letters, news, stars
from gibble.games.flibble.board import Guess
from gibble.games.flibble.dealing import draw, without
from gibble.games.flibble.ending import ending
from gibble.games.flibble.forbidden import giveaway
from gibble.games.flibble.state import FEWEST_PLAYERS, HAND_SIZE, Flibble, Hand, Vote
from gibble.games.flibble.views import view
from gibble.games.materials import Materials
from gibble.games.moves import (
    TABLE,
    Line,
    Move,
    Phonics,
    Player,
    Refusal,
    Step,
    check_offered,
    line,
    name_of,
    names_of,
    next_round_players,
)
from gibble.games.readiness import Readiness
from gibble.games.typed import as_read


def start(
    players: Sequence[Player],
    deck: Sequence[str],
    seed: int,
    writers: Mapping[str, str] | None = None,
    *,
    seconds: int = 0,
    brief: bool = False,
) -> Step[Flibble]:
    """Cards are drawn in the order of `deck`."""
    if len(deck) < HAND_SIZE * len(players):
        raise Refusal("flibble.small_deck", has=len(deck), needs=HAND_SIZE * len(players))
    state = Flibble(seed, tuple(players), tuple(players), tuple(deck), letters.BAG, writers=writers or {})
    dealt = _deal(replace(state, names=credit.names_now({}, players), clock=seconds, brief=brief))
    return Step(dealt.state, (*dealt.news, line("flibble.teach_coining"), line("flibble.teach_ban")))


def apply(state: Flibble, move: Move, phonics: Phonics) -> Step[Flibble]:
    check_offered(view(state, move.seat, phonics), move)
    return MOVES[move.kind](state, move, phonics)


def reseated(state: Flibble) -> Step[Flibble]:
    names = credit.names_now(state.names, (*state.players, *state.roster))
    coinages, writers = credit.renamed(state.coinages, state.writers, state.names, names)
    state = replace(state, names=names, coinages=coinages, writers=writers)
    if state.readiness.is_complete(state.players):
        return _move_on(state)
    return _count_votes(state) if state.phase == "vote" else Step(state)


def _deal(state: Flibble) -> Step[Flibble]:
    chance, seed = roll(state.seed)
    card_count = len(state.deck + state.discards) + sum(len(hand.cards) for hand in state.hands)
    # A latecomer keeps watching if the deck cannot fill one more hand.
    players = next_round_players(state.players, state.roster, FEWEST_PLAYERS)[: card_count // HAND_SIZE]
    kept = {player.seat: Hand(player.seat, cubes=state.set_aside.count(player.seat)) for player in players}
    deck, discards, bag = state.deck, state.discards, state.bag
    for old in state.hands:
        stays = old.seat in kept
        used = state.word(old.seat).spelling if stays else old.rack
        cards = tuple(card for card in old.cards if stays and card != old.picked)
        discards += tuple(card for card in old.cards if card not in cards)
        bag += used
        if stays:
            kept[old.seat] = Hand(old.seat, cards, letters.without(old.rack, used), old.cubes)
    hands = []
    for hand in kept.values():
        drawn, deck, discards = draw(HAND_SIZE - len(hand.cards), deck, discards, chance)
        rack, bag = letters.refill(hand.rack, bag, chance)
        hands.append(replace(hand, cards=hand.cards + drawn, rack=rack))
    won = (*state.set_aside, *(hand.seat for hand in state.hands for _ in range(hand.cubes)))
    dealt = Flibble(
        seed,
        players,
        state.roster,
        deck,
        bag,
        tuple(hands),
        discards,
        state.round + 1,
        coinages=state.coinages,
        writers=state.writers,
        cubed=state.cubed,
        set_aside=tuple(seat for seat in won if seat not in kept),
        stars=state.stars,
        names=state.names,
        clock=state.clock,
        brief=state.brief,
    )
    return Step(dealt, (line("flibble.round", round=dealt.round),))


def without_cards(state: Flibble, gone: Collection[str], materials: Materials) -> Flibble:
    """A hand draws others in their place. A card that has been read out to the table finishes its round."""
    chance, seed = roll(state.seed)
    dealt = tuple(card for hand in state.hands for card in hand.cards)
    deck, discards = without(gone, state.deck, state.discards, dealt, len(dealt), materials)
    hands = []
    for hand in state.hands:
        if state.phase == "coin" and hand.picked in gone:
            hand = replace(hand, picked=None, word=None, giveaway="")
        kept = tuple(card for card in hand.cards if card not in gone or card == hand.picked)
        drawn, deck, discards = draw(len(hand.cards) - len(kept), deck, discards, chance)
        hands.append(replace(hand, cards=kept + drawn))
    return replace(state, seed=seed, deck=deck, discards=discards, hands=tuple(hands))


def _swap(state: Flibble, move: Move, _: Phonics) -> Step[Flibble]:
    chance, seed = roll(state.seed)
    hand = state.hand(move.seat)
    rack, bag = letters.swap(hand.rack, state.bag, chance)
    return Step(
        replace(state.with_hand(replace(hand, rack=rack, word=None, giveaway="")), bag=bag, seed=seed)
    )


def _pick(state: Flibble, move: Move, _: Phonics) -> Step[Flibble]:
    hand = state.hand(move.seat)
    picked = hand.cards[int(move.value) - 1]
    return Step(state.with_hand(replace(hand, picked=picked, word=None, giveaway="")), undoable=True)


def _spell(state: Flibble, move: Move, phonics: Phonics) -> Step[Flibble]:
    hand = state.hand(move.seat)
    word = as_read(letters.spell(move.value, hand.rack, secret=True), move.sounds, phonics)
    hand = replace(hand, word=word, giveaway=giveaway(word, hand.picked or "", phonics))
    return _match_once_coined(state.with_hand(replace(hand, stand_in_coined=_stands_in(state, move))))


def _stands_in(state: Flibble, move: Move) -> bool:
    return any(player.seat == move.seat and player.stand_in for player in state.players)


def _insist(state: Flibble, move: Move, _: Phonics) -> Step[Flibble]:
    return _match_once_coined(state.with_hand(replace(state.hand(move.seat), giveaway="")))


def _forecast(state: Flibble, move: Move, _: Phonics) -> Step[Flibble]:
    return _pastime(state.with_hand(replace(state.hand(move.seat), forecast=move.value)), move)


def _star(state: Flibble, move: Move, _: Phonics) -> Step[Flibble]:
    given, told = stars.give(state.open_to_stars, state.stars, state.players, move)
    return _pastime(replace(state, stars=given, coinages=stars.counted(state.coinages, given)), move, *told)


def _pastime(state: Flibble, move: Move, *told: Line) -> Step[Flibble]:
    """A bot's must not cost anyone the chance to undo."""
    by_bot = any(player.seat == move.seat and player.bot for player in state.players)
    return Step(state, told, undoable=True, bookkeeping=by_bot)


def _time_up(state: Flibble, move: Move, phonics: Phonics) -> Step[Flibble]:
    late = [hand.seat for hand in state.hands if not (hand.coined if state.phase == "coin" else hand.locked)]
    if state.phase == "coin":
        step = _match_once_coined(replace(state, hands=tuple(_coined(hand, phonics) for hand in state.hands)))
    else:
        chance, seed = roll(state.seed)
        hands = tuple(_matched(hand, state, chance) for hand in state.hands)
        step = _reveal_next(replace(state, seed=seed, hands=hands))
    return Step(step.state, (line("flibble.out_of_time", names=names_of(state.players, late)), *step.news))


def _coined(hand: Hand, phonics: Phonics) -> Hand:
    """A word that drew a warning is played as it is."""
    if hand.word:
        return replace(hand, giveaway="")
    word = clock.stopgap(hand.rack, phonics)
    return replace(hand, picked=hand.picked or hand.cards[0], word=word, stand_in_coined=True)


def _matched(hand: Hand, state: Flibble, chance: random.Random) -> Hand:
    """The matches that were made stand, and the rest are left to chance."""
    authors = [other.seat for other in state.hands if other.seat not in hand.numbers]
    numbers = [number for number in range(1, len(state.hands) + 1) if number not in hand.numbers.values()]
    guesses = (*hand.guesses, *map(Guess, authors, shuffled(numbers, chance)))
    return replace(
        hand, guesses=guesses, locked=True, stand_in_matched=hand.stand_in_matched or bool(authors)
    )


def _match_once_coined(state: Flibble) -> Step[Flibble]:
    if not all(hand.coined for hand in state.hands):
        return Step(state, undoable=True)
    chance, seed = roll(state.seed)
    numbers = shuffled(range(1, len(state.hands) + 1), chance)
    hands = tuple(replace(hand, number=number) for hand, number in zip(state.hands, numbers, strict=True))
    state = replace(state, seed=seed, hands=hands, phase="match")
    return Step(state, news.words(state))


def _match(state: Flibble, move: Move, _: Phonics) -> Step[Flibble]:
    hand = state.hand(move.seat)
    author, number = int(move.about), int(move.value)
    given = {seat: held for seat, held in hand.numbers.items() if held != number} | {author: number}
    unmatched = [other.seat for other in state.hands if other.seat not in given]
    if len(unmatched) == 1:
        (given[unmatched[0]],) = set(range(1, len(state.hands) + 1)) - set(given.values())
    guesses = tuple(Guess(seat, held) for seat, held in sorted(given.items()) if seat != hand.seat)
    hand = replace(hand, guesses=guesses, stand_in_matched=hand.stand_in_matched or _stands_in(state, move))
    return Step(state.with_hand(hand), undoable=True)


def _lock(state: Flibble, move: Move, _: Phonics) -> Step[Flibble]:
    state = state.with_hand(replace(state.hand(move.seat), locked=True))
    if all(hand.locked for hand in state.hands):
        return _reveal_next(state)
    return Step(state, undoable=True)


def _reveal_next(state: Flibble) -> Step[Flibble]:
    state = replace(state, readiness=Readiness())
    if state.revealed == len(state.hands):
        return Step(replace(state, phase="scores"), (line("flibble.teach_scores"), news.scores(state)))
    told = news.reveal(state, state.hands[state.revealed])
    return Step(replace(state, phase="reveal", revealed=state.revealed + 1), told)


def _challenge(state: Flibble, move: Move, _: Phonics) -> Step[Flibble]:
    author = int(move.value)
    challenged = line(
        "flibble.challenged",
        by=line("flibble.the_table") if move.seat == TABLE else name_of(state.players, move.seat),
        word=state.word(author),
        definition=state.hand(author).picked or "",
        count=len(state.guessers(author, right=False)),
    )
    teaching = line("flibble.teach_vote", name=name_of(state.players, author))
    state = replace(
        state,
        phase="vote",
        votes=(*state.votes, Vote(author, challenger=move.seat)),
        readiness=Readiness(),
        reminded=False,
    )
    return Step(state, (challenged, teaching), undoable=True)


def _remind(state: Flibble, move: Move, _: Phonics) -> Step[Flibble]:
    awaited = state.yet_to_vote
    names, first = names_of(state.players, awaited), name_of(state.players, awaited[0])
    return Step(replace(state, reminded=True), (line("flibble.still_waiting", names=names, name=first),))


def _vote(state: Flibble, move: Move, _: Phonics) -> Step[Flibble]:
    vote = state.votes[-1]
    if move.value == "allow":
        vote = replace(vote, allow=(*vote.allow, move.seat))
    else:
        vote = replace(vote, forbid=(*vote.forbid, move.seat))
    return _count_votes(replace(state, votes=(*state.votes[:-1], vote)))


def _count_votes(state: Flibble) -> Step[Flibble]:
    if state.yet_to_vote:
        return Step(state, undoable=True)
    vote = state.votes[-1]
    state = replace(state, phase="scores")
    word, allow, forbid = state.word(vote.author), len(vote.allow), len(vote.forbid)
    if forbid <= allow:
        return Step(state, (line("flibble.word_stands", word=word, allow=allow, forbid=forbid),))
    state = replace(state, disqualified=(*state.disqualified, vote.author))
    forbidden = line("flibble.word_forbidden", word=word, allow=allow, forbid=forbid)
    return Step(state, (forbidden, news.scores(state)))


def _next(state: Flibble, move: Move, _: Phonics) -> Step[Flibble]:
    readiness = state.readiness.after_next(move.seat, state.players)
    if readiness is None:
        return _move_on(state)
    calls = state.phase == "scores" and readiness.last_call and not state.readiness.last_call
    key = "flibble.last_call" if state.open_to_challenge else "flibble.last_call_for_stars"
    return Step(replace(state, readiness=readiness), (line(key),) if calls else ())


def _move_on(state: Flibble) -> Step[Flibble]:
    return _reveal_next(state) if state.phase == "reveal" else _award_cubes(state)


def _award_cubes(state: Flibble) -> Step[Flibble]:
    top = state.top_scorers
    hands = tuple(replace(hand, cubes=hand.cubes + (hand.seat in top)) for hand in state.hands)
    state = replace(
        state, hands=hands, coinages=stars.counted(state.coinages + state.entries, state.stars), cubed=top
    )
    cubes = line("flibble.cubes", names=names_of(state.players, top), count=len(top))
    if state.winners:
        return Step(
            replace(state, phase="over", readiness=Readiness()),
            (cubes, *ending(state.players, state.winners, state.coinages)),
        )
    dealt = _deal(state)
    return Step(dealt.state, (cubes, line("flibble.teach_cubes"), *dealt.news))


MOVES: dict[str, Callable[[Flibble, Move, Phonics], Step[Flibble]]] = {
    "swap": _swap,
    "pick": _pick,
    "spell": _spell,
    "insist": _insist,
    "match": _match,
    "lock": _lock,
    "next": _next,
    "challenge": _challenge,
    "vote": _vote,
    "remind": _remind,
    "star": _star,
    "forecast": _forecast,
    "time_up": _time_up,
}
