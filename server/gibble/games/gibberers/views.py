"""What each viewer sees of Gibberers. The `*_offers` modules say what they may do."""

from dataclasses import replace

from gibble.games.gibberers import familiarity, tally
from gibble.games.gibberers.board import Board, Coining, Lesson
from gibble.games.gibberers.coining import is_secret
from gibble.games.gibberers.coining_offers import coining_view
from gibble.games.gibberers.enlighten_offers import enlighten_view, hint_prices
from gibble.games.gibberers.founding import suggested_names
from gibble.games.gibberers.practice_offers import practice_view, teaching_offers
from gibble.games.gibberers.rounds import affordable_bonuses, bonus_cost, disclosable, points
from gibble.games.gibberers.state import Gibberers
from gibble.games.moves import (
    COSTLY,
    INVITED,
    TABLE,
    Choice,
    Offer,
    Phonics,
    Takes,
    View,
    Voicing,
    line,
    verbatim,
)

ICON_PICTURES = {"daily": "🏠", "concept": "💡", "military": "🛡️", "science": "🔬", "wonder": "✨"}


def view(state: Gibberers, seat: int, phonics: Phonics) -> View[Board]:
    shown = _phase_view(state, seat, phonics)
    prompt = line("gibberers.propose_teaching") if state.proposing else shown.prompt
    offers = (*shown.offers, *teaching_offers(state, seat))
    if seat == TABLE and state.civilization and not state.round_number:
        label, voice = line("gibberers.rechristen"), Voicing(costly=True, rare=True)
        offers += (Offer("rechristen", label, "name", current=state.civilization, aside=True, voice=voice),)
    return replace(shown, prompt=prompt, offers=offers)


def _phase_view(state: Gibberers, seat: int, phonics: Phonics) -> View[Board]:
    shown = View(
        phase=state.phase,
        stage=f"{state.round_number or -len(state.dictionary)}.{state.phase}",
        prompt=line(f"gibberers.in_{state.phase}", name=state.mentor.name, civilization=state.civilization),
        board=_board(state, seat),
    )
    match state.phase:
        case "naming":
            return _naming(state, shown, phonics)
        case "founding":
            shown = coining_view(state, seat, shown, phonics)
            quick = Offer(
                "quick_start",
                line("gibberers.quick_start"),
                confirm=line("gibberers.quick_start_sure"),
                aside=True,
                voice=Voicing(otherwise="own_words"),
            )
            return replace(shown, offers=(*shown.offers, quick))
        case "practice":
            return practice_view(state, seat, shown)
        case "ritual":
            return _ritual(state, seat, shown)
        case "prepare":
            return _prepare(state, seat, shown, phonics)
        case "enlighten":
            return enlighten_view(state, seat, shown, phonics)
        case "disclose":
            return _disclose(state, seat, shown, phonics)
        case "apply":
            if state.coining:
                return coining_view(state, seat, shown, phonics)
            return _after_a_round(state, seat, _apply(state, shown))
        case "tally":
            return _after_a_round(state, seat, _tally(state, shown))
        case "over":
            return shown


def _naming(state: Gibberers, shown: View[Board], phonics: Phonics) -> View[Board]:
    names = suggested_names(state, phonics)
    suggestions = tuple(Choice(name, verbatim(phonics.word(name))) for name in names)
    offer = Offer("name", line("gibberers.name"), "name", suggestions, voice=Voicing(amended_by="rechristen"))
    return replace(shown, offers=(offer,))


def _ritual(state: Gibberers, seat: int, shown: View[Board]) -> View[Board]:
    due = next(player for player in state.players if player.seat not in state.introduced)
    greeting = line("gibberers.introduction", i=state.basic("I"), know=state.basic("know"), name=due.name)
    shown = replace(shown, prompt=line("gibberers.in_ritual", name=due.name), waiting=(due.seat,))
    if seat != due.seat:
        return replace(shown, prompt=line("gibberers.app_greets", name=due.name)) if due.bot else shown
    offer = Offer(
        "introduce",
        greeting,
        personal=True,
        voice=Voicing(words=(state.basic("I"), state.basic("know")), aloud=True),
    )
    return replace(shown, prompt=line("gibberers.ask_introduce", greeting=greeting), offers=(offer,))


def _entries(state: Gibberers) -> tuple[Choice, ...]:
    entries = (entry for card in state.now.cards for entry in card.entries)
    choices = []
    for number, entry in enumerate(entries, 1):
        icons = line("common.list", items=tuple(line(f"gibberers.icon_{icon}") for icon in entry.icons))
        label = (
            verbatim(entry.name)
            if state.now.open_card
            else line("gibberers.entry", meaning=entry.name, icons=icons)
        )
        choices.append(Choice(str(number), label, entry.picture))
    return tuple(choices)


def _prepare(state: Gibberers, seat: int, shown: View[Board], phonics: Phonics) -> View[Board]:
    now = state.now
    shown = replace(shown, waiting=(now.mentor,))
    if seat != now.mentor:
        return (
            replace(shown, prompt=line("gibberers.app_prepares", name=state.mentor.name))
            if state.mentor.bot
            else shown
        )
    pick = Offer("entry", line("gibberers.pick_entry"), "choice", _entries(state), secret=True)
    if not state.coining:
        shown = replace(shown, prompt=line("gibberers.ask_entry"), offers=(pick,))
    else:
        shown = coining_view(state, seat, shown, phonics)
        if not now.open_card:
            shown = replace(
                shown, offers=(*shown.offers, replace(pick, label=line("gibberers.repick_entry"), aside=True))
            )
    if not now.redrawn and any(card.generation == state.generation for card in state.deck):
        return replace(
            shown, offers=(*shown.offers, Offer("redraw", line("gibberers.redraw"), aside=True, voice=COSTLY))
        )
    return shown


def _disclose(state: Gibberers, seat: int, shown: View[Board], phonics: Phonics) -> View[Board]:
    shown = replace(shown, waiting=(state.now.mentor,))
    possible = disclosable(state, phonics)
    entries = zip(_entries(state), state.now.cards[0].entries, strict=True)
    choices = tuple(choice for choice, entry in entries if entry in possible)
    offer = Offer("disclose", line("gibberers.disclose"), "choice", choices, voice=COSTLY)
    prompt = line("gibberers.ask_disclose")
    if len(choices) == 1:
        prompt = line("gibberers.ask_disclose_only", idea=choices[0].label)
        offer = replace(offer, voice=Voicing(yes=choices[0].value))
    return replace(shown, prompt=prompt, offers=(offer,)) if seat == state.now.mentor else shown


def _after_a_round(state: Gibberers, seat: int, shown: View[Board]) -> View[Board]:
    now = state.now
    if seat == now.mentor and any(
        term.word == now.support and not term.meanings for term in state.dictionary
    ):
        takes: Takes = "nothing" if now.support_meaning else "english"
        reveal = Offer("reveal_support", line("gibberers.reveal_support"), takes, aside=True, voice=COSTLY)
        shown = replace(shown, offers=(*shown.offers, reveal))
    if not state.mentor.bot or now.success or not state.turned_down:
        return shown
    overrule = Offer("overrule", line("gibberers.overrule"))
    if now.verdicts_stand:
        overrule = replace(overrule, confirm=line("gibberers.overrule_sure"), aside=True)
        return replace(shown, offers=(*shown.offers, overrule))
    # Only now can the table be asked, since the question tells the answer.
    answers = line("common.either", items=state.turned_down)
    stand = Offer("not_near", line("gibberers.not_near"), aside=True, voice=INVITED)
    prompt = line("gibberers.ask_near", answers=answers, count=len(state.turned_down))
    return replace(shown, prompt=prompt, offers=(*shown.offers, overrule, stand))


def _apply(state: Gibberers, shown: View[Board]) -> View[Board]:
    offers = [Offer("next", line("gibberers.next_round"))]
    if icons := affordable_bonuses(state):
        choices = tuple(
            Choice(
                icon,
                line("gibberers.flip", icon=line(f"gibberers.icon_{icon}"), count=bonus_cost(icon)),
                ICON_PICTURES[icon],
            )
            for icon in icons
        )
        offers.append(Offer("bonus", line("gibberers.bonus"), "choice", choices, voice=COSTLY))
        shown = replace(shown, prompt=line("gibberers.in_apply_bonus"))
    return replace(shown, offers=tuple(offers))


def _tally(state: Gibberers, shown: View[Board]) -> View[Board]:
    honoured = {great.word for great in state.great_words}
    choices = tuple(
        Choice(
            term.word.spelling,
            line("gibberers.term", word=term.word, meaning=term.meanings[0])
            if term.meanings
            else verbatim(term.word),
            term.picture,
        )
        for term in shown.board.dictionary
        if term.word not in honoured
    )
    # Among so many words, some chatter is bound to sound like one.
    offers = [Offer("honour", line("gibberers.honour"), "choice", choices, voice=COSTLY)] if choices else []
    if state.great_words and not state.great_words[-1].note:
        offers.append(
            Offer(
                "note",
                line("gibberers.note", word=state.great_words[-1].word),
                "english",
                aside=True,
                voice=Voicing(costly=True, remark=True),
            )
        )
    return replace(shown, offers=(*offers, Offer("finish", line("gibberers.finish"), voice=COSTLY)))


def _board(state: Gibberers, seat: int) -> Board:
    score, icons = points(state), [token.icon for token in state.development]
    board = Board(
        civilization=state.civilization,
        generation=state.generation,
        round=state.round_number,
        schedule=state.options.schedule,
        mentor=state.mentor.seat,
        seats=tuple(player.seat for player in state.players),
        bots=tuple(player.seat for player in state.players if player.bot),
        tokens=state.tokens,
        gestures=state.gestures,
        dictionary=tuple(sorted(state.terms, key=lambda term: term.word.spelling)),
        names=state.names,
        development=state.development,
        score=score,
        level=tally.level(score, state.options.short),
        levels=tally.SHORT_LEVELS if state.options.short else tally.LEVELS,
        coining=_shown_coining(state, seat),
        results=tuple(lesson.success for lesson in state.lessons),
        lessons=_shown_lessons(state),
        addends=tally.addends(icons),
        great_words=state.great_words,
        app_teaches=state.options.app_mentor,
        unmet=tuple(term.word.spelling for term in familiarity.unmet(state)),
    )
    if not (now := state.round):
        return board
    mentor = seat == now.mentor
    return replace(
        board,
        open_card=now.open_card,
        cards=now.cards if mentor or now.open_card else (),
        entry=now.entry if mentor or state.phase not in ("prepare", "enlighten") else None,
        word=now.word,
        support=now.support,
        support_meaning=now.support_meaning if mentor else "",
        talk=now.talk,
        answer=now.answer,
        proposal=now.proposal,
        hints=now.hints,
        pointed=now.pointed,
        slips=now.slips,
        success=now.success,
        gains=tally.gains(icons, len(now.entry.icons)) if now.success and now.entry else (),
        hint_prices=hint_prices(state),
        overtime=now.overtime,
        newly_met=now.newly_met,
    )


def _shown_lessons(state: Gibberers) -> tuple[Lesson, ...]:
    """Their sentences would swell every view of the evening, and only the end needs them."""
    if state.phase in ("tally", "over"):
        return state.lessons
    return tuple(replace(lesson, sentences=()) for lesson in state.lessons)


def _shown_coining(state: Gibberers, seat: int) -> Coining | None:
    coining = state.coining
    if coining and coining.seat != seat and is_secret(state, coining):
        return None
    return coining
