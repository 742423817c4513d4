"""What Gibberers' pages show, where a whole game played by a script would not notice."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from gibble.games.registry import GAMES
from gibble.host.host import Host
from gibble.host.network.app import serving
from gibble.simulation.evening import Clock, Plan
from gibble.voice.speech import Speech
from tests.browser import checks, scripts
from tests.browser.players import Magnifier, Typist
from tests.browser.scripts.common import in_phase
from tests.browser.scripts.gibberers import answer, practise
from tests.browser.stage import Party
from tests.browser.tour import LONG_NAMES, each_task_as_the_board_fills, touring

CLUES = (
    ("big", "animal", "water"),
    ("no", "fire"),
    ("person", "see", "sky"),
    ("eat", "good"),
    ("night", "move", "earth"),
    ("I", "speak", "new word"),
)
LOOK = "token => getComputedStyle(token).backgroundImage"
STAGED = """window.staged = [];
new MutationObserver(() => {
  for (const {textContent} of document.querySelectorAll(".moment, .views_dawn"))
    if (!staged.includes(textContent)) staged.push(textContent);
}).observe(document, {childList: true, subtree: true});"""


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def unhurried(built_pages, browser, tmp_path, clock):
    """A party whose host's clock stands still, so that practice waits for a slow machine."""
    with (
        closing(Speech()) as speech,
        closing(Host(tmp_path, speech, GAMES, clock)) as host,
        serving(host, "127.0.0.1", 0) as url,
        Party(browser, SimpleNamespace(url=url, lan_url=url)) as party,
    ):
        yield party


@contextmanager
def letting_bots_play(clock):
    """They wait for a pause, so the clock must run."""
    done = threading.Event()

    def run():
        while not done.wait(0.05):
            clock.now += 0.5

    with ThreadPoolExecutor(1) as beside:
        beside.submit(run)
        try:
            yield
        finally:
            done.set()


def fit(party):
    for screen in (party.table, *party.players):
        assert checks.misfits(screen.page) == []


def items(screen, name):
    return screen.page.get_by_role("list", name=name).get_by_role("listitem")


@pytest.fixture
def teaching(party):
    """The Mentor, a Student, and the idea of the first round."""
    mentor, student = party.join(), party.join()
    scripts.found_a_civilization(party, spellings=())
    return mentor, student, scripts.prepare(party, mentor)


@pytest.mark.slow
def test_a_second_card_is_shown_and_large_text_and_a_keyboard_keep_the_round_at_hand(party):
    mentor, typist, magnifier = party.join(), party.join(kind=Typist), party.join(kind=Magnifier)
    scripts.found_a_civilization(party, spellings=())
    mentor.choose("Your ideas", 0)
    mentor.press("Draw a second card")
    ideas = mentor.group("Your ideas").get_by_role("button")
    expect(ideas).to_have_count(10)
    expect(ideas.locator('img[src$="/1F195.svg"]').first).to_be_in_viewport()
    scripts.prepare(party, mentor)
    scripts.say(mentor, "big", "animal")

    magnifier.choose("Say a sentence", -3)
    at_hand = magnifier.page.get_by_role("region", name="The last turn")
    expect(at_hand).to_contain_text("Ada: big, animal")
    sentence = magnifier.group("Say a sentence").get_by_role("status")
    for thing in (at_hand.get_by_role("button", name=scripts.ANSWER), sentence):
        expect(thing).to_be_in_viewport(ratio=0.9)
    assert magnifier.faults == {}

    scripts.say(typist, "water")
    typist.page.evaluate("window.keys = 0; addEventListener('keydown', ({key}) => keys += key === 'Tab')")
    typist.press(scripts.ANSWER)
    assert typist.page.evaluate("keys") <= 8


def test_the_clues_stay_on_the_tv_and_come_back_with_the_hunches_and_the_secret(party, teaching):
    mentor, student, idea = teaching
    table = party.table.page

    for clue in CLUES:
        scripts.say(mentor, *clue)

    talk = table.get_by_role("list", name="This round's talk")
    expect(talk.locator(".term > .picture:visible")).to_have_count(sum(map(len, CLUES)))
    fit(party)

    scripts.note_a_hunch(student, "teapot")
    expect(table.get_by_role("img", name="Has a hunch: Ben")).to_be_visible()
    assert not any("teapot" in screen.page.content() for screen in (party.table, mentor))

    answer(student, idea)
    mentor.choose("Your verdict", ": right")

    expect(items(party.table, "What you thought it meant").first).to_contain_text(f"Benteapot{idea}")
    expect(table.locator("q:has(mark)").last).to_have_text(f"I speak {idea}")
    expect(items(party.table, "Ideas won")).to_have_text([re.compile(rf"^\w+: {idea}")])
    party.table.sees(re.compile(r"Score\s*\+(1 badge\s*1|3 Wonder\s*3)"))
    student.press("I'm ready")
    student.sees("Waiting for Ada")
    fit(party)


def test_wrong_answers_spend_tokens_until_the_hints_say_why_they_cannot_be_bought(party, teaching):
    mentor, student, _ = teaching
    mentor.choose("Say a sentence", re.compile(r" water\W*$"))
    for guess in ("toaster", "giraffe", "spoon", "accordion"):
        answer(student, guess)
        mentor.choose("Your verdict", ": wrong")

    tokens = party.table.page.get_by_role("img", name="Tokens: 1").locator("> *")
    expect(tokens).to_have_count(5)
    assert [token.evaluate(LOOK) == "none" for token in tokens.all()] == [False, True, True, True, True]

    expect(mentor.page.get_by_role("img", name="Tokens: 1")).to_be_visible()
    expect(mentor.group("Say a sentence").get_by_role("status")).to_contain_text("water")

    student.press("No hints")
    expect(student.layer.get_by_role("button", name="Ancestor", disabled=True)).to_contain_text(
        "one is always kept for an answer"
    )
    fit(party)
    student.press("Close")

    student.press(scripts.ANSWER)
    student.write("Your answer", "toaster")
    student.sees('You have already tried "toaster"')
    fit(party)


@pytest.mark.slow
def test_open_cards_show_one_answer_keep_the_dictionary_in_reach_and_take_no_contradiction(party):
    mentor, student = party.join(), party.join()
    party.set("Cards", "open")
    scripts.found_a_civilization(party, spellings=())
    in_phase(party, "Enlighten")

    answer(student, "accordion")
    scripts.give_up(party)
    student.sees("Was that near enough?")
    expect(student.page.locator(".button.main")).to_have_text("We were near enough")
    fit(party)
    student.press("Not near enough")
    scripts.go_on(party)

    in_phase(party, "Prepare")
    expect(items(party.table, "Dictionary").filter(visible=True)).to_have_count(19)
    mentor.press("Dictionary")
    expect(mentor.layer.get_by_role("listitem")).to_have_count(19)
    mentor.press("Close")
    fit(party)
    scripts.coin(mentor)

    in_phase(party, "Enlighten")
    for screen in (party.table, student):
        screen.sees("One answer")
        expect(screen.page.get_by_role("img", name="Tokens: 5")).to_be_visible()
    ideas = items(party.table, "The card").locator("strong").all_text_contents()
    fit(party)
    answer(student, 0, lambda *_: expect(student.page.get_by_role("textbox")).to_have_count(0))
    mentor.choose("Your verdict", ": wrong")

    expect(mentor.group("Your idea").get_by_role("button")).to_have_text(ideas[1:])
    fit(party)


@pytest.mark.slow
def test_a_new_table_is_taught_in_round_1_and_then_everyone_answers_in_practice(unhurried, clock):
    party = unhurried
    ada, ben = party.join(), party.join()

    def look(moment, player):
        if moment == "gibberers-proposing":
            for screen in (party.table, ada, ben):
                expect(screen.page.get_by_role("main").locator(".button.main")).to_contain_text("Teach us")
        if moment == "gibberers-marked":
            for screen in (party.table, ada, ben):
                expect(
                    screen.page.get_by_role("img", name=re.compile("Ada (was|missed).*Ben"))
                ).to_be_visible()
        fit(party)

    with letting_bots_play(clock):
        scripts.be_taught(party, look)
        party.table.sees("The Elder")
        expect(items(party.table, "This round's talk").first).to_be_visible()
    scripts.give_up(party)
    scripts.go_on(party)

    taught = practise(party, scripts.once_each(look))

    assert len(taught) == 4
    assert set(taught.values()) <= set(items(party.table, "Dictionary").locator(".word").all_text_contents())
    ben.press("Test yourself")
    expect(ben.page.locator(".tablet .word")).to_be_visible()
    fit(party)


@pytest.mark.slow
def test_an_answer_that_is_open_when_time_runs_out_is_shown_its_last_call(unhurried, clock):
    party = unhurried
    mentor, student = party.join(), party.join()
    party.set("Time limit", "two minutes")
    scripts.found_a_civilization(party, spellings=())
    scripts.prepare(party, mentor)
    expect(mentor.page.get_by_role("timer")).to_be_visible()
    fit(party)
    answer(student, "toaster")
    mentor.sees('Is "toaster" right?')
    assert party.table.page.get_by_text("Last call!").count() == 0

    def shown():
        clock.now += 10
        return party.table.page.get_by_text("Last call!").count()

    while not shown():
        assert clock.now < 10_000, "The time limit never passed"
        party.table.page.wait_for_timeout(50)
    fit(party)


@pytest.mark.slow
def test_a_right_answer_a_new_era_and_the_end_each_get_their_moment(party):
    party.join(2)
    table = party.table.page
    table.emulate_media(reduced_motion="no-preference")
    table.add_init_script(STAGED)
    table.reload()

    def look(moment, player):
        if moment in ("gibberers-apply", "gibberers-over"):
            wanted = "Understood!" if moment == "gibberers-apply" else "You could harness|About where"
            table.wait_for_function("wanted => new RegExp(wanted).test(staged.at(-1))", arg=wanted)
        elif moment == "gibberers-tally":
            table.keyboard.press("Escape")
            party.table.sees("The scale for 7 rounds")
            sums = [
                int(line.rpartition("=")[2]) for line in table.locator(".Tally_sum > li").all_text_contents()
            ]
            party.table.sees(re.compile(rf"score {sum(sums)}(?!\d)"))

    scripts.play_gibberers(party, look)

    staged = table.evaluate("staged")
    assert sum("Understood!" in moment for moment in staged) == 7
    # A dawn is noted twice if a round is won while it lasts, which adds a monument to it.
    dawns = dict.fromkeys(moment[:12] for moment in staged if "Generation" in moment)
    assert list(dawns) == [f"Generation {era}" for era in range(1, 6)]
    table.keyboard.press("Escape")
    party.players[0].sees("thought: “teapot”")
    expect(items(party.table, "Awards").first).to_contain_text(re.compile("Wisest Mentor.*Ada.*4"))
    party.table.press("Picture of our words")
    with table.expect_download() as download:
        table.get_by_role("link", name="Save").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings", [{"cards": "open", "timer": "2"}, {"mentor": "app"}], ids=["open cards", "the app as Mentor"]
)
def test_a_taught_game_fits_the_tv_and_a_small_phone(built_pages, browser, settings):
    plan = Plan("gibberers", 7, 1, True, {"length": "short", **settings}, LONG_NAMES[1:], opening="teach")
    with touring(browser, plan) as tour:
        tour.screen_of = each_task_as_the_board_fills

        assert tour.run() == []
        assert {"tv-practice", "phone-practice"} <= {"-".join(name.split("-")[:2]) for name in tour.seen}
