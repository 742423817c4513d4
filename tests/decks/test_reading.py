import csv
import io
import json
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gibble.decks import stored
from gibble.decks.deck import MAX_BYTES, DeckError
from gibble.decks.reading import Wishes, read_deck, read_file
from gibble.decks.starters import starter_decks
from gibble.decks.templates import template
from gibble.games.cards import DECK_KINDS, ICONS, Card, Entry

quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)

DEFINITIONS = ("A café sigh, long and slow", "The “last” sock; it isn\u2019t", 'To say "ow" early')
FLIBBLE = [["definition", "author"], *([text, "Ada"] for text in DEFINITIONS)]
GIBBERERS = [
    ["generation", "card", "meanings", "icons"],
    [1, 1, "café / inn", "daily"],
    [1, 2, "ghost", "wonder"],
    [4, 1, "drone, flying camera", "military science"],
]
CARDS = (
    Card(1, (Entry(("café", "inn"), ("daily",), "☕"),)),
    Card(1, (Entry(("ghost",), ("wonder",), "👻"),)),
    Card(4, (Entry(("drone", "flying camera"), ("military", "science"), "🚁🎮"),)),
)


def table(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Page {number}")
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def with_sheet_edited(content, edit):
    edited = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(edited, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return edited.getvalue()


def archive(name):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as packed:
        packed.writestr(name, "")
    return content.getvalue()


def objects(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def untidy(rows):
    header = ["", *(f" {name.upper()} " for name in rows[0])]
    body = [line for row in rows[1:] for line in (["", *row], [], [" ", ""])]
    return [["Definitions"], ['Our "best'], [], header, ["", "---"], *body]


AS_SAVED = {
    "clean.csv": table,
    "semicolons.csv": lambda rows: table(rows, delimiter=";"),
    "tabs.tsv": lambda rows: table(rows, delimiter="\t"),
    "sep-line.csv": lambda rows: b"sep=;\r\n" + table(rows, delimiter=";"),
    "marked.CSV": lambda rows: table(rows, "utf-8-sig"),
    "windows.csv": lambda rows: table(rows, "cp1252"),
    "macintosh.csv": lambda rows: table(rows, "mac_roman", lineterminator="\r"),
    "excel-unicode.txt": lambda rows: table(rows, "utf-16", delimiter="\t"),
    "unmarked-utf-16.csv": lambda rows: table(rows, "utf-16-be"),
    "split-accents.csv": lambda rows: table(rows).replace("é".encode(), "e\u0301".encode()),
    "reversed.csv": lambda rows: table([row[::-1] for row in rows], quoting=csv.QUOTE_ALL),
    "untidy.csv": lambda rows: table(untidy(rows), "cp1252", delimiter=";"),
    "two-pasted-together.csv": lambda rows: table(rows[:2] + rows[:1] + rows[2:]),
    "clean.xlsx": workbook,
    "untidy.xlsx": lambda rows: workbook([["Notes for next time"]], untidy(rows), []),
    "two-sheets.xlsx": lambda rows: workbook(rows[:2], rows[:1] + rows[2:]),
    "workbook-misnamed.csv": workbook,
    "clean.json": lambda rows: json.dumps(objects(rows)).encode(),
    "wrapped.json": lambda rows: json.dumps({"name": "x", "Cards": objects(rows)}).encode("utf-16"),
    "hand-edited.json": lambda rows: f"// ours\n{json.dumps(objects(rows))[:-1]},\n]".encode(),
}


@pytest.mark.parametrize("filename", AS_SAVED)
def test_a_file_as_people_save_it_reads_the_same_as_a_clean_one(filename):
    flibble, gibberers = (read_deck(filename, AS_SAVED[filename](rows)) for rows in (FLIBBLE, GIBBERERS))
    assert (flibble.game, flibble.definitions) == ("flibble", DEFINITIONS)
    assert (gibberers.game, gibberers.cards) == ("gibberers", CARDS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("heading", ["", "Definitions\r\n======\r\n"])
def test_plain_text_has_a_definition_a_line(encoding, heading):
    text = heading + "\r\n\r\n".join(DEFINITIONS)
    assert read_deck("ours.txt", text.encode(encoding)).definitions == DEFINITIONS


def test_a_line_of_plain_text_that_starts_like_a_header_is_a_card():
    lines = ("A wet sock", "Definition, as given by a child", "A dry sock")
    assert read_deck("ours.txt", "\n".join(lines).encode()).definitions == lines


def test_a_table_of_one_column_needs_no_quotes_around_commas():
    assert read_deck("a.csv", b'definition\nWet, cold\n"Hot, dry"').definitions == ("Wet, cold", "Hot, dry")


def test_another_scripts_windows_encoding_is_read():
    lines = (
        "Тёплое место, которое оставил кот на диване",
        "Последний носок в стиральной машине",
        "Долгое прощание, после которого люди идут в одну сторону",
    )
    assert read_deck("a.txt", "\n".join(lines).encode("cp1251")).definitions == lines


CENTRAL_EUROPEAN = ("Ciepłe miejsce po kocie", "Lžíce, která se vždy ztratí", "A hűtő előtt álló ember")


@pytest.mark.parametrize("text", CENTRAL_EUROPEAN)
def test_an_encoding_is_taken_where_it_is_clear_and_a_named_one_is_obeyed(text):
    for encoding in (None, "cp1250"):
        assert read_file("a.txt", text.encode("cp1250"), Wishes(encoding=encoding)).to_keep().definitions == (
            text,
        )


ENGLISH = "\n".join(starter_decks()[1].definitions)


@pytest.mark.parametrize(
    ("last", "encoding"), [("A wet sock in Łódź", "cp1250"), ("A tune by Dvořák", "cp1250")]
)
def test_a_few_foreign_letters_in_english_are_asked_about(last, encoding):
    reading = read_file("a.txt", f"{ENGLISH}\n{last}".encode(encoding), Wishes())
    assert "encoding" in reading.question
    assert ({"encoding": encoding}, last) in [(one.wishes, one.first[0]) for one in reading.answers]


@pytest.mark.parametrize("last", ["A café sigh", "The “last” sock \u2013 it isn\u2019t", "A £5 piñata"])
def test_english_as_windows_saves_it_is_not_asked_about(last):
    assert read_deck("a.txt", f"{ENGLISH}\n{last}".encode("cp1252")).definitions[-1] == last


@pytest.mark.parametrize(
    ("encoding", "cause"), [("utf-8", "encoding is not utf-8"), ("klingon", "no text"), ("hex", "no text")]
)
def test_a_wrong_encoding_is_refused_with_advice(encoding, cause):
    with pytest.raises(DeckError, match=cause):
        read_file("a.txt", b"A caf\xe9 sigh", Wishes(encoding=encoding))


@quick
@given(st.text("é→猫🔥½£ˈñТ—", min_size=1, max_size=4))
def test_utf_8_is_never_taken_for_anything_else(odd):
    reading = read_file("a.txt", f"A wet sock {odd}".encode(), Wishes())
    assert reading.to_keep().definitions == (f"A wet sock {odd}",)


def test_a_repeated_definition_counts_once():
    assert read_deck("a.txt", b"A wet sock\na  WET sock").definitions == ("A wet sock",)


def test_players_text_stays_text():
    texts = ("=1+1", "<b>Al</b>", "see http://example.test, ]")
    assert read_deck("a.xlsx", workbook([["definition"], *([text] for text in texts)])).definitions == texts
    assert read_deck("a.json", json.dumps(texts).encode()).definitions == texts
    assert read_deck("a.json", f"{json.dumps(texts)[:-1]}, /* more */] // soon".encode()).definitions == texts


def test_a_json_string_may_hold_a_bare_tab_or_line_break():
    assert read_deck("a.json", b'["A small\tstream\nof water"]').definitions == ("A small stream of water",)


def test_a_formula_reads_as_its_saved_result():
    content = with_sheet_edited(
        workbook([["definition"], ["=1+1"]]), lambda xml: xml.replace(b"</f><v />", b"</f><v>2</v>")
    )
    assert read_deck("a.xlsx", content).definitions == ("2",)


def test_entries_that_name_no_card_are_dealt_in_fives_within_their_generation():
    rows = [["Generation", "Meaning", "Icon"], *([1 + n % 2, f"idea {n}", "Daily."] for n in range(13))]
    cards = read_deck("a.csv", table(rows)).cards
    assert [(card.generation, len(card.entries)) for card in cards] == [(1, 5), (2, 5), (1, 2), (2, 1)]


@pytest.mark.parametrize(
    ("meaning", "given", "picture"),
    [
        ("egg", "🐔 🥚", "🐔🥚"),
        ("egg", "🧑‍🍳🥚🇫🇷", "🧑‍🍳🥚🇫🇷"),
        ("owls", "", "🦉"),
        ("sea serpent", "", "🦑🌊"),
        ("snow castle", "", "🏰❄️"),
        ("moonfish", "", "🐟🌙"),
        ("zeugma", "", ""),
    ],
)
def test_a_picture_is_up_to_three_emoji_and_a_missing_one_is_looked_for(meaning, given, picture):
    content = f"generation,meanings,icons,picture\n1,{meaning},daily,{given}".encode()
    assert [entry.picture for entry in read_deck("a.csv", content).entries] == [picture]


def test_a_picture_that_excel_turned_into_question_marks_counts_as_missing():
    content = "generation,meanings,icons,picture\n1,egg,daily,??\n1,pirate,military,🏴‍☠️".encode()
    assert [entry.picture for entry in read_deck("a.csv", content).entries] == ["🥚", "🏴‍☠️"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("6,1,egg,daily,", 'has "6" for its generation'),
        ("1.5,1,egg,daily,", 'has "1.5" for its generation'),
        (",1,egg,daily,", "has no generation"),
        ("1,1, / ,daily,", "has no meanings"),
        ("1,1,#REF!,daily,", "has the spreadsheet error #REF!"),
        ("1,1,egg,dairy,", 'has the icon "dairy"'),
        ("4,1,egg,daily,", "needs 2 icons in Generation 4, but has 1"),
        ("1,1,egg,daily,🥚🥚🥚🥚", 'has "🥚🥚🥚🥚" for its picture'),
        ("1,1,egg,daily,egg.png", 'has "egg.png" for its picture'),
        ("2,1,Rain,daily,", "is a repeat"),
        ("1,1,egg,daily,,surplus", "has more cells than the header"),
        ('1,1,"egg,daily,', "has a quotation mark that is stray or never closed"),
        pytest.param(f"1,1,{'g' * 61},daily,", "has a meaning of more than 60", id="long"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    content = f"generation,card,meanings,icons,picture\n1,1,rain,daily,\n\n{row}\n1,1,snow,daily,"
    with pytest.raises(DeckError, match=f"^Row 4 {cause}"):
        read_deck("a.csv", content.encode())


@pytest.mark.parametrize(
    ("filename", "content", "sentence"),
    [
        ("a.csv", b"", "The file is empty"),
        ("a.csv", b"definition\n", "no cards"),
        ("a.csv", b"definition,Definition\na,b", "two definition columns"),
        ("a.csv", b"generation,meanings\n1,egg", "^The header has no column named icons"),
        ("a.txt", b"Generaton;Meanings;Icons\n1;egg;daily", "no column named generation"),
        ("a.txt", b"era,answers,kind\n1,egg,daily\n2,axe,military", "^The header has no column named gen"),
        ("a.txt", b"1,egg,daily\n2,axe,military", "no column named generation or meanings or icons"),
        ("a.xlsx", workbook(FLIBBLE, GIBBERERS), 'both games, Flibble on sheet "Page 1" and Gibberers on'),
        ("a.docx", archive("word/document.xml"), "is a Word document"),
        ("a.apkg", archive("collection.anki2"), "is an Anki package"),
        ("a.zip", archive("words.txt"), "is a ZIP archive"),
        ("a.pdf", b"%PDF-1.4\n", "is a PDF"),
        ("a.txt", b"{\\rtf1 words}", "is rich text"),
        ("a.html", b"<!doctype html><p>A sock", "is a web page"),
        ("a.csv", b"\xff\xd8\xff\xe0\x00\x10JFIF\x00", "is a picture"),
        ("a.heic", bytes(range(32)), "is a picture"),
        ("a.txt", bytes(range(32)), "not text or a workbook"),
        ("a.csv", table(GIBBERERS[:1] + [[1, "A", n, "daily"] for n in range(6)]), "Row 7 is a sixth entry"),
        ("a.txt", b"A fine one\n" + b"and long " * 100, "Line 2 has more than 300 characters"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\x00\x00\x01\x02", "is a picture"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "save it as CSV"),
        ("a.xlsx", workbook(FLIBBLE)[:900], "not a workbook"),
        ("a.xlsx", workbook([], [*FLIBBLE, [None, "Ben"]]), 'Row 5 of sheet "Page 2" has no definition'),
        ("a.json", b'[\n"a"\n"b"]', "Line 3 is not valid JSON"),
        ("a.json", '/* żółć żółć\nżółć */ [\n"a"\n"b",\n\n"c"]'.encode(), "Line 4 .* Missing a comma"),
        ("a.json", b'{"q": "a"}\n\n{"q": "b"}\n{"q" "c"}', "Line 4 .* Missing a colon"),
        ("a.json", b'["a", 7]', "Item 2 is neither"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(filename, content, sentence):
    with pytest.raises(DeckError, match=sentence):
        read_deck(filename, content)


def test_ten_thousand_cards_are_allowed_and_one_more_is_not():
    lines = "".join(f"Idea {number}\n" for number in range(10_000)).encode()
    assert read_deck("a.txt", lines).count == 10_000
    with pytest.raises(DeckError, match="more than 10,000 cards"):
        read_deck("a.txt", lines + b"One more")
    with pytest.raises(DeckError, match="more than 10,000 cards"):
        read_deck("a.csv", table(GIBBERERS[:1] + [[1, n, n, "daily"] for n in range(10_001)]))


def test_a_file_past_5_mb_is_refused_even_if_it_only_unpacks_that_large():
    with pytest.raises(DeckError, match="larger than 5 MB"):
        read_deck("a.txt", b"a" * (MAX_BYTES + 1))
    small = with_sheet_edited(workbook(FLIBBLE), lambda xml: xml + b" " * MAX_BYTES)
    assert len(small) < 20_000
    with pytest.raises(DeckError, match="unpacks to more than 5 MB"):
        read_deck("a.xlsx", small)


def test_a_workbook_cannot_grow_through_entities_or_row_numbers():
    entities = with_sheet_edited(workbook(FLIBBLE), lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml)
    with pytest.raises(DeckError, match="not a workbook"):
        read_deck("a.xlsx", entities)
    tall = with_sheet_edited(
        workbook(FLIBBLE), lambda xml: xml.replace(b'<row r="4"', b'<row r="4000000000"')
    )
    with pytest.raises(DeckError, match="too many rows"):
        read_deck("a.xlsx", tall)


@pytest.mark.parametrize("game", DECK_KINDS)
def test_a_template_imports_unchanged(game):
    content = template(game)
    deck = read_deck("template.csv", content)
    assert content.startswith(b"\xef\xbb\xbf")
    assert (deck.game, deck.count) == (game, len(content.splitlines()) - 1)


phrases = st.text("abé猫 ,;|\"'<\\", max_size=12).map(lambda text: " ".join(f"x{text}".split()))
meanings = st.text("abé猫\"'", min_size=1, max_size=8)
formats = st.sampled_from(["clean.csv", "semicolons.csv", "excel-unicode.txt", "clean.xlsx", "clean.json"])


@quick
@given(st.lists(phrases, min_size=1, max_size=6, unique=True), formats)
def test_definitions_survive_any_format(definitions, filename):
    rows = [["definition", "author"], *([text, ""] for text in definitions)]
    assert read_deck(filename, AS_SAVED[filename](rows)).definitions == tuple(definitions)


@quick
@given(st.lists(meanings, min_size=1, max_size=5, unique=True), st.sampled_from(ICONS), formats)
def test_cards_survive_any_format_and_storage(names, icon, filename):
    rows = GIBBERERS[:1] + [[5, 1, f"{name} / other", f"{icon}, daily + wonder"] for name in names]
    deck = read_deck(filename, AS_SAVED[filename](rows))
    (card,) = deck.cards
    read = [(card.generation, entry.meanings, entry.icons) for entry in card.entries]
    assert read == [(5, (name, "other"), (icon, "daily", "wonder")) for name in names]
    assert stored.load("a.json", stored.dump(deck)) == deck
    assert read_deck("a.json", stored.dump(deck)).cards == deck.cards


def reads_or_is_refused(filename, content):
    with suppress(DeckError):
        deck = read_deck(filename, content)
        assert deck.count > 0
        assert stored.load("a.json", stored.dump(deck)) == deck


SAMPLES = [(name, save(rows)) for name, save in AS_SAVED.items() for rows in (FLIBBLE, GIBBERERS)]
keys = st.sampled_from(
    ["definition", "generation", "card", "meanings", "icons", "picture", "entries", "cards"]
)
documents = st.recursive(
    st.none() | st.floats() | st.sampled_from([1, True, "daily", "\ud800", ""]) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=10,
)


@settings(quick, max_examples=200)
@given(st.sampled_from(SAMPLES), st.integers(0, 6000), st.integers(0, 9), st.binary(max_size=6))
def test_a_damaged_file_never_crashes_the_reader(sample, start, length, noise):
    filename, content = sample
    start %= len(content)
    reads_or_is_refused(filename, content[:start] + noise + content[start + length :])


@settings(quick, max_examples=100)
@given(st.text(max_size=12), st.binary(max_size=60) | documents.map(lambda value: json.dumps(value).encode()))
def test_nor_does_any_name_with_any_bytes_or_json(filename, content):
    reads_or_is_refused(filename, content)
    reads_or_is_refused("a.json", content)
