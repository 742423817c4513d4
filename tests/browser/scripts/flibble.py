import re
from itertools import count

from playwright.sync_api import expect

from tests.browser.scripts.common import in_phase, unwatched

READY = re.compile("I'm ready|Next word|Next turn|See the scores")
READY_FOR_THE_NEXT_ROUND = re.compile("I'm ready|Ready for the|Next round|Crown the winner")


def spell(player, look=unwatched):
    player.group("Your word").wait_for()
    while player.may("Swap your letters"):
        player.press("Swap your letters")
    player.press("Suggest a word")
    player.choose("Your word", -1)
    look("flibble-spell", player)
    player.choose("Your word", "Use this word")
    if player.may("anyway"):
        player.press("anyway")


def coin_flibble_words(party, look=unwatched):
    """Gives each player's definition."""
    in_phase(party, "Invent")
    definitions = {}
    for player in party.players:
        look("flibble-pick", player)
        definitions[player] = player.choose("Your cards", 0)
        spell(player, look)
        look("flibble-coined", party.players[0])
    in_phase(party, "Match")
    return definitions


def match_flibble_words(party, definitions, look=unwatched):
    """The later players each mix up the last two words, so the first always has a top score."""
    for place, player in enumerate(party.players):
        authors = [other for other in party.players if other is not player]
        guesses = [definitions[author] for author in authors]
        if place >= 2:
            guesses[-2:] = reversed(guesses[-2:])
        # The last word gets the definition that is left.
        for author, guess in zip(authors[:-1], guesses, strict=False):
            look("flibble-match", player)
            player.choose(f", by {author.name}", guess)
        look("flibble-lock", player)
        player.press("Lock in")


def all_ready(party, phase, button, look=lambda: None):
    """Play also moves on by itself, so a button may be gone at any moment."""
    title = party.table.page.get_by_role("heading", level=1)
    while phase in title.text_content():
        look()
        for player in party.players:
            player.page.get_by_role("button", name=button).evaluate_all("buttons => buttons[0]?.click()")
            player.settle()


def hurry_the_reveal(party, look=unwatched):
    expect(party.table.page.get_by_role("heading", level=1)).to_contain_text(re.compile("Reveal|Scores"))
    shown = count(1)
    all_ready(party, "Reveal", READY, lambda: look(f"flibble-reveal-{min(next(shown), 3)}", party.players[0]))
    in_phase(party, "Scores")


def play_flibble(party, look=unwatched):
    first, *others = party.players
    look("lobby", first)
    first.choose("Choose a game", "Flibble")
    for number in range(1, 5):
        in_phase(party, f"Round {number}")
        match_flibble_words(party, coin_flibble_words(party, look), look)
        hurry_the_reveal(party, look)
        look("flibble-scores", first)
        if number == 1:
            first.choose("Star your favourite word", 0)
            others[0].press("Challenge a word")
            others[0].choose("Challenge a word", 0)
            in_phase(party, "Vote")
            look("flibble-vote", others[0])
            for voter in others:
                voter.choose("Your vote", "It stands")
            in_phase(party, "Scores")
        party.players[number % len(party.players)].press("Ready for the")
        all_ready(party, "Scores", READY_FOR_THE_NEXT_ROUND)
    in_phase(party, "The end")
    look("flibble-over", first)


def play_open_flibble(party, look=unwatched):
    """Everyone guesses rightly, so all tie and the game ends in two rounds."""
    party.players[0].choose("Choose a game", "Flibble")
    for coiner in party.players * 2:
        in_phase(party, "Invent")
        look("open-coin", coiner)
        spell(coiner)
        for caller in party.players:
            if caller is not coiner:
                in_phase(party, "Guess")
                look("open-call", caller)
                caller.choose("Your call", 1)
        in_phase(party, "Own up")
        look("open-tell", coiner)
        coiner.choose("What your word means", 1)
        look("open-reveal", coiner)
        expect(party.table.page.get_by_role("heading", level=1)).not_to_contain_text("Own up")
        all_ready(party, "Reveal", re.compile(f"{READY.pattern}|{READY_FOR_THE_NEXT_ROUND.pattern}"))
    in_phase(party, "The end")
    look("open-over", party.players[0])
