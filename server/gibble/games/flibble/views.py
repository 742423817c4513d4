"""What each viewer sees of Flibble, and may do."""

from dataclasses import replace

from gibble.games.flibble import letters, news
from gibble.games.flibble.board import RECENT_ENTRIES, Board, Challenge, Guess, ShownHand, ShownWord, Standing
from gibble.games.flibble.by_ear import definition_choices
from gibble.games.flibble.clock import clocked
from gibble.games.flibble.credit import word_of
from gibble.games.flibble.ending import finished
from gibble.games.flibble.key_words import key_words
from gibble.games.flibble.stars import has_own_screen, star_offers
from gibble.games.flibble.state import CUBES_TO_WIN, Flibble, Hand
from gibble.games.flibble.suggestions import suggestions
from gibble.games.moves import (
    INVITED,
    ON_YES,
    RARE,
    REFEREE,
    Choice,
    Line,
    Offer,
    Phonics,
    Timer,
    View,
    Voicing,
    awaited,
    line,
    names_of,
    verbatim,
)
from gibble.games.telling import rack_line

READING_SECONDS = 4
LAST_CALL_SECONDS = 10
VOTE_PATIENCE_SECONDS = 20
REMIND = Offer("remind", line("flibble.remind"), aside=True, voice=RARE)
READY = line("flibble.ready")
FORECASTS = {"all": "😎", "some": "🤞", "none": "🙈"}


def view(state: Flibble, seat: int, phonics: Phonics) -> View[Board]:
    shown = _phase_view(state, seat, phonics)
    return clocked(shown, seat, state.clock) if state.phase in ("coin", "match") else shown


def _phase_view(state: Flibble, seat: int, phonics: Phonics) -> View[Board]:
    hand = next((hand for hand in state.hands if hand.seat == seat), None)
    waiting = _waiting(state)
    shown = View(
        phase=state.phase,
        stage=f"{state.round}.{state.phase}.{state.revealed}.{len(state.votes)}",
        prompt=line(f"flibble.awaiting_{state.phase}", names=awaited(state.players, waiting)),
        board=_board(state, hand),
        waiting=waiting,
        together=state.phase in ("coin", "match"),
    )
    if state.phase == "reveal":
        return _reveal(state, seat, shown)
    if state.phase == "scores":
        return _scores(state, seat, shown)
    if state.phase == "over":
        winners = names_of(state.players, state.winners)
        return replace(shown, prompt=line("flibble.winners", names=winners, count=len(state.winners)))
    if seat == REFEREE and state.phase == "vote" and not state.reminded:
        return replace(shown, offers=(REMIND,), timers=(Timer(shown.stage, "remind", VOTE_PATIENCE_SECONDS),))
    if hand is None or (state.phase == "vote" and seat == state.votes[-1].author):
        return shown
    if seat not in waiting:
        done = line("flibble.done", names=awaited(state.players, waiting))
        return replace(shown, prompt=done, offers=_pastimes(state, hand))
    if state.phase == "coin":
        return _coining(hand, shown, phonics)
    return _matching(state, hand, shown) if state.phase == "match" else _voting(state, shown)


def spelling_offer(rack: str, phonics: Phonics, *, secret: bool) -> Offer:
    choices = tuple(Choice(text, verbatim(phonics.word(text))) for text in suggestions(rack, phonics))
    return Offer(
        "spell", line("flibble.spell"), "letters", choices, letters=rack, secret=secret, personal=True
    )


def _pastimes(state: Flibble, hand: Hand) -> tuple[Offer, ...]:
    """For whoever has finished. Play never waits for these."""
    if not has_own_screen(state.players, hand.seat):
        return ()
    starring = star_offers(state.open_to_stars, state.stars, state.players, hand.seat)
    if state.phase != "coin":
        return starring if state.phase == "match" else ()
    choices = tuple(Choice(one, line(f"flibble.forecast_{one}"), face) for one, face in FORECASTS.items())
    forecast = Offer("forecast", line("flibble.forecast"), "choice", choices, personal=True, aside=True)
    return (*(() if hand.forecast else (forecast,)), *(offer for offer in starring if not offer.current))


def _reveal(state: Flibble, seat: int, shown: View[Board]) -> View[Board]:
    hand = state.hands[state.revealed - 1]
    reading = READING_SECONDS + len(state.camps(hand.seat))
    timer = Timer(shown.stage, "next", news.pause_after(state, hand), reading=reading)
    label = line("flibble.next_word" if state.revealed < len(state.hands) else "flibble.to_scores")
    return state.readiness.staged(replace(shown, timers=(timer,)), state.players, seat, label, READY)


def _waiting(state: Flibble) -> tuple[int, ...]:
    if state.phase == "coin":
        return tuple(hand.seat for hand in state.hands if not hand.coined)
    if state.phase == "match":
        return tuple(hand.seat for hand in state.hands if not hand.locked)
    return state.yet_to_vote if state.phase == "vote" else ()


def _coining(hand: Hand, shown: View[Board], phonics: Phonics) -> View[Board]:
    cards = tuple(Choice(str(number), verbatim(card)) for number, card in enumerate(hand.cards, 1))
    pick = Offer(
        "pick",
        line("flibble.pick"),
        "choice",
        cards,
        secret=True,
        personal=True,
        voice=Voicing(amended_by="pick"),
    )
    swap = Offer("swap", line("flibble.swap"), personal=True, aside=True, voice=INVITED)
    swaps = (swap,) if letters.may_swap(hand.rack) else ()
    if hand.picked is None:
        return replace(
            shown, prompt=line("flibble.ask_pick"), offers=(pick, *swaps), secrets=(rack_line(hand.rack),)
        )
    current = str(hand.cards.index(hand.picked) + 1)
    repick = replace(pick, label=line("flibble.repick"), current=current, aside=True)
    offers = (spelling_offer(hand.rack, phonics, secret=True), repick, *swaps)
    secrets: tuple[Line, ...] = (line("flibble.picked", definition=hand.picked), rack_line(hand.rack))
    if hand.word:
        offers += (
            Offer("insist", line("flibble.insist", word=hand.word), secret=True, personal=True, voice=ON_YES),
        )
        secrets = (line("flibble.warning", word=hand.word, english=hand.giveaway), *secrets)
    return replace(shown, prompt=line("flibble.ask_spell"), offers=offers, secrets=secrets)


def _matching(state: Flibble, hand: Hand, shown: View[Board]) -> View[Board]:
    given = hand.numbers
    authors = [other.seat for other in state.hands if other.seat != hand.seat]
    due = next((author for author in authors if author not in given), None)
    choices = tuple(one for one in definition_choices(state.definitions) if one.value != str(hand.number))
    offers = tuple(
        Offer(
            "match",
            _word_of(state, author),
            "choice",
            choices,
            about=str(author),
            current=str(given.get(author, "")),
            secret=True,
            personal=True,
            aside=author != due,
            voice=RARE,
        )
        for author in authors
    )
    if due is not None:
        return replace(shown, prompt=line("flibble.ask_match", word=state.word(due)), offers=offers)
    summary = tuple(
        line("flibble.matched", word=state.word(author), definition=state.definitions[given[author] - 1])
        for author in authors
    )
    lock = Offer("lock", line("flibble.lock"), personal=True, voice=ON_YES)
    return replace(shown, prompt=line("flibble.ask_lock"), offers=(lock, *offers), secrets=summary)


def _word_of(state: Flibble, author: int) -> Line:
    credit = state.author(state.hand(author))
    return word_of(state.word(author), credit.name, credit.stand_in)


def _scores(state: Flibble, seat: int, shown: View[Board]) -> View[Board]:
    offers = star_offers(state.open_to_stars, state.stars, state.players, seat, invited=True)
    if words := tuple(Choice(str(one), _word_of(state, one)) for one in state.open_to_challenge):
        voice = Voicing(costly=True, invited=True)
        offers = (
            Offer("challenge", line("flibble.challenge"), "choice", words, aside=True, voice=voice),
            *offers,
        )
    else:
        shown = replace(shown, prompt=line("flibble.awaiting_next"))
    if seat == REFEREE:
        offers = ()
    readiness = state.readiness
    if readiness.last_call or readiness.ready:
        names = awaited(state.players, readiness.awaited(state.players))
        shown = replace(shown, prompt=line("flibble.awaiting_ready", names=names))
    goal = "finish" if state.is_last_round else "next_round"
    labels = line(f"flibble.{goal}"), line(f"flibble.ready_{goal}")
    return readiness.staged(replace(shown, offers=offers), state.players, seat, *labels, LAST_CALL_SECONDS)


def _voting(state: Flibble, shown: View[Board]) -> View[Board]:
    question = line("flibble.ask_vote", word=state.word(state.votes[-1].author))
    choices = (Choice("allow", line("flibble.allow"), "👍"), Choice("forbid", line("flibble.forbid"), "👎"))
    return replace(
        shown,
        prompt=question,
        offers=(
            Offer(
                "vote",
                line("flibble.vote"),
                "choice",
                choices,
                personal=True,
                voice=Voicing(yes="allow", no="forbid"),
            ),
        ),
    )


def _board(state: Flibble, hand: Hand | None) -> Board:
    shown_hand = _shown_hand(hand) if hand else None
    board = Board(
        state.round,
        CUBES_TO_WIN,
        _standings(state),
        hand=shown_hand,
        cubed=state.cubed,
        recent=state.coinages[-RECENT_ENTRIES:],
    )
    if state.phase == "coin":
        return board
    words = tuple(_shown_word(state, held, place < state.revealed) for place, held in enumerate(state.hands))
    board = replace(board, definitions=state.definitions, key_words=key_words(state.definitions), words=words)
    if state.phase == "reveal":
        return replace(board, spotlight=state.hands[state.revealed - 1].seat)
    if state.phase == "vote":
        return replace(board, spotlight=state.votes[-1].author)
    if state.phase == "over":
        return finished(board, state.winners, state.coinages)
    return board


def _standings(state: Flibble) -> tuple[Standing, ...]:
    plain = tuple(
        Standing(one.seat, one.name, state.hand(one.seat).cubes, ready=one.seat in state.readiness.ready)
        for one in state.players
    )
    if state.phase not in ("scores", "vote", "over"):
        return plain
    scores, top = state.scores, state.top_scorers
    return tuple(
        replace(
            one,
            score=scores[one.seat],
            top=one.seat in top,
            disqualified=one.seat in state.disqualified,
            matched=sum(
                state.hand(author).number == given for author, given in state.hand(one.seat).numbers.items()
            ),
            misread=len(state.guessers(one.seat, right=False)),
        )
        for one in plain
    )


def _shown_word(state: Flibble, author: Hand, revealed: bool) -> ShownWord:
    shown = ShownWord(author.seat, state.word(author.seat), stand_in=author.stand_in_coined)
    if not revealed:
        return shown
    guesses = tuple(Guess(hand.seat, hand.numbers[author.seat]) for hand in state.hands if hand is not author)
    shown = replace(
        shown,
        number=author.number,
        guesses=guesses,
        written_by=state.writers.get(author.picked or "", ""),
        stars=sum((star.round, star.author) == (state.round, author.seat) for star in state.stars),
        forecast=author.forecast,
    )
    vote = next((vote for vote in state.votes if vote.author == author.seat), None)
    if not vote:
        return shown
    if state.phase == "vote" and vote is state.votes[-1]:
        return replace(shown, challenge=Challenge(vote.challenger))
    return replace(
        shown, judged=True, challenge=Challenge(vote.challenger, len(vote.allow), len(vote.forbid))
    )


def _shown_hand(hand: Hand) -> ShownHand:
    word, warned = (hand.word, None) if hand.coined else (None, hand.word)
    return ShownHand(
        hand.cards, hand.rack, hand.picked, word, warned, hand.number or None, hand.guesses, hand.locked
    )
