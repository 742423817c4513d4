"""The text of a cell or a line, without the HTML, Markdown or Anki's marks around it."""

import re
from functools import cache
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from gibble.decks.text import MARKER

BREAKS = "br|div|p|li|ul|ol|dl|dt|dd|tr|td|hr|h[1-6]|table|details|summary"
HTML = re.compile(
    rf"</?({BREAKS}|[abisu]|em|strong|span|font|su[bp]|img|style|code)(\s[^<>]*)?/?>|&#?\w+;", re.I
)
SOUND = re.compile(r"\[sound:[^\[\]]*\]|\[\[type:[^\[\]]*\]\]")
# As a note holds it, and as the front of a card shows it.
CLOZE = re.compile(r"\{\{c\d+::[^{}]*\}\}|\[(\.\.\.|…)\]")
CLOZE_WITH_A_HINT = re.compile(r"(<span class=.?cloze\b[^<>]*>)(\[[^<>.…]+\])(?=</span>)")
# An exported card's back may repeat its front, above this line.
ANSWER_RULE = re.compile(r"<hr id=.?answer.?>")
BLANK = "______"
BOLD_TERM = re.compile(r"(\*\*|__)(.+?)\1(?=\s*[^\s(\[/*_])")


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if re.fullmatch(BREAKS, tag):
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:
            self.parts.append(data)


def without_html(cell: str, front: str = "") -> str:
    """The cell must hold a familiar tag, or else its angle brackets are text."""
    cell = SOUND.sub("", cell.removeprefix(front) if ANSWER_RULE.search(cell) else cell)
    if not HTML.search(cell):
        return cell
    parser = _Text()
    # Older parsers raise on "<![" that opens nothing that they know.
    parser.feed(CLOZE_WITH_A_HINT.sub(r"\1[...] \2", cell).replace("<![", "&lt;!["))
    parser.close()
    return "".join(parser.parts)


def without_markdown(line: str) -> str:
    """Its number or bullet stays, and a tab follows a term in bold."""
    start = marker.end() if (marker := MARKER.match(line)) else len(line) - len(line.lstrip())
    text = line[start:]
    if bold := BOLD_TERM.match(text):
        text = f"{bold[2]}\t{text[bold.end() :]}"
    tokens = _markdown().parseInline(text)[0].children or []
    return line[:start] + without_html("".join(token.content for token in tokens)).strip()


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False})
