"""Answers to questions that are no move. All of it is public: nothing here reads a view's secrets."""

from gibble.games.flibble.board import Board as FlibbleBoard
from gibble.games.flibble.views import numbered, rack_line
from gibble.games.gibberers.board import Board as GibberersBoard
from gibble.games.gibberers.board import Term
from gibble.games.moves import Line, Offer, Word, line
from gibble.games.party.views import PartyView
from gibble.lines.catalogue import section
from gibble.voice import menus
from gibble.voice.grammar import Request, fill

RECAP_SENTENCES = 4
ALWAYS_TAUGHT = ("repeat", "recap", "score", "turn", "rules", "settings")
# Rare enough that help would only be longer for naming them.
NOT_TAUGHT = (
    "set",
    "say",
    "make_owner",
    "replace",
    "remove",
    "leave",
    "match",
    "claim",
    "be_table",
    "be_passed",
)


def answer(request: Request, view: PartyView) -> list[Line]:
    board = view.board
    match request.name:
        case "help":
            return _help(view)
        case "rules":
            return [line(f"voice.rules_{view.game or 'lobby'}")]
        case "turn":
            return [_turn(view)]
        case "score":
            return _score(view)
        case "recap":
            return _recap(view)
        case "choices":
            offer = menus.main_offer(view)
            return menus.choice_lines(offer, view) if offer else [line("voice.no_choices")]
        case "not_offered":
            in_charge = any(offer.kind == "set" for offer in view.offers)
            return [
                line(
                    f"voice.no_{request.about}" if in_charge or request.about == "undo" else "voice.not_yours"
                )
            ]
        case "settings":
            names = tuple(offer.label for offer in view.offers if offer.kind == "set")
            return [line("voice.settings", names=names) if names else line("voice.no_choices")]
    if not isinstance(board, GibberersBoard) or not board.dictionary:
        return [line("voice.no_dictionary")]
    if request.name == "dictionary":
        return [_gloss(term) for term in board.dictionary]
    term = next((term for term in board.dictionary if term.word.spelling == request.about), None)
    if term is None:
        return [line("voice.not_found")]
    if not term.meanings:
        return [line("voice.meaning_is_secret", word=term.word)]
    if request.name == "look_up_meaning":
        return [line("voice.is_said", meaning=term.meanings[0], word=term.word)]
    return [line("voice.means", word=term.word, meanings=term.meanings[:2])]


def replies_now(view: PartyView) -> list[Line]:
    """What the open question takes, or else the commands."""
    direct = [offer for offer in _taught(view) if menus.is_question(view) and not offer.aside]
    main = menus.main_offer(view)
    if not main or not menus.is_question(view):
        return _commands(view)
    lines = menus.choice_lines(main, view) if main.takes == "choice" and len(direct) <= 1 else []
    if not lines or main not in direct:
        examples = tuple(_example(offer, view) for offer in direct)
        lines += [line("voice.help_now", phrases=examples)] if examples else []
    return lines


def _taught(view: PartyView) -> list[Offer]:
    untaught = (*NOT_TAUGHT, "join", "add_bot") if view.phase not in ("lobby", "over") else NOT_TAUGHT
    return [offer for offer in view.offers if offer.kind not in untaught]


def _commands(view: PartyView) -> list[Line]:
    offers = [offer for offer in _taught(view) if offer.aside or not menus.is_question(view)]
    requests = section("phrases")["requests"]
    phrases = (*(_example(offer, view) for offer in offers), *(requests[name][0] for name in ALWAYS_TAUGHT))
    return [line("voice.help_aside", phrases=phrases)]


def _help(view: PartyView) -> list[Line]:
    lines = replies_now(view) + (_commands(view) if menus.is_question(view) else [])
    return lines + ([line("voice.help_gibberers")] if view.game == "gibberers" else [])


def _example(offer: Offer, view: PartyView) -> Line:
    names = [
        menus.name_of(choice, offer)
        for choice in offer.choices
        if not offer.secret and offer.takes == "choice"
    ]
    value = next(filter(None, names), (section("voice")["example_value"],))
    return line("common.sentence", items=fill(section("phrases")["offers"][offer.kind][0], offer, value))


def _names(view: PartyView, seats: tuple[int, ...]) -> Line:
    return line("common.list", items=tuple(seat.name for seat in view.seats if seat.seat in seats))


def _turn(view: PartyView) -> Line:
    if view.waiting:
        return line("voice.turn", names=_names(view, view.waiting))
    if isinstance(view.board, GibberersBoard) and view.phase == "enlighten":
        return line("voice.turn_mentor", name=_names(view, (view.board.mentor,)))
    return line("voice.turn_anyone")


def _score(view: PartyView) -> list[Line]:
    board = view.board
    if isinstance(board, GibberersBoard):
        return [
            line(
                "voice.progress",
                round=board.round,
                rounds=sum(board.schedule),
                score=board.score,
                tokens=board.tokens,
            )
        ]
    if board is None:
        return [line("voice.no_score")]
    cubes = tuple(line("voice.cubes", name=row.name, count=row.cubes) for row in board.standings)
    points = tuple(
        line("flibble.points", name=row.name, count=row.score) for row in board.standings if row.score
    )
    return [
        line("voice.standings", standings=cubes),
        *([line("voice.points", points=points)] if points else []),
    ]


def _recap(view: PartyView) -> list[Line]:
    board = view.board
    if isinstance(board, FlibbleBoard):
        words = [
            line("flibble.word_by", name=_names(view, (shown.author,)), word=shown.word)
            for shown in board.words
        ]
        return [
            *numbered(board.definitions),
            *(words or ([rack_line(board.rack)] if board.rack else [])),
            view.prompt,
        ]
    if board is None:
        return (
            [line("voice.players", names=_names(view, tuple(seat.seat for seat in view.seats)))]
            if view.seats
            else [view.prompt]
        )
    lines = _score(view) if board.round else []
    if board.open_card and view.phase in ("prepare", "enlighten", "disclose"):
        entries = tuple(entry.name for entry in board.cards[0].entries)
        lines.append(line("gibberers.open_card", entries=line("common.list", items=entries)))
    if view.phase != "enlighten" or not board.word:
        return [*lines, view.prompt]
    lines.append(line("voice.recap_word", word=board.word))
    terms = {term.word.spelling: term for term in board.dictionary}
    for talk in [talk for talk in board.talk if talk.kind == "sentence"][-RECAP_SENTENCES:]:
        said: tuple[Word | str, ...] = tuple(
            terms[text].word if text in terms else text for text in talk.words
        )
        glosses = tuple(
            terms[text].meanings[0] if text in terms and terms[text].meanings else word
            for text, word in zip(talk.words, said, strict=True)
        )
        lines.append(
            line("voice.recap_sentence", sentence=line("common.sentence", items=said), glosses=glosses)
        )
    if wrong := tuple(talk.answer for talk in board.talk if talk.kind == "wrong"):
        lines.append(line("voice.recap_wrong", answers=wrong))
    return lines


def _gloss(term: Term) -> Line:
    if not term.meanings:
        return line("voice.secret_word", word=term.word)
    return line("gibberers.gloss", word=term.word, meaning=term.meanings[0])
