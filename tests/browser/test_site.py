import re
from pathlib import Path

from playwright.sync_api import expect

from gibble.lines.catalogue import section
from tests.browser.players import Toucher

ROOT = Path(__file__).parents[2]


def test_a_phones_first_load_is_under_200_kb_and_all_from_the_host(party):
    page, requests = party.device().new_page(), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.on("requestfailed", lambda request: requests.append(request))

    page.goto(f"{party.host.lan_url}/play/{party.code}")
    Toucher(page, "Ada").join()
    page.evaluate("document.fonts.ready")

    assert {request.url.split("/")[2] for request in requests} == {party.host.lan_url.split("/")[2]}
    sizes = [request.sizes() for request in requests if "/pictures/" not in request.url]
    weight = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"First load: {weight / 1000:.0f} KB")
    assert 30_000 < weight < 200_000


def test_home_joins_by_code_and_only_the_host_sees_saved_rooms(party):
    guest = party.open(party.host.lan_url)
    for code, outcome in (("AAAA", "AAAA"), (party.code.lower(), "What is your name?")):
        expect(guest.get_by_role("link", name="Resume")).to_have_count(0)
        guest.get_by_label("Room code").fill(code)
        guest.keyboard.press("Enter")
        expect(guest.get_by_role("main")).to_contain_text(outcome)
    Toucher(guest, "Ada").join()

    home = Toucher(party.open(party.host.url), "The host")
    home.page.get_by_role("link", name=f"Resume {party.code}").click()
    expect(home.group("Choose a game")).to_be_visible()
    home.page.go_back()
    home.press(f"Delete {party.code}")
    home.press("Yes")
    expect(home.page.get_by_role("link", name=f"Resume {party.code}")).to_have_count(0)


def test_a_template_can_be_imported_and_deleted_and_a_bad_deck_is_explained(party, tmp_path):
    decks = Toucher(party.open(f"{party.host.url}/decks"), "The host")
    page = decks.page
    with page.expect_download() as download:
        page.get_by_role("link", name="Flibble template").click()
    download.value.save_as(tmp_path / "ours.csv")
    (tmp_path / "broken.csv").write_text("generation,card,meanings,icons\n1,1,bread,tasty\n")

    page.get_by_label("Import a deck").set_input_files(tmp_path / "broken.csv")
    expect(page.get_by_role("list", name="Left out")).to_contain_text("tasty")
    page.get_by_label("Import a deck").set_input_files(tmp_path / "ours.csv")
    decks.press("Keep this deck")
    expect(page.get_by_role("status").first).to_contain_text("Imported ours")
    decks.press("Delete ours")
    decks.press("Yes")

    expect(page.get_by_role("main")).not_to_contain_text("ours")


def test_the_pages_and_their_catalogue_name_the_same_lines():
    lines = section("page") | section("deck_page")
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "web/src").rglob("*.ts*"))
    families = tuple(re.findall(r"`(\w+_)\$\{", source))

    assert set(re.findall(r'\bt\("(\w+)"', source)) - set(lines) == set()
    assert [key for key in lines if f'"{key}"' not in source and not key.startswith(families)] == []
