"""The App Mentor's decisions: what to teach, which words to add, and whether an answer is right."""

import random

from gibble.games.answers import gives_away, matches
from gibble.games.bots.choosing import favourite, offered
from gibble.games.bots.ideas import clues_for, idea_of, profile
from gibble.games.bots.world_facts import WorldFacts
from gibble.games.cards import Entry
from gibble.games.gibberers.board import Board
from gibble.games.gibberers.bots import student
from gibble.games.gibberers.bots.explaining import clarity, explain, most_missed
from gibble.games.gibberers.bots.judging import verdict
from gibble.games.gibberers.bots.language import Language
from gibble.games.gibberers.bots.teaching import lesson_on, next_sentence, wants_support
from gibble.games.gibberers.state import REQUIRED_MEANINGS
from gibble.games.moves import Move, Offer, Phonics, View

# Of two entries that are about as clear, the Wonder scores more; chance keeps evenings from repeating.
WONDER_APPEAL = 0.04
WHIM = 0.08
CLEAR_ENOUGH = 0.55
# An entry without clues of its own is a last resort.
UNFAMILIAR = 0.4
MEANINGS_WEIGHED = 8
# For a table that is being taught, and one more for each time that it is stuck.
NEW_WORDS_A_ROUND = 2
# A table with no words yet needs a few more, to be told anything at all.
FIRST_WORDS = 5
# A first idea is something that can be pictured.
ABSTRACT_AT_FIRST = 0.5
# For an entry that brings nothing to mind.
SPARE_MEANINGS = ("thing", "place", "person", "animal", "tool", "food", "game", "idea", "machine", "work")


def prepare(view: View[Board], seat: int, facts: WorldFacts, chance: random.Random) -> Move:
    board = view.board
    language = Language(board.dictionary, facts)
    entries = [entry for card in board.cards for entry in card.entries]
    known = {entry: _within_reach(board, entry, language) for entry in entries}
    clarities = [
        0 if idea_of(entry.meanings, facts) in language.vocabulary else _clarity(entry, board, known[entry])
        for entry in entries
    ]
    if max(clarities) < CLEAR_ENOUGH and offered(view, "redraw"):
        return Move(seat, "redraw")
    appeals = [
        clear * (1 + WONDER_APPEAL * ("wonder" in entry.icons) + WHIM * chance.random())
        for entry, clear in zip(entries, clarities, strict=True)
    ]
    return Move(seat, "entry", str(appeals.index(max(appeals)) + 1))


def _clarity(entry: Entry, board: Board, language: Language) -> float:
    facts, idea = language.facts, idea_of(entry.meanings, language.facts)
    clear = clarity(clues_for(entry, facts), language.vocabulary, facts, board.generation)
    if board.round == 1 and "concept" in entry.icons:
        clear *= ABSTRACT_AT_FIRST
    return clear if idea in facts.clues else clear * UNFAMILIAR


def enlighten(
    view: View[Board], seat: int, phonics: Phonics, facts: WorldFacts, chance: random.Random
) -> Move | None:
    board = view.board
    language = Language(board.dictionary, facts)
    entry = _entry(board, language, phonics)
    if (offer := offered(view, "judge")) and board.answer:
        found = _verdict(board.answer.text, entry, board, phonics, facts)
        return Move(seat, "judge", found if any(one.value == found for one in offer.choices) else "wrong")
    if offer := offered(view, "point"):
        return Move(seat, "point", _drawing(offer, entry, language))
    if offer := offered(view, "meaning") or offered(view, "reveal_support"):
        meanings = _new_meanings(board, entry, language, phonics) or [
            choice.value for choice in offer.choices
        ]
        return Move(seat, offer.kind, favourite(meanings or SPARE_MEANINGS, chance))
    talking = offered(view, "say")
    if not talking or talking.aside or not board.word:
        return None
    if offered(view, "support") and wants_support(board, entry, language):
        return Move(seat, "support")
    words = next_sentence(board, board.word.spelling, entry, _within_reach(board, entry, language))
    return Move(seat, "say", " ".join(words)) if words else None


def _verdict(answer: str, entry: Entry, board: Board, phonics: Phonics, facts: WorldFacts) -> str:
    # On an open card, to name another entry is no near miss.
    others = (other for other in board.cards[0].entries if board.open_card and other != entry)
    if any(matches(answer, other.meanings, phonics) for other in others):
        return "right" if matches(answer, entry.meanings, phonics) else "wrong"
    return verdict(answer, entry.meanings, phonics, facts)


def _within_reach(board: Board, entry: Entry, language: Language) -> Language:
    """The words that the table has met, and the few others that would help most."""
    if not board.unmet:
        return language
    free = {term.word.spelling for term in board.dictionary if set(term.meanings) & set(REQUIRED_MEANINGS)}
    unmet, newly_met = set(board.unmet) - free, set(board.newly_met) - free
    known = Language((term for term in board.dictionary if term.word.spelling not in unmet), language.facts)
    met_before = len(known.ideas) - len(free) - len(newly_met)
    requests = sum(talk.kind != "sentence" for talk in board.talk)
    room = max(0, max(NEW_WORDS_A_ROUND, FIRST_WORDS - met_before) + requests - len(newly_met))
    clues, facts = clues_for(entry, language.facts), language.facts
    useful = {claim.idea for sentence in explain(clues, language.vocabulary, facts) for claim in sentence}
    new = most_missed(clues, sorted(useful - known.vocabulary), known.vocabulary, facts)[:room]
    barred = unmet - {language.words[idea] for idea in new}
    return Language((term for term in board.dictionary if term.word.spelling not in barred), facts)


def disclose(view: View[Board], seat: int, phonics: Phonics, facts: WorldFacts) -> Move:
    board = view.board
    entry = _entry(board, Language(board.dictionary, facts), phonics)
    possible = [choice.value for offer in view.offers if offer.kind == "disclose" for choice in offer.choices]
    number = str(board.cards[0].entries.index(entry) + 1)
    return Move(seat, "disclose", number if number in possible else possible[0])


def _entry(board: Board, language: Language, phonics: Phonics) -> Entry:
    """An open-card Mentor who left took the choice along, so go by what has been said and judged."""
    if board.entry:
        return board.entry
    beliefs = student.beliefs(board, language)

    def likelihood(entry: Entry) -> tuple[int, float, float]:
        verdicts = [
            talk.kind for talk in board.talk if talk.answer and matches(talk.answer, entry.meanings, phonics)
        ]
        return (
            ("right" in verdicts) - ("wrong" in verdicts),
            beliefs[entry.name],
            _clarity(entry, board, language),
        )

    return max(board.cards[0].entries, key=likelihood)


def _drawing(offer: Offer, entry: Entry, language: Language) -> str:
    facts = language.facts
    drawings = {idea_of((choice.value,), facts): choice.value for choice in offer.choices}
    if (itself := idea_of(entry.meanings, facts)) in drawings:
        return drawings[itself]
    return drawings[most_missed(clues_for(entry, facts), drawings, language.vocabulary, facts)[0]]


def _new_meanings(board: Board, entry: Entry, language: Language, phonics: Phonics) -> list[str]:
    """For a Support Word or Inspiration, best first. None is an answer, or in the dictionary already."""
    facts = language.facts
    clues = clues_for(entry, facts)
    answers = [entry] if board.entry else board.cards[0].entries
    barred = [meaning for answer in answers for meaning in answer.meanings]
    taken = {*language.vocabulary, idea_of(entry.meanings, facts), facts.idea([board.support_meaning])}
    ideas = dict.fromkeys([*(claim.idea for claim in profile(clues, facts) if claim.holds), *SPARE_MEANINGS])
    ranked = most_missed(clues, (idea for idea in ideas if idea not in taken), language.vocabulary, facts)
    listed = {meaning.casefold() for term in board.dictionary for meaning in term.meanings}
    best = [
        idea
        for idea in ranked[:MEANINGS_WEIGHED]
        if idea not in listed and not gives_away(idea, barred, phonics)
    ]
    if board.coining and board.coining.origin == "support":
        # One that can be taught saves the table the price of Telepathy.
        best[:3] = sorted(best[:3], key=lambda idea: len(lesson_on(idea, language)) < 2)
    return best
