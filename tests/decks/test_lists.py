"""Lists that were made for something else: flashcards, glossaries and a class's words."""

import io
import json
import re
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from itertools import product

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gibble.decks.deck import DeckError
from gibble.decks.preview import preview
from gibble.decks.reading import Wishes, read_deck, read_file
from gibble.decks.shortfall import shortfall
from gibble.decks.starters import starter_decks
from gibble.games import registry
from gibble.games.cards import DECK_KINDS
from tests.conftest import ROOT, missing
from tests.decks.test_reading import FLIBBLE, GIBBERERS, table, workbook

PAIRS = (
    ("blorp", "The noise of a boot leaving mud"),
    ("tea-creep", "To edge towards the biscuits, slowly"),
    ("last gasp", "A toothpaste tube's final day: the worst"),
    ("fennick", "A half-remembered tune - hummed all day"),
)
MEANT = tuple(definition for _, definition in PAIRS)


def typed(pattern, top="", between="\n"):
    lines = (pattern.format(word, text, number) for number, (word, text) in enumerate(PAIRS, 1))
    return (top + between.join(lines)).encode()


def dumped(value):
    return json.dumps(value, indent=1).encode()


LISTS = {
    "tab.txt": typed("{}\t{}"),
    "tab-titled.txt": typed("{}\t{}", "Our autumn words\n\n"),
    "hyphen.txt": typed("{} - {}"),
    "en-dash.txt": typed("{} \u2013 {}", "Class 4B\nWord \u2013 Meaning\n"),
    "em-dash.txt": typed("{}—{}"),
    "colon.txt": typed("{}: {}", "Vocabulary:\n", "\n\n"),
    "colon-labelled.txt": typed("{}: {}", "Term: Definition\n"),
    "equals.txt": typed("{} = {}", "# made by us\n"),
    "numbered.txt": typed("{2}. {0} - {1}", "Things that happen at our house\n"),
    "bullets.md": typed("- **{}:** {}", "# Glossary\n\n## Week 1\n"),
    "dictionary.txt": typed("{} (n.) {}"),
    "alternating.txt": typed("{}\n{}", between="\n\n"),
    "bars.txt": typed("{} | {}"),
    "markdown.md": typed("| {} | {} |", "| Slang | What it means |\n|---|---|\n"),
    "unquoted.txt": typed("{},{}"),
    "unquoted.csv": typed("{},{}", "word,definition\n"),
    "semicolons.txt": typed("{};{}"),
    "no-header.csv": table(PAIRS),
    "backwards.csv": table([pair[::-1] for pair in PAIRS]),
    "meaning.csv": table([("Word", "Meaning"), *PAIRS]),
    "front-back.csv": table([("Front", "Back"), *PAIRS]),
    "german.csv": table([("Wort", "Bedeutung"), *PAIRS], delimiter=";"),
    "misspelt.csv": table([("Word", "Defintion"), *PAIRS]),
    "header-sorted-in.csv": table([*PAIRS[:2], ("word", "definition"), *PAIRS[2:]]),
    "with-examples.tsv": table(
        [(at, word, "n", text, f"We all said {word} twice, and then we all said it again, and went home")
         for at, (word, text) in enumerate(PAIRS)], delimiter="\t",
    ),
    "anki-old.txt": typed("{}[sound:a.mp3]\t<div><i>{}</i>&nbsp;</div><img src='a.png'>"),
    "anki-columns.txt": typed(
        'x{2}|Basic and reversed card type|"{0}"|"<style>p {{}}</style>{1}"',
        "#separator:Pipe\n#html:true\n#guid column:1\n#notetype column:2\n",
    ),
    "anki-cards.txt": typed("{0}\t{0}<hr id=answer>{1}", "#separator:tab\n#html:true\n"),
    "map.json": dumped(dict(PAIRS)),
    "map-inside.json": dumped({"title": "Our own words", "words": dict(PAIRS)}),
    "map-of-objects.json": dumped({word: {"pos": "n", "definition": text} for word, text in PAIRS}),
    "map-of-lists.json": dumped({word: [text] for word, text in PAIRS}),
    "pairs.json": dumped(PAIRS),
    "objects.json": dumped([{"term": word, "back": text, "seen": True} for word, text in PAIRS]),
    "senses.json": dumped([{"word": word, "meanings": [{"def": text}]} for word, text in PAIRS]),
    "lines.jsonl": "\n".join(json.dumps({"q": word, "a": text}) for word, text in PAIRS).encode(),
    "no-header.xlsx": workbook(PAIRS),
    "one-cell.xlsx": workbook([[f"{word} - {text}"] for word, text in PAIRS]),
    "second-sheet.xlsx": workbook([("word", "definition"), *PAIRS[:2]], PAIRS[2:]),
    "one-line.txt": typed("{}\t{}", between=";"),
    "one-line-commas.txt": typed("{},{}", between=";"),
    "word-processor.txt": typed("\uf0b7\t{} \u2013 {}", "Name: ______  Date: ______\n"),
    "ragged-tabs.txt": typed("{}\t{}").replace(b"blorp\t", b"blorp\t\t").replace(b"gasp\t", b"gasp: "),
    "wrapped.txt": typed("{} - {}").replace(b"boot ", b"boot\n   "),
    "wrapped-tabs.txt": typed("{}\t{}").replace(b"biscuits, ", b"biscuits,\n"),
    "pronounced.txt": typed("{} [say-it: so] (plural -s): {}"),
    "part-of-speech.txt": typed("{} - noun - {}"),
    "aligned.txt": typed("{:<12}{}"),
    "leaders.txt": typed("{}.....{}"),
    "brackets.txt": typed("{} ({})"),
    "bold.md": typed("**{}** {}"),
    "bold-definitions.txt": typed("{}\t**{}**"),
    "quoted.txt": typed('"{}": "{}",'),
    "labelled.txt": typed("Word: {0}\nDefinition: {1}\nExample: We all said {0} today", between="\n\n"),
    "labelled-tightly.txt": typed("term:{}\ndef:{}"),
    "questions.txt": typed("Q: {}\nA: {}"),
    "stanzas.txt": typed("{0}\nnoun\n{1}\ne.g. We all said {0} today", between="\n\n"),
    "alternating-numbered.txt": typed("{2}. {0}\n- {1}") + b"\nSee more",
    "form.csv": table(
        [("Timestamp", "Your name", "Your word", "What does it mean?"),
         *((f"2026/01/02 10:0{at} AM GMT", "Ada", *pair) for at, pair in enumerate(PAIRS))]
    ),
    "notes.csv": table([("Vocab", "Notes"), *PAIRS, ("Total", 4)]),
    "data-frame.csv": table([("", 0, 1), *((at, *pair) for at, pair in enumerate(PAIRS))]),
    "columns.json": dumped({"word": [word for word, _ in PAIRS], "definition": MEANT}),
    "units.json": dumped({"Unit 1": dict(PAIRS[:2]), "Unit 2": dict(PAIRS[2:])}),
    "nested.json": dumped({"decks": [{"name": "A", "cards": [{"front": w, "back": t} for w, t in PAIRS]}]}),
    "anki-notes.json": dumped({"notes": [{"fields": pair, "tags": ["ours"]} for pair in PAIRS]}),
    "headings.md": typed("## {}\n\n{}\n\n**See**: [x](x.md)\n", "---\ntitle: Ours\n---\n# Us\n\nSo far\n\n"),
    "underlined.md": typed("**`{}`**: {}", "Appendix - Terms\n======\n\n"),
    "lettered.md": typed("- **{}** - {}", "**A**\n").replace(b"\n- **last", b"\n\n**L**\n- **last"),
    "wrapped-mid-phrase.txt": typed("{} - {}").replace(b"of a ", b"of a\n"),
    "translated.json": dumped([{"word": w, "definition": t, "fr": {"definition": "un"}} for w, t in PAIRS]),
    "own-mark.txt": typed("{}*{}"),
    "numbers-then-tabs.txt": typed("{2}\t{0} - {1}"),
    "by-id.json": dumped({f"x{at}": {"term": w, "definition": t} for at, (w, t) in enumerate(PAIRS)}),
    "plain-two-to-a-card.txt": "\n\n".join(["\n".join(MEANT[:2]), "\n".join(MEANT[2:])]).encode(),
    "plain-shouted-heading.txt": "\n".join([*MEANT[:2], "", "HARD ONES", *MEANT[2:]]).encode(),
    "plain.txt": typed("{1}"),
    "plain-numbered.txt": typed("{2}) {1}"),
    "plain-unquoted.csv": typed("{1}"),
    "plain-sections.txt": "\n".join([*MEANT[:2], "Hard ones:", *MEANT[2:]]).encode(),
    "plain-set-apart.txt": typed("{1}", "Christmas at Gran's\n\n"),
    "plain-report.csv": typed('"{1}"', "Autumn report\nExported 3 May\n\n"),
    "anki-saved-again.csv": b"#separator:tab\n#html:true\n" + table(PAIRS),
    "map-with-a-version.json": dumped({"version": 2, **dict(PAIRS)}),
    "plain-titled.txt": typed("{1}", "The Okafor family deck\nDefinitions\n"),
}  # fmt: skip


@pytest.mark.parametrize("filename", LISTS)
def test_the_definitions_are_taken_and_nothing_else(filename):
    assert read_deck(filename, LISTS[filename]).definitions == MEANT


def names(deck):
    return [*deck.definitions, *(entry.name for entry in deck.entries)]


def answered(filename, content):
    """The cards that each answer to its question gives."""
    reading = read_file(filename, content, Wishes())
    assert reading.question and not reading.deck.count
    return [names(read_file(filename, content, Wishes(**one.wishes)).to_keep()) for one in reading.answers]


@pytest.mark.parametrize("part", ["", "unclear"])
def test_each_sample_gives_its_expected_result_and_so_does_an_answer_to_its_question(part):
    folder = ROOT.parent / "shared" / "decks" / part
    if not folder.is_dir():
        missing("The sample lists, ../shared/decks, are not beside this checkout")
    in_order = sorted if part else list
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        content = (folder / name).read_bytes()
        if "texts" not in expected:
            with pytest.raises(DeckError, match=expected["refusal"]):
                read_deck(name, content)
        elif "refusal" in expected and read_file(name, content, Wishes()).question:
            assert in_order(answered(name, content)[0]) == in_order(expected["texts"]), name
        else:
            assert in_order(names(read_deck(name, content))) == in_order(expected["texts"]), name


STARTERS = list(dict.fromkeys(text for deck in starter_decks() for text in deck.definitions))
# Those most like something else: with punctuation, as short as a name, or with a word before "to".
TRICKY = [
    [text for text in STARTERS if re.search(pattern, text)]
    for pattern in (r"[,:-]", r"^(\S+ ){0,2}\S+[,:]", r"^(\S+ ){0,2}\S+$", r"^(?!To|An? |The)", ".")
]


@settings(max_examples=300)
@given(
    st.sampled_from(TRICKY).flatmap(
        lambda some: st.lists(st.sampled_from(some), min_size=5, max_size=9, unique=True)
    ),
    st.sampled_from(["a.txt", "a.csv"]),
)
def test_any_five_lines_of_the_starter_decks_import_whole(lines, filename):
    assert read_deck(filename, "\n".join(lines).encode()).definitions == tuple(lines)


@pytest.mark.parametrize(
    ("content", "one", "another"),
    [
        (b"cat,gato\ndog,perro\nowl,lechuza", "gato", "cat"),
        (b"Animals: dog, cat, owl\nFood: pie, egg, ham\nToys: ball, kite, doll", "dog, cat, owl", "kite"),
        (b"fire truck\nice cream\nsea horse\nhot dog", "hot dog", "hot dog"),
        (b"Ratify,Approve\n" + table((word.title(), text) for word, text in PAIRS), MEANT[0], "Approve"),
        (table([PAIRS[0] + PAIRS[1], PAIRS[3] + PAIRS[2]]), MEANT[0], MEANT[1]),
        (
            b"light - Turn on the light.\nkite - Her kite flew away.\npie - We shared a pie.",
            "pie",
            "We shared a pie.",
        ),
        (typed("{}, {}"), MEANT[0], f"blorp, {MEANT[0]}"),
        (b"Week 1: owl, pie, hat\nWeek 2: egg, ham, kite", "owl, pie, hat", "kite"),
        (b"go\twent\tgone\nsee\tsaw\tseen\neat\tate\teaten", "gone", "see"),
        (table([MEANT[:2], MEANT[2:]]), MEANT[1], MEANT[0]),
        (b"see red\nto rage\n\nat sea\nlost\n\ncost an arm and a leg\nbe dear", "be dear", "at sea"),
        (b"hund,hoont,dog\nzug,tsook,a train\nei,eye,an egg", "tsook", "a train"),
        (typed("{}-{}"), MEANT[0], f"blorp-{MEANT[0]}"),
        (
            b"blorp A boot in mud\nfennick A lost tune\ntup To fall upstairs",
            "A lost tune",
            "tup To fall upstairs",
        ),
    ],
)
def test_two_plausible_readings_are_asked_about_and_each_can_be_had(content, one, another):
    first, second, *_ = answered("a.txt", content)
    assert one in first and another in second
    with pytest.raises(DeckError, match=r"Choose its (split|column|game)"):
        read_deck("a.txt", content)


@pytest.mark.parametrize("save", [table, workbook])
def test_definitions_that_a_spreadsheet_cut_at_their_commas_are_asked_about(save):
    halves = [
        ("Brave", "but only indoors"),
        ("Tidy", "apart from one drawer"),
        ("Early", "at the wrong gate"),
    ]
    whole = [cards[0].replace(",", " ") for cards in answered("a.csv", save(halves))]
    assert "Brave but only indoors" in whole


def test_the_later_paragraphs_of_a_note_are_no_cards():
    notes = typed("{}:\n    {}\n\n    Two things:\n    - It is never said at the table\n")
    reading = read_file("a.txt", notes, Wishes(split="lines"))
    assert reading.deck.definitions == MEANT
    assert not set(read_file("a.txt", notes, Wishes()).deck.definitions) - set(MEANT)


def test_a_run_of_words_is_not_taken_for_a_header_or_for_icons():
    words = ["word", "definition", "science", *map("".join, product("bdgklmn", "aeiou", "prstvz"))]
    assert sorted(names(read_deck("a.csv", ",".join(words).encode()))) == sorted(words)


def test_a_few_phrases_among_words_do_not_make_a_glossary():
    words = [
        "cat",
        "walking the dog",
        "owl",
        "bread",
        "pie in the sky",
        "robot",
        "spear",
        "kite",
        "lamp",
        "hat",
    ]
    assert sorted(names(read_deck("a.txt", "\n".join(words).encode()))) == sorted(words)


@pytest.mark.parametrize(
    "row",
    [
        "A {{{{c1::{0}}}}} is {1}\t",
        "A [...] is {1}\tA {0} is {1}",
        '"A <span class=""cloze"" data-cloze=""{0}"">[...]</span> is {1}"\t'
        '"A <span class=""cloze"">{0}</span> is {1}"',
    ],
)
def test_a_cloze_is_a_blank_in_either_of_ankis_exports(row):
    reading = read_file("a.txt", typed(row, "#separator:tab\n#html:true\n"), Wishes())
    assert reading.deck.definitions == tuple(f"A ______ is {text}" for text in MEANT)
    assert "blorp" in reading.left_out[-1].text


@pytest.mark.parametrize(
    ("filename", "name"),
    [("Ecosystems 3.1.txt", "Ecosystems 3.1"), ("Ecosystems 3.1", "Ecosystems 3.1"), ("...txt", "my deck")],
)
def test_a_deck_keeps_the_dots_in_its_name(filename, name):
    assert read_deck(filename, LISTS["plain.txt"]).name == name


@pytest.mark.parametrize("deck", starter_decks(), ids=lambda deck: f"{deck.game}-{deck.name}")
def test_a_copy_of_a_starter_file_reads_as_that_deck(deck):
    name = f"{deck.game}-{deck.name}.{'txt' if deck.game == 'flibble' else 'csv'}"
    copy = read_deck(name, files("gibble_seeds").joinpath(name).read_bytes())
    assert (copy.definitions, copy.cards) == (deck.definitions, deck.cards)


@pytest.mark.parametrize("word", ["word", "definition", "term", "back", "meaning"])
def test_a_word_that_could_name_a_column_keeps_its_definition(word):
    content = table([(word, "What a dictionary is full of"), *PAIRS], delimiter="\t")
    assert read_deck("a.txt", content).definitions == ("What a dictionary is full of", *MEANT)


@pytest.mark.parametrize("pattern", ["{}\t{}", "{},{}", "{} - {}"])
def test_an_idiom_that_is_longer_than_its_meaning_is_asked_about(pattern):
    idioms = {
        "kick the bucket": "to die",
        "once in a blue moon": "rarely",
        "cost an arm and a leg": "be dear",
    }
    content = "\n".join(pattern.format(*pair) for pair in idioms.items()).encode()
    assert answered("a.txt", content)[:2] == [list(idioms.values()), list(idioms)]


def test_a_definition_may_come_before_its_word():
    content = b"A wet sock in bed - blorp\nThe last biscuit - fennick\nTo fall up the stairs - tup"
    assert read_deck("a.txt", content).definitions[1] == "The last biscuit"


def test_definitions_that_hold_their_word_come_with_a_warning():
    assert "gives the card away" in read_file("a.txt", typed("{0}\t{0} is {1}"), Wishes()).notes[0]


def test_two_lines_of_a_cell_are_two_meanings_unless_they_only_wrap():
    entries = read_deck("a.csv", b'generation,meanings,icons\n1,"yurt\r\ntent",daily').entries
    assert entries[0].meanings == ("yurt", "tent")
    deck = read_deck("a.csv", b'definition\n"A wet\nsock"\n"A shoe\nTo kick"')
    assert deck.definitions == ("A wet sock", "A shoe; To kick")


def left_out(reading):
    return [f"{row.place} {row.why}." for row in reading.left_out]


def test_what_a_list_cannot_give_is_reported_and_does_not_stop_it():
    content = typed("{}\t{}", "Spring\n") + f"\nlonely\t\nlong\t{'so ' * 200}\nagain\t{MEANT[0]}".encode()
    reading = read_file("a.txt", content, Wishes())
    assert reading.to_keep().definitions == MEANT
    assert left_out(reading) == [
        "Line 1 has no definition.",
        "Line 6 has no definition.",
        "Line 7 has more than 300 characters for its definition.",
        "Line 8 is a repeat.",
        'The column "Word" is not used.',
    ]


def test_markdown_past_its_limit_is_refused():
    with pytest.raises(DeckError, match="25,000 lines, the limit for Markdown"):
        read_deck("a.md", b"- *A wet sock*\n" * 25_001)


def test_bad_rows_of_our_own_format_are_all_listed_and_skipped_only_by_consent():
    reading = read_file("a.csv", table([*GIBBERERS, [9, 1, "a", "daily"], [1, 1, "b", "tasty"]]), Wishes())
    assert [row.place for row in reading.left_out if row.bad] == ["Row 5", "Row 6"]
    with pytest.raises(DeckError, match=r"^Row 5"):
        reading.to_keep()
    assert reading.to_keep(skip_bad_rows=True).count == 3


@pytest.mark.parametrize("column", ["word", "1"])
def test_another_column_can_be_chosen_by_name_or_number(column):
    reading = read_file("a.csv", LISTS["meaning.csv"], Wishes(column=column))
    assert (reading.column, reading.columns) == ("Word", ("Word", "Meaning"))
    assert reading.deck.definitions == tuple(word for word, _ in PAIRS)
    with pytest.raises(DeckError, match='no column "7": its columns are "Word", "Meaning"'):
        read_file("a.csv", LISTS["meaning.csv"], Wishes(column="7"))


def test_lines_that_were_taken_for_pairs_can_be_kept_whole():
    lines = ("Monday: a long sigh", "Friday: a short one", "A wet sock")
    assert (
        read_file("a.txt", "\n".join(lines).encode(), Wishes(column="Whole line")).deck.definitions == lines
    )


def test_lines_that_were_taken_for_words_above_their_definitions_can_be_kept_too():
    reading = read_file("a.txt", LISTS["alternating.txt"], Wishes(column="Whole line"))
    assert reading.deck.definitions == tuple(text for pair in PAIRS for text in pair)


def test_a_stray_pair_among_definitions_is_pointed_out():
    reading = read_file("a.txt", "\n".join([*STARTERS[:5], "blorp - a noise"]).encode(), Wishes())
    assert "blorp - a noise" in reading.notes[0]


def test_either_game_can_be_taken_from_a_workbook_of_both():
    for game, other in zip(DECK_KINDS, ("Gibberers", "Flibble"), strict=True):
        reading = read_file("a.xlsx", workbook(FLIBBLE, GIBBERERS), Wishes(game))
        assert (reading.deck.game, reading.deck.count) == (game, 3)
        assert sum(f"is on a sheet for {other}" in sentence for sentence in left_out(reading)) == 3


def test_a_sheet_with_a_header_holds_cards_whatever_it_is_called():
    book = openpyxl.load_workbook(io.BytesIO(workbook(FLIBBLE[:2], FLIBBLE[:1] + FLIBBLE[2:])))
    book.worksheets[1].title = "About us"
    book.save(content := io.BytesIO())
    assert read_deck("a.xlsx", content.getvalue()).count == 3


def test_a_gibberers_sheet_with_no_header_goes_on_from_the_one_before():
    assert read_deck("a.xlsx", workbook(GIBBERERS[:2], GIBBERERS[2:])).count == 3


WORDS = ["volcano", "bread", "robot", "owl", "kindness", "photosynthesis", "spear", "fire truck", "zeugma"]


@pytest.mark.parametrize(
    ("filename", "content"),
    [
        ("lines.txt", "\n".join(WORDS).encode()),
        ("commas.txt", ", ".join(WORDS).encode()),
        ("tight.csv", ",".join(WORDS).encode()),
        ("titled.txt", "\n".join(["Spelling words", *(f"{n}. {w}" for n, w in enumerate(WORDS))]).encode()),
        ("numbered.csv", table([("No.", "Word"), *enumerate(WORDS)])),
        ("grid.csv", table([WORDS[:5], WORDS[5:]])),
        ("categories.csv", table((word, "easy" if len(word) < 6 else "hard") for word in WORDS)),
        ("hints.csv", table([("word", "hint1", "hint2"), *((w, f"{w}s", f"un{w}") for w in WORDS)])),
        ("pictured.txt", "\n".join(f"🌋 {word} (n.)" for word in WORDS).encode()),
        ("run-on.txt", " ".join(f"{n}. {w}" for n, w in enumerate(WORDS, 1)).encode()),
        ("levels.json", dumped({"ours": {"easy": WORDS[:4]}, "theirs": {"easy": WORDS[4:]}})),
        ("list.json", dumped(WORDS)),
        ("topics.json", dumped({"easy": WORDS[:4], "hard": WORDS[4:]})),
        ("sheet.xlsx", workbook([[word] for word in WORDS])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_list_of_words_becomes_a_gibberers_deck(filename, content):
    reading = read_file(filename, content, Wishes())
    assert reading.proposed
    assert sorted(entry.name for entry in reading.to_keep().entries) == sorted(WORDS)


def test_the_proposals_follow_what_the_app_knows_and_it_owns_up_to_what_it_does_not():
    shown = preview(read_file("a.txt", "\n".join(WORDS).encode(), Wishes()))
    entries = {entry["text"]: entry for entry in shown["entries"]}
    assert entries["bread"]["generation"] < entries["robot"]["generation"]
    first_icons = [entries[word]["icons"][0] for word in ("spear", "kindness", "photosynthesis")]
    assert first_icons == ["military", "concept", "science"]
    assert [entries[word]["picture"] for word in ("bread", "owl", "zeugma")] == ["🍞", "🦉", ""]
    assert [entries[word]["explained"] for word in ("bread", "owl", "zeugma")] == ["well", "roughly", "no"]


def test_the_words_of_a_glossary_can_be_taught_in_gibberers():
    deck = read_file("a.txt", LISTS["colon.txt"], Wishes("gibberers")).to_keep()
    assert {entry.name for entry in deck.entries} == {word for word, _ in PAIRS}


def test_what_the_teacher_has_set_is_kept():
    rows = [{"word": "bread", "generation": 4, "icons": ["wonder", "daily"], "picture": ""}]
    (card,) = read_deck("a.json", dumped(rows)).cards
    assert (card.generation, card.entries[0].icons, card.entries[0].picture) == (4, ("wonder", "daily"), "")


@settings(max_examples=25)
@given(st.lists(st.text("bdgaeiou", min_size=4, max_size=12), min_size=7, max_size=90, unique=True))
def test_seven_words_make_a_short_game_and_fifteen_a_full_one_in_a_valid_deck(words):
    reading = read_file("a.txt", "\n".join(["words", *words]).encode(), Wishes())
    lack = shortfall(reading.deck, registry.GAMES, of_words=True)
    assert lack is None if len(words) >= 15 else f"needs 15 words, and this has {len(words)}" in lack
    assert read_deck("a.json", dumped(preview(reading)["entries"])).cards == reading.deck.cards


# Each "@" becomes a word that is nowhere else in the file.
PIECES = [
    "@", "@", "@ @", "A @ of the @ @", "To @ with @, but @", "word", "Definition", "Definitions",
    "generation", "meanings", "icons", "daily", "1", "1. ", "- ", " - ", ": ", ", ", " / ", "# ", "**@**",
    "<b>@</b>", "<br>", "---", "Week 2", "(@)", "(n.) ", "e.g. ", "Q: ", "A: ", "{{c1::@}}", '"', "  ", "|",
    "x" * 301,
]  # fmt: skip
cells = st.lists(st.sampled_from(PIECES), max_size=3).map(" ".join)
SHAPES = [
    [], FLIBBLE, GIBBERERS, [["word", "meaning"]], [["#separator:tab"]], [["@"]] * 9, [["@", "@", "@"]] * 5,
    [["@", "A @ of the @"]] * 7, [["@"], ["A @ of the @"]] * 5, [["## @"], ["A @ of the @"]] * 5,
    [["Q: @"], ["A: A @ of the @"]] * 5, [["- A @ of the @ @ @"]] * 7,
]  # fmt: skip
grids = st.tuples(st.sampled_from(SHAPES), st.lists(st.lists(cells, max_size=4), max_size=5)).map(
    lambda parts: parts[0] + parts[1]
)
wishes = st.builds(
    Wishes,
    game=st.sampled_from([None, None, *DECK_KINDS]),
    column=st.sampled_from([None, None, None, "1", "2"]),
    split=st.sampled_from([None] * 8 + ["none", "pairs", "lines", "space", ",", "-"]),
)


def with_words(text):
    serials = ("zz" + "".join(letters) for letters in product("abcdefghij", repeat=3))
    return re.sub("@", lambda _: next(serials), text)


def check_accounts(filename, content, text, wished):
    with suppress(DeckError):
        reading = read_file(filename, content, wished)
        if reading.question:
            reading = read_file(filename, content, replace(wished, **reading.answers[0].wishes))
        assert not reading.question
        shown = preview(reading)
        told = json.dumps([shown["entries"], shown["left_out"], shown["columns"]])
        assert [word for word in re.findall("zz[a-j]{3}", text) if word not in told] == []


@settings(max_examples=300)
@given(
    grids,
    st.sampled_from(["\t", ",", ";", " - ", " | "]),
    st.sampled_from(["a.txt", "a.csv", "a.md"]),
    wishes,
)
def test_every_word_of_a_text_is_in_a_card_or_is_reported(grid, separator, filename, wished):
    text = with_words("\n".join(separator.join(map(str, row)) for row in grid))
    check_accounts(filename, text.encode(), text, wished)


@settings(max_examples=40)
@given(st.lists(grids, min_size=1, max_size=3), wishes)
def test_every_word_of_a_workbook_is_in_a_card_or_is_reported(sheets, wished):
    text = with_words(json.dumps(sheets))
    check_accounts("a.xlsx", workbook(*json.loads(text)), text, wished)


keys = st.sampled_from(["@", "@ @", "word", "definition", "cards", "name", "1"])
documents = st.recursive(
    cells, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=4), max_leaves=12
)


@settings(max_examples=300)
@given(documents | grids, wishes)
def test_every_word_of_json_is_in_a_card_or_is_reported(document, wished):
    text = with_words(json.dumps(document))
    check_accounts("a.json", text.encode(), text, wished)
