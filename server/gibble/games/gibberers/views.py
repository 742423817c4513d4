"""What each viewer sees of Gibberers. The `*_offers` modules say what they may do."""

from dataclasses import replace

from gibble.games.gibberers.board import Board
from gibble.games.gibberers.coining_offers import coining_view
from gibble.games.gibberers.enlighten_offers import enlighten_view
from gibble.games.gibberers.founding import suggested_names
from gibble.games.gibberers.moving_on import with_readiness
from gibble.games.gibberers.phases import (
    AfterRound,
    Apply,
    Disclose,
    Enlighten,
    Founding,
    Naming,
    Over,
    Prepare,
    Ritual,
    Tally,
    WarmUp,
)
from gibble.games.gibberers.practice_offers import practice_view, with_teaching
from gibble.games.gibberers.rounds import affordable_bonuses, bonus_cost, disclosable
from gibble.games.gibberers.showing import board_for
from gibble.games.gibberers.state import AnyPhase, Gibberers
from gibble.games.moves import (
    COSTLY,
    INVITED,
    REFEREE,
    TABLE,
    Choice,
    Offer,
    Phonics,
    Takes,
    View,
    Voicing,
    awaited,
    line,
    verbatim,
)

ICON_PICTURES = {"daily": "🏠", "concept": "💡", "military": "🛡️", "science": "🔬", "wonder": "✨"}


def view(state: AnyPhase, seat: int, phonics: Phonics) -> View[Board]:
    shown = with_teaching(state, seat, _phase_view(state, seat, phonics))
    offers = shown.offers
    if seat == TABLE and state.civilization and not state.round_number:
        label, voice = line("gibberers.rechristen"), Voicing(costly=True, rare=True)
        offers += (Offer("rechristen", label, "name", current=state.civilization, aside=True, voice=voice),)
    return replace(shown, offers=offers)


def _phase_view(state: AnyPhase, seat: int, phonics: Phonics) -> View[Board]:
    shown = View(
        phase=state.phase,
        stage=f"{state.round_number or -len(state.dictionary)}.{state.phase}",
        prompt=line(f"gibberers.in_{state.phase}", name=state.mentor.name, civilization=state.civilization),
        board=board_for(state, seat),
    )
    match now := state.now:
        case Naming():
            return _naming(state, shown, phonics)
        case Founding():
            shown = coining_view(state, now.coining, seat, shown, phonics)
            sure = line("gibberers.quick_start_sure")
            # Whoever turns this down wants to make the words up, and need not be offered teaching again.
            unbegun = not now.coining.draft
            voice = Voicing(otherwise="coin" if unbegun else "", invited=unbegun and not state.dictionary)
            quick = Offer("quick_start", line("gibberers.quick_start"), confirm=sure, aside=True, voice=voice)
            return replace(shown, offers=(*shown.offers, quick))
        case WarmUp():
            return practice_view(state.at(now), seat, shown)
        case Ritual():
            return _ritual(state.at(now), seat, shown)
        case Prepare():
            return _prepare(state.at(now), seat, shown, phonics)
        case Enlighten():
            return enlighten_view(state.at(now), seat, shown, phonics)
        case Disclose():
            return _disclose(now, seat, shown, phonics)
        case Apply() if now.coining:
            return coining_view(state, now.coining, seat, shown, phonics)
        case Apply():
            return _after_a_round(state.at(now), seat, _apply(state, shown))
        case Tally():
            return _after_a_round(state.at(now), seat, _tally(state, shown))
        case Over():
            return shown


def _naming(state: AnyPhase, shown: View[Board], phonics: Phonics) -> View[Board]:
    names = suggested_names(state, phonics)
    suggestions = tuple(Choice(name, verbatim(phonics.word(name))) for name in names)
    offer = Offer("name", line("gibberers.name"), "name", suggestions, voice=Voicing(amended_by="rechristen"))
    return replace(shown, offers=(offer,))


def _ritual(state: Gibberers[Ritual], seat: int, shown: View[Board]) -> View[Board]:
    due = next(player for player in state.players if player.seat not in state.now.introduced)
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


def _entries(now: Prepare | Disclose) -> tuple[Choice, ...]:
    entries = (entry for card in now.cards for entry in card.entries)
    choices = []
    for number, entry in enumerate(entries, 1):
        icons = line("common.list", items=tuple(line(f"gibberers.icon_{icon}") for icon in entry.icons))
        label = (
            verbatim(entry.name)
            if now.open_card
            else line("gibberers.entry", meaning=entry.name, icons=icons)
        )
        choices.append(Choice(str(number), label, entry.picture))
    return tuple(choices)


def _prepare(state: Gibberers[Prepare], seat: int, shown: View[Board], phonics: Phonics) -> View[Board]:
    now = state.now
    shown = replace(shown, waiting=(now.mentor,))
    if seat != now.mentor:
        return (
            replace(shown, prompt=line("gibberers.app_prepares", name=state.mentor.name))
            if state.mentor.bot
            else shown
        )
    pick = Offer("entry", line("gibberers.pick_entry"), "choice", _entries(now), secret=True)
    if not now.coining:
        shown = replace(shown, prompt=line("gibberers.ask_entry"), offers=(pick,))
    else:
        shown = coining_view(state, now.coining, seat, shown, phonics)
        if not now.open_card:
            shown = replace(
                shown, offers=(*shown.offers, replace(pick, label=line("gibberers.repick_entry"), aside=True))
            )
    if not now.redrawn and any(card.generation == state.generation for card in state.deck):
        return replace(
            shown, offers=(*shown.offers, Offer("redraw", line("gibberers.redraw"), aside=True, voice=COSTLY))
        )
    return shown


def _disclose(now: Disclose, seat: int, shown: View[Board], phonics: Phonics) -> View[Board]:
    shown = replace(shown, waiting=(now.mentor,))
    possible = disclosable(now, phonics)
    entries = zip(_entries(now), now.cards[0].entries, strict=True)
    choices = tuple(choice for choice, entry in entries if entry in possible)
    offer = Offer("disclose", line("gibberers.disclose"), "choice", choices, voice=COSTLY)
    return (
        replace(shown, prompt=line("gibberers.ask_disclose"), offers=(offer,))
        if seat == now.mentor
        else shown
    )


def _after_a_round(state: Gibberers[AfterRound], seat: int, shown: View[Board]) -> View[Board]:
    now, shown = state.now, with_readiness(state, seat, shown)
    if seat not in (now.mentor, REFEREE):
        own_up = Offer("hunch", line("gibberers.own_up"), "english", personal=True, aside=True, voice=COSTLY)
        shown = replace(shown, offers=(*shown.offers, own_up))
    if seat == now.mentor and any(
        term.word == now.support and not term.meanings for term in state.dictionary
    ):
        takes: Takes = "nothing" if now.support_meaning else "english"
        reveal = Offer("reveal_support", line("gibberers.reveal_support"), takes, aside=True, voice=COSTLY)
        shown = replace(shown, offers=(*shown.offers, reveal))
    if seat in now.readiness.ready and isinstance(now, Apply):
        shown = replace(shown, prompt=line("common.waiting", names=awaited(state.players, shown.waiting)))
    if now.readiness.last_call:
        shown = replace(shown, prompt=line("gibberers.last_chance"))
    if not state.mentor.bot or now.success or not now.turned_down:
        return shown
    overrule = Offer("overrule", line("gibberers.overrule"))
    if now.verdicts_stand:
        overrule = replace(overrule, confirm=line("gibberers.overrule_sure"), aside=True)
        return replace(shown, offers=(*shown.offers, overrule))
    # Only now can the table be asked, since the question tells the answer.
    answers = line("common.either", items=now.turned_down)
    stand = Offer("not_near", line("gibberers.not_near"), aside=True, voice=INVITED)
    prompt = line("gibberers.ask_near", answers=answers, count=len(now.turned_down))
    prompt = shown.prompt if now.readiness.last_call else prompt
    return replace(shown, prompt=prompt, offers=(*shown.offers, overrule, stand))


def _apply(state: AnyPhase, shown: View[Board]) -> View[Board]:
    offers = []
    if shown.board.era_ends:
        shown = replace(shown, prompt=line("gibberers.in_apply_era"))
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
        shown = replace(shown, prompt=line(f"{shown.prompt.key}_bonus"))
    return replace(shown, offers=tuple(offers))


def _tally(state: AnyPhase, shown: View[Board]) -> View[Board]:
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
    return replace(shown, offers=tuple(offers))
