"""The prompts and offers of being taught."""

from dataclasses import replace

from gibble.games.gibberers import familiarity
from gibble.games.gibberers.board import Board, Call, Practice
from gibble.games.gibberers.familiarity import sense
from gibble.games.gibberers.phases import Apply, Founding, Naming, Ritual
from gibble.games.gibberers.practice import PASS, WarmingUp, awaited
from gibble.games.gibberers.state import AnyPhase
from gibble.games.moves import REFEREE, TABLE, Choice, Offer, Timer, View, Voicing, Word, line, verbatim

ECHO_SECONDS, RECALL_SECONDS, RESULT_SECONDS = 4, 7, 2
FEWEST_CHOICES = 3


def practice_view(state: WarmingUp, seat: int, shown: View[Board]) -> View[Board]:
    now, call, waiting = state.now, state.now.call, awaited(state)
    stage = f"{shown.stage}.{now.number}{'.marked' if now.marked else ''}"
    replied = tuple(reply.seat for reply in now.replies)
    practice = Practice(now.terms, call, now.number, len(now.calls), replied, now.marked)
    shown = replace(
        shown,
        stage=stage,
        prompt=line("gibberers.marked", word=call.term.word, meaning=sense(call.term))
        if now.marked
        else line(f"gibberers.call_{call.kind}", word=call.term.word, meaning=sense(call.claim or call.term)),
        board=replace(shown.board, practice=replace(practice, replies=now.replies if now.marked else ())),
        waiting=tuple(one for one in waiting if one != TABLE),
    )
    if seat == REFEREE:
        seconds = RESULT_SECONDS if now.marked else ECHO_SECONDS if call.kind == "echo" else RECALL_SECONDS
        timer = Timer(stage, "move_on", seconds, reading=RESULT_SECONDS)
        return replace(shown, offers=(Offer("move_on", line("gibberers.no_idea")),), timers=(timer,))
    if seat in now.sitting_out:
        return shown
    label = line("gibberers.skip_practice" if seat == TABLE else "gibberers.sit_out")
    skip = Offer("skip_practice", label, personal=True, aside=True)
    if now.marked:
        ready = (Offer("next", line("gibberers.go_on"), personal=True),) if seat in waiting else ()
        return replace(shown, offers=(*ready, skip))
    if seat in replied or (seat != TABLE and seat not in waiting):
        return replace(shown, offers=(skip,))
    choices = tuple(Choice(word.spelling, verbatim(word)) for word in _replies(state, call))
    voice = Voicing(in_language=True, undone_by="")
    if call.kind != "echo":
        choices, voice = (*choices, Choice(PASS, line("gibberers.no_idea"), "🤷")), replace(voice, no=PASS)
    label = line(f"gibberers.respond_{call.kind}")
    return replace(
        shown, offers=(Offer("respond", label, "choice", choices, personal=True, voice=voice), skip)
    )


def _replies(state: WarmingUp, call: Call) -> list[Word]:
    if call.kind == "echo":
        return [call.term.word]
    if call.kind == "check":
        return [state.basic("yes"), state.basic("no")]
    batch = state.now.terms
    terms = list(dict.fromkeys((*batch, *familiarity.met(state))))[: max(FEWEST_CHOICES, len(batch))]
    # In an order that tells nothing.
    return sorted((term.word for term in terms), key=lambda word: word.spelling)


def with_teaching(state: AnyPhase, seat: int, shown: View[Board]) -> View[Board]:
    if state.taught and seat == REFEREE:
        words = tuple(
            Choice(term.word.spelling, verbatim(term.word)) for term in state.dictionary if term.meanings
        )
        voice = Voicing(on_look_up=True)
        looked_up = Offer("looked_up", line("gibberers.looked_up"), "choice", words, voice=voice)
        return replace(shown, offers=(*shown.offers, looked_up))
    teach = Offer("teach_us", line("gibberers.teach_us"))
    if state.proposing:
        return replace(shown, prompt=line("gibberers.propose_teaching"), offers=(teach, *shown.offers))
    now = state.now
    if state.taught or not (isinstance(now, Naming | Founding | Ritual | Apply)):
        return shown
    teach = replace(teach, aside=True, confirm=line("gibberers.teach_us_sure"))
    return shown if isinstance(now, Apply) and now.coining else replace(shown, offers=(*shown.offers, teach))
