"""Firefox and WebKitGTK as the system packages them, which Playwright cannot drive."""

import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urljoin

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.keys import Keys

from gibble.lines.catalogue import plain, render, spec_of
from tests.browser import checks
from tests.browser.stage import NO_EXAMPLES, PATIENCE_MS
from tests.conftest import missing

NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)
WATCH = """
window.faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => faults.push(violatedDirective));
// A control may move between the aim and the click, which must then land on nothing.
addEventListener("click", (event) => {
  if (!window.aimedAt || aimedAt.contains(event.target)) return;
  event.stopPropagation();
  event.preventDefault();
}, true);
const parse = JSON.parse;
JSON.parse = (...given) => {
  const value = parse(...given);
  if (value?.[0] === "view") window.offers = value[1].offers.map(({ id }) => id);
  return value;
};"""
# Of what matches and has those words in it, the one with the fewest other words.
FIND = """
const [selector, words, group, aiming] = arguments;
const letters = (text) => text.toLowerCase().replace(/[^\\p{L}\\d]/gu, "");
const best = (within, selector, words) => [...(within?.querySelectorAll(selector) ?? [])]
  .map((element) => ({ element, text: letters(element.textContent) }))
  .filter(({ element, text }) => element.getClientRects().length && text.includes(letters(words)))
  .map(({ element, text }) => ({ element, rank: text.length + 1000 * !text.startsWith(letters(words)) }))
  .sort((one, other) => one.rank - other.rank)[0]?.element ?? null;
const layer = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
const found = best(group ? best(layer, ...group) : layer, selector, words);
window.aimedAt = aiming ? found : null;
aimedAt?.scrollIntoView({ block: "nearest" });
// It never arrives if the page takes it for the second half of a double tap.
aimedAt?.addEventListener("click", () => (window.aimedAt = null), { once: true, capture: true });
return found;"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or missing(f"{names[0]} is not installed: see docs/testing.md")


@contextmanager
def firefox(environment, _folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("media.navigator.permission.disabled", True)
    with webdriver.Firefox(
        options, webdriver.FirefoxService(program("geckodriver"), env=environment)
    ) as driver:
        yield driver


@contextmanager
def webkit(environment, folder):
    service = program("WebKitWebDriver")
    settings = Path(folder, "gtk-3.0", "settings.ini")
    settings.parent.mkdir()
    settings.write_text("[Settings]\ngtk-enable-animations=false\n")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "2800x1000x24", "-nolisten", "tcp"]
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        own = {"DISPLAY": f":{screen.stdout.readline().strip()}", "XDG_CONFIG_HOME": str(folder)}
        # With no graphics card, compositing takes a whole core.
        own["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        yield stack.enter_context(
            webdriver.WebKitGTK(
                webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(service, env=environment | own)
            )
        )


def soon(attempt, what):
    """Its first result that is true."""
    deadline, cause = time.monotonic() + 3 * PATIENCE_MS / 1000, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except NOT_YET as error:
            cause = error
        time.sleep(0.03)
    raise AssertionError(f"Waited in vain for {what}") from cause


def words_for(key):
    return spec_of(f"page.{key}").text


class Window:
    """A device. It finds an offer's controls by kind and label, and works them with real clicks and keys."""

    def __init__(self, driver, url, size, left=0):
        self.driver = driver
        driver.switch_to.new_window("window")
        self.handle = driver.current_window_handle
        driver.get(urljoin(url, "/play"))
        self.run(NO_EXAMPLES)
        driver.set_window_rect(left, 0, **size)
        width, height = self.run("return [innerWidth, innerHeight]")
        driver.set_window_size(2 * size["width"] - width, 2 * size["height"] - height)
        driver.get(url)
        self.run(WATCH)
        soon(lambda: self.find("h1"), url)

    def focus(self):
        self.driver.switch_to.window(self.handle)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector, words="", group=None):
        """`group` is the selector and words of what it lies in."""
        return self.run(FIND, selector, words, group)

    def click(self, selector, words="", group=None):
        soon(lambda: self._hits(selector, words, group), f"{selector} {words!r}")

    def _hits(self, selector, words, group=None):
        if found := self.run(FIND, selector, words, group, True):
            found.click()
        return found and self.run("return !aimedAt")

    def misfits(self):
        frames = f"document.fonts.ready.then({checks.FRAMES})"
        return self.run(f"return {frames}.then({checks.FRAMES}).then(\n{checks.LAYOUT}\n)")

    def catch_up(self, offer):
        soon(lambda: self.run("return window.offers?.includes(arguments[0]) ?? true", offer.id), offer.kind)

    def close_sheets(self):
        def none_is_open():
            self._hits(".Sheet_sheetTop button", words_for("close"))
            return not self.find(".Sheet_sheetTop")

        soon(none_is_open, "the sheets to close")

    def reach(self, offer):
        """Whether its controls are on the page, or behind its own button, or in the menu."""
        group = group_of(offer)
        # The last move's sheet closes only once the host has replied.
        soon(lambda: self.run("return !document.documentElement.matches('.sending')"), "the host's reply")
        if self.find(*group):
            return True
        self.close_sheets()
        for opener in (group[1], words_for("menu"), group[1]):
            if not self.find(*group) and self.find("[aria-haspopup]", opener):
                self.click("[aria-haspopup]", opener)
        return bool(self.find(*group))

    def take(self, offer, value):
        group = group_of(offer)
        if offer.takes == "nothing":
            self.click(*group)
        elif offer.takes == "choice":
            (choice,) = (choice for choice in offer.choices if choice.value == value)
            self.click("button", plain(render(choice.label)), group)
        elif offer.takes == "letters":
            while self.find('.tile[aria-pressed="true"]', "", group):
                self.click('.tile[aria-pressed="true"]', "", group)
            for letter in value:
                self.click('.tile[aria-pressed="false"]', letter, group)
            self.click("button.main", "", group)
        elif offer.takes == "sentence":
            for word in value.split():
                self.click("button.term", word, group)
            self.click("button.main", "", group)
        else:
            field = self.find("input, textarea", "", group)
            field.send_keys(Keys.BACKSPACE * len(field.get_property("value")), value)
            # Firefox's driver gives a page no turn between the keys of one call.
            field.send_keys(Keys.ENTER)
        if offer.confirm:
            self.click("button", words_for("yes"), (".pair", ""))


def group_of(offer):
    return f'[data-kind="{offer.kind}"]', plain(render(offer.label))
