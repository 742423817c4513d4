import re

from tests.browser.scripts.common import START, in_phase, unwatched

ANSWER = "Give an answer"
READY = re.compile("I'm ready|Next round|Finish")

REPLY = re.compile("Say it back|Which word|Yes or no")
MOVED_ON = (
    """() => document.querySelector("[data-kind=respond]") || !document.querySelector(".in-practice")"""
)
CALL = """main => main.querySelector("[data-kind=respond]") && {
  word: main.querySelector(".tablet .word")?.textContent,
  meaning: main.querySelector(".tablet .pieces_sense").textContent,
}"""


def coin(player, spelling=None):
    if spelling:
        player.write("Your word", spelling)
    else:
        player.press("Suggest one")
    player.press("Keep ")


def found_a_civilization(party, look=unwatched, spellings=(None,) * 6):
    """The first four spellings mean yes, no, I and know. Quick start coins what is left of the 18.

    The first player will be the first Mentor.
    """
    first = party.players[0]
    if len(party.players) > 1:
        party.set("Mentor", "everyone in turn")
    first.choose(START, "Gibberers")
    in_phase(party, "A name")
    look("gibberers-naming", first)
    first.choose("Your civilization's name", -1)
    party.table.sees("Shall I teach you")
    look("gibberers-proposing", first)
    if spellings:
        first.press("Invent our own")
    for number, spelling in enumerate(spellings):
        player = party.players[number % len(party.players)]
        if number:
            party.table.sees(f"Word {number + 1} of 18")
        if number >= 4:
            look("gibberers-meaning", player)
            player.choose("Meaning", 0)
        look("gibberers-coin", player)
        coin(player, spelling)
    first.press("Quick start")
    look("question", first)
    first.press("Yes")
    greet(party, look)


def greet(party, look=unwatched):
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


def answer(player, guess, look=unwatched):
    """With an open card, `guess` is the place of an idea."""
    player.press(ANSWER)
    look("gibberers-answer", player)
    if isinstance(guess, int):
        player.choose("Your answer", guess)
    else:
        player.write("Your answer", guess)
    look("gibberers-confirm", player)
    player.press('Answer "')


def be_taught(party, look=unwatched):
    """As far as the app's first clues."""
    first = party.players[0]
    first.choose(START, "Gibberers")
    first.choose("Your civilization's name", -1)
    first.sees("Shall I teach you")
    look("gibberers-proposing", first)
    first.press("Teach us")
    greet(party)
    in_phase(party, "Enlighten")


def practise(party, look=unwatched):
    """A warm-up in which each gives the first reply on offer. Gives the new words, by meaning."""
    taught, first = {}, party.players[0]
    in_phase(party, "Practice")
    while (call := first.page.get_by_role("main").evaluate(CALL)) is not None:
        if is_new := not call["meaning"].endswith("?"):
            taught[call["meaning"]] = call["word"]
        look("gibberers-echo" if is_new else "gibberers-question", first)
        for player in party.players:
            player.choose(REPLY, 0)
        if not is_new:
            first.page.get_by_role("button", name="Go on").wait_for()
            look("gibberers-marked", first)
            for player in party.players:
                player.press("Go on")
        first.page.wait_for_function(MOVED_ON)
    return taught


def note_a_hunch(player, hunch, look=unwatched):
    player.press("Private hunch")
    look("gibberers-hunch", player)
    player.write("Private hunch", hunch)


def go_on(party):
    for player in party.players:
        player.press(READY)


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
        # Said to the room's microphone, it would not be private.
        if student.types:
            note_a_hunch(student, "teapot", look)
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
    answer(student, idea, look)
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
            go_on(party)
    in_phase(party, "Tally")
    for player in players[:2]:
        player.choose("Choose a Great Word", 0)
    look("gibberers-tally", players[0])
    go_on(party)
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
    go_on(party)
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
    mentor.press("Close")
    mentor.press("Stop here for today")
    in_phase(party, "Paused")
    look("paused", mentor)
