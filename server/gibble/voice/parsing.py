"""From what the listener may have heard to what was meant."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gibble.games.moves import Word
from gibble.lines.catalogue import section
from gibble.voice import dictation
from gibble.voice.grammar import Grammar, Intent, Take
from gibble.voice.menus import Phrase
from gibble.voice.phonics import for_speech
from gibble_speech.listening import Candidate, Heard, Vocabulary

# How far behind the likeliest reading one that makes sense may be. Less, where anything could be a value.
MARGIN = 6.0
DICTATION_MARGIN = 2.0


@dataclass(frozen=True)
class Parse:
    heard: tuple[Heard, ...] = ()
    # Whether it began with the wake word.
    woken: bool = False
    intent: Intent | None = None
    # The part that holds the value, when that is still to be made out.
    rest: tuple[Heard, ...] = ()
    after_lead: bool = False

    @property
    def is_whole(self) -> bool:
        """Whether every word of it was expected."""
        if not self.rest or not isinstance(self.intent, Take):
            return self.intent is not None and not self.rest
        return dictation.is_listed(self.intent.offer, self.rest)


def parts_of(grammars: Iterable[Grammar]) -> set[str | Word]:
    """All that the listener should expect."""
    phrases = section("phrases")
    parts: set[str | Word] = {phrases["wake"], *phrases["politeness"]}
    parts.update(reply for replies in phrases["replies"].values() for reply in replies)
    for grammar in grammars:
        for phrase in (*grammar.commands, *grammar.leads):
            parts.update(phrase)
        for take in (grammar.dictation, *(grammar.leads.values() if grammar.asking else ())):
            if isinstance(take, Take):
                parts.update(dictation.expected(take.offer))
    return parts


def vocabulary(parts: Iterable[str | Word]) -> Vocabulary:
    ordered = sorted(parts, key=str)
    words = tuple(for_speech(part) for part in ordered if isinstance(part, Word))
    return Vocabulary(words, tuple(part for part in ordered if isinstance(part, str)))


def _key(phrase: Phrase) -> str:
    # An invented word may be spelt like an English one.
    return " ".join(f"*{part.spelling}" if isinstance(part, Word) else part for part in phrase)


def _heard_key(heard: Sequence[Heard]) -> str:
    return " ".join(f"*{item.text}" if item.kind == "word" else item.text for item in heard)


class Parser:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._commands = {_key(phrase): intent for phrase, intent in grammar.commands.items()}
        self._replies = {_key(phrase): intent for phrase, intent in grammar.replies.items()}
        self._leads = {_key(phrase): intent for phrase, intent in grammar.leads.items()}

    def best(self, candidates: Sequence[Candidate]) -> Parse:
        if not candidates or not candidates[0].heard:
            return Parse()
        parses = [(self.parse(candidate.heard), candidate.behind) for candidate in candidates]
        likeliest = parses[0][0]
        inventing = isinstance(likeliest.intent, Take) and likeliest.intent.offer.kind != "join"
        margin = DICTATION_MARGIN if likeliest.rest and inventing else MARGIN
        whole = (parse for parse, behind in parses if parse.is_whole and behind <= margin)
        led = (parse for parse, behind in parses if parse.after_lead and behind <= DICTATION_MARGIN)
        return next(whole, None) or next(led, likeliest)

    def parse(self, heard: tuple[Heard, ...]) -> Parse:
        """A phrase counts only if it is all that was said, so that chatter which holds one moves nothing."""
        phrases, said = section("phrases"), list(heard)
        for end in (0, -1):
            if len(said) > 1 and said[end].text in phrases["politeness"]:
                del said[end]
        woken = bool(said) and said[0].text == phrases["wake"]
        said = said[woken:]
        if intent := (self._commands if woken else self._replies).get(_heard_key(said)):
            return Parse(heard, woken, intent)
        for length in range(len(said) - 1, 0, -1):
            lead = self._leads.get(_heard_key(said[:length]))
            if lead and (woken or (self._grammar.asking and isinstance(lead, Take) and not lead.offer.aside)):
                return Parse(heard, woken, lead, tuple(said[length:]), after_lead=True)
        if said and self._grammar.dictation and not woken:
            return Parse(heard, woken, self._grammar.dictation, heard)
        return Parse(heard, woken)
