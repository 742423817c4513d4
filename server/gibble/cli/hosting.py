"""Starting a host, for the commands that do."""

import gc
import io
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

import click
import segno

from gibble.cli.model import ear_option, model_option, voice_option
from gibble.cli.starting_speech import start_speech
from gibble.folders import data_folder
from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.host.network.app import EVERY_ADDRESS, serving
from gibble.host.network.certificate import ensure_certificate
from gibble.host.network.origins import read_public_url
from gibble.host.network.servers import HTTP_PORT, HTTPS_PORT, addresses, listen_on
from gibble.voice.speech import Speech
from gibble_speech.speaking import Engine

# Of the 256 colours, the two that no theme changes.
WHITE, BLACK = 231, 16
FIREWALL = (
    "If a phone cannot connect, put it on the same Wi-Fi, and let Python through this computer's firewall."
)


def _public_url(_context: click.Context, _option: click.Parameter, text: str | None) -> str:
    try:
        return "" if text is None else read_public_url(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


_OPTIONS = (
    click.option(
        "--host", "address", default=EVERY_ADDRESS, help="The address to listen on. By default, all."
    ),
    click.option("--port", type=click.IntRange(0, 65535), default=HTTP_PORT, show_default=True),
    click.option(
        "--https-port",
        type=click.IntRange(0, 65535),
        help=f"For phones' microphones.  [default: {HTTPS_PORT}]",
    ),
    click.option(
        "--data", type=click.Path(file_okay=False, path_type=Path), help="Where games and decks are kept."
    ),
    click.option("--name", "names", multiple=True, help="A domain name that leads to this computer."),
    click.option(
        "--public-url",
        metavar="URL",
        callback=_public_url,
        help="The https address of your tunnel or proxy, for players in other homes.",
    ),
    model_option,
    ear_option,
    voice_option,
)


@dataclass(frozen=True)
class HostOptions:
    address: str
    port: int
    https_port: int | None
    data: Path | None
    names: tuple[str, ...]
    public_url: str
    model: Path | None
    ear: Path | None
    voice: Engine | None


@dataclass(frozen=True)
class Hosted:
    # For this computer.
    url: str
    key: str = field(repr=False)

    @property
    def url_with_key(self) -> str:
        return f"{self.url}/?{urlencode({'key': self.key})}"


def host_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the fields of `HostOptions`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@contextmanager
def until_stopped() -> Iterator[None]:
    # As Ctrl-C, which asyncio turns into an orderly end. An exit would strike whichever task was running.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    # A shell starts a background job with Ctrl-C ignored, and a script could then not stop the host with it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


@contextmanager
def hosting(options: HostOptions, *, prints_key: bool = True) -> Iterator[Hosted]:
    """Hosts until the block ends."""
    data, port, https_port = data_folder(options.data), options.port, options.https_port
    if https_port is None:
        # Beside the HTTP port, so that a second host on another port does not collide with the first.
        https_port = port and (port + HTTPS_PORT - HTTP_PORT) % 65536
    if port and port == https_port:
        raise click.UsageError(f"--port and --https-port are both {port}: choose two ports.")
    with ExitStack() as stack:
        speech = stack.enter_context(closing(Speech()))
        # All that another host may hold is tried before speech, which can take a download to start.
        host = stack.enter_context(closing(Host(data, speech, GAMES, public_url=options.public_url)))
        for wanted in (port, https_port):
            listen_on(options.address, wanted).close()
        https = (https_port, ensure_certificate(data, addresses()))
        start_speech(speech, options.model, options.ear, options.voice, host.refresh)
        for problem in (*host.problems(), *(room.problem for room in host.saved_rooms() if room.problem)):
            click.echo(problem, err=True)
        _favour_quick_moves()
        url = stack.enter_context(serving(host, options.address, port, https, options.names))
        hosted = Hosted(url, host.key.secret)
        _announce(hosted, host, with_key=prints_key)
        yield hosted


def _favour_quick_moves() -> None:
    # A move makes thousands of short-lived objects, so by default the collector stops all rooms often.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    # Moves that take turns at the interpreter all finish late.
    sys.setswitchinterval(0.05)


def _announce(hosted: Hosted, host: Host, *, with_key: bool) -> None:
    url, phones = hosted.url_with_key if with_key else hosted.url, host.around.urls[0]
    click.echo(f"gibble is ready. On this computer, open {url}\nPhones and TVs join at {phones}")
    with suppress(UnicodeEncodeError):
        click.echo(qr_code(phones))
    if host.around.public_url:
        click.echo(f"Point your tunnel or proxy at {hosted.url}")
    else:
        click.echo(f"For a phone's microphone: {host.around.secure_urls[0]}\n{FIREWALL}")
    if with_key:
        click.echo("The first address holds the host's key: keep it to yourself.")
    click.echo("Press Ctrl-C to stop. Every move is saved.")


def qr_code(text: str) -> str:
    """In colours of its own, since the blocks stand for light and a terminal's text may be dark."""
    drawn = io.StringIO()
    segno.make(text, micro=False).terminal(drawn, compact=True, border=2)
    return "\n".join(click.style(row, fg=WHITE, bg=BLACK) for row in drawn.getvalue().splitlines())
