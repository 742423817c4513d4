"""The tally, the Great Words, and the reel of the evening's best words and worst misunderstandings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gibble.games.gibberers import hunches, tally
from gibble.games.gibberers.board import GreatWord, Lesson, Moment, Term
from gibble.games.gibberers.phases import Over, Tally, Told, carried
from gibble.games.gibberers.state import REQUIRED_MEANINGS, AnyPhase, Gibberers
from gibble.games.moves import Line, Move, Phonics, Step, line
from gibble.games.typed import read_text

LONGEST_NOTE = 200
BEST_SHOWN, WORST_SHOWN = 3, 3
WORDS_RECALLED = 3


def points(state: AnyPhase) -> int:
    return tally.score([token.icon for token in state.development])


def tally_lines(state: AnyPhase) -> tuple[Line, ...]:
    level = tally.level(points(state), state.options.short)
    marked = (line("gibberers.head_start", count=state.head_start),) if state.head_start else ()
    scored = line("gibberers.tally", name=state.civilization, count=points(state))
    return scored, *marked, line(f"gibberers.level_{level}")


def honour(state: Gibberers[Tally], move: Move, _: Phonics) -> Step[AnyPhase]:
    term = next(term for term in state.dictionary if term.word.spelling == move.value)
    great = GreatWord(term.word, term.meanings[0] if term.meanings else "")
    news = (line("gibberers.honoured", word=term.word),)
    # Nobody is hurried while Great Words are still being chosen.
    state = state.with_now(readiness=replace(state.now.readiness, last_call=False))
    return Step(replace(state, great_words=(*state.great_words, great)), news, undoable=True)


def note(state: Gibberers[Tally], move: Move, _: Phonics) -> Step[AnyPhase]:
    noted = replace(state.great_words[-1], note=read_text(move.value, LONGEST_NOTE))
    return Step(replace(state, great_words=(*state.great_words[:-1], noted)), undoable=True)


def great_words(state: AnyPhase) -> tuple[GreatWord, ...]:
    """With the ideas that each helped to teach. The last round's can still be won after it is chosen."""

    def taught(great: GreatWord) -> Iterator[str]:
        for lesson in state.lessons:
            used = any(great.word.spelling in sentence for sentence in lesson.sentences)
            if used and lesson.success and lesson.word != great.word:
                yield lesson.entry.name

    return tuple(replace(great, taught=tuple(taught(great))) for great in state.great_words)


def finish(state: Gibberers[Tally]) -> Step[AnyPhase]:
    moments = reel(state.lessons, state.dictionary, state.great_words)
    opening = (line("gibberers.reel"),) if moments else ()
    news = (*opening, *map(said, moments), line("gibberers.recorded", name=state.civilization))
    return Step(state.at(Over(**carried(state.now, Told))), news)


def said(moment: Moment) -> Line:
    return line(
        f"gibberers.reel_{moment.kind}",
        word=moment.word,
        meaning=moment.meaning,
        name=moment.name or line("gibberers.somebody"),
        hunch=moment.hunch,
        count=moment.count,
    )


def reel(
    lessons: Sequence[Lesson], dictionary: Sequence[Term], great: Sequence[GreatWord]
) -> tuple[Moment, ...]:
    """Each half builds to its best."""
    return (*worst(lessons)[::-1], *_best(lessons, dictionary, great)[::-1])


def worst(lessons: Sequence[Lesson]) -> list[Moment]:
    """The wildest first, and one a round at most."""
    missed = [(hunch, lesson) for lesson in lessons for hunch in hunches.wildest(lesson)[:1]]
    missed.sort(key=lambda pair: pair[0].nearness)
    return [
        Moment("blunder", lesson.word, lesson.entry.name, lesson.entry.picture, hunch.name, hunch.text)
        for hunch, lesson in missed[:WORST_SHOWN]
    ]


def _best(lessons: Sequence[Lesson], dictionary: Sequence[Term], great: Sequence[GreatWord]) -> list[Moment]:
    """The table's own choices crowd out the app's."""
    terms = {term.word.spelling: term for term in dictionary if term.meanings}
    chosen = (terms[one.word.spelling] for one in great if one.word.spelling in terms)
    best = [Moment("great", term.word, term.meanings[0], term.picture) for term in chosen]
    won = [lesson for lesson in lessons if lesson.success and lesson.sentences]
    if brief := min(won, key=lambda lesson: sum(map(len, lesson.sentences)), default=None):
        entry, count = brief.entry, sum(map(len, brief.sentences))
        best.append(Moment("brief", brief.word, entry.name, entry.picture, brief.mentor, count=count))
    uses = Counter(
        word
        for lesson in lessons
        for sentence in lesson.sentences
        for word in sentence
        if word in terms and word != lesson.word.spelling and terms[word].meanings[0] not in REQUIRED_MEANINGS
    )
    for spelling, count in uses.most_common(1):
        term = terms[spelling]
        best.append(Moment("busy", term.word, term.meanings[0], term.picture, count=count))
    return [one for place, one in enumerate(best) if all(one.word != other.word for other in best[:place])][
        :BEST_SHOWN
    ]


def previously(state: AnyPhase) -> list[Line]:
    """After a break: how things stand, the latest words, and the best laugh."""
    if not state.lessons:
        return []
    won = sum(lesson.success for lesson in state.lessons)
    latest = (
        line("gibberers.coined_lately", word=lesson.word, meaning=lesson.entry.name)
        for lesson in state.lessons[-WORDS_RECALLED:]
    )
    return [
        line(
            "gibberers.previously",
            name=state.civilization,
            won=won,
            played=len(state.lessons),
            score=points(state),
        ),
        *latest,
        *map(said, worst(state.lessons)[:1]),
        line("gibberers.to_answer", i=state.basic("I"), know=state.basic("know")),
    ]
