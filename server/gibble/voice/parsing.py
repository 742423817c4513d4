"""From what the listener heard to what was meant."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gibble.games.moves import Word
from gibble.lines.catalogue import section
from gibble.voice import dictation
from gibble.voice.grammar import Grammar, Intent, Take
from gibble.voice.menus import Phrase
from gibble.voice.phonics import for_speech
from gibble_speech.listening import Heard, Vocabulary


@dataclass(frozen=True)
class Parse:
    # Whether it began with the wake word.
    woken: bool
    intent: Intent | None = None
    # What followed the lead, when the intent is a value still to be made out.
    rest: tuple[Heard, ...] = ()
    after_lead: bool = False


def vocabulary(grammars: Iterable[Grammar]) -> Vocabulary:
    """One for all of a room's microphones, since each costs a graph."""
    phrases = section("phrases")
    parts: set[str | Word] = {phrases["wake"], *phrases["politeness"]}
    for grammar in grammars:
        for phrase in (*grammar.commands, *grammar.leads):
            parts.update(phrase)
        for take in (grammar.dictation, *(grammar.leads.values() if grammar.asking else ())):
            if isinstance(take, Take):
                parts.update(dictation.expected(take.offer))
    words = sorted((part for part in parts if isinstance(part, Word)), key=lambda word: word.spelling)
    return Vocabulary(
        tuple(map(for_speech, words)), tuple(sorted(part for part in parts if isinstance(part, str)))
    )


def _key(phrase: Phrase) -> str:
    # An invented word may be spelt like an English one.
    return " ".join(f"*{part.spelling}" if isinstance(part, Word) else part for part in phrase)


def _heard_key(heard: Sequence[Heard]) -> str:
    return " ".join(f"*{item.text}" if item.kind == "word" else item.text for item in heard)


def parse(heard: Sequence[Heard], grammar: Grammar) -> Parse:
    """A phrase counts only if it is all that was said, so that chatter which contains one moves nothing."""
    phrases = section("phrases")
    said = list(heard)
    for end in (0, -1):
        if len(said) > 1 and said[end].text in phrases["politeness"]:
            del said[end]
    woken = bool(said) and said[0].text == phrases["wake"]
    said = said[woken:]
    known = {
        _key(phrase): intent for phrase, intent in (grammar.commands if woken else grammar.replies).items()
    }
    if intent := known.get(_heard_key(said)):
        return Parse(woken, intent)
    leads = {
        _key(phrase): intent
        for phrase, intent in grammar.leads.items()
        if woken or (grammar.asking and isinstance(intent, Take) and not intent.offer.aside)
    }
    for length in range(len(said) - 1, 0, -1):
        if lead := leads.get(_heard_key(said[:length])):
            return Parse(woken, lead, tuple(said[length:]), after_lead=True)
    if said and grammar.dictation and not woken:
        return Parse(woken, grammar.dictation, tuple(said))
    return Parse(woken)
