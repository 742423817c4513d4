"""Renews the pictures in the docs, from simulated games: python -m tests.browser.screenshots"""

import io
from pathlib import Path

from PIL import Image

from gibble.simulation.evening import Plan
from tests.browser.stage import NAMES, chromium
from tests.browser.tour import touring

DOCS = Path(__file__).parents[2] / "docs" / "screenshots"
# The tour's host has no voice or ears, and nobody has tapped its TV.
AS_WITH_SOUND_ON = """const sheet = new CSSStyleSheet();
sheet.replaceSync(".captions, [class*=lobby] > .note { visibility: hidden }");
document.adoptedStyleSheets = [sheet];"""


FILM_HEIGHT, FRAME_MILLISECONDS, BACKDROP = 405, 1800, "#1b1530"


def flibble_screen(view):
    if view.phase == "reveal":
        word = next(word for word in view.board.words if word.author == view.board.spotlight)
        return "reveal" if len({guess.number for guess in word.guesses}) >= 2 else "other"
    return "other" if view.phase == "coin" and len(view.waiting) > 3 else view.phase


def gibberers_screen(view):
    board = view.board
    if not board or board.generation < 2:
        return "other"
    if view.phase == "apply":
        return "won" if board.success and any(offer.kind == "next" for offer in view.offers) else "other"
    if view.phase == "enlighten" and (len(board.talk) < 3 or board.answer or board.proposal):
        return "other"
    return view.phase


# For each game: how its screens are named, those that are kept as stills, and those in the animation.
PICTURES = {
    "flibble": (flibble_screen, ("lobby", "reveal"), ("lobby", "coin", "match", "reveal", "scores", "over")),
    "gibberers": (gibberers_screen, ("enlighten",), ("enlighten", "won", "over")),
}


def side_by_side(*pages):
    shots = [Image.open(io.BytesIO(page.screenshot())) for page in pages]
    shots = [shot.resize((shot.width * FILM_HEIGHT // shot.height, FILM_HEIGHT)) for shot in shots]
    frame = Image.new("RGB", (sum(shot.width for shot in shots) + 10, FILM_HEIGHT), BACKDROP)
    frame.paste(shots[0])
    frame.paste(shots[1], (shots[0].width + 10, 0))
    return frame


def filmed(browser, game):
    screen_of, stills, wanted = PICTURES[game]
    frames = {}
    with touring(browser, Plan(game, 5, 1, names=NAMES[:5])) as tour:

        def look():
            name = screen_of(tour.room.view(tour.devices[0]))
            if name in wanted and name not in frames:
                tour.show(tour.tv, tour.devices[0])
                tour.show(tour.phone, tour.devices[1])
                tour.tv.wait_for_load_state("networkidle")
                tour.tv.wait_for_timeout(500)
                frames[name] = side_by_side(tour.tv, tour.phone)
                if name in stills:
                    tour.tv.screenshot(path=DOCS / f"tv-{name}.png")

        tour.look = look
        tour.tv.add_init_script(AS_WITH_SOUND_ON)
        tour.run()
    return [frames[name] for name in wanted]


def main():
    with chromium() as browser:
        first, *rest = [frame for game in PICTURES for frame in filmed(browser, game)]
    first.save(DOCS / "play.gif", save_all=True, append_images=rest, duration=FRAME_MILLISECONDS, loop=0)


if __name__ == "__main__":
    main()
