"""The turning of rounds and generations: Prepare, the end of Enlighten, and Apply."""

from dataclasses import replace
from typing import TypeVar

from gibble.games.answers import matches
from gibble.games.cards import ICONS, Entry, Icon
from gibble.games.credit import credit
from gibble.games.gibberers import ending, familiarity, hunches
from gibble.games.gibberers.board import Coining, Lesson, Term, Token
from gibble.games.gibberers.phases import (
    AfterRound,
    Apply,
    Disclose,
    Enlighten,
    Prepare,
    Tally,
    Taught,
    carried,
)
from gibble.games.gibberers.state import (
    ELDER,
    FEWEST_PLAYERS,
    MOST_TOKENS,
    TOKENS_ADDED,
    AnyPhase,
    Enlightening,
    Gibberers,
)
from gibble.games.gibberers.words import telling_meaning
from gibble.games.moves import Line, Move, Phonics, Player, Step, Word, line, next_round_players
from gibble.games.readiness import Readiness

SENTENCES_REMEMBERED = 12

After = TypeVar("After", bound=AfterRound)


def begin_round(state: AnyPhase, *news: Line) -> Step[AnyPhase]:
    generation = state.options.generations[state.round_number]
    if generation != state.generation:
        news += (line(f"gibberers.generation_{generation}"),)
    players = next_round_players(state.players, state.roster, FEWEST_PLAYERS)
    mentor = _next_mentor(state, players)
    state = replace(
        state,
        players=(*players, ELDER) if mentor == ELDER else players,
        generation=generation,
        round_number=state.round_number + 1,
        tokens=min(MOST_TOKENS, state.tokens + TOKENS_ADDED[generation - 1]),
    )
    open_card = state.options.open_cards and not mentor.bot
    prepared = _open_the_card(_draw(state.at(Prepare(mentor=mentor.seat, cards=(), open_card=open_card))))
    key = "gibberers.round_of_the_elder" if mentor == ELDER else "gibberers.round"
    return Step(
        prepared, (*news, line(key, round=state.round_number, name=mentor.name), *_read_out(prepared))
    )


def _next_mentor(state: AnyPhase, players: tuple[Player, ...]) -> Player:
    options, first_round = state.options, not state.round_number
    bots = [player for player in players if player.bot]
    if bots and (options.app_mentor or (first_round and (options.open_cards or options.app_first))):
        return bots[0]
    if first_round:
        return ELDER if options.app_first else players[0]
    # Seats are numbered in the order that people sat down, which holds even if the last Mentor has gone.
    return next((player for player in players if player.seat > state.mentor.seat), players[0])


def _draw(state: Gibberers[Prepare]) -> Gibberers[Prepare]:
    place = next(place for place, card in enumerate(state.deck) if card.generation == state.generation)
    drawn = state.with_now(cards=(*state.now.cards, state.deck[place]))
    return replace(drawn, deck=state.deck[:place] + state.deck[place + 1 :])


def _keep_card(state: Gibberers[Prepare], kept: int) -> Gibberers[Prepare]:
    cards = state.now.cards
    return replace(state.with_now(cards=(cards[kept],)), deck=state.deck + cards[:kept] + cards[kept + 1 :])


def _open_the_card(state: Gibberers[Prepare]) -> Gibberers[Prepare]:
    return state.with_now(coining=Coining("lesson", state.now.mentor, ())) if state.now.open_card else state


def _read_out(state: Gibberers[Prepare]) -> tuple[Line, ...]:
    if not state.now.open_card:
        return ()
    names = tuple(entry.name for entry in state.now.cards[-1].entries)
    return (line("gibberers.open_card", entries=line("common.list", items=names)),)


def redraw(state: Gibberers[Prepare], move: Move, _: Phonics) -> Step[AnyPhase]:
    state = _draw(state).with_now(redrawn=True)
    if state.now.open_card:
        # Asking which card was kept would halve the secret, so the new one replaces the old.
        state = _open_the_card(_keep_card(state, 1))
        return Step(state, _read_out(state))
    # The choice is open again, or the new card would never be seen.
    return Step(state.with_now(entry=None, coining=None))


def _chosen(now: Prepare | Disclose, value: str) -> Entry:
    return [entry for card in now.cards for entry in card.entries][int(value) - 1]


def pick_entry(state: Gibberers[Prepare], move: Move, _: Phonics) -> Step[AnyPhase]:
    entry = _chosen(state.now, move.value)
    coining = Coining("lesson", move.seat, entry.meanings, entry.picture)
    return Step(state.with_now(entry=entry, coining=coining), undoable=True)


def begin_enlighten(state: Gibberers[Prepare], word: Word) -> Step[AnyPhase]:
    kept = next((place for place, card in enumerate(state.now.cards) if state.now.entry in card.entries), 0)
    state, mentor = _keep_card(state, kept), state.mentor
    now = state.now
    enlighten = Enlighten(
        mentor=now.mentor,
        cards=now.cards,
        open_card=now.open_card,
        entry=now.entry,
        word=word,
        teacher=credit(state.players, now.mentor),
    )
    key = "gibberers.enlighten_open" if now.open_card else "gibberers.enlighten"
    news = [
        line("gibberers.new_word", word=word),
        line(key, count=state.tokens, i=state.basic("I"), know=state.basic("know")),
    ]
    if not mentor.bot:
        news.append(line("gibberers.gestures" if state.gestures else "gibberers.no_gestures"))
        if all(lesson.mentor_seat != mentor.seat for lesson in state.lessons):
            news.append(line("gibberers.coach", name=mentor.name))
    # The first round has enough to take in.
    if state.round_number == 2 and any(student.phone and not student.bot for student in state.students):
        news.append(line("gibberers.hunch_tip"))
    return Step(state.at(enlighten), tuple(news))


def end_enlighten(state: Enlightening, *news: Line, success: bool) -> Step[AnyPhase]:
    ended = state.at(Disclose(**carried(state.now, Taught), success=success))
    return _learn(ended, state.now.entry, news) if state.now.entry else Step(ended, news)


def disclose(state: Gibberers[Disclose], move: Move, phonics: Phonics) -> Step[AnyPhase]:
    return _disclosing(state, _chosen(state.now, move.value), (), phonics)


def disclose_if_plain(step: Step[AnyPhase], phonics: Phonics) -> Step[AnyPhase]:
    """A Mentor who has just said yes to one of the card's ideas need not say it again."""
    now = step.state.now
    if isinstance(now, Disclose) and len(entries := disclosable(now, phonics)) == 1:
        return _disclosing(step.state.at(now), entries[0], step.news, phonics)
    return step


def _disclosing(
    state: Gibberers[Disclose], entry: Entry, news: tuple[Line, ...], phonics: Phonics
) -> Step[AnyPhase]:
    weighed = tuple(hunches.weighed(hunch, entry, phonics) for hunch in state.now.hunches)
    return replace(_learn(state.with_now(hunches=weighed), entry, news), undoable=True)


def disclosable(now: Disclose, phonics: Phonics) -> list[Entry]:
    """The card's entries that do not contradict the Mentor's verdict."""
    entries = list(now.cards[0].entries)
    for verdict in (talk for talk in now.talk if talk.answer):
        named = [entry for entry in entries if matches(verdict.answer, entry.meanings, phonics)]
        others = [entry for entry in entries if entry not in named]
        entries = (named if verdict.kind == "right" else others) or entries
    return entries


def _learn(ended: Gibberers[Disclose], entry: Entry, news: tuple[Line, ...]) -> Step[AnyPhase]:
    now = ended.now
    sure = [talk.words for talk in now.talk if talk.kind == "sentence" and not talk.doubt]
    winning = ((hunch.seat, hunch.name) for hunch in now.hunches if hunch.verdict == "right")
    (mentor_seat, mentor), (solver_seat, solver) = hunches.signed(now.teacher), next(winning, (None, ""))
    lesson = Lesson(
        ended.generation,
        mentor,
        now.word,
        entry,
        success=False,
        sentences=tuple(sure[:SENTENCES_REMEMBERED]),
        slips=now.slips,
        solver=solver,
        wrong=tuple(talk.answer for talk in now.talk if talk.kind == "wrong"),
        mentor_seat=mentor_seat,
        solver_seat=solver_seat,
        hunches=now.hunches,
    )
    term = Term(now.word, entry.meanings, "lesson", ended.generation, entry.picture)
    phase: type[AfterRound] = Apply if ended.coming_generation else Tally
    state = replace(
        ended.at(phase(**carried(replace(now, hunches=()), Taught), entry=entry, success=False)),
        dictionary=(*ended.dictionary, term),
        lessons=(*ended.lessons, lesson),
    )
    state = familiarity.recalling(familiarity.hearing(state, now.word.spelling), now.word.spelling)
    news += (line("gibberers.learnt", word=now.word, meaning=entry.name), *hunches.told(lesson, now.success))
    if now.success:
        state, earned = _earn(state)
        news += (earned,)
    words = {term.word.spelling: term.word for term in state.dictionary}
    for spelling, meaning in state.mysteries.items():
        # A person may keep theirs until the end. A bot's is told now, so as not to follow the next question.
        if phase is Tally or (state.mentor.bot and words[spelling] == now.support):
            state = telling_meaning(state, spelling, meaning)
            news += (line("gibberers.mystery", word=words[spelling], meaning=meaning),)
    return Step(state, (*news, *ending.tally_lines(state)) if phase is Tally else news)


def _earn(state: Gibberers[After]) -> tuple[Gibberers[After], Line]:
    lesson = replace(state.lessons[-1], success=True)
    icons = lesson.entry.icons
    development = (*state.development, *map(Token, icons))
    state = replace(
        state.with_now(success=True, readiness=Readiness()),
        development=development,
        lessons=(*state.lessons[:-1], lesson),
    )
    names = tuple(line(f"gibberers.icon_{icon}") for icon in icons)
    return state, line("gibberers.earned", icons=line("common.list", items=names), count=len(icons))


def overrule(state: Gibberers[AfterRound], move: Move, _: Phonics) -> Step[AnyPhase]:
    lessons = (*state.lessons[:-1], hunches.overruled(state.lessons[-1]))
    state, earned = _earn(replace(state, lessons=lessons))
    tallied = ending.tally_lines(state) if isinstance(state.now, Tally) else ()
    return Step(state, (line("gibberers.overruled"), earned, *tallied))


def let_verdicts_stand(state: Gibberers[AfterRound], move: Move, _: Phonics) -> Step[AnyPhase]:
    return Step(state.with_now(verdicts_stand=True), undoable=True)


def bonus_cost(icon: Icon) -> int:
    return 1 if icon == "wonder" else 2


def affordable_bonuses(state: AnyPhase) -> tuple[Icon, ...]:
    return tuple(icon for icon in ICONS if state.development.count(Token(icon)) >= bonus_cost(icon))


def buy_bonus(state: Gibberers[Apply], move: Move, _: Phonics) -> Step[AnyPhase]:
    icon = next(icon for icon in ICONS if icon == move.value)
    tokens = list(state.development)
    for _flip in range(bonus_cost(icon)):
        tokens[tokens.index(Token(icon))] = Token(icon, flipped=True)
    state = state.with_now(coining=Coining("bonus", state.now.mentor), readiness=Readiness())
    return Step(replace(state, development=tuple(tokens)), undoable=True)
