"""`gibble serve`: host the party."""

import time
import webbrowser
from typing import Any

import click

from gibble.cli.hosting import HostOptions, host_options, hosting, until_stopped


@click.command()
@host_options
@click.option("--no-browser", is_flag=True, help="Do not open the page on this computer.")
def command(no_browser: bool, **options: Any) -> None:
    """Host the party."""
    with until_stopped(), hosting(HostOptions(**options)) as hosted:
        if not no_browser:
            webbrowser.open(hosted.url_with_key)
        while True:
            # A signal that lands on another thread is handled only when this one wakes.
            time.sleep(0.5)
