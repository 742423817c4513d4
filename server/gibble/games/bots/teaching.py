"""What the App Mentor says next."""

from gibble.games.bots import turns
from gibble.games.bots.explaining import TRUE_ENOUGH, explain
from gibble.games.bots.guessing import Clues
from gibble.games.bots.ideas import clues_for, clues_for_idea, idea_of, parts, profile
from gibble.games.bots.language import Language, reword
from gibble.games.bots.lore import Claim, Sentence
from gibble.games.cards import Entry
from gibble.games.gibberers.board import Board, Talk

Words = tuple[str, ...]

WORDS_REPLIED_TO = 3
# The Support Word comes when the dictionary has run dry, or at this request for more.
REQUESTS_BEFORE_SUPPORT = 3


def next_sentence(board: Board, entry: Entry, language: Language) -> Words:
    """Nothing, when it is the Students' turn."""
    assert board.word
    clues = clues_for(entry, language.lore)
    said = turns.mentor_sentences(board)
    waiting = turns.unanswered(board, language)
    if waiting and turns.asked_about(waiting, language):
        return _reply(waiting, board, entry, language)
    for words in (*_inspired(board, clues, language), *_supported(board, clues, language)):
        if words not in said:
            return words
    if not turns.owes_a_sentence(board, language):
        return ()
    if (
        waiting
        and waiting.kind == "wrong"
        and (contrast := _contrast(waiting.answer, board, clues, language))
    ):
        return contrast
    plan = [language.say(sentence) for sentence in explain(clues, language.vocabulary, language.lore)]
    plan = plan or [language.say((Claim("i"), Claim("know")))]
    bodies = [tuple(word for word in words if word != board.word.spelling) for words in said]
    # Once all is said it starts again from the best, since a sentence is heard only once.
    words = min(plan, key=bodies.count)
    return words if said else (board.word.spelling, *words)


def wants_support(board: Board, entry: Entry, language: Language) -> bool:
    # With an open card, a meaning could not be kept in mind.
    waiting = turns.unanswered(board, language)
    if board.open_card or not waiting or not turns.wants_more(waiting, language):
        return False
    requests = sum(talk.kind != "sentence" for talk in board.talk)
    plan = explain(clues_for(entry, language.lore), language.vocabulary, language.lore)
    return requests >= REQUESTS_BEFORE_SUPPORT or len(turns.mentor_sentences(board)) >= len(plan)


def _reply(question: Talk, board: Board, entry: Entry, language: Language) -> Words:
    """Yes to the words that fit and No to those that do not, so that "animal big?" gets a usable answer."""
    lore = language.lore
    subject = idea_of(entry.meanings, lore)
    clues = clues_for(entry, lore)
    if board.support and board.support_meaning and question.words[0] == board.support.spelling:
        subject = idea_of((board.support_meaning,), lore)
        clues = clues_for_idea(subject, lore)
    known = profile(clues, lore)
    fits, misfits = [], []
    for idea in list(dict.fromkeys(claim.idea for claim in turns.asked_about(question, language))):
        strength = known.get(Claim(idea), 0)
        if idea == subject or strength >= max(TRUE_ENOUGH, known.get(Claim(idea, False), 0)):
            fits.append(Claim(idea))
        elif subject in lore.paraphrases:
            misfits.append(Claim(idea, holds=False))
    claims = (*fits, *misfits)[:WORDS_REPLIED_TO]
    if not claims:
        return language.say((Claim("i"), Claim("know", holds=False)))
    return language.say((Claim("yes"), *claims) if fits else claims)


def _contrast(answer: str, board: Board, clues: Clues, language: Language) -> Words:
    """Denies what is plainest about a wrong answer and untrue of the entry, then adds something true."""
    lore = language.lore
    known = profile(clues, lore)
    mistaken = profile(clues_for_idea(idea_of((answer,), lore), lore), lore)
    untrue = [
        claim
        for claim, strength in mistaken.items()
        if claim.holds and strength >= 0.7 and claim not in known and claim.idea in language.vocabulary
    ]
    told = {claim for words in turns.mentor_sentences(board) for claim in language.hear(words)}
    fresh = (sentence for sentence in explain(clues, language.vocabulary, lore) if not set(sentence) <= told)
    more = next(fresh, ())
    denials = [Claim(claim.idea, False) for claim in untrue if Claim(claim.idea, False) not in (*told, *more)]
    return language.say((denials[0], *more)) if denials and 0 < len(more) <= 3 else ()


def _inspired(board: Board, clues: Clues, language: Language) -> list[Words]:
    """The word that Inspiration bought is put to use at once."""
    assert board.word
    if "inspiration" not in board.hints:
        return []
    said = {word for words in turns.mentor_sentences(board) for word in words}
    bought = {
        term.word.spelling
        for term in board.dictionary
        if term.origin == "inspiration" and term.generation == board.generation
    }
    plan = map(language.say, explain(clues, language.vocabulary, language.lore))
    return [(board.word.spelling, *words) for words in plan if set(words) & (bought - said)][:1]


def _supported(board: Board, clues: Clues, language: Language) -> list[Words]:
    """A sentence that teaches the Support Word, and one that uses it."""
    assert board.word
    if not board.support or not board.support_meaning:
        return []
    lore, support = language.lore, board.support.spelling
    idea = idea_of((board.support_meaning,), lore)
    said = turns.mentor_sentences(board)
    # Counted, not compared: a word bought since then could change the wording.
    if any(support in words[1:] for words in said):
        return []
    vocabulary = language.vocabulary - {idea}
    lesson = reword((Claim(idea),), vocabulary, lore).claims or next(
        iter(explain(clues_for_idea(idea, lore) or (parts(idea, lore),), vocabulary, lore)), ()
    )
    plan = explain(clues, vocabulary | {idea}, lore)
    use: Sentence = next((sentence for sentence in plan if Claim(idea) in sentence), (Claim(idea),))
    used = [word for claim in use for word in ((support,) if claim.idea == idea else language.say((claim,)))]
    taught = [(support, *language.say(lesson))] if lesson else []
    return [*taught, (board.word.spelling, *used)]
