"""A real host, and Chromium pages in one of its rooms."""

import json
import os
import re
import shutil
import socket
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from gibble.bench.host_process import HostProcess, serve_command
from gibble.host.key import HostKey
from tests.browser.checks import SMALL_PHONE
from tests.browser.players import Toucher

# Chromium takes this name for another machine, though it leads to loopback.
LAN_NAME = "party.test"
# A page that comes by 127.0.0.1 holds it, and one that comes by that name does not.
KEY = "the-key-of-every-host-in-these-tests"
TV = {"width": 1280, "height": 720}
NAMES = ("Ada", "Ben", "Cleo", "Dev", "Esme", "Finn", "Gus", "Hana")
PATIENCE_MS = 20_000
UNWANTED_FEATURES = (
    # Each window would start processes for an address bar that nobody sees, which doubles a test's cost.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
    # The flag replaces Playwright's own, so these are repeated from its list.
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,DestroyProfileOnBrowserClose",
    "MediaRouter,LensOverlay,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
)
expect.set_options(timeout=PATIENCE_MS)


def storing(key, value):
    """A script. A blank page and the browser's certificate warning have no storage."""
    return f"try {{ localStorage['gibble:{key}'] = '{json.dumps(value)}' }} catch {{}}"


NO_EXAMPLES = storing("examples", False)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Host:
    """It picks its own port, and comes back on the same one."""

    def __init__(self, data, model):
        self.data, self.port, self.options = data, 0, ["--model", str(model)] if model else []
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if model or name not in ("GIBBLE_MODEL", "GIBBLE_EAR")
        }
        self.environment |= {"GIBBLE_OFFLINE": "1", "GIBBLE_HOST_KEY": KEY}

    def start(self):
        self._running = HostProcess([*serve_command(self.data, self.port), *self.options], self.environment)
        self.process, self.port, self.url = self._running.process, self._running.port, self._running.url
        self.lan_url = f"http://{LAN_NAME}:{self.port}"

    def stop(self):
        self._running.__exit__()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


@contextmanager
def chromium(recording=None):
    """Each time a page opens its microphone, it hears the file `recording` once."""
    flags = [f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1", "--no-proxy-server"]
    flags += [f"--disable-features={','.join(UNWANTED_FEATURES)}"]
    if recording:
        flags += [
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-audio-capture={recording}%noloop",
        ]
    with sync_playwright() as playwright:
        path = os.environ.get("GIBBLE_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


class Party:
    """A table, and the phones that join it. Each page is a device of its own."""

    def __init__(self, browser, host, examples=False):
        self.browser, self.host, self.examples = browser, host, examples
        self.contexts, self.players, self.faults = [], [], []
        self.table = Toucher(self.open(f"{host.url}/table", viewport=TV), "The table")
        self.table.page.wait_for_url(re.compile(r"/table/\w+"))
        self.code = self.table.page.url.rsplit("/", 1)[1]

    def device(self, **options):
        defaults = {"viewport": SMALL_PHONE, "reduced_motion": "reduce", "permissions": ["microphone"]}
        context = self.browser.new_context(**defaults | options)
        name, value = HostKey(KEY).cookie
        context.add_cookies([{"name": name, "value": value, "url": "http://127.0.0.1"}])
        context.set_default_timeout(PATIENCE_MS)
        if not self.examples:
            context.add_init_script(NO_EXAMPLES)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on(
            "console", lambda entry: "Content Security" in entry.text and self.faults.append(entry.text)
        )
        self.contexts.append(context)
        return context

    def open(self, url, device=None, **options):
        page = (device or self.device(**options)).new_page()
        page.goto(url)
        return page

    def phone(self, origin=None, device=None, **options):
        return self.open(f"{origin or self.host.lan_url}/play/{self.code}", device, **options)

    def join(self, count=1, kind=Toucher, **options):
        for _ in range(count):
            player = kind(self.phone(**options), NAMES[len(self.players)])
            player.join()
            self.players.append(player)
        return player

    def set(self, setting, value):
        owner = self.players[0]
        group = owner.page.get_by_role("group", name=setting, exact=True)
        owner.group(re.compile("Choose a game|Play again")).wait_for()
        for opener in owner.page.get_by_role("button", name=re.compile(" settings$")).all():
            owner.activate(opener)
            expect(owner.page.get_by_role("dialog")).to_be_visible()
            if found := group.count():
                owner.activate(group.get_by_role("button", name=value, exact=True))
                expect(group.get_by_role("button", name=value, exact=True, pressed=True)).to_be_visible()
            owner.press("Close")
            if found:
                return
        raise AssertionError(f"No game has a setting called {setting}")

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        for context in self.contexts:
            context.close()
        assert failure or not self.faults, self.faults
