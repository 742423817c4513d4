"""Ways to work a page: by touch, by keyboard, by ear with all text hidden, and with Large text."""

import re
import time

from playwright.sync_api import expect

from tests.browser.checks import NARROWEST_PHONE, small_text

MOST_TABS = 150
PATIENCE_SECONDS = 20
ASKS_FOR_THE_EAR = "This is a secret"
COLOUR_CODE = " (or say"
HIDE_TEXT = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`*, ::placeholder { -webkit-text-fill-color: transparent !important;
    -webkit-text-stroke: 0 !important; text-shadow: none !important } text { opacity: 0 !important }`);
  document.adoptedStyleSheets = [sheet];
}"""


def as_pattern(name):
    return name if isinstance(name, re.Pattern) else re.compile(re.escape(name).replace("/", r"\/"))


class Toucher:
    """Finds controls by role and accessible name, and taps them."""

    types = True

    def __init__(self, page, name):
        self.page, self.name = page, name

    @property
    def layer(self):
        """The top sheet if one is open, since nothing under it can be reached."""
        return self.page.locator("body, dialog[open]").last

    def activate(self, control):
        control.click()

    def settle(self):
        self.page.locator("html:not(.sending)").wait_for(state="attached")

    def sees(self, words):
        expect(self.page.get_by_role("main")).to_contain_text(as_pattern(words))

    def press(self, name):
        self.activate(self.layer.get_by_role("button", name=as_pattern(name)).first)
        self.settle()

    def may(self, name):
        return self.layer.get_by_role("button", name=as_pattern(name)).count() > 0

    def group(self, question):
        return self.layer.get_by_role("group", name=as_pattern(question))

    def choose(self, question, place):
        """Takes the option at `place`, or the one that it names, and gives that option's words."""
        if isinstance(place, int):
            option = self.group(question).get_by_role("button").nth(place)
        else:
            option = self.group(question).get_by_role("button", name=as_pattern(place)).first
        words = option.text_content()
        self.activate(option)
        self.settle()
        return words.split(COLOUR_CODE)[0]

    def write(self, question, text):
        field = self.group(question).get_by_role("textbox")
        field.fill(text)
        field.press("Enter")
        self.settle()

    def join(self):
        self.write("Join", self.name)
        expect(self.page.get_by_role("banner")).to_contain_text(self.name)


class Typist(Toucher):
    """Never points: reaches each control with Tab and the arrows, and presses Enter."""

    def reach(self, control):
        target = control.element_handle()
        for _ in range(MOST_TABS):
            key = target.evaluate(
                """target => {
                  const from = document.activeElement, among = target.closest(".terms")?.contains(from);
                  const back = target.compareDocumentPosition(from) & Node.DOCUMENT_POSITION_FOLLOWING;
                  if (target === from) return null;
                  return among ? (back ? "ArrowLeft" : "ArrowRight") : back ? "Shift+Tab" : "Tab";
                }"""
            )
            if not key:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {control}")

    def activate(self, control):
        self.reach(control)
        # Any other key tells the page that this is no double press.
        self.page.keyboard.press("Shift")
        self.page.keyboard.press("Enter")

    def write(self, question, text):
        self.reach(self.group(question).get_by_role("textbox"))
        self.page.keyboard.type(f"{text}\n")
        self.settle()

    def join(self):
        for name in ("Reading and seeing", "My screen reader", "Close"):
            self.press(name)
        super().join()


class Hearer(Toucher):
    """Reads and types nothing. It chooses a control only once a tap has made the app say its whole name."""

    # Says something aloud in the room.
    speak = None
    types = False

    def __init__(self, page, name):
        super().__init__(page, name)
        self.heard = []
        page.on("request", lambda request: self.is_speech(request) and self.heard.append(self.words(request)))
        page.evaluate(HIDE_TEXT)

    @staticmethod
    def is_speech(request):
        """Only for the first piece of a line."""
        return request.url.endswith("/api/speech") and not request.post_data_json.get("piece")

    @staticmethod
    def words(request):
        parts = (
            part if isinstance(part, str) else part["spelling"] for part in request.post_data_json["text"]
        )
        return " ".join("".join(parts).split())

    def picture(self, emoji):
        return self.layer.locator(f'button:has(img[src$="/{ord(emoji):X}.svg"])').first

    def hears(self, words):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not any(words in said for said in self.heard):
            assert time.monotonic() < deadline, f"The app said only {self.heard}"
            self.page.wait_for_timeout(20)

    def tap(self, thing, wanted):
        """Listens until the app says what is `wanted`, with earbuds if it asks how to tell a secret."""
        start, deadline = len(self.heard), time.monotonic() + PATIENCE_SECONDS
        thing.click()
        while not any(map(wanted, self.heard[start:])):
            if any(words.startswith(ASKS_FOR_THE_EAR) for words in self.heard[start:]):
                start = len(self.heard)
                self.picture("🎧").click()
            assert time.monotonic() < deadline, f"A tap on {thing} said only {self.heard[start:]}"
            self.page.wait_for_timeout(20)

    def activate(self, control):
        if control.get_attribute("data-direct") is None and control.get_attribute("data-armed") is None:
            name = re.findall(
                r"\w+", control.aria_snapshot().split('"', 1)[1].splitlines()[0].rsplit('"', 1)[0]
            )
            assert name, f"{control} has no name"
            self.tap(control, lambda said: all(word in re.sub(r"\W", "", said) for word in name))
        control.click()

    def sees(self, words):
        pattern = as_pattern(words)
        self.tap(
            self.page.get_by_role("main").get_by_text(pattern).locator("visible=true").last, pattern.search
        )

    def write(self, question, text):
        self.choose(question, "Say it")
        self.speak()

    def join(self):
        with self.page.expect_request(self.is_speech):
            self.picture("👂").click()
        self.name = self.choose("Join", -1)
        expect(self.page.get_by_role("banner")).to_contain_text(self.name)


class Magnifier(Toucher):
    """Has Large text on the narrowest phone, and notes what is wrong with it around every tap."""

    def __init__(self, page, name):
        super().__init__(page, name)
        self.faults = {}
        page.set_viewport_size(NARROWEST_PHONE)

    def inspect(self):
        self.faults |= dict.fromkeys(small_text(self.page))

    def activate(self, control):
        control.wait_for()
        self.inspect()
        control.click()
        self.settle()
        self.inspect()

    def join(self):
        for name in ("Reading and seeing", "Large text", "Close"):
            self.page.get_by_role("button", name=name).click()
        super().join()
