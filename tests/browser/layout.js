// What is wrong with the layout of a TV or a phone, as a list of sentences.
() => {
  const tv = document.querySelector(".tv");
  const layer = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const faults = new Set();
  const quoted = (node) => `"${node.textContent.trim().slice(0, 30)}"`;
  const within = (box, frame, slack = 2) =>
    box.left >= frame.left - slack && box.right <= frame.right + slack &&
    box.top >= frame.top - slack && box.bottom <= frame.bottom + slack;
  const drawn = (element) =>
    !element.closest(".unseen") && element.checkVisibility({ visibilityProperty: true, opacityProperty: true });

  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.add("the page scrolls");
  for (const frame of document.querySelectorAll(".phone > main")) {
    const hidden = Math.max(frame.scrollHeight - frame.clientHeight, frame.scrollWidth - frame.clientWidth);
    if (hidden > 1) faults.add(`the phone scrolls by ${hidden} px`);
  }
  for (const frame of tv?.querySelectorAll(".fit") ?? []) {
    const content = frame.firstElementChild;
    if (content.offsetHeight > frame.clientHeight + 1 || content.scrollWidth > frame.clientWidth + 1)
      faults.add(`${frame.className} overflows`);
  }

  // A long list of choices may scroll by itself, but must begin in view.
  const main = ".button.main, .offer .actions > .button, .offer .choices > :first-child, .offer input";
  for (const control of layer.querySelectorAll(main)) {
    if (!drawn(control)) continue;
    const box = control.getBoundingClientRect();
    const onTop = document.elementFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2);
    if (!within(box, screen) || !control.contains(onTop)) faults.add(`${quoted(control)} is out of view`);
  }

  const texts = tv && document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
  while (texts?.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (!text.data.trim() || !drawn(parent) || parent.closest(".obvious > h3")) continue;
    const matrix = parent.getScreenCTM?.();
    const scale = (matrix ? Math.hypot(matrix.a, matrix.b) : 1) * 1080 / innerHeight;
    const size = parseFloat(getComputedStyle(parent).fontSize) * scale;
    if (size < 23.9) faults.add(`${quoted(text)} is ${size.toFixed(0)} px at 1080p`);
    for (const { index, 0: word } of text.data.matchAll(/\p{L}{2,16}(?!\p{L})/gu)) {
      const letters = new Range();
      letters.setStart(text, index);
      letters.setEnd(text, index + word.length);
      if (new Set([...letters.getClientRects()].map(({ top }) => Math.round(top))).size > 1) faults.add(`"${word}" is broken`);
    }
    if (parent.closest(".backdrop, dialog")) continue;
    // A name may end in an ellipsis, and a line's box may stand out from its glyphs.
    const range = document.createRange();
    range.selectNode(text);
    const trimmed = getComputedStyle(parent).textOverflow === "ellipsis";
    const box = (trimmed ? parent : range).getBoundingClientRect();
    for (let frame = parent.parentElement; frame; frame = frame.parentElement) {
      const style = getComputedStyle(frame);
      if (style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none" || frame.matches(".moment")) break;
      const bounds = style.overflow !== "visible" || frame.matches(".stage, .tv");
      if (bounds && !within(box, frame.getBoundingClientRect(), 0.3 * size * innerHeight / 1080))
        faults.add(`${quoted(text)} spills from .${frame.classList[0] ?? frame.localName}`);
    }
  }
  return [...faults].slice(0, 6);
}
