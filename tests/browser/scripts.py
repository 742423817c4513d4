"""Whole games, as players would play them. `look(moment, player)` is called at each distinct screen."""

import re

from playwright.sync_api import expect

ANSWER = re.compile(r": answer")
START = re.compile("Choose a game|Play again")
NEXT = re.compile(r"^Next\W*$")


def unwatched(moment, player):
    pass


def in_phase(party, title):
    for screen in (party.table, *party.players):
        expect(screen.page.get_by_role("heading", level=1)).to_contain_text(title)


def spell(player, look=unwatched):
    player.group("Your word").wait_for()
    while player.may("Swap your letters"):
        player.press("Swap your letters")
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


def hurry_the_reveal(party, look=unwatched):
    page = party.table.page
    title = page.get_by_role("heading", level=1)
    expect(title).to_contain_text(re.compile("Reveal|Scores"))
    shown = 0
    while "Reveal" in title.text_content():
        shown += 1
        look(f"flibble-reveal-{min(shown, 3)}", party.players[0])
        # The reveal also moves on by itself, so its button may be gone at any moment.
        page.get_by_role("button", name=NEXT).evaluate_all("buttons => buttons[0]?.click()")
        party.table.settle()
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
            others[0].press("Challenge a word")
            others[0].choose("Challenge a word", 0)
            in_phase(party, "Vote")
            look("flibble-vote", others[0])
            for voter in others:
                voter.choose("Your vote", "It stands")
            in_phase(party, "Scores")
        party.players[number % len(party.players)].press("Next round")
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
                caller.choose("The number you called", 1)
        in_phase(party, "Own up")
        look("open-tell", coiner)
        coiner.choose("What your word means", 1)
        look("open-reveal", coiner)
        party.table.page.get_by_role("button", name=NEXT).evaluate_all("buttons => buttons[0]?.click()")
    in_phase(party, "The end")


def coin(player, spelling=None):
    if spelling:
        player.write("Your word", spelling)
    else:
        player.press("Suggest one")
    player.press("Keep ")


def found_a_civilization(party, look=unwatched, spellings=(None,) * 6):
    """The first four spellings mean yes, no, I and know. Quick start coins what is left of the 18."""
    first = party.players[0]
    first.choose(START, "Gibberers")
    in_phase(party, "A name")
    look("gibberers-naming", first)
    first.choose("Your civilization's name", -1)
    for number, spelling in enumerate(spellings):
        player = party.players[number % len(party.players)]
        party.table.sees(f"Word {number + 1} of 18")
        if number >= 4:
            look("gibberers-meaning", player)
            player.choose("Meaning", 0)
        look("gibberers-coin", player)
        coin(player, spelling)
    first.press("Quick start")
    look("question", first)
    first.press("Yes")
    in_phase(party, "Ritual")
    for player in party.players:
        look("gibberers-ritual", player)
        player.press(f", {player.name}")


def prepare(party, mentor, look=unwatched):
    """Gives the idea that is to be taught."""
    in_phase(party, "Prepare")
    look("gibberers-prepare", mentor)
    idea = mentor.choose("Your ideas", 0).split(" (")[0]
    mentor.press("Suggest one")
    look("gibberers-draft", mentor)
    mentor.press("Keep ")
    in_phase(party, "Enlighten")
    return idea


def say(player, *meanings):
    for meaning in meanings:
        player.choose("Say a sentence", re.compile(rf" {meaning}\W*$"))
    player.choose("Say a sentence", "Say this sentence")


def teach(party, mentor, student, look=unwatched, thorough=False):
    idea = prepare(party, mentor, look)
    mentor.sees(f"means: {idea}")
    look("gibberers-enlighten", student)
    say(mentor, "I", "know", "new word")
    if thorough:
        mentor.press("Add a Support Word")
        mentor.choose("Meaning", -1)
        coin(mentor)
        say(student, "no")
        student.press("Buy a hint")
        look("gibberers-hints", student)
        student.choose("Buy a hint", "Ancestor")
        look("gibberers-agree", mentor)
        for player in party.players:
            if player is not student:
                player.press("I agree")
        mentor.choose("Point at a drawing", 6)
        say(mentor, "yes", "Support Word", "I", "new word")
        look("gibberers-teach", mentor)
    student.press(ANSWER)
    look("gibberers-answer", student)
    student.write("Your answer", idea)
    student.press('Answer "')
    look("gibberers-judge", mentor)
    mentor.choose("Your verdict", ": right")
    in_phase(party, re.compile("Apply|Tally"))
    look("gibberers-apply", student)


def play_gibberers(party, look=unwatched, rounds=7):
    players = party.players
    found_a_civilization(party, look)
    for number in range(rounds):
        mentor, student = players[number % len(players)], players[(number + 1) % len(players)]
        teach(party, mentor, student, look, thorough=number == 1)
        if number < rounds - 1:
            student.press("Next round")
    in_phase(party, "Tally")
    for player in players[:2]:
        player.choose("Choose a Great Word", 0)
    look("gibberers-tally", players[0])
    players[0].press("Finish")
    in_phase(party, "The end")
    look("gibberers-over", players[0])


def give_up(party):
    for name in ("Menu", "Give up", "Yes"):
        party.table.press(name)


def play_open_gibberers(party, look=unwatched):
    """Only as far as differs from the standard game: the app teaches first, and a Mentor owns up."""
    mentor = party.players[0]
    found_a_civilization(party, spellings=())
    in_phase(party, "Enlighten")
    look("open-gibberers-app", mentor)
    give_up(party)
    in_phase(party, "Apply")
    look("open-gibberers-failure", mentor)
    mentor.press("Next round")
    in_phase(party, "Prepare")
    look("open-gibberers-prepare", mentor)
    coin(mentor)
    in_phase(party, "Enlighten")
    look("open-gibberers-enlighten", mentor)
    give_up(party)
    in_phase(party, "Own up")
    look("open-gibberers-disclose", mentor)
    mentor.choose("Your idea", 0)
    mentor.press("Menu")
    look("menu", mentor)
    mentor.press("Pause")
    in_phase(party, "Paused")
    look("paused", mentor)


def once_each(look):
    seen = set()

    def first_time(moment, player):
        if moment not in seen:
            seen.add(moment)
            look(moment, player)

    return first_time
