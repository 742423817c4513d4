"""The prompts and offers of Enlighten. One matter is open at a time; talk goes on beside it."""

from dataclasses import replace

from gibble.games.answers import matches
from gibble.games.gibberers import hunches
from gibble.games.gibberers.board import Answer, Board, Proposal, Talk
from gibble.games.gibberers.coining_offers import coining_view
from gibble.games.gibberers.enlighten import OVERTIME_SECONDS, hangs_on_appeal, yet_to_agree
from gibble.games.gibberers.showing import hint_prices
from gibble.games.gibberers.state import HINT_COSTS, Enlightening
from gibble.games.gibberers.talk import mendable
from gibble.games.moves import (
    COSTLY,
    ON_CANCEL,
    ON_YES,
    RARE,
    REFEREE,
    TABLE,
    Choice,
    Line,
    Offer,
    Phonics,
    Timer,
    View,
    Voicing,
    line,
    verbatim,
)

ANSWER_SILENCE_SECONDS, TYPING_SECONDS = 15, 90
INVITE_SECONDS = 5
APPEAL_SECONDS, LAST_APPEAL_SECONDS = 30, 15
HINT_PICTURES = {"ancestor": "👉", "telepathy": "🔮", "inspiration": "🌟"}


def enlighten_view(state: Enlightening, seat: int, shown: View[Board], phonics: Phonics) -> View[Board]:
    now = state.now
    shown = replace(shown, prompt=line("gibberers.in_enlighten", word=now.word))
    if seat == REFEREE:
        return _referee(state, shown)
    if seat == now.mentor:
        shown = replace(
            shown, prompt=line("gibberers.ask_teach", word=now.word), secrets=_mentor_secrets(state)
        )
    if hangs_on_appeal(state):
        shown = _last_appeal(state, shown)
    elif now.answer:
        shown = _answering(state, now.answer, seat, shown, phonics)
    elif now.proposal:
        shown = _agreeing(state, now.proposal, seat, shown)
    elif now.owed and now.coining:
        shown = coining_view(state, now.coining, seat, shown, phonics)
    elif now.owed:
        shown = _hinting(state, seat, shown)
    elif now.coining and seat == now.mentor:
        shown = coining_view(state, now.coining, seat, shown, phonics)
        shown = replace(
            shown,
            offers=(
                *shown.offers,
                Offer("drop_support", line("gibberers.drop_support"), aside=True, voice=ON_CANCEL),
            ),
        )
    else:
        shown = _talking(state, seat, shown)
    busy = bool(now.answer or now.proposal or now.owed or (now.coining and seat == now.mentor))
    aside = busy or hangs_on_appeal(state)
    say = Offer("say", line("gibberers.say"), "sentence", personal=True, aside=aside, voice=RARE)
    offers = [*shown.offers, say]
    # A no to "Was that English?" is an appeal already.
    if now.appealable and not any(offer.voice.disputes for offer in offers):
        voice = Voicing(disputes=_slipped(state))
        offers.append(Offer("appeal", line("gibberers.appeal"), aside=True, voice=voice))
    return replace(shown, offers=(*offers, *_mending(state, seat), *_hunching(state, seat)))


def _ideas(state: Enlightening) -> tuple[Choice, ...]:
    """Those on an open card."""
    entries = state.now.cards[0].entries if state.now.open_card else ()
    return tuple(Choice(entry.name, verbatim(entry.name), entry.picture) for entry in entries)


def _hunching(state: Enlightening, seat: int) -> tuple[Offer, ...]:
    if seat in (TABLE, state.now.mentor) or state.player(seat).stand_in:
        return ()
    latest = "".join(hunches.own(state.now, seat)[-1:])
    label = line("gibberers.hunch")
    return (
        Offer(
            "hunch", label, "english", _ideas(state), current=latest, secret=True, personal=True, aside=True
        ),
    )


def _utterance(state: Enlightening, talk: Talk) -> str:
    return f"{state.round_number}.{talk.doubt}"


def _slipped(state: Enlightening) -> str:
    return _utterance(state, state.now.appealable.reading) if state.now.appealable else ""


def _last_appeal(state: Enlightening, shown: View[Board]) -> View[Board]:
    stand = Offer("let_stand", line("gibberers.let_stand"), voice=ON_YES)
    appeal = Offer("appeal", line("gibberers.appeal"), voice=Voicing(no="", disputes=_slipped(state)))
    return replace(shown, prompt=line("gibberers.ask_let_stand"), offers=(stand, appeal))


def _mending(state: Enlightening, seat: int) -> tuple[Offer, ...]:
    return tuple(
        Offer(
            "mend",
            line("gibberers.mend"),
            "sentence",
            about=str(talk.doubt),
            current=" ".join(talk.words),
            aside=True,
            voice=Voicing(lingers=True, rare=True, disputes=_utterance(state, talk)),
        )
        for talk in mendable(state, seat)
    )


def _referee(state: Enlightening, shown: View[Board]) -> View[Board]:
    now = state.now
    offers, timers = [], []
    if state.options.referee != "off" and not hangs_on_appeal(state):
        offers.append(
            Offer("slip", line("gibberers.slip", word=state.basic("no")), voice=Voicing(on_english=True))
        )
    if now.appealable and not now.unconfirmed_slip:
        seconds = LAST_APPEAL_SECONDS if hangs_on_appeal(state) else APPEAL_SECONDS
        offers.append(Offer("let_stand", line("gibberers.let_stand")))
        timers.append(Timer(f"appeal.{_slipped(state)}.{seconds}", "let_stand", seconds))
    if minutes := state.options.minutes:
        name, seconds = ("overtime", OVERTIME_SECONDS) if now.overtime else (minutes, minutes * 60)
        timers.append(Timer(f"{shown.stage}.{name}", "time_up", seconds, shown=True))
        # An answer that has been confirmed is judged, however late.
        if not (now.overtime and now.answer and now.answer.confirmed):
            offers.append(Offer("time_up", line("gibberers.time_up")))
    if _students_hold_back(state):
        offers.append(Offer("invite", line("gibberers.over_to_you")))
        timers.append(Timer(f"invite.{shown.stage}.{len(now.talk)}", "invite", INVITE_SECONDS))
    # Nobody else can answer while one is open.
    if now.answer and not now.answer.confirmed:
        seconds = ANSWER_SILENCE_SECONDS if now.answer.spoken else TYPING_SECONDS
        offers.append(Offer("withdraw", line("gibberers.withdraw")))
        timers.append(Timer(f"answer.{now.answer.text}.{now.answer.close}", "withdraw", seconds))
    return replace(shown, offers=tuple(offers), timers=tuple(timers))


def _students_hold_back(state: Enlightening) -> bool:
    """Nothing else shows that the app has finished explaining."""
    now = state.now
    only_the_app = state.mentor.bot and {talk.seat for talk in now.talk} == {now.mentor}
    return only_the_app and not (now.invited or now.answer or now.proposal or now.owed)


def _mentor_secrets(state: Enlightening) -> tuple[Line, ...]:
    now = state.now
    secrets = []
    if now.entry:
        secrets.append(
            line(
                "gibberers.secret_meaning",
                word=now.word,
                meanings=line("common.either", items=now.entry.meanings),
            )
        )
    if now.support and now.support_meaning and "telepathy" not in now.bought:
        secrets.append(line("gibberers.secret_meaning", word=now.support, meanings=now.support_meaning))
    return tuple(secrets)


def _talking(state: Enlightening, seat: int, shown: View[Board]) -> View[Board]:
    now = state.now
    offers = []
    if now.unconfirmed_slip:
        choices = (
            Choice("yes", line("gibberers.was_english"), "👍"),
            Choice("no", line("gibberers.was_not_english"), "👎"),
        )
        offers.append(
            Offer(
                "settle_slip",
                line("gibberers.ask_slip"),
                "choice",
                choices,
                voice=Voicing(yes="yes", no="no", lingers=True, disputes=_slipped(state)),
            )
        )
        shown = replace(shown, prompt=line("gibberers.ask_slip"))
    if seat != now.mentor:
        offers.append(
            Offer(
                "know",
                line("gibberers.know"),
                voice=Voicing(words=(state.basic("I"), state.basic("know"))),
            )
        )
    elif not now.support:
        offers.append(Offer("support", line("gibberers.support"), aside=True))
    if state.mentor.bot and seat != now.mentor:
        offers.append(Offer("nudge", line("gibberers.more")))
    elif not state.mentor.bot and any(student.bot for student in state.students):
        offers.append(Offer("nudge", line("gibberers.app_guess")))
    everyone = seat == TABLE
    if hints := _hints(state):
        confirm = line("gibberers.all_agree") if everyone else None
        offers.append(
            Offer("hint", line("gibberers.hint"), "choice", hints, confirm=confirm, aside=True, voice=COSTLY)
        )
    confirm = line("gibberers.all_give_up" if everyone else "gibberers.give_up_sure")
    offers.append(Offer("give_up", line("gibberers.give_up"), confirm=confirm, aside=True))
    return replace(shown, offers=tuple(offers))


def _hints(state: Enlightening) -> tuple[Choice, ...]:
    return tuple(
        Choice(
            price.hint,
            line(
                "gibberers.hint_cost",
                hint=line(f"gibberers.{price.hint}"),
                effect=line(f"gibberers.{price.hint}_effect"),
                count=price.cost,
            ),
            HINT_PICTURES[price.hint],
        )
        for price in hint_prices(state.now, state.tokens)
        if not price.barred
    )


def _answering(
    state: Enlightening, answer: Answer, seat: int, shown: View[Board], phonics: Phonics
) -> View[Board]:
    now = state.now
    if answer.confirmed:
        shown = replace(
            shown, prompt=line("gibberers.is_judging", name=state.mentor.name), waiting=(now.mentor,)
        )
        if seat != now.mentor:
            return shown
        choices: tuple[Choice, ...] = (
            Choice("right", line("gibberers.judge_right", word=state.basic("yes")), "👍"),
            Choice("wrong", line("gibberers.judge_wrong", word=state.basic("no")), "👎"),
        )
        if state.mentor.bot and not answer.paid:
            choices += (Choice("close", line("gibberers.judge_close")),)
        if now.entry:
            suggested = "right" if matches(answer.text, now.entry.meanings, phonics) else "wrong"
            shown = replace(shown, secrets=(line(f"gibberers.looks_{suggested}"), *shown.secrets))
        offer = Offer(
            "judge",
            line("gibberers.judge"),
            "choice",
            choices,
            # With an open card a verdict can be undone.
            voice=Voicing(yes="right", no="wrong", costly=not now.open_card, aloud=True),
        )
        return replace(shown, prompt=line("gibberers.ask_judge", answer=answer.text), offers=(offer,))

    if answer.seat != TABLE:
        answering = line("gibberers.is_answering", name=state.player(answer.seat).name)
        shown = replace(shown, prompt=answering, waiting=(answer.seat,))
    # Whoever spoke at the shared microphone may finish on any Student's phone, and the reverse.
    shared = answer.seat == TABLE or (seat == TABLE and not state.player(answer.seat).bot)
    if seat == now.mentor or not (shared or seat == answer.seat):
        return shown if answer.seat != TABLE else replace(shown, prompt=line("gibberers.table_is_answering"))
    alternatives = _ideas(state) or tuple(Choice(text, verbatim(text)) for text in answer.alternatives)
    give = Offer(
        "answer", line("gibberers.answer"), "english", alternatives, voice=Voicing(checked=True, aloud=True)
    )
    withdraw = Offer("withdraw", line("gibberers.withdraw"), aside=True, voice=ON_CANCEL)
    if not answer.text:
        asks = seat == answer.seat or answer.seat == TABLE
        return replace(
            shown, prompt=line("gibberers.ask_answer") if asks else shown.prompt, offers=(give, withdraw)
        )
    confirm = Offer("confirm", line("gibberers.confirm", answer=answer.text), voice=ON_YES)
    again = replace(give, label=line("gibberers.answer_again"), current=answer.text, aside=True)
    key = "gibberers.ask_confirm_open" if now.open_card else "gibberers.ask_confirm"
    if answer.close:
        key, confirm = (
            "gibberers.ask_close",
            replace(confirm, label=line("gibberers.stand_by", answer=answer.text)),
        )
    elif matches(answer.text, now.turned_down, phonics):
        key, confirm = (
            "gibberers.ask_confirm_again",
            replace(confirm, label=line("gibberers.confirm_again", answer=answer.text)),
        )
    return replace(
        shown, prompt=line(key, answer=answer.text, tokens=state.tokens), offers=(confirm, again, withdraw)
    )


def _agreeing(state: Enlightening, proposal: Proposal, seat: int, shown: View[Board]) -> View[Board]:
    if proposal.what == "give_up":
        prompt = line("gibberers.ask_give_up")
    else:
        prompt = line(
            "gibberers.ask_hint", hint=line(f"gibberers.{proposal.what}"), count=HINT_COSTS[proposal.what]
        )
    agree = Offer(
        "agree",
        line("gibberers.all_of_us_agree" if seat == TABLE else "gibberers.agree"),
        personal=True,
        voice=ON_YES,
    )
    decline = Offer("decline", line("gibberers.decline"), voice=Voicing(no="", cancel=""))
    offers = (decline,) if seat in proposal.agreed else (agree, decline)
    return replace(shown, prompt=prompt, offers=offers, waiting=yet_to_agree(state, proposal))


def _hinting(state: Enlightening, seat: int, shown: View[Board]) -> View[Board]:
    now = state.now
    shown = replace(shown, waiting=(now.mentor,))
    if seat != now.mentor:
        return replace(shown, prompt=line("gibberers.is_hinting", name=state.mentor.name))
    if now.owed == "telepathy" and now.support:
        offer = Offer("reveal_support", line("gibberers.reveal_support"), "english", voice=COSTLY)
        return replace(shown, prompt=line("gibberers.ask_telepathy", word=now.support), offers=(offer,))
    drawings = tuple(
        Choice(drawing.meaning, verbatim(drawing.meaning), drawing.picture) for drawing in state.drawings
    )
    return replace(
        shown,
        prompt=line("gibberers.ask_point"),
        offers=(Offer("point", line("gibberers.point"), "choice", drawings, voice=COSTLY),),
    )
