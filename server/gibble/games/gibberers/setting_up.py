"""Gibberers' settings, and the cards and old language that a game begins with."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from gibble.games.cards import KNOWLEDGE, SCHEDULE, SHORT_SCHEDULE, Card
from gibble.games.game import DeckNeeds, Setup
from gibble.games.gibberers import kept, rules
from gibble.games.gibberers.state import AnyPhase, Options, Strictness
from gibble.games.moves import MOST_SEATS, Refusal, Step
from gibble.games.settings import CARDS, LANGUAGE, Company, Setting, deck_setting

CARDS_DEALT_A_ROUND = 2
# Of each generation of a player's own deck, for a bot Student to choose its answers from.
CARDS_KNOWN_TO_BOTS = 12
STRICTNESS: tuple[Strictness, ...] = ("gentle", "strict", "off")
# The full game's is the published one, for a table that invents every word and takes its time.
SHORT_MINUTES, FULL_MINUTES = 25, 180


def _who_teaches(company: Company) -> str:
    return "app" if company.alone else "everyone" if company.played_before else "app_first"


DECK = deck_setting("gibberers_deck", KNOWLEDGE)
LENGTH = Setting("length", ("short", "full"))
MENTOR = Setting("mentor", ("everyone", "app_first", "app"), default=_who_teaches)
REFEREE = Setting("referee", STRICTNESS, live=True)
TIMER = Setting("timer", ("0", "2", "3", "5", "10"), live=True)
GESTURES = Setting("gestures", ("on", "off"), live=True)
SETTINGS = (CARDS, DECK, LENGTH, MENTOR, LANGUAGE, REFEREE, TIMER, GESTURES)


def _with_live_settings(options: Options, chosen: Mapping[str, str]) -> Options:
    return replace(
        options,
        referee=next(strictness for strictness in STRICTNESS if strictness == REFEREE.of(chosen)),
        minutes=int(TIMER.of(chosen)),
        gestures=GESTURES.of(chosen) == "on",
    )


def with_settings(state: AnyPhase, chosen: Mapping[str, str]) -> AnyPhase:
    return replace(state, options=_with_live_settings(state.options, chosen))


def _options(setup: Setup) -> Options:
    chosen = setup.settings
    fixed = Options(
        short=LENGTH.of(chosen) == "short",
        open_cards=setup.open_cards,
        app_mentor=MENTOR.of(chosen) == "app",
        app_first=MENTOR.of(chosen) == "app_first",
    )
    return _with_live_settings(fixed, chosen)


def minutes(setup: Setup) -> int:
    return SHORT_MINUTES if _options(setup).short else FULL_MINUTES


def needs_the_app(setup: Setup) -> bool:
    seat_is_free = len(setup.players) < MOST_SEATS
    return setup.alone or _options(setup).app_mentor or (setup.open_cards and seat_is_free)


def start(setup: Setup) -> Step[AnyPhase]:
    options, materials, name = _options(setup), setup.materials, DECK.of(setup.settings)
    cards = setup.unseen_first(materials.cards(name), lambda card: card.name)
    deck, own_cards = list[Card](), list[Card]()
    for generation, rounds in enumerate(options.schedule, 1):
        era = [card for card in cards if card.generation == generation]
        if setup.language and len(era) >= rounds:
            era = kept.without_known_ideas(era, setup.language)
            if len(era) < rounds:
                raise Refusal("gibberers.outgrown", name=setup.language.name, generation=generation)
        deck += era[: rounds * CARDS_DEALT_A_ROUND]
        own_cards += sorted(era[:CARDS_KNOWN_TO_BOTS], key=lambda card: card.name)
    seed = setup.chance.getrandbits(62)
    state = rules.start(setup.players, materials.drawings(), deck, options, seed).state
    state = state if name == DECK.values[0] else replace(state, own_cards=tuple(own_cards))
    return kept.begin_from(state, setup.language) if setup.language else Step(state)


def _shortfall(_: Sequence[str], cards: Sequence[Card]) -> str | None:
    if missing := _missing_cards(cards, SHORT_SCHEDULE):
        return f"It is too small to play: the short game needs more cards ({missing})."
    if missing := _missing_cards(cards, SCHEDULE):
        return f"It is too small for all but the short game: the full one needs more cards ({missing})."
    return None


def _missing_cards(cards: Sequence[Card], rounds: tuple[int, ...]) -> str:
    held = Counter(card.generation for card in cards)
    return ", ".join(
        f"{needed - held[generation]} in Generation {generation}"
        for generation, needed in enumerate(rounds, 1)
        if held[generation] < needed
    )


NEEDS = DeckNeeds(KNOWLEDGE, _shortfall)
