"""What flashcard apps add to a list: lines of settings at the top, and markup in the cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import takewhile

# Anki's, and the line by which Excel is told a separator.
DIRECTIVE = re.compile(
    r'\ufeff?"?(?:#(separator|html|tags|columns|notetype|deck|if matches|\w+ column) *:|(sep)=)(.*)', re.I
)
SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
MOST_COLUMNS = 50
BREAKS = "br div p li ul ol tr td hr h1 h2 h3 h4 table"
HTML = re.compile(
    rf"</?({BREAKS.replace(' ', '|')}|[abisu]|em|strong|span|font|su[bp]|img|style)(\s[^<>]*)?/?>|&#?\w+;",
    re.I,
)
SOUND = re.compile(r"\[sound:[^\[\]]*\]|\[\[type:[^\[\]]*\]\]")
CLOZE = re.compile(r"\{\{c\d+::[^{}]*\}\}")
# An exported card's back repeats its front, above this line.
ANSWER_RULE = re.compile(r"<hr id=.?answer.?>")
BLANK = "______"


@dataclass(frozen=True)
class Directives:
    lines: int
    separator: str
    header: tuple[str, ...]
    html: bool | None


def read_directives(texts: Sequence[str]) -> Directives:
    found = [match for match in takewhile(bool, map(DIRECTIVE.fullmatch, texts)) if match]
    said = {(match[1] or "separator").lower(): match[3] for match in found}
    named = said.get("separator", "").strip(' "')
    separator = SEPARATORS.get(named.lower().strip("\t,;"), named[:1] if named[:1] in "\t,;|" else "")
    names = dict(enumerate(said["columns"].split(separator or "\t"), 1)) if "columns" in said else {}
    for key, value in said.items():
        if key.endswith(" column") and (number := re.match(r" *([1-9][0-9]?)\b", value)):
            names[int(number[1])] = key.removesuffix(" column")
    header = tuple(names.get(number, "") for number in range(1, max(names, default=0) + 1))
    html = "true" in said["html"].lower() if "html" in said else None
    return Directives(len(found), separator, header[:MOST_COLUMNS], html)


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in BREAKS.split():
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem is None:
            self.parts.append(data)


def without_markup(cell: str, *, html: bool | None) -> str:
    """Where the file does not say that it is HTML, the cell must hold a familiar tag."""
    cell = CLOZE.sub(BLANK, SOUND.sub("", cell))
    if html is False or not (html or HTML.search(cell)):
        return cell
    parser = _Text()
    # Older parsers raise on "<![" that opens nothing that they know.
    parser.feed(ANSWER_RULE.split(cell)[-1].replace("<![", "&lt;!["))
    parser.close()
    return "".join(parser.parts)
