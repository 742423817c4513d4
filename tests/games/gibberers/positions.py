"""Games of Gibberers, stopped where a test wants them. Ada is the first Mentor, and teaches water."""

from dataclasses import replace

from gibble.decks.starters import starter_drawings
from gibble.games.cards import Card, Entry
from gibble.games.gibberers import rules
from gibble.games.gibberers.board import Term, Token
from gibble.games.gibberers.state import Options
from gibble.games.moves import REFEREE, TABLE
from tests.games.builders import PHONICS, play, players, seen

WORDS = {
    "yes": "zaki", "no": "bulo", "I": "fenu", "know": "dorasi", "you": "gwim", "person": "pachota",
    "man": "vorg", "woman": "sheliba", "child": "tupik", "animal": "krondu", "bird": "jiffa", "big": "umbaro",
    "small": "plink", "good": "yalesh", "bad": "drazzo", "hot": "skoovi", "cold": "nerimba", "eat": "wolk",
}  # fmt: skip
LANGUAGE = tuple(Term(PHONICS.word(word), (meaning,), "basic", 0) for meaning, word in WORDS.items())
FIRST_CARD = Card(
    1,
    (
        Entry(("water", "rain"), ("daily",)),
        Entry(("knight",), ("military",)),
        Entry(("dream",), ("concept",)),
        Entry(("wheel",), ("science",)),
        Entry(("dragon",), ("wonder", "wonder", "military")),
    ),
)
DECK = (
    FIRST_CARD,
    *(
        Card(generation, tuple(Entry((f"idea {generation}{card}{one}",), ("daily",)) for one in "abcde"))
        for generation in range(1, 6)
        for card in "abcdef"
    ),
)


def begun(count=3, *, deck=DECK, language=(), bots=(), **options):
    state = rules.start(players(count, bots), starter_drawings(), deck, Options(**options), 1).state
    return replace(state, dictionary=language)


def named(*arguments, **options):
    return play(begun(*arguments, **options), TABLE, "name", "Zorbia")


def preparing(*arguments, **options):
    state = named(*arguments, language=LANGUAGE, **options)
    for player in state.players:
        state = play(state, player.seat, "introduce")
    return state


def coined(state, spelling=None):
    seat = state.coining.seat
    state = play(state, seat, "coin", spelling) if spelling else play(state, seat, "suggest")
    return play(state, seat, "keep")


def taught(state, spelling=None, entry=1):
    if not state.now.open_card:
        state = play(state, state.mentor.seat, "entry", entry)
    return coined(state, spelling)


def enlightening(*arguments, tokens=5, entry=1, **options):
    return replace(taught(preparing(*arguments, **options), "mizoku", entry), tokens=tokens)


def supported(state, meaning="river"):
    state = play(state, state.mentor.seat, "support")
    if not state.now.open_card:
        state = play(state, state.mentor.seat, "meaning", meaning)
    return coined(state, "lopsu")


def answered(state, answer="water"):
    seat = state.students[0].seat
    return play(play(play(state, seat, "know"), seat, "answer", answer), seat, "confirm")


def judged(state, verdict, answer="water"):
    return play(answered(state, answer), state.mentor.seat, "judge", verdict)


def next_round(state):
    """Gives up the round that is being prepared, and goes on to the next."""
    state = play(taught(state), TABLE, "give_up")
    if state.phase == "disclose":
        state = play(state, state.mentor.seat, "disclose", 1)
    return play(state, REFEREE, "next") if state.phase == "apply" else state


def applying(*icons):
    return replace(play(enlightening(), TABLE, "give_up"), development=tuple(map(Token, icons)))


def dictionary(state):
    return {term.word.spelling: term.meanings for term in seen(state).board.dictionary}
