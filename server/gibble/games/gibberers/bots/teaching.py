"""What the App Mentor says next."""

from gibble.games.bots.ideas import clues_for, clues_for_idea, idea_of, implied, parts, profile
from gibble.games.bots.rewording import reword
from gibble.games.bots.world_facts import Claim, Sentence
from gibble.games.cards import Entry
from gibble.games.gibberers.board import Board, Talk
from gibble.games.gibberers.bots import turns
from gibble.games.gibberers.bots.explaining import explain
from gibble.games.gibberers.bots.guessing import Clues
from gibble.games.gibberers.bots.language import I_DO_NOT_KNOW, Language

Words = tuple[str, ...]

OPENING = 3
WORDS_REPLIED_TO = 3
# The Support Word comes when the dictionary has run dry, or at this request for more.
REQUESTS_BEFORE_SUPPORT = 3


def next_sentence(board: Board, word: str, entry: Entry, language: Language) -> Words:
    """Nothing, when it is the Students' turn."""
    clues = clues_for(entry, language.facts)
    said = turns.mentor_sentences(board)
    waiting = turns.unanswered(board, language)
    if waiting and turns.asked_about(waiting, language):
        return _reply(waiting, board, entry, language)
    supported = _supported(board, word, clues, language)
    if waiting and supported and waiting.words == supported[0][:1]:
        return supported[0]
    # Looked for by its word, since a word bought later could change the sentences.
    support_used = board.support and any(board.support.spelling in words[1:] for words in said)
    for words in (*_inspired(board, word, clues, language), *([] if support_used else supported)):
        if words not in said:
            return words

    plan = [language.say(sentence) for sentence in explain(clues, language.vocabulary, language.facts)]
    if len(said) >= min(OPENING, len(plan)) and not turns.owes_a_sentence(board, language):
        return ()
    if (
        waiting
        and waiting.kind == "wrong"
        and (contrast := _contrast(waiting.answer, board, clues, language))
    ):
        return contrast

    def times_said(words: Words) -> int:
        return sum(set(words) <= set(earlier) for earlier in said)

    # Once all is said it starts again from the best, since a sentence is heard only once.
    words = min([*plan, *supported[-1:]], key=times_said, default=(word,))
    return words if said or word in words else (word, *words)


def wants_support(board: Board, entry: Entry, language: Language) -> bool:
    # With an open card there is nowhere to keep its meaning.
    if board.open_card:
        return False
    plan = explain(clues_for(entry, language.facts), language.vocabulary, language.facts)
    waiting = turns.unanswered(board, language)
    if not waiting or not turns.wants_more(waiting, language):
        return not plan
    said = [set(words) for words in turns.mentor_sentences(board)]
    run_dry = all(any(set(language.say(sentence)) <= words for words in said) for sentence in plan)
    return run_dry or sum(talk.kind != "sentence" for talk in board.talk) >= REQUESTS_BEFORE_SUPPORT


def lesson_on(idea: str, language: Language) -> Sentence:
    """One sentence for an idea, without its own word."""
    facts, vocabulary = language.facts, language.vocabulary - {idea}
    clues = clues_for_idea(idea, facts) or (parts(idea, facts),)
    # The first clue says what kind of thing it is, which is worth hearing even in part.
    wordings = (reword((Claim(idea),), vocabulary, facts).claims, reword(clues[0], vocabulary, facts).claims)
    return next(filter(None, (*wordings, *explain(clues, vocabulary, facts))), ())


def _reply(question: Talk, board: Board, entry: Entry, language: Language) -> Words:
    """Yes to the words that fit and No to those that do not, so that "animal big?" gets a usable answer."""
    facts = language.facts
    subject, clues = idea_of(entry.meanings, facts), clues_for(entry, facts)
    plan = explain(clues, language.vocabulary, facts)
    if board.support and board.support_meaning and question.words[0] == board.support.spelling:
        subject = idea_of((board.support_meaning,), facts)
        clues, plan = clues_for_idea(subject, facts)[:2], (lesson_on(subject, language),)
    stated = {Claim(subject), *(claim for sentence in (*clues, *plan) for claim in sentence)}
    true = implied((claim for clue in clues for claim in clue), facts) | stated
    true -= {Claim(claim.idea) for claim in stated if not claim.holds} - stated
    asked = list(dict.fromkeys(Claim(claim.idea) for claim in turns.asked_about(question, language)))
    fits = [claim for claim in asked if claim in true]
    # Of an unfamiliar entry it cannot tell what is untrue.
    misfits = [
        Claim(claim.idea, False) for claim in asked if claim not in true and subject in facts.paraphrases
    ]
    claims = (*fits, *misfits)[:WORDS_REPLIED_TO]
    if len(asked) == 1:
        # A bare Yes to "person?" would mislead, when the truth is "animal love person".
        claims = next((sentence for sentence in plan if asked[0] in sentence), claims)
    return language.say((Claim("yes"), *claims) if fits else claims or I_DO_NOT_KNOW)


def _contrast(answer: str, board: Board, clues: Clues, language: Language) -> Words:
    """Denies what is plainest about a wrong answer and untrue of the entry, then adds something true."""
    facts = language.facts
    known = profile(clues, facts)
    mistaken = profile(clues_for_idea(idea_of((answer,), facts), facts), facts)
    untrue = [
        claim
        for claim, strength in mistaken.items()
        if claim.holds and strength >= 0.7 and claim not in known and claim.idea in language.vocabulary
    ]
    told = {claim for words in turns.mentor_sentences(board) for claim in language.hear(words)}
    fresh = (sentence for sentence in explain(clues, language.vocabulary, facts) if not set(sentence) <= told)
    more = next(fresh, ())
    denials = [Claim(claim.idea, False) for claim in untrue if Claim(claim.idea, False) not in (*told, *more)]
    return language.say((denials[0], *more)) if denials and 0 < len(more) <= 3 else ()


def _inspired(board: Board, word: str, clues: Clues, language: Language) -> list[Words]:
    """The word that Inspiration bought is put to use at once."""
    if not board.has_bought("inspiration"):
        return []
    said = {one for words in turns.mentor_sentences(board) for one in words}
    bought = {
        term.word.spelling
        for term in board.dictionary
        if term.origin == "inspiration" and term.generation == board.generation
    }
    plan = map(language.say, explain(clues, language.vocabulary, language.facts))
    return [(word, *words) for words in plan if set(words) & (bought - said)][:1]


def _supported(board: Board, word: str, clues: Clues, language: Language) -> list[Words]:
    """A sentence that teaches the Support Word, and one that uses it."""
    if not board.support or not board.support_meaning:
        return []
    support, idea = board.support.spelling, idea_of((board.support_meaning,), language.facts)
    lesson = lesson_on(idea, language)
    plan = explain(clues, language.vocabulary | {idea}, language.facts)
    use: Sentence = next((sentence for sentence in plan if Claim(idea) in sentence), (Claim(idea),))
    used = [one for claim in use for one in ((support,) if claim.idea == idea else language.say((claim,)))]
    taught = [(support, *language.say(lesson))] if lesson else []
    return [*taught, (word, *used)]
