"""The board, as one viewer may see it."""

from dataclasses import replace

from gibble.games.gibberers import ending, familiarity, hunches, tally
from gibble.games.gibberers.board import Board, Hint, HintPrice, Lesson
from gibble.games.gibberers.coining import is_secret
from gibble.games.gibberers.phases import (
    Apply,
    Disclose,
    Enlighten,
    Over,
    Prepare,
    Round,
    Tally,
    Taught,
    Told,
)
from gibble.games.gibberers.state import HINT_COSTS, AnyPhase


def board_for(state: AnyPhase, seat: int) -> Board:
    board, now, coining = _lasting(state), state.now, state.coining
    if coining and (coining.seat == seat or not is_secret(state, coining)):
        board = replace(board, coining=coining)
    if not isinstance(now, Round):
        return board
    mentor = seat == now.mentor
    board = replace(board, open_card=now.open_card, cards=now.cards if mentor or now.open_card else ())
    if isinstance(now, Prepare | Enlighten) and mentor:
        board = replace(board, entry=now.entry)
    if isinstance(now, Taught):
        board = replace(
            board,
            word=now.word,
            support=now.support,
            support_meaning=now.support_meaning if mentor else "",
            talk=now.talk,
            pointed=now.pointed,
            slips=now.slips,
            hint_prices=hint_prices(now, state.tokens),
            newly_met=now.newly_met,
        )
    match now:
        case Enlighten():
            own_cards = state.own_cards if seat in board.bots else ()
            return replace(
                board,
                answer=now.answer,
                proposal=now.proposal,
                overtime=now.overtime,
                hunches=hunches.own(now, seat),
                hunched=tuple(one for one in board.seats if hunches.own(now, one)),
                own_ideas=tuple(
                    entry
                    for card in own_cards
                    if card.generation == state.generation
                    for entry in card.entries
                ),
            )
        case Disclose():
            return replace(board, success=now.success)
        case Apply() | Tally() | Over():
            return _told(state, now, board)
    return board


def _lasting(state: AnyPhase) -> Board:
    score = ending.points(state)
    return Board(
        civilization=state.civilization,
        generation=state.generation,
        round=state.round_number,
        schedule=state.options.schedule,
        mentor=state.mentor.seat,
        seats=tuple(player.seat for player in state.players),
        bots=tuple(player.seat for player in state.players if player.bot),
        tokens=state.tokens,
        gestures=state.gestures,
        dictionary=tuple(sorted(state.terms, key=lambda term: term.word.spelling)),
        names=state.names,
        development=state.development,
        score=score,
        level=tally.level(score, state.options.short),
        levels=tally.SHORT_LEVELS if state.options.short else tally.LEVELS,
        lessons=_lessons(state),
        addends=tally.addends([token.icon for token in state.development]),
        great_words=ending.great_words(state),
        app_teaches=state.options.app_mentor,
        unmet=tuple(term.word.spelling for term in familiarity.unmet(state)),
        known={spelling: known.strength for spelling, known in state.familiar.items()},
        head_start=state.head_start,
    )


def _told(state: AnyPhase, now: Told, board: Board) -> Board:
    icons = [token.icon for token in state.development]
    return replace(
        board,
        entry=now.entry,
        success=now.success,
        gains=tally.gains(icons, len(now.entry.icons)) if now.success else (),
        last_call=now.readiness.last_call and not isinstance(now, Over),
        era_ends=state.coming_generation not in (None, state.generation),
        reel=ending.reel(state.lessons, state.dictionary, state.great_words) if isinstance(now, Over) else (),
    )


def _lessons(state: AnyPhase) -> tuple[Lesson, ...]:
    """Their sentences and hunches would swell every view of the evening, and only the end needs them all."""
    if isinstance(state.now, Tally | Over):
        return state.lessons
    shown = state.lessons[-1] if isinstance(state.now, Apply) else None
    return tuple(
        replace(
            lesson,
            sentences=(),
            hunches=lesson.hunches if lesson is shown else tuple(hunches.wildest(lesson)[:1]),
        )
        for lesson in state.lessons
    )


def hint_prices(now: Taught, tokens: int) -> tuple[HintPrice, ...]:
    def price(hint: Hint, cost: int) -> HintPrice:
        if hint in now.bought:
            return HintPrice(hint, cost, "bought")
        if cost >= tokens:
            return HintPrice(hint, cost, "last_token")
        return HintPrice(hint, cost, "no_support" if hint == "telepathy" and not now.support else "")

    return tuple(price(hint, cost) for hint, cost in HINT_COSTS.items())
