"""Every move as synthesized speech, in three voices that are not the host's."""

import json
import subprocess
import sys
import wave

import pytest


def simulate(*arguments):
    command = [
        sys.executable,
        "-m",
        "gibble",
        "simulate",
        *arguments,
        "--by-voice",
        "--json",
        "--players",
        "3",
    ]
    return json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def test_open_card_flibble_is_played_to_its_end_and_recorded(model_folder, tmp_path):
    result = simulate("flibble", "--open-cards", "--seed", "1", "--record", str(tmp_path))
    assert result["finished"] and max(result["cubes"]) == 2 and result["wrong_moves"] == 0
    recordings = list(tmp_path.glob("*.wav"))
    assert len(recordings) == result["utterances"] > result["moves"]
    with wave.open(str(recordings[0])) as sound:
        assert sound.getnframes() > sound.getframerate()


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_both_games_are_played_to_their_end_with_secret_and_open_cards(model_folder):
    games = [["flibble"], ["gibberers", "--short"]]
    results = [simulate(*game, *cards, "--seed", "1") for game in games for cards in ([], ["--open-cards"])]
    print(*results, sep="\n")
    assert all(result["finished"] for result in results)
    keys = ("utterances", "corrections", "repeats", "moves", "wrong_moves")
    total = {key: sum(result[key] for result in results) for key in keys}
    assert total["repeats"] <= 0.1 * (total["utterances"] - total["corrections"])
    assert total["wrong_moves"] <= 0.01 * total["moves"]
