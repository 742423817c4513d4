"""Answers to questions that are no move. They hold nothing but what the asker's own view does."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from gibble.games.moves import Line, Offer, line, verbatim
from gibble.games.party.views import PartyView
from gibble.games.telling import Glossed, numbered, rack_line
from gibble.lines.catalogue import plain, render, section, spec_of
from gibble.voice import boards, examples, menus
from gibble.voice.dialogue import answers
from gibble.voice.intents import Request

ALWAYS_TAUGHT = ("repeat", "score", "rules")
HARMLESS = ("rules", "score", "turn", "address", "settings", "question")
# "Repeat" goes back about five seconds.
REPEATED_CHARACTERS = 90
# Help has this much room for examples, so that it takes ten seconds at most.
HELP_CHARACTERS = 80


def answer(request: Request, view: PartyView) -> list[Line]:
    if not boards.holds(request.name, view):
        wordless = request.name in boards.DICTIONARY_REQUESTS
        return [line("voice.no_dictionary" if wordless else "voice.nothing_to_read")]
    match request.name:
        case "help":
            return _help(view)
        case "question":
            return answers.answer(request, view)
        case "rules":
            return list(view.rules)
        case "turn":
            return [_turn(view), *[view.prompt] * view.paused]
        case "score":
            return view.telling.score()
        case "recap":
            return view.telling.recap()
        case "choices":
            offer = menus.main_offer(view)
            return menus.choice_lines(offer, view) if offer else [line("voice.no_choices")]
        case "not_offered":
            return [_not_offered(request.about, view), *[view.prompt] * view.paused]
        case "which":
            return [
                line(
                    "voice.which",
                    choices=tuple(offer.label for offer in view.offers if offer.kind == request.about),
                )
            ]
        case "settings":
            names = tuple(offer.label for offer in view.offers if offer.kind == "set")
            return [line("voice.settings", names=names) if names else line("voice.no_choices")]
        case "definition" | "definitions":
            return _definitions(request, view)
        case "letters":
            return [rack_line(view.telling.rack())]
        case "word":
            return [line("voice.word_again", word=word) for word in view.telling.words()]
        case "clue":
            return [line("common.clue", sentence=line("common.sentence", items=view.telling.last_clue()))]
        case "dictionary":
            return [_gloss(term) for term in view.telling.terms()]
        case "look_up_word" | "look_up_meaning":
            return [_look_up(request, view)]
    return [line(f"voice.{request.name}")]


def latest(news: Sequence[Line]) -> list[Line]:
    """The end of the news, without any signal to act."""
    kept: list[Line] = []
    for said in reversed(news):
        if spec_of(said.key).firm:
            continue
        if kept and sum(len(plain(render(one))) for one in (said, *kept)) > REPEATED_CHARACTERS:
            break
        kept.insert(0, said)
    return kept


def _not_offered(kind: str, view: PartyView) -> Line:
    if f"no_{kind}" not in section("voice"):
        return line("voice.not_now")
    in_charge = any(offer.kind == "set" for offer in view.offers)
    return line(
        f"voice.no_{kind}" if in_charge or kind in section("phrases")["anyones"] else "voice.not_yours"
    )


def _definitions(request: Request, view: PartyView) -> list[Line]:
    every = numbered(view.telling.definitions())
    if request.name == "definitions":
        return list(every)
    number = int(request.about or 0)
    return [
        every[number - 1] if 0 < number <= len(every) else line("voice.which_definition", count=len(every))
    ]


def _look_up(request: Request, view: PartyView) -> Line:
    term = next((term for term in view.telling.terms() if term.word.spelling == request.about), None)
    if term is None:
        return line("voice.not_found")
    if not term.meanings:
        return line("voice.meaning_is_secret", word=term.word)
    if request.name == "look_up_meaning":
        return line("voice.is_said", meaning=term.meanings[0], word=term.word)
    return line("voice.means", word=term.word, meanings=term.meanings[:2])


def replies_now(view: PartyView) -> list[Line]:
    """What the open question takes, or else the commands."""
    main = menus.main_offer(view)
    if not main or not menus.is_question(view):
        return _commands(view)
    direct = [offer for offer in view.offers if not offer.aside and (not offer.voice.rare or offer is main)]
    if main.takes == "choice" and len(direct) == 1:
        return menus.choice_lines(main, view)
    return [line("voice.help_now", phrases=_first_few(map(_example, direct)))]


def _commands(view: PartyView) -> list[Line]:
    offers = [one for one in view.offers if not one.voice.rare and (one.aside or not menus.is_question(view))]
    phrases = (*map(_example, offers), *(examples.sections()[name][0] for name in ALWAYS_TAUGHT))
    return [line("voice.help_aside", phrases=_first_few(phrases))]


def _first_few(phrases: Iterable[Line | str]) -> tuple[Line | str, ...]:
    every = tuple(phrases)
    lengths = accumulate(len(plain(render(verbatim(phrase)))) + len("; ") for phrase in every)
    return every[: max(1, sum(length <= HELP_CHARACTERS for length in lengths))]


def _help(view: PartyView) -> list[Line]:
    main = menus.main_offer(view)
    if not main or not menus.is_question(view):
        return _commands(view)
    lines = replies_now(view)
    if sum(len(plain(render(one))) for one in lines) > HELP_CHARACTERS + len(
        section("voice")["help_now"]["text"]
    ):
        lines = [line("voice.help_choosing")]
    return [*lines, line("voice.help_ask")]


def _example(offer: Offer) -> Line | str:
    """The plainest example of its kind or, for lack of one, its label."""
    like = "coin" if offer.takes == "letters" else offer.kind
    if offer.voice.words and not menus.words_in(offer.label):
        return line("common.sentence", items=offer.voice.words)
    if offer.voice.words or like not in examples.sections():
        return offer.label
    open_choices = offer.choices if offer.takes == "choice" and not offer.secret else ()
    names = (name for choice in open_choices for name in menus.names_of(choice, offer))
    value = next(names, section("voice")["example_value"])
    return re.sub(r"\{\w+\}", lambda _: value, examples.sections()[like][0])


def _names(view: PartyView, seats: tuple[int, ...]) -> Line:
    return line("common.list", items=tuple(seat.name for seat in view.seats if seat.seat in seats))


def _turn(view: PartyView) -> Line:
    return line("voice.turn", names=_names(view, view.waiting)) if view.waiting else view.telling.turn()


def _gloss(term: Glossed) -> Line:
    if not term.meanings:
        return line("voice.secret_word", word=term.word)
    return line("common.gloss", word=term.word, meaning=term.meanings[0])
