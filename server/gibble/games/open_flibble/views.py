"""What each viewer sees of open-card Flibble, and may do."""

from dataclasses import replace

from gibble.games.flibble import letters
from gibble.games.flibble.awards import awards
from gibble.games.flibble.board import RECENT_ENTRIES, Board, ShownWord, Standing
from gibble.games.flibble.by_ear import definition_choices
from gibble.games.flibble.key_words import key_words
from gibble.games.flibble.views import READING_SECONDS, REMIND, awaited, spelling_offer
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
    line,
    name_of,
    names_of,
)
from gibble.games.open_flibble.state import CUBES_TO_WIN, OpenFlibble

REVEAL_PAUSE_SECONDS = 2
RESULT_PAUSE_SECONDS = 6
# Time to settle on a definition, by when the letters have been forgotten.
THINKING_SECONDS = 12


def view(state: OpenFlibble, seat: int, phonics: Phonics) -> View[Board]:
    waiting = {"call": state.yet_to_call, "reveal": (), "over": ()}.get(state.phase, (state.coiner.seat,))
    shown = View(
        phase=state.phase,
        stage=f"{state.round}.{state.turn}.{state.phase}",
        prompt=line("common.waiting", names=awaited(state.players, waiting)),
        board=_board(state),
        waiting=waiting,
    )
    if state.phase == "over":
        winners = names_of(state.players, state.winners)
        return replace(shown, prompt=line("flibble.winners", names=winners, count=len(state.winners)))
    if state.phase == "coin":
        return _coining(state, seat, shown, phonics)
    if state.phase == "reveal":
        shown = _reveal(state, shown)
    elif seat in waiting:
        shown = _naming(state, seat, shown)
    return replace(shown, offers=(*shown.offers, *_calls_for_others(state))) if seat == TABLE else shown


def _calls_for_others(state: OpenFlibble) -> tuple[Offer, ...]:
    """The calls were made aloud, so the table knows them, and can give one early or put one right."""
    choices, voice = definition_choices(state.definitions), Voicing(echoed=True, rare=True, by_name=True)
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
    question = "next_call" if state.phase == "call" and state.calls else state.phase
    return replace(
        shown,
        prompt=line(f"open_flibble.ask_{question}", name=name_of(state.players, seat)),
        offers=(Offer(state.phase, label, "choice", choices, personal=True, voice=voice),),
    )


def _reveal(state: OpenFlibble, shown: View[Board]) -> View[Board]:
    label, seconds = "open_flibble.next", REVEAL_PAUSE_SECONDS
    if state.ends_round:
        last = any(state.cubes.count(seat) + 1 >= CUBES_TO_WIN for seat in state.top_scorers)
        label, seconds = "flibble.finish" if last else "flibble.next_round", RESULT_PAUSE_SECONDS
    return replace(
        shown,
        prompt=line("flibble.awaiting_reveal"),
        offers=(Offer("next", line(label)),),
        timers=(Timer(shown.stage, "next", seconds, reading=READING_SECONDS),),
    )


def _board(state: OpenFlibble) -> Board:
    top = state.top_scorers if state.ends_round else ()
    standings = tuple(
        Standing(
            player.seat,
            player.name,
            state.cubes.count(player.seat),
            state.points.count(player.seat),
            top=player.seat in top,
            matched=state.points.count(player.seat) - state.understood.count(player.seat),
            understood=state.understood.count(player.seat),
        )
        for player in state.players
    )
    # Calls stay hidden until the reveal, so that a coiner with a screen cannot side with the crowd.
    calls = state.calls if state.number else ()
    writer = state.writers.get(state.definitions[state.number - 1], "") if state.number else ""
    coinages = state.coinages if state.phase == "over" else ()
    return Board(
        state.round,
        CUBES_TO_WIN,
        standings,
        state.definitions,
        words=(ShownWord(state.coiner.seat, state.word, state.number, calls, writer),) if state.word else (),
        spotlight=state.coiner.seat,
        rack=state.rack,
        winners=state.winners,
        coinages=coinages,
        awards=awards(coinages),
        key_words=key_words(state.definitions),
        recent=state.coinages[-RECENT_ENTRIES:] if state.phase == "coin" else (),
        cubed=state.cubed,
    )
