"""`gibble deck`: list, check, add and remove decks."""

import json
from pathlib import Path

import click

from gibble.decks.deck import GAMES, MAX_BYTES, Deck, DeckError
from gibble.decks.library import Library
from gibble.decks.reading import read_deck
from gibble.decks.shortfall import shortfall
from gibble.decks.templates import template
from gibble.folders import data_folder

data_option = click.option(
    "--data", type=click.Path(file_okay=False, path_type=Path), help="The folder for saves and decks."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each deck.")
file_argument = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
game_argument = click.argument("game", type=click.Choice(GAMES, case_sensitive=False))


class DeckCommands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except DeckError as error:
            raise click.ClickException(str(error)) from error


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
@file_argument
@json_option
@data_option
def check(file: Path, as_json: bool, data: Path | None) -> None:
    """Read a deck file without adding it."""
    deck = read_deck(file.name, _content(file))
    if as_json:
        click.echo(json.dumps(_summary(deck) | {"entries": _entries(deck)}))
    else:
        click.echo(f"Read {_described(deck)}")


@command.command()
@file_argument
@click.option("--replace", is_flag=True, help="Replace your deck of the same name.")
@json_option
@data_option
def add(file: Path, replace: bool, as_json: bool, data: Path | None) -> None:
    """Add a deck from a CSV, TSV, XLSX, JSON or text file."""
    deck = Library(data_folder(data)).add(file.name, _content(file), replace=replace)
    click.echo(json.dumps(_summary(deck)) if as_json else f"Added {_described(deck)}")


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


def _content(file: Path) -> bytes:
    # One byte past the limit is enough for the reader to refuse it.
    with file.open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


def _described(deck: Deck) -> str:
    one, many = ("definition", "definitions") if deck.game == "flibble" else ("entry", "entries")
    summary = f'"{deck.name}" for {deck.game.title()}: {deck.count} {one if deck.count == 1 else many}.'
    return f"{summary} {shortfall(deck) or ''}".rstrip()


def _summary(deck: Deck) -> dict[str, object]:
    return {"name": deck.name, "game": deck.game, "count": deck.count, "shortfall": shortfall(deck)}


def _entries(deck: Deck) -> list[dict[str, object]]:
    if deck.game == "flibble":
        return [{"text": definition} for definition in deck.definitions]
    return [
        {
            "text": entry.name,
            "generation": card.generation,
            "card": number,
            "meanings": entry.meanings,
            "icons": entry.icons,
            "picture": entry.picture,
        }
        for number, card in enumerate(deck.cards, 1)
        for entry in card.entries
    ]
