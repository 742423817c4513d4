"""What each viewer sees of open-card Flibble, and may do."""

from dataclasses import replace

from gibble.games.flibble import letters
from gibble.games.flibble.board import RECENT_ENTRIES, Board, ShownWord, Standing
from gibble.games.flibble.by_ear import definition_choices
from gibble.games.flibble.clock import clocked
from gibble.games.flibble.ending import finished
from gibble.games.flibble.key_words import key_words
from gibble.games.flibble.stars import star_offers
from gibble.games.flibble.views import READY, REMIND, spelling_offer
from gibble.games.moves import (
    COSTLY,
    INVITED,
    REFEREE,
    TABLE,
    Offer,
    Phonics,
    Timer,
    View,
    Voicing,
    awaited,
    line,
    name_of,
    names_of,
)
from gibble.games.open_flibble.state import CUBES_TO_WIN, OpenFlibble

REVEAL_PAUSE_SECONDS = 2
# Time to star a word. Each star starts it again.
RESULT_PAUSE_SECONDS = 8
READING_SECONDS = 6
# Time to settle on a definition, by when the letters have been forgotten.
THINKING_SECONDS = 12


def view(state: OpenFlibble, seat: int, phonics: Phonics) -> View[Board]:
    waiting = {"call": state.yet_to_call, "reveal": (), "over": ()}.get(state.phase, (state.coiner.seat,))
    shown = View(
        phase=state.phase,
        # One stage up to the reveal, so that the definitions are read to the end though the word comes early.
        stage=f"{state.round}.{state.turn}.{state.phase if state.number else 'turn'}",
        prompt=line("common.waiting", names=awaited(state.players, waiting)),
        together=state.phase == "call",
        board=_board(state),
        waiting=waiting,
    )
    if state.phase == "over":
        winners = names_of(state.players, state.winners)
        return replace(shown, prompt=line("flibble.winners", names=winners, count=len(state.winners)))
    if state.phase == "coin":
        return clocked(_coining(state, seat, shown, phonics), seat, state.clock)
    if state.phase == "reveal":
        shown = _reveal(state, seat, shown)
    elif seat in waiting:
        shown = _naming(state, seat, shown)
    return replace(shown, offers=(*shown.offers, *_calls_for_others(state))) if seat == TABLE else shown


def _calls_for_others(state: OpenFlibble) -> tuple[Offer, ...]:
    """The calls were made aloud, so the table knows them, and can give one early or put one right."""
    choices, voice = definition_choices(state.definitions), Voicing(echoed=True, rare=True)
    callers = (player for player in state.players if player != state.coiner and not player.bot)
    return tuple(
        Offer(
            "call_for",
            line("open_flibble.call_for", name=one.name),
            "choice",
            choices,
            str(one.seat),
            aside=True,
            voice=voice,
        )
        for one in callers
    )


def _coining(state: OpenFlibble, seat: int, shown: View[Board], phonics: Phonics) -> View[Board]:
    """The letters are in the prompt, so that they are the last thing said whenever the question is."""
    name, rack = state.coiner.name, tuple(state.rack.upper())
    if seat == state.coiner.seat:
        offers = [spelling_offer(state.rack, phonics, secret=False)]
        question = "open_flibble.ask_coin"
        if letters.may_swap(state.rack):
            question = "open_flibble.ask_coin_or_swap"
            offers.append(Offer("swap", line("flibble.swap"), personal=True, aside=True, voice=INVITED))
        return replace(shown, prompt=line(question, name=name, letters=rack), offers=tuple(offers))
    if seat != TABLE:
        shown = replace(shown, offers=star_offers(state.open_to_stars, state.stars, state.players, seat))
    if state.coiner.bot:
        return shown
    if seat == REFEREE and not state.reminded:
        return replace(
            shown,
            offers=(REMIND,),
            timers=(Timer(f"{shown.stage}.{state.rack}", "remind", THINKING_SECONDS),),
        )
    return replace(shown, prompt=line("open_flibble.awaiting_coin", name=name, letters=rack))


def _naming(state: OpenFlibble, seat: int, shown: View[Board]) -> View[Board]:
    # A call can be undone, but telling reveals.
    voice = Voicing(echoed=True) if state.phase == "call" else COSTLY
    label, choices = line(f"open_flibble.{state.phase}"), definition_choices(state.definitions)
    # A bot calls in silence, and that must not change the question that a person has been asked.
    people = {player.seat for player in state.players if not player.bot}
    follows = state.phase == "call" and any(call.seat in people for call in state.calls)
    question = "next_call" if follows else state.phase
    return replace(
        shown,
        prompt=line(f"open_flibble.ask_{question}", name=name_of(state.players, seat)),
        offers=(Offer(state.phase, label, "choice", choices, personal=True, voice=voice),),
    )


def _reveal(state: OpenFlibble, seat: int, shown: View[Board]) -> View[Board]:
    words, label = state.open_to_stars, "open_flibble.next"
    prompt, timer = line("flibble.awaiting_reveal"), Timer(shown.stage, "next", REVEAL_PAUSE_SECONDS)
    if state.ends_round:
        last = any(state.cubes.count(seat) + 1 >= CUBES_TO_WIN for seat in state.top_scorers)
        label = "flibble.finish" if last else "flibble.next_round"
        prompt = line(
            "open_flibble.ask_star", words=line("common.either", items=tuple(one.word for one in words))
        )
        timer = Timer(f"{shown.stage}.{len(state.stars)}", "next", RESULT_PAUSE_SECONDS)
        if state.readiness.last_call:
            prompt = line("open_flibble.awaiting_stars")
    # The table cannot move a star, so it waits until it has heard every word.
    may_star = seat != TABLE or state.ends_round
    offers = (
        star_offers(words, state.stars, state.players, seat, invited=state.ends_round) if may_star else ()
    )
    shown = replace(shown, prompt=prompt, offers=offers, timers=(replace(timer, reading=READING_SECONDS),))
    return state.readiness.staged(shown, state.players, seat, line(label), READY)


def _board(state: OpenFlibble) -> Board:
    top = state.top_scorers if state.ends_round else ()
    standings = tuple(
        Standing(
            player.seat,
            player.name,
            state.cubes.count(player.seat),
            state.points.count(player.seat),
            top=player.seat in top,
            ready=player.seat in state.readiness.ready,
            matched=state.points.count(player.seat) - state.understood.count(player.seat),
            understood=state.understood.count(player.seat),
        )
        for player in state.players
    )
    # Calls stay hidden until the reveal, so that a coiner with a screen cannot side with the crowd.
    calls = state.calls if state.number else ()
    writer = state.writers.get(state.definitions[state.number - 1], "") if state.number else ""
    coiner = state.coiner.seat
    word = state.word and ShownWord(
        coiner, state.word, state.number, calls, writer, stand_in=coiner in state.stood_in
    )
    board = Board(
        state.round,
        CUBES_TO_WIN,
        standings,
        state.definitions,
        words=(word,) if word else (),
        spotlight=coiner,
        rack=state.rack,
        key_words=key_words(state.definitions),
        recent=state.coinages[-RECENT_ENTRIES:],
        cubed=state.cubed,
    )
    return finished(board, state.winners, state.coinages) if state.phase == "over" else board
