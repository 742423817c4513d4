"""`gibble bench`: each module of gibble.bench that defines `measure` is a section."""

import json
import os
import pkgutil
import platform
import re
from collections.abc import Callable, Iterable
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

import gibble.bench
from gibble.bench.figures import Figure
from gibble.cli.model import ear_option, model_option
from gibble_speech.errors import SpeechError

Measure = Callable[[], Iterable[Figure]]


@click.command()
@click.argument("names", nargs=-1, metavar="[SECTION]...")
@model_option
@ear_option
@click.option("--json", "as_json", is_flag=True, help="A line of JSON for each figure.")
def command(names: tuple[str, ...], model: Path | None, ear: Path | None, as_json: bool) -> None:
    """Measure the figures in the docs, beside their baselines."""
    chosen = sections(names)
    # Where sections and their hosts look.
    os.environ |= {name: str(path) for name, path in (("GIBBLE_MODEL", model), ("GIBBLE_EAR", ear)) if path}
    machine = hardware()
    if not as_json:
        click.echo(machine)
    failures = []
    for name, measure in chosen.items():
        try:
            figures = list(measure())
        except (SpeechError, OSError) as error:
            failures.append(f"The {name} section could not run: {error}")
            continue
        if as_json:
            for figure in figures:
                click.echo(json.dumps({"section": name, **asdict(figure), "hardware": machine}))
        else:
            Console().print(table(name, figures))
    if failures:
        raise click.ClickException(" ".join(failures))


def sections(names: Iterable[str] = ()) -> dict[str, Measure]:
    """The named sections, or all."""
    modules = [module.name for module in pkgutil.iter_modules(gibble.bench.__path__)]
    found = {}
    for name in [name.replace("-", "_") for name in names] or modules:
        if name in modules and hasattr(module := import_module(f"gibble.bench.{name}"), "measure"):
            found[name] = module.measure
        elif names:
            raise click.UsageError(f'There is no section "{name}": choose from {", ".join(sections())}.')
    return found


def table(name: str, figures: Iterable[Figure]) -> Table:
    shown = Table(name, "measured", "baseline", "target")
    for figure in figures:
        value = f"{figure.value:.0f}" if abs(figure.value) >= 100 else f"{figure.value:.3g}"
        shown.add_row(*map(Text, (figure.name, f"{value} {figure.unit}", figure.baseline, figure.target)))
    return shown


def hardware() -> str:
    details = Path("/proc/cpuinfo")
    named = details.exists() and re.search(r"^model name\s*: (.+)", details.read_text(), re.MULTILINE)
    processor = named[1] if named else platform.processor() or platform.machine()
    system = f"{platform.system()} {platform.machine()}"
    return f"{processor}, {os.cpu_count()} cores, {system}, Python {platform.python_version()}"
