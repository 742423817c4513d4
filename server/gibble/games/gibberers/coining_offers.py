"""The prompts and offers of a word in the making."""

import random
from dataclasses import replace

from gibble.games.gibberers.board import Board, Coining
from gibble.games.gibberers.coining import is_secret, other_reading
from gibble.games.gibberers.state import AnyPhase
from gibble.games.moves import (
    INVITED,
    ON_YES,
    RARE,
    TABLE,
    Choice,
    Line,
    Offer,
    Phonics,
    Takes,
    View,
    Voicing,
    Word,
    line,
    verbatim,
)

# A secret list is told privately with a colour for each item, so it has to be short.
SECRET_SUGGESTIONS = 8


def coining_view(
    state: AnyPhase, coining: Coining, seat: int, shown: View[Board], phonics: Phonics
) -> View[Board]:
    if coining.origin == "bonus" and coining.meanings is None:
        return replace(
            shown, prompt=line("gibberers.ask_meaning_bonus"), offers=(_meaning_offer(state, coining),)
        )
    shown = replace(shown, waiting=(coining.seat,))
    # The table is asked whether it wants teaching, so it must be able to answer with a word of its own.
    if seat != coining.seat and not (seat == TABLE and state.proposing):
        return replace(shown, prompt=line("gibberers.is_coining", name=state.player(coining.seat).name))
    if coining.meanings is None:
        prompt = line(f"gibberers.ask_meaning_{coining.origin}")
        return replace(shown, prompt=prompt, offers=(_meaning_offer(state, coining),))

    secret = is_secret(state, coining)
    if secret:
        shown = replace(
            shown, secrets=(line("gibberers.word_will_mean", meaning=coining.meanings[0]), *shown.secrets)
        )
    # The pronunciation is public, so it may be said at the table; only a refusal could give the meaning away.
    safer = (Choice(coining.safer.spelling, verbatim(coining.safer)),) if coining.safer else ()
    coin = Offer("coin", line("gibberers.coin"), "word", safer, voice=Voicing(checked=True))
    suggest = Offer("suggest", line("gibberers.suggest"), voice=INVITED)
    if not coining.draft:
        if secret or not coining.meanings:
            in_the_open = "open" if coining.origin == "lesson" else "open_support"
            prompt = line(f"gibberers.ask_coin_{coining.origin if secret else in_the_open}")
        else:
            prompt = line("gibberers.ask_coin", meaning=coining.meanings[0])
        if state.proposing:
            coin = replace(coin, label=line("gibberers.coin_first"))
        return replace(shown, prompt=prompt, offers=(coin, suggest))
    offers: tuple[Offer, ...] = (
        Offer("keep", line("gibberers.keep", word=coining.draft), voice=ON_YES),
        replace(coin, label=line("gibberers.recoin"), current=coining.draft.spelling, aside=True),
        replace(suggest, label=line("gibberers.suggest_another"), aside=True),
        Offer(
            "pronounce",
            line("gibberers.pronounce"),
            "sounds",
            aside=True,
            voice=Voicing(checked=True, invited=True),
        ),
    )
    if other_reading(coining.draft, phonics):
        offers += (Offer("reread", line("gibberers.reread"), aside=True, voice=RARE),)
    return replace(shown, prompt=_keep_prompt(state, coining, coining.draft), offers=offers)


def _keep_prompt(state: AnyPhase, coining: Coining, draft: Word) -> Line:
    if not coining.safer:
        return line("gibberers.ask_keep", word=draft)
    invented = (term.word for term in state.terms if term.word.spelling == coining.confused_with)
    other = next(invented, None) or coining.confused_with
    return line("gibberers.ask_keep_confusable", word=draft, other=other, safer=coining.safer)


def _meaning_offer(state: AnyPhase, coining: Coining) -> Offer:
    drawings = list(state.unused_drawings)
    if coining.origin == "support":
        drawings = random.Random(state.seed).sample(drawings, min(SECRET_SUGGESTIONS, len(drawings)))
    choices = tuple(
        Choice(drawing.meaning, verbatim(drawing.meaning), drawing.picture) for drawing in drawings
    )
    takes: Takes = "choice" if coining.origin == "basic" else "english"
    return Offer("meaning", line("gibberers.meaning"), takes, choices, secret=is_secret(state, coining))
