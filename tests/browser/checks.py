"""What must hold on every screen."""

from pathlib import Path

from tests.conftest import missing

AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"
TV_SIZES = ((1280, 720), (1920, 1080))
SMALL_PHONE = {"width": 360, "height": 640}
NARROWEST_PHONE = {"width": 320, "height": 568}
LARGE_TEXT = Path(__file__).with_name("large_text.js").read_text(encoding="utf-8")
LAYOUT = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
FRAMES = (
    "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"
)

# Keeps all that is added to any live region from now on in `announced`.
ANNOUNCEMENTS = """() => {
  window.announced = [];
  new MutationObserver(changes => {
    for (const {target, addedNodes} of changes.filter(({target}) => target.closest("[aria-live]")))
      announced.push(...[...addedNodes].map(node => node.textContent));
  }).observe(document.body, {childList: true, subtree: true});
}"""

# A page tells the host each line as it begins to sound.
KEEP_WHAT_IS_PLAYED = """() => {
  const write = JSON.stringify;
  window.played = [];
  JSON.stringify = (value, ...rest) => {
    if (value?.[0] === "playing") played.push(value[1].text ?? "");
    return write(value, ...rest);
  };
}"""

VIOLATIONS = """async () => {
  const {violations} = await axe.run({resultTypes: ["violations"], rules: {"target-size": {enabled: true}}});
  return violations.map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`);
}"""


def misfits(page):
    """What layout.js finds wrong with a TV or a phone at its present size."""
    page.evaluate("document.fonts.ready")
    page.evaluate(FRAMES)
    if not page.evaluate(LAYOUT):
        return []
    # A line that has only just arrived is fitted at the next frame.
    page.evaluate(FRAMES)
    return page.evaluate(LAYOUT)


def overflow(tv, sizes=TV_SIZES):
    faults, before = [], tv.viewport_size
    for width, height in sizes:
        tv.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}x{height}: {fault}" for fault in misfits(tv)]
    tv.set_viewport_size(before)
    return faults


def small_text(page):
    """What large_text.js finds wrong with a page."""
    page.evaluate("document.fonts.ready")
    page.evaluate(FRAMES)
    return page.evaluate(LARGE_TEXT)


def small_text_here_or_in_sheets(page):
    faults = small_text(page)
    for opener in page.locator("[aria-haspopup=dialog]:visible").all():
        opener.dispatch_event("click")
        faults += small_text(page)
        page.keyboard.press("Escape")
        page.locator("dialog").wait_for(state="detached")
    return list(dict.fromkeys(faults))


TOO_WIDE = """[...document.querySelectorAll("body *:not(svg *)")]
    .filter(one => one.getBoundingClientRect().right > innerWidth).map(one => one.className || one.tagName)"""


def violations(page):
    """By all of axe's rules: as the page is, and again 320 px wide with 200% text."""
    if not AXE.is_file():
        missing("axe is not installed: run `npm ci` in web/")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found, before = page.evaluate(VIOLATIONS), page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    page.evaluate(FRAMES)
    found += [f"at 320 px and 200%, {violation}" for violation in page.evaluate(VIOLATIONS)]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append(f"at 320 px and 200%, the page scrolls sideways for {page.evaluate(TOO_WIDE)}")
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(before)
    return found
