"""Small decks to download, fill in and add."""

from gibble.games.cards import DEFINITIONS, KNOWLEDGE

TEMPLATES: dict[str, str] = {
    DEFINITIONS: """definition
The chair that everyone knows is Grandpa's
"To leave the house, then go back in twice"
The face our dog makes at the word bath
"Too full for dinner, but not for dessert"
The family story that gets longer every year
A shortcut that only Dad believes in
""",
    KNOWLEDGE: """generation,meanings,icons,picture
1,campfire / bonfire,daily,🔥
1,apology / sorry,concept,
1,axe / hatchet,military,🪓
1,comet / shooting star,science,☄️
1,thunder god / thor / zeus,wonder,🧔⚡🔨
2,barrel / keg,daily,
3,stopwatch / timer,science,⏱️
4,podcast / radio show,daily concept,🎙️
5,second sun / artificial sun,wonder wonder science,
""",
}


def template(game: str) -> bytes:
    """A CSV file, with the byte-order mark that Excel needs to show emoji and accents."""
    return TEMPLATES[game].replace("\n", "\r\n").encode("utf-8-sig")
