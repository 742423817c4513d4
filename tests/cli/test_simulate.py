import json
import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from gibble.cli.main import main
from gibble.games.flibble import rules as flibble
from gibble.games.gibberers import rules as gibberers
from gibble.games.moves import BestReading
from gibble.games.open_flibble import rules as open_cards
from gibble.games.party.rules import Action
from gibble.games.party.state import REFEREE_DEVICE
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.lines.catalogue import section
from gibble.simulation.evening import TABLE_DEVICE, Clock, Evening, Plan
from gibble.simulation.players import LEFT_ALONE
from gibble.simulation.script import script
from gibble.voice import examples
from gibble.voice.speech import Speech


@pytest.fixture
def simulate(monkeypatch, capsys, caplog):
    """Runs `gibble simulate ...`, and gives its exit code, output and errors."""

    def run(arguments):
        monkeypatch.setattr("sys.argv", ["gibble", "simulate", *arguments.split()])
        with pytest.raises(SystemExit) as stopped:
            main()
        # The host logs a line that it cannot show, and plays on.
        assert not caplog.records
        return stopped.value.code or 0, *capsys.readouterr()

    return run


def results(outcome):
    code, said, errors = outcome
    assert (code, errors) == (0, "")
    return [json.loads(line) for line in said.splitlines()]


def test_flibble_prints_a_json_line_with_everyones_cubes(simulate):
    (game,) = results(simulate("flibble --players 3 --seed 1 --json"))
    assert (game["finished"], len(game["cubes"]), max(game["cubes"])) == (True, 3, 4)
    assert game["moves"] > game["rounds"] >= 4


def test_gibberers_prints_a_json_line_with_the_score_and_level(simulate):
    (game,) = results(simulate("gibberers --players 2 --seed 1 --short --json"))
    assert (game["finished"], game["rounds"]) == (True, 7)
    # The short game's levels begin at 13, 18 and 35, and the full game's first at 24.
    assert game["score"] >= 13
    assert game["level"] == sum(game["score"] >= needed for needed in (13, 18, 35))


def test_each_game_takes_the_next_seed_and_a_seed_repeats_its_game(simulate):
    first, second = results(simulate("flibble --open-cards --players 3 --seed 1 --games 2 --json"))
    assert (first["seed"], second["seed"], max(second["cubes"])) == (1, 2, 2)
    assert results(simulate("flibble --open-cards --players 3 --seed 2 --json")) == [second]


def test_the_transcript_goes_to_standard_error(simulate):
    code, said, errors = simulate("Gibberers --open-cards --players 2 --seed 1 --short --transcript")
    assert (code, said.count("\n"), said[:23]) == (0, 1, "finished True, rounds 7")
    assert "Generation 5: the future." in errors


def test_a_game_that_does_not_finish_fails_the_command(simulate, monkeypatch):
    monkeypatch.setattr("gibble.simulation.evening.MOST_TURNS", 5)
    code, said, errors = simulate("flibble --seed 1 --json")
    assert (code, json.loads(said)["finished"], errors) == (1, False, "A game did not finish.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Missing argument"),
        ("chess", "'chess' is not one of"),
        ("flibble --players 2", "Flibble takes 3 to 8 players, not 2."),
        ("gibberers --players 1", "Gibberers takes 2 to 8 players, not 1."),
        ("gibberers --players 9", "not 9"),
        ("flibble --players many", "--players"),
        ("flibble --seed 1.5", "--seed"),
        ("flibble --games 0", "--games"),
        ("flibble --record here", "need --by-voice"),
        ("flibble --voice piper", "need --by-voice"),
        ("flibble --open-cards --step-out", "choose one"),
        ("flibble --by-voice --model nowhere", "nowhere"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(simulate, arguments, cause):
    code, said, errors = simulate(f"{arguments} --json")
    assert (code != 0, said, errors.count("\n")) == (True, "", 1)
    assert cause in errors


def bare(wording):
    """Without case, punctuation, fillers or the wake word, and with every blank alike."""
    around = script()["around"]
    padding = {*section("phrases")["fillers"], *around["openers"], *around["closers"], "hey", "gibble"}
    text = " ".join(re.findall("[a-z'_]+", re.sub(r"{\w+}", "_", wording.lower())))
    return " ".join(re.sub(rf"(?<![\w'])({'|'.join(padding)})(?![\w'])", "", text).split())


def test_no_wording_of_the_players_is_one_of_the_hosts_examples():
    known = {bare(text) for texts in examples.sections().values() for text in texts}
    values = ["{value}", *(way for ways in script()["pointing"].values() for way in ways)]
    wordings = {wording for part in ("talk", "moves") for ways in script()[part].values() for wording in ways}
    # A word of the invented language is no wording.
    wordings.remove("{word}")
    shared = [one for one in wordings if any(bare(one.replace("{value}", way)) in known for way in values)]
    assert sorted(shared) == []


def test_the_players_have_wordings_for_every_move_that_is_made_in_english():
    kinds = {*flibble.MOVES, *open_cards.MOVES, *gibberers.MOVES} - LEFT_ALONE
    worded = {key.split()[0] for key in script()["moves"]}
    in_language = {"introduce", "know", "say", "mend", "respond"}
    assert kinds - worded == in_language | {"slip", "time_up", "move_on", "looked_up", "invite", "remind"}


class HurriedEvening(Evening):
    """Each turn only one phone is looked at, an awaited one if any: building every view is half the cost."""

    def slip(self, offer):
        """With the listener's guess, which an appeal turns into a caption to mend."""
        guess = BestReading(0, self.room.party.match.basic("yes").spelling)
        self.room.submit(Action(REFEREE_DEVICE, offer.id, guess=guess))

    def turn(self):
        view = self.room.view(TABLE_DEVICE)
        if mend := next((offer for offer in view.offers if offer.kind == "mend"), None):
            self.make(Action(TABLE_DEVICE, mend.id, f"{mend.current} {mend.current}"), mend)
        # Nothing is misheard by touch, so the players never make these corrections themselves.
        corrections = {"call_for": "1", "rechristen": "Zorvia", "reread": ""}
        if fix := next((one for one in view.offers if one.kind in corrections.keys() - self.kinds), None):
            return self.make(Action(TABLE_DEVICE, fix.id, corrections[fix.kind]), fix)
        waiting = view.waiting
        phones = [seat for seat in self.room.party.seats if seat.device]
        if phones := [seat for seat in phones if seat.seat in waiting] or phones:
            self.devices = [TABLE_DEVICE, self.chance.choice(phones).device]
        return super().turn()


def play(plan):
    clock = Clock()
    with TemporaryDirectory() as data, closing(Host(Path(data), Speech(), GAMES, clock)) as host:
        evening = HurriedEvening(host, clock, plan)
        return evening.play(), evening.room.party.match.game, evening.kinds


def plan_for(game, seed):
    """Most with phones, some with the app as Mentor; the rest with open cards or stepping out."""
    seats = range(3 if game == "flibble" else 2, 9)
    cards, phones = [
        ("secret", True),
        ("open", False),
        ("secret", True),
        ("secret", False),
        ("secret", True),
    ][seed % 5]
    settings = GAMES[game].simulated.house_rules(seed, short=seed % 10 > 0) | {"cards": cards}
    players = seats[seed % len(seats)]
    if game == "gibberers" and seed % 5 == 4 and players < 8:
        settings["mentor"] = "app"
    return Plan(game, players, seed, phones, settings)


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("gibberers", {"gibberers": gibberers.MOVES}),
        ("flibble", {"flibble": flibble.MOVES, "open_flibble": open_cards.MOVES}),
    ],
)
def test_two_hundred_games_finish_and_between_them_make_every_kind_of_move(game, moves):
    made = {variant: Counter() for variant in moves}
    with ProcessPoolExecutor(2) as pool:
        for seed, (result, variant, kinds) in enumerate(
            pool.map(play, [plan_for(game, n) for n in range(200)])
        ):
            assert result["finished"], seed
            made[variant] += kinds
    # These players never ask a word aloud, seldom sit silent, and move only while they are waited for.
    unmade = {"looked_up", "invite", "forecast"} | ({"time_up"} if game == "flibble" else set())
    assert {variant: set(moves[variant]) - set(made[variant]) - unmade for variant in moves} == {
        one: set() for one in moves
    }
