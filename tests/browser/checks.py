"""What must hold on every screen."""

from pathlib import Path

from tests.conftest import missing

AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"
TV_SIZES = ((1280, 720), (1920, 1080), (3840, 2160), (1366, 768))
FRAMES = (
    "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"
)

OVERFLOW = """() => {
  const page = document.documentElement, faults = [];
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("the page scrolls");
  for (const frame of document.querySelectorAll(".tv .fit")) {
    const content = frame.firstElementChild;
    if (content.offsetHeight > frame.clientHeight + 1 || content.scrollWidth > frame.clientWidth + 1)
      faults.push(`${frame.className} overflows`);
    const size = parseFloat(getComputedStyle(content).fontSize) * 720 / innerHeight;
    if (size < 11) faults.push(`${frame.className} shrank to ${size.toFixed(1)} px at 720p`);
  }
  return faults;
}"""

VIOLATIONS = """async () => {
  const {violations} = await axe.run({resultTypes: ["violations"], rules: {"target-size": {enabled: true}}});
  return violations.map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`);
}"""


def overflow(page, sizes=TV_SIZES):
    faults, before = [], page.viewport_size
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(FRAMES)
        if page.evaluate(OVERFLOW):
            # A line that has only just arrived is fitted at the next frame.
            page.evaluate(FRAMES)
        faults += [f"{width}x{height}: {fault}" for fault in page.evaluate(OVERFLOW)]
    page.set_viewport_size(before)
    return faults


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
        found.append("at 320 px and 200%, the page scrolls sideways")
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(before)
    return found
