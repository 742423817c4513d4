"""The turning of rounds and generations: Prepare, the end of Enlighten, Apply and the tally."""

from dataclasses import replace

from gibble.games.answers import matches
from gibble.games.cards import ICONS, Entry, Icon
from gibble.games.gibberers import tally
from gibble.games.gibberers.board import Coining, GreatWord, Lesson, Term, Token
from gibble.games.gibberers.state import FEWEST_PLAYERS, MOST_TOKENS, TOKENS_ADDED, Gibberers, Round
from gibble.games.moves import Line, Move, Phonics, Player, Step, line, next_round_players
from gibble.games.typed import read_text

SENTENCES_REMEMBERED = 12
LONGEST_NOTE = 200


def begin_round(state: Gibberers, *news: Line) -> Step[Gibberers]:
    generations = [number for number, rounds in enumerate(state.options.schedule, 1) for _ in range(rounds)]
    generation = generations[state.round_number]
    if generation != state.generation:
        news += (line(f"gibberers.generation_{generation}"),)
    players = next_round_players(state.players, state.roster, FEWEST_PLAYERS)
    mentor = _next_mentor(state, players)
    state = replace(
        state,
        players=players,
        phase="prepare",
        generation=generation,
        round_number=state.round_number + 1,
        round=Round(mentor.seat, (), open_card=state.options.open_cards and not mentor.bot),
        tokens=min(MOST_TOKENS, state.tokens + TOKENS_ADDED[generation - 1]),
    )
    state = _draw(state)
    news += (line("gibberers.round", round=state.round_number, name=mentor.name),)
    return Step(_open_the_card(state), news + _read_out(state))


def _next_mentor(state: Gibberers, players: tuple[Player, ...]) -> Player:
    bots = [player for player in players if player.bot]
    first_round = state.round is None
    if bots and (state.options.app_mentor or (first_round and (state.options.open_cards or state.taught))):
        return bots[0]
    if first_round:
        return players[0]
    # Seats are numbered in the order that people sat down, which holds even if the last Mentor has gone.
    return next((player for player in players if player.seat > state.now.mentor), players[0])


def _draw(state: Gibberers) -> Gibberers:
    place = next(place for place, card in enumerate(state.deck) if card.generation == state.generation)
    drawn = state.with_round(cards=(*state.now.cards, state.deck[place]))
    return replace(drawn, deck=state.deck[:place] + state.deck[place + 1 :])


def _keep_card(state: Gibberers, kept: int) -> Gibberers:
    cards = state.now.cards
    return replace(state.with_round(cards=(cards[kept],)), deck=state.deck + cards[:kept] + cards[kept + 1 :])


def _open_the_card(state: Gibberers) -> Gibberers:
    return replace(state, coining=Coining("lesson", state.now.mentor, ())) if state.now.open_card else state


def _read_out(state: Gibberers) -> tuple[Line, ...]:
    if not state.now.open_card:
        return ()
    names = tuple(entry.name for entry in state.now.cards[-1].entries)
    return (line("gibberers.open_card", entries=line("common.list", items=names)),)


def redraw(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    state = _draw(state).with_round(redrawn=True)
    if state.now.open_card:
        # Asking which card was kept would halve the secret, so the new one replaces the old.
        state = _open_the_card(_keep_card(state, 1))
    return Step(state, _read_out(state))


def _chosen(state: Gibberers, value: str) -> Entry:
    return [entry for card in state.now.cards for entry in card.entries][int(value) - 1]


def pick_entry(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    entry = _chosen(state, move.value)
    coining = Coining("lesson", move.seat, entry.meanings, entry.picture)
    return Step(replace(state.with_round(entry=entry), coining=coining), undoable=True)


def begin_enlighten(state: Gibberers) -> Gibberers:
    kept = next((place for place, card in enumerate(state.now.cards) if state.now.entry in card.entries), 0)
    return replace(_keep_card(state, kept), phase="enlighten")


def end_enlighten(state: Gibberers, *news: Line, success: bool) -> Step[Gibberers]:
    state = state.with_round(
        success=success,
        overtime=False,
        answer=None,
        proposal=None,
        owed=None,
        unconfirmed_slip=False,
        appealable=None,
    )
    state = replace(state, coining=None)
    if state.now.open_card:
        return Step(replace(state, phase="disclose"), news)
    return _learn(state, news)


def disclose(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    return replace(_learn(state.with_round(entry=_chosen(state, move.value)), ()), undoable=True)


def disclose_if_plain(step: Step[Gibberers], phonics: Phonics) -> Step[Gibberers]:
    """A Mentor who has just said yes to one of the card's ideas need not say it again."""
    entries = disclosable(step.state, phonics) if step.state.phase == "disclose" else []
    if len(entries) != 1:
        return step
    return replace(_learn(step.state.with_round(entry=entries[0]), step.news), undoable=True)


def disclosable(state: Gibberers, phonics: Phonics) -> list[Entry]:
    """The card's entries that do not contradict the Mentor's verdict."""
    entries = list(state.now.cards[0].entries)
    for verdict in (talk for talk in state.now.talk if talk.answer):
        named = [entry for entry in entries if matches(verdict.answer, entry.meanings, phonics)]
        others = [entry for entry in entries if entry not in named]
        entries = (named if verdict.kind == "right" else others) or entries
    return entries


def telling_meaning(state: Gibberers, spelling: str, meaning: str) -> Gibberers:
    """Of a Support Word."""
    dictionary = tuple(
        replace(term, meanings=(meaning,), picture=state.picture_for(meaning))
        if term.word.spelling == spelling
        else term
        for term in state.dictionary
    )
    mysteries = {other: kept for other, kept in state.mysteries.items() if other != spelling}
    return replace(state, dictionary=dictionary, mysteries=mysteries)


def _ending_mysteries(state: Gibberers) -> Step[Gibberers]:
    now, words = state.now, {term.word.spelling: term.word for term in state.dictionary if not term.meanings}
    # An older save knows only this round's.
    latest = {now.support.spelling: now.support_meaning} if now.support and now.support_meaning else {}
    secrets = {
        spelling: meaning for spelling, meaning in {**state.mysteries, **latest}.items() if spelling in words
    }
    for spelling, meaning in secrets.items():
        state = telling_meaning(state, spelling, meaning)
    news = (
        line("gibberers.mystery", word=words[spelling], meaning=meaning)
        for spelling, meaning in secrets.items()
    )
    return Step(state, tuple(news))


def _learn(state: Gibberers, news: tuple[Line, ...]) -> Step[Gibberers]:
    now = state.now
    assert now.entry and now.word
    sure = [talk.words for talk in now.talk if talk.kind == "sentence" and not talk.doubt]
    sentences = tuple(sure[:SENTENCES_REMEMBERED])
    lesson = Lesson(state.generation, state.mentor.name, now.word, now.entry, False, sentences, now.slips)
    solvers = [talk.seat for talk in now.talk if talk.kind == "right"]
    lesson = replace(
        lesson,
        solver=next((player.name for player in state.players if player.seat in solvers), ""),
        wrong=tuple(talk.answer for talk in now.talk if talk.kind == "wrong"),
    )
    term = Term(now.word, now.entry.meanings, "lesson", state.generation, now.entry.picture)
    state = replace(
        state, phase="apply", dictionary=(*state.dictionary, term), lessons=(*state.lessons, lesson)
    )
    news += (line("gibberers.learnt", word=now.word, meaning=now.entry.name),)
    if now.success:
        state, earned = _earn(state)
        news += (earned,)
    if state.round_number < sum(state.options.schedule):
        return Step(state, news)
    told = _ending_mysteries(state)
    return Step(replace(told.state, phase="tally"), (*news, *told.news, *tally_lines(state)))


def _earn(state: Gibberers) -> tuple[Gibberers, Line]:
    lesson = replace(state.lessons[-1], success=True)
    icons = lesson.entry.icons
    development = (*state.development, *map(Token, icons))
    state = replace(
        state.with_round(success=True), development=development, lessons=(*state.lessons[:-1], lesson)
    )
    names = tuple(line(f"gibberers.icon_{icon}") for icon in icons)
    return state, line("gibberers.earned", icons=line("common.list", items=names), count=len(icons))


def overrule(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    state, earned = _earn(state)
    return Step(
        state, (line("gibberers.overruled"), earned, *(tally_lines(state) if state.phase == "tally" else ()))
    )


def let_verdicts_stand(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    return Step(state.with_round(verdicts_stand=True), undoable=True)


def points(state: Gibberers) -> int:
    return tally.score([token.icon for token in state.development])


def tally_lines(state: Gibberers) -> tuple[Line, ...]:
    level = tally.level(points(state), state.options.short)
    return line("gibberers.tally", name=state.civilization, count=points(state)), line(
        f"gibberers.level_{level}"
    )


def bonus_cost(icon: Icon) -> int:
    return 1 if icon == "wonder" else 2


def affordable_bonuses(state: Gibberers) -> tuple[Icon, ...]:
    return tuple(icon for icon in ICONS if state.development.count(Token(icon)) >= bonus_cost(icon))


def buy_bonus(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    icon = next(icon for icon in ICONS if icon == move.value)
    tokens = list(state.development)
    for _flip in range(bonus_cost(icon)):
        tokens[tokens.index(Token(icon))] = Token(icon, flipped=True)
    state = replace(state, development=tuple(tokens), coining=Coining("bonus", state.now.mentor))
    return Step(state, undoable=True)


def honour(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    term = next(term for term in state.dictionary if term.word.spelling == move.value)
    taught = tuple(
        lesson.entry.name
        for lesson in state.lessons
        if lesson.word != term.word and any(move.value in sentence for sentence in lesson.sentences)
    )
    great = GreatWord(term.word, term.meanings[0] if term.meanings else "", taught)
    news = (line("gibberers.honoured", word=term.word),)
    return Step(replace(state, great_words=(*state.great_words, great)), news, undoable=True)


def note(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    noted = replace(state.great_words[-1], note=read_text(move.value, LONGEST_NOTE))
    return Step(replace(state, great_words=(*state.great_words[:-1], noted)), undoable=True)


def finish(state: Gibberers, move: Move, _: Phonics) -> Step[Gibberers]:
    return Step(replace(state, phase="over"), (line("gibberers.recorded", name=state.civilization),))
