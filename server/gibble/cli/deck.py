"""`gibble deck`: list, check, add and remove decks."""

import json
import shlex
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from gibble.cli.options import encoding_option
from gibble.decks.deck import MAX_BYTES, Deck, DeckError
from gibble.decks.library import Library
from gibble.decks.preview import account, preview
from gibble.decks.proposals import explained
from gibble.decks.reading import BadRowsError, Reading, Wishes, read_file
from gibble.decks.shortfall import shortfall
from gibble.decks.templates import template
from gibble.folders import data_folder
from gibble.games import registry
from gibble.games.cards import DECK_KINDS, DEFINITIONS

FIRST_CARDS = 8
LONGEST_QUOTE = 200
MENTOR = {"well": "can explain", "roughly": "can only hint at", "no": "cannot explain"}

data_option = click.option(
    "--data", type=click.Path(file_okay=False, path_type=Path), help="The folder for saves and decks."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each deck.")
file_argument = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
game_argument = click.argument("game", type=click.Choice(DECK_KINDS, case_sensitive=False))


def reading_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in (
        data_option,
        json_option,
        click.option("--skip-bad-rows", is_flag=True, help="Leave out the rows that have a fault."),
        encoding_option,
        click.option("--column", help="The name or number of the column that holds the cards."),
        click.option(
            "--split",
            metavar="TEXT",
            help="What divides a line: any text, or none, space, tab, pairs or lines.",
        ),
        click.option(
            "--game", type=click.Choice(DECK_KINDS, case_sensitive=False), help="The game to read it for."
        ),
        file_argument,
    ):
        function = option(function)
    return function


class DeckCommands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except DeckError as error:
            rows = error.skippable if isinstance(error, BadRowsError) else 0
            them = "it" if rows == 1 else f"all {rows} bad rows"
            advice = f" Mend it, or use --skip-bad-rows to leave {them} out." if rows else ""
            raise click.ClickException(f"{error}{advice}") from error


@click.group("deck", cls=DeckCommands, invoke_without_command=True)
@click.pass_context
def command(ctx: click.Context) -> None:
    """List, check, add and remove decks."""
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


@command.command("list")
@json_option
@data_option
def list_decks(as_json: bool, data: Path | None) -> None:
    """List the starter decks and your own."""
    library = Library(data_folder(data))
    for deck in library.decks():
        click.echo(json.dumps(_summary(deck)) if as_json else _described(deck))
    for problem in library.problems():
        click.echo(problem, err=True)


@command.command()
@reading_options
def check(file: Path, skip_bad_rows: bool, as_json: bool, data: Path | None, **wishes: Any) -> None:
    """Show how a deck file is read, without adding it."""
    reading = _read(file, Wishes(**wishes))
    if not as_json and reading.deck.count:
        click.echo(
            "\n".join(
                [
                    f"Read {_described(reading.deck, reading.proposed)}",
                    *_first_cards(reading),
                    *_account(reading),
                ]
            )
        )
    deck = reading.to_keep(skip_bad_rows=skip_bad_rows)
    if as_json:
        click.echo(json.dumps(_summary(deck, reading.proposed) | preview(reading)))


@command.command()
@reading_options
@click.option("--replace", is_flag=True, help="Replace your deck of the same name.")
def add(
    file: Path, skip_bad_rows: bool, replace: bool, as_json: bool, data: Path | None, **wishes: Any
) -> None:
    """Add a deck from a CSV, TSV, XLSX, JSON or text file."""
    reading = _read(file, Wishes(**wishes))
    deck = Library(data_folder(data)).keep(reading.to_keep(skip_bad_rows=skip_bad_rows), replace=replace)
    if as_json:
        click.echo(json.dumps(_summary(deck, reading.proposed) | account(reading)))
    else:
        click.echo("\n".join([f"Added {_described(deck, reading.proposed)}", *_account(reading)]))


@command.command()
@game_argument
@click.argument("name")
@data_option
def remove(game: str, name: str, data: Path | None) -> None:
    """Remove one of your own decks."""
    Library(data_folder(data)).remove(game, name)
    click.echo(f'Removed "{name}".')


@command.command("template")
@game_argument
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="A new file to write.")
def write_template(game: str, output: Path | None) -> None:
    """Print a small CSV deck to fill in."""
    if output is None:
        click.echo(template(game), nl=False)
        return
    try:
        with output.open("xb") as file:
            file.write(template(game))
    except FileExistsError:
        raise DeckError(f"{output} already exists: choose another name.") from None


def _read(file: Path, wishes: Wishes) -> Reading:
    # One byte past the limit is enough for the reader to refuse it.
    with file.open("rb") as stream:
        reading = read_file(file.name, stream.read(MAX_BYTES + 1), wishes)
    if not reading.question:
        return reading
    click.echo(f"{reading.question} Run this again with one of:", err=True)
    for answer in reading.answers:
        flags = " ".join(f"--{name} {_as_typed(value)}" for name, value in answer.wishes.items())
        click.echo(f"  {flags}\n    {answer.cards} for {answer.game.title()}, such as:", err=True)
        click.echo("\n".join(f"      {_clipped(text)}" for text in answer.first), err=True)
    raise click.exceptions.Exit(1)


def _as_typed(value: str) -> str:
    """Double quotation marks mean the same to the shells of Windows and of Unix."""
    return (
        value
        if value.replace("-", "").isalnum()
        else shlex.quote(value)
        if set(value) & set('"$`\\!')
        else f'"{value}"'
    )


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}... (--json gives all)"


def _described(deck: Deck, of_words: bool = False) -> str:
    one, many = ("definition", "definitions") if deck.game == DEFINITIONS else ("entry", "entries")
    summary = f'"{deck.name}" for {deck.game.title()}: {deck.count} {one if deck.count == 1 else many}.'
    return f"{summary} {shortfall(deck, registry.GAMES, of_words=of_words) or ''}".rstrip()


def _summary(deck: Deck, of_words: bool = False) -> dict[str, object]:
    return {
        "name": deck.name,
        "game": deck.game,
        "count": deck.count,
        "shortfall": shortfall(deck, registry.GAMES, of_words=of_words),
    }


def _first_cards(reading: Reading) -> Iterator[str]:
    deck = reading.deck
    entries = [(card.generation, entry) for card in deck.cards for entry in card.entries]
    cards = deck.definitions or [
        f"{' / '.join(entry.meanings)}: Generation {generation}, {' '.join(entry.icons)} {entry.picture}"
        for generation, entry in entries
    ]
    # Each proposal is there to be checked.
    shown = cards if reading.proposed else cards[:FIRST_CARDS]
    yield from (f"  {card}".rstrip() for card in shown)
    if len(cards) > len(shown):
        yield f"  ... and {len(cards) - len(shown)} more"
    explains = {entry.name: explained(entry) for entry in deck.entries}
    for how, words in MENTOR.items():
        if names := [name for name in explains if explains[name] == how]:
            yield f"As Mentor, the app {words} {len(names)}: {', '.join(names)}."


def _account(reading: Reading) -> Iterator[str]:
    if reading.split not in ("", "none"):
        yield f"The lines were read with --split {_as_typed(reading.split)}. --split none keeps them whole."
    if others := ", ".join(f'"{name}"' for name in reading.columns if name != reading.column):
        yield f'The cards come from the column "{reading.column}". --column picks another: {others}.'
    if reading.proposed:
        yield "This is a list of words, so the app proposed the generations, icons and pictures."
    yield from reading.notes
    if reading.left_out:
        yield "Left out:"
        yield from (f"  {row.place} {row.why}: {_clipped(row.text)}" for row in reading.left_out)
