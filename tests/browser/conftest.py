import pytest

from gibble.host.network.pages import STATIC
from tests.browser.stage import KEY, Host, Party, chromium
from tests.conftest import missing


@pytest.fixture(autouse=True)
def known_key(monkeypatch):
    monkeypatch.setenv("GIBBLE_HOST_KEY", KEY)


@pytest.fixture(scope="session")
def built_pages():
    if not (STATIC / "index.html").is_file():
        missing("The pages are not built: run `npm ci` and `npm run build` in web/")


@pytest.fixture(scope="session")
def host(built_pages, model_folder, tmp_path_factory):
    with Host(tmp_path_factory.mktemp("data"), model_folder) as host:
        yield host


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    return tmp_path_factory.mktemp("microphone") / "recording.wav"


@pytest.fixture(scope="module")
def browser(recording):
    with chromium(recording) as browser:
        yield browser


@pytest.fixture
def party(browser, host):
    with Party(browser, host) as party:
        yield party


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A failure's report shows what every page held."""
    report = yield
    party = item.funcargs.get("party")
    if party and report.failed and report.when == "call":
        for page in (page for context in party.contexts for page in context.pages):
            report.sections.append((page.url, page.locator("body").aria_snapshot()))
    return report
