"""`gibble simulate`: whole games, played through the real host."""

import json
import random
import sys
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from gibble.cli.ears import add_sentence_model
from gibble.cli.model import ear_option, model_option, progress_bars, with_models
from gibble.games.game import listed
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.lines.catalogue import plain, render
from gibble.simulation.by_voice import SpokenEvening
from gibble.simulation.evening import Clock, Evening, Plan
from gibble.simulation.forgetting import ForgetfulEvening
from gibble.simulation.script import varied_names
from gibble.simulation.voices import Engine, open_voices
from gibble.voice.speech import Speech
from gibble_speech.speaking import Speaker


@click.command()
@click.argument("game", type=click.Choice([game.name for game in listed(GAMES)], case_sensitive=False))
@click.option("--players", type=int, default=4, show_default=True)
@click.option(
    "--seed", type=int, help="The first game's; each further game takes the next. By default, random."
)
@click.option("--games", type=click.IntRange(1), default=1, show_default=True)
@click.option("--short", is_flag=True, help="Gibberers' short game.")
@click.option("--open-cards", is_flag=True, help="The open-card variant, with no phones.")
@click.option("--step-out", is_flag=True, help="Secret cards with no phones: the others step out.")
@click.option("--by-voice", is_flag=True, help="Make every move as synthesized speech into the listener.")
@click.option(
    "--forgetful", is_flag=True, help="With --by-voice: the players forget words, and ask for them."
)
@click.option(
    "--begin",
    type=click.Choice([name for game in GAMES.values() for name in game.simulated.openings()]),
    help="How the table gets its language. By default it is left to chance.",
)
@click.option(
    "--voice",
    type=click.Choice(["system", "piper"], case_sensitive=False),
    help="With --by-voice: the players' voices. By default Piper's, if they are installed.",
)
@click.option("--room", is_flag=True, help="With --by-voice: add a living room's echo and noise.")
@click.option(
    "--record",
    type=click.Path(file_okay=False, path_type=Path),
    help="With --by-voice: keep the WAV files here.",
)
@click.option("--transcript", is_flag=True, help="Write all that is said to standard error.")
@model_option
@ear_option
@click.option("--json", "as_json", is_flag=True, help="A JSON line for each game.")
def command(
    game: str,
    players: int,
    seed: int | None,
    games: int,
    short: bool,
    open_cards: bool,
    step_out: bool,
    by_voice: bool,
    forgetful: bool,
    begin: str | None,
    voice: Engine | None,
    room: bool,
    record: Path | None,
    transcript: bool,
    model: Path | None,
    ear: Path | None,
    as_json: bool,
) -> None:
    """Play whole games with simulated players."""
    seats = GAMES[game].players
    if players not in seats:
        raise click.UsageError(f"{game.title()} takes {seats[0]} to {seats[-1]} players, not {players}.")
    if (voice or room or record) and not by_voice:
        raise click.UsageError("--voice, --room and --record need --by-voice.")
    if forgetful and not by_voice:
        raise click.UsageError("--forgetful needs --by-voice.")
    if begin and begin not in GAMES[game].simulated.openings():
        raise click.UsageError(f"{game.title()} has only one way to begin: leave out --begin.")
    if open_cards and step_out:
        raise click.UsageError("Open cards have no secrets to step out for: choose one of the two.")
    if record:
        record.mkdir(parents=True, exist_ok=True)
    first = random.randrange(10**6) if seed is None else seed
    on_say = partial(click.echo, err=True) if transcript else None
    finished = True
    with ExitStack() as stack:
        speech = stack.enter_context(closing(Speech()))
        voices = None
        if by_voice:
            speech.speaker = Speaker()
            with_models(model, ear, speech.start_listening)
            if failure := add_sentence_model(speech):
                click.echo(plain(render(failure)), err=True)
            with progress_bars() as progress:
                voices = stack.enter_context(closing(open_voices(voice, progress)))
        for number in range(first, first + games):
            settings = {**GAMES[game].simulated.house_rules(number, short=short)}
            settings["cards"] = "open" if open_cards else "secret"
            names = varied_names(players, number) if by_voice else ()
            plan = Plan(game, players, number, not (open_cards or step_out), settings, names, begin or "")
            clock, spoken = Clock(), ForgetfulEvening if forgetful else SpokenEvening
            # A folder of its own for each game, so that a seed always deals the same cards.
            with (
                TemporaryDirectory(prefix="gibble-") as data,
                closing(Host(Path(data), speech, GAMES, clock)) as host,
            ):
                evening = (
                    spoken(host, clock, plan, on_say, voices=voices, room_noise=room, recordings=record)
                    if by_voice
                    else Evening(host, clock, plan, on_say)
                )
                result = evening.play() | {"seed": number}
            finished = finished and bool(result["finished"])
            click.echo(
                json.dumps(result)
                if as_json
                else ", ".join(f"{key} {value}" for key, value in result.items())
            )
    if not finished:
        click.echo("A game did not finish.", err=True)
        sys.exit(1)
