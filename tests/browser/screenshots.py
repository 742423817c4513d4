"""Pictures of every screen, on the TV and on a phone.

python -m tests.browser.screenshots FOLDER [--docs]
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from tests.browser import scripts
from tests.browser.stage import Host, Party, chromium

DOCS = Path(__file__).parents[2] / "docs" / "screenshots"
FOR_THE_DOCS = {
    "tv-flibble-reveal-2": "tv-reveal",
    "tv-gibberers-teach": "tv-enlighten",
    "phone-flibble-spell": "phone-spell",
}


def photograph(party, folder):
    def look(moment, player):
        for page, kind in ((party.table.page, "tv"), (player.page, "phone")):
            page.wait_for_timeout(150)
            page.screenshot(path=folder / f"{kind}-{moment}.png")

    look = scripts.once_each(look)
    first = party.players[0]
    party.table.press("Turn on sound")
    party.set("Gibberers length", "short game")
    scripts.play_flibble(party, look)
    party.table.press("Menu")
    party.table.press("Back to the lobby")
    scripts.play_gibberers(party, look)
    party.table.press("Menu")
    party.table.press("Back to the lobby")
    party.set("Cards", "open")
    first.press("Game settings")
    look("settings", first)
    first.press("Close")
    scripts.play_open_flibble(party, look)
    scripts.play_open_gibberers(party, look)


def photograph_site(party, folder):
    party.phone().wait_for_timeout(500)
    party.contexts[-1].pages[0].screenshot(path=folder / "phone-join.png", full_page=True)
    records = party.table.page.request.get(f"{party.host.url}/api/records").json()
    paths = {"home": "", "decks": "decks", "records": "records"}
    for name, path in (paths | {record["game"]: f"records/{record['id']}" for record in records}).items():
        party.table.page.goto(f"{party.host.url}/{path}", wait_until="networkidle")
        party.table.page.screenshot(path=folder / f"site-{name}.png", full_page=True)


def main(folder, *options):
    folder = Path(folder)
    with (
        tempfile.TemporaryDirectory() as data,
        Host(data, os.environ.get("GIBBLE_MODEL")) as host,
        chromium(Path(data, "silence.wav")) as browser,
        Party(browser, host) as party,
    ):
        party.join(4)
        photograph(party, folder)
        photograph_site(party, folder)
    if "--docs" in options:
        for name, kept in FOR_THE_DOCS.items():
            shutil.copy(folder / f"{name}.png", DOCS / f"{kept}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
