import json
import shlex

import pytest

from gibble.cli.main import main


@pytest.fixture
def deck(tmp_path, monkeypatch, capsys):
    """Runs `gibble deck ...` in an empty folder, and gives its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIBBLE_DATA", str(tmp_path / "data"))

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["gibble", "deck", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run


def listed(deck, *options):
    lines = map(json.loads, deck("list", "--json", *options)[1].splitlines())
    return {(line["game"], line["name"]): line["count"] for line in lines}


def test_a_template_is_added_listed_and_removed(deck):
    assert deck("template", "flibble", "-o", "ours.csv") == (0, "", "")
    code, said, _ = deck("add", "ours.csv", "--data", "elsewhere")
    assert code == 0
    assert said.startswith('Added "ours" for Flibble: 6 definitions. It is too small for more than 3 players')
    assert listed(deck, "--data", "elsewhere") == listed(deck) | {("flibble", "ours"): 6}
    assert deck("remove", "Flibble", "ours", "--data", "elsewhere")[0] == 0
    assert ("flibble", "ours") not in listed(deck, "--data", "elsewhere")


def test_check_shows_each_entry_and_adds_nothing(deck, tmp_path):
    (tmp_path / "ours.csv").write_text(deck("template", "gibberers")[1], encoding="utf-8")
    code, said, errors = deck("check", "ours.csv", "--json")
    report = json.loads(said)
    assert (code, errors) == (0, "")
    assert (report["name"], report["game"], report["count"]) == ("ours", "gibberers", 9)
    assert [entry["text"] for entry in report["entries"]][:2] == ["campfire", "apology"]
    assert "too small" in report["shortfall"]
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("check", "bad.csv", "--json"), "Row 3 has no definition."),
        (("add", "bad.csv"), "Row 3 has no definition."),
        (("add", "missing.csv"), "does not exist"),
        (("remove", "flibble", "ours"), 'no Flibble deck called "ours"'),
        (("template", "flibble", "-o", "bad.csv"), "already exists"),
    ],
)
def test_bad_input_gets_one_sentence_on_standard_error(deck, tmp_path, arguments, cause):
    (tmp_path / "bad.csv").write_text("definition,by\nA wet sock,Ada\n,Ben")
    code, said, errors = deck(*arguments)
    assert (code != 0, said, errors.count("\n")) == (True, "", 1)
    assert cause in errors


def test_list_names_a_damaged_deck_and_still_lists_the_others(deck, tmp_path):
    (tmp_path / "data" / "decks").mkdir(parents=True)
    (tmp_path / "data" / "decks" / "torn.json").write_text("{")
    assert listed(deck)["gibberers", "standard"] == 355
    assert "torn.json is damaged" in deck("list")[2]


def test_check_prints_the_first_cards_the_column_and_all_that_is_left_out(deck, tmp_path):
    (tmp_path / "ours.csv").write_text("definition,by\nA wet sock,Ada\n,Ben\n,Cleo")
    code, said, errors = deck("check", "ours.csv")
    assert said.splitlines()[1:] == [
        "  A wet sock",
        'The lines were read with --split ",". --split none keeps them whole.',
        'The cards come from the column "definition". --column picks another: "by".',
        "Left out:",
        "  Row 1 is the header: definition | by",
        "  Row 3 has no definition: Ben",
        "  Row 4 has no definition: Cleo",
        '  The column "by" is not used: Ada',
    ]
    assert code and "--skip-bad-rows to leave all 2 bad rows out" in errors
    assert "Row 4 has no definition" in deck("add", "ours.csv", "--skip-bad-rows")[1]
    assert listed(deck)["flibble", "ours"] == 1


def test_an_unclear_list_is_refused_with_its_readings_and_each_flag_settles_it(deck, tmp_path):
    (tmp_path / "ours.txt").write_text("Animals: dog, cat, owl\nFood: pie, egg, ham\nToys: ball, kite, doll")
    code, said, errors = deck("add", "ours.txt", "--json")
    assert (code, said, ("flibble", "ours") in listed(deck)) == (1, "", False)
    assert "3 for Flibble, such as:\n      dog, cat, owl" in errors
    flags = [shlex.split(line) for line in errors.splitlines() if line.startswith("  --split")]
    reports = [json.loads(deck("check", "ours.txt", "--json", *each)[1]) for each in flags]
    assert [(report["game"], report["count"]) for report in reports] == [("flibble", 3), ("gibberers", 9)]


def test_the_game_the_column_and_the_encoding_can_be_named(deck, tmp_path):
    (tmp_path / "ours.txt").write_bytes("Łyżka\tspoon\nChleb\tbread".encode("iso8859-2"))
    said = deck("check", "ours.txt", "--game", "gibberers", "--column", "1", "--encoding", "iso8859-2")[1]
    assert "the app cannot explain 2: " in said
    assert "Łyżka: Generation" in said
