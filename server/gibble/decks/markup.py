"""The text of a cell or a line, without the HTML, Markdown or Anki's marks around it."""

import html
import re

from markdown_it import MarkdownIt

from gibble.decks.text import GLANCE, MARKER

# Only familiar tags, since other angle brackets are text.
BREAK = re.compile(r"</?(br|div|p|li|[uod]l|d[td]|t[rd]|hr|h[1-6]|table|details|summary)\b[^<>]*>", re.I)
UNSEEN = re.compile(
    r"<style[^<]*</style>|</?([abisu]|em|strong|span|font|su[bp]|img|code)(\s[^<>]*)?/?>"
    r"|\[sound:[^\[\]]*\]|\[\[type:[^\[\]]*\]\]",
    re.I,
)
ENTITY = re.compile(r"&#?\w{1,30};")
# As a note holds it, and as the front of a card shows it.
CLOZE = re.compile(r"\{\{c\d+::[^{}]*\}\}|\[(\.\.\.|…)\]")
CLOZE_WITH_A_HINT = re.compile(r"(<span class=.?cloze\b[^<>]*>)(\[[^<>.…]+\])(?=</span>)")
BLANK = "______"
BOLD_TERM = re.compile(r"^(\*\*|__)(.+?)\1(?=\s*[^\s(\[/*_])")
MARKDOWN = MarkdownIt("commonmark", {"html": False})


def without_html(cell: str, front: str = "") -> str:
    """The back of one of Anki's cards may repeat its front, above a line."""
    cell = cell.removeprefix(front) if re.search("<hr id=.?answer", cell) else cell
    text = UNSEEN.sub("", BREAK.sub("\n", CLOZE_WITH_A_HINT.sub(r"\1[...] \2", cell)))
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def without_markdown(line: str) -> str:
    """Its number or bullet stays, and a tab follows a term in bold."""
    start = marker.end() if (marker := MARKER.match(line)) else len(line) - len(line.lstrip())
    text = BOLD_TERM.sub("\\2\t", line[start:])
    if len(text) < GLANCE and re.search(r"[*_`\\]|\]\(", text):
        text = "".join(token.content for token in MARKDOWN.parseInline(text)[0].children or [])
    return line[:start] + without_html(text).strip()
