"""`gibble speaker`: a table on this computer's own microphone and loudspeaker, with no browser."""

import asyncio
import re
import sys
from contextlib import closing, nullcontext
from importlib.util import find_spec
from typing import Any
from urllib.parse import parse_qs, urlsplit

import click

from gibble.cli.hosting import Hosted, HostOptions, host_options, hosting, until_stopped
from gibble.cli.options import input_option, output_option
from gibble.folders import data_folder
from gibble.host.key import given_key
from gibble.host.network.servers import HTTP_PORT
from gibble.speaker.card import NEEDS_THE_EXTRA, NOUNS
from gibble.speaker.sound import Sound, list_devices


@click.command()
@input_option
@output_option
@click.option(
    "--list-devices", "listing", is_flag=True, help="Show the microphones and loudspeakers, and stop."
)
@click.option("--join", metavar="ADDRESS", help="Use the host at this address, and start none here.")
@click.option("--room", metavar="CODE", help="The room to be the table of. By default, that of last time.")
@click.option("--new-room", is_flag=True, help="Leave the last room, even in mid-game.")
@host_options
def command(
    microphone: str | None,
    loudspeaker: str | None,
    listing: bool,
    join: str | None,
    room: str | None,
    new_room: bool,
    **options: Any,
) -> None:
    """Play round this computer's microphone and loudspeaker, with no screen."""
    if listing:
        _show_devices()
        return
    elsewhere, linked_room, home = read_address(join) if join is not None else (None, None, None)
    room = "".join((room or linked_room or "").split()).upper() or None
    if room and new_room:
        raise click.UsageError(f"--new-room cannot be room {room}: give one or the other.")
    if not find_spec("sounddevice"):
        raise click.ClickException(NEEDS_THE_EXTRA)
    from gibble.speaker.table import Destination, Table

    with until_stopped(), closing(Sound(microphone, loudspeaker)) as sound:
        hearing, playing = sound.open()
        # As a service its output goes to a log, which is no place for the key.
        own_host = hosting(HostOptions(**options), prints_key=sys.stdout.isatty())
        with nullcontext(Hosted(elsewhere, given_key())) if elsewhere else own_host as hosted:
            click.echo(f'Listening with "{hearing.name}", and speaking through "{playing.name}".')
            destination = Destination(hosted.url, not elsewhere, room, new_room, hosted.key, home)
            asyncio.run(Table(destination, sound, data_folder(options["data"]), click.echo).run())


def read_address(address: str) -> tuple[str, str | None, int | str | None]:
    """The host's URL and, if it is a room's link, the room's code and the home that it names."""
    try:
        url = urlsplit(address if "//" in address else f"http://{address}")
        port = "" if url.port or "//" in address else f":{HTTP_PORT}"
    except ValueError:
        url = None
    if not url or url.scheme not in ("http", "https") or not url.hostname:
        raise click.UsageError(f'--join takes the address that the host shows, which "{address}" is not.')
    linked = re.fullmatch(r"/(?:play|table)/(\w+)/?", url.path)
    home = parse_qs(url.query).get("home", [""])[0]
    named = int(home) if home.isdecimal() else "new" if home else None
    return f"{url.scheme}://{url.netloc}{port}", linked[1] if linked else None, named


def _show_devices() -> None:
    devices = list_devices()
    for kind, noun in NOUNS.items():
        rows = [
            f"{device.number:>4}  {device.name} ({device.system}{', the default' if device.default else ''})"
            for device in devices
            if device.kind == kind
        ]
        click.echo("\n".join([f"{noun.capitalize()}s, for --{kind}:", *(rows or ["      None"])]))
