"""How long games take and who spends the time, with four simulated players on a simulated clock.

`python -m gibble.bench.pace GAME` prints the timed transcript of a first game and of the next.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from gibble.bench.figures import Figure
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.simulation.evening import Clock, Plan
from gibble.simulation.paced import Pace, PacedEvening
from gibble.voice.speech import Speech
from gibble_speech.speaking import Speaker

PLAYERS, SEEDS = 4, 3
PLANS = {
    "flibble": Plan("flibble", PLAYERS, 0),
    "open_flibble": Plan("flibble", PLAYERS, 0, phones=False),
    "gibberers": Plan("gibberers", PLAYERS, 0, opening="teach"),
}


@contextmanager
def evening_of(game: str, seed: int) -> Iterator[PacedEvening]:
    clock = Clock()
    with (
        TemporaryDirectory(prefix="gibble-") as data,
        # It is never asked to speak, but a room with no voice leaves time for reading.
        closing(Speech(Speaker())) as speech,
        closing(Host(Path(data), speech, GAMES, clock)) as host,
    ):
        yield PacedEvening(host, clock, replace(PLANS[game], seed=seed))


def measure(seeds: int = SEEDS) -> Iterator[Figure]:
    firsts, laters = {game: list[Pace]() for game in PLANS}, []
    for game, paces in firsts.items():
        for seed in range(seeds):
            with evening_of(game, seed) as evening:
                paces.append(evening.first_game())
                if game == "flibble":
                    laters.append(evening.next_game())
    yield from _whole_games("Flibble on phones", firsts["flibble"])
    yield Figure("  The host's words in a round, first game", _words_a_round(firsts["flibble"]), "words")
    yield Figure("  The same, in the next game", _words_a_round(laters), "words", "", "at most 147")
    for name, paces in (("first", firsts["flibble"]), ("next", laters)):
        reveals = [time for pace in paces for (_, phase), time in pace.seconds.items() if phase == "reveal"]
        yield Figure(f"  A reveal in the {name} game, mean of {len(reveals)}", mean(reveals), "s")
        yield Figure("  The longest of them", max(reveals), "s", "", "at most 40 s")
    yield from _whole_games("Flibble with open cards", firsts["open_flibble"])
    turn = mean(pace.host_seconds / max(pace.words) / PLAYERS for pace in firsts["open_flibble"])
    yield Figure("  The host's talk in a turn, by touch, so with no read-backs", turn, "s")
    yield from _whole_games("Gibberers, taught", firsts["gibberers"], "about 25 min")


def _whole_games(name: str, paces: Sequence[Pace], target: str = "") -> Iterator[Figure]:
    seconds = sum(sum(pace.seconds.values()) for pace in paces)
    yield Figure(f"{name}: a first game, mean of {len(paces)}", seconds / len(paces) / 60, "min", "", target)
    yield Figure("  The host's share of it", 100 * sum(pace.host_seconds for pace in paces) / seconds, "%")
    wait, phase = max(pace.longest_wait for pace in paces)
    yield Figure(f"  The longest that a player has nothing to do (from {phase})", wait, "s")


def _words_a_round(paces: Sequence[Pace]) -> float:
    return float(mean(words for pace in paces for number, words in pace.words.items() if number))


if __name__ == "__main__":
    with evening_of(sys.argv[1], 0) as played:
        played.first_game()
        played.next_game()
        print("\n".join(played.transcript))
