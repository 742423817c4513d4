"""nginx as docs/manual/other-homes.md sets it up, and a slow line to it. All of it is on loopback."""

import asyncio
import re
import shutil
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from gibble.host.network.certificate import ensure_certificate
from tests.conftest import missing
from tests.host.venue import eventually

RECIPE = Path(__file__).parents[2] / "docs" / "manual" / "other-homes.md"
ROUND_TRIP_SECONDS = 0.15


@contextmanager
def nginx(folder, port, upstream):
    """Gives its certificate's file."""
    program = (
        shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or missing("nginx is not installed")
    )
    certificate = ensure_certificate(folder, [])
    server = re.search(r"```nginx\n(.+?)```", RECIPE.read_text(encoding="utf-8"), re.DOTALL)[1]
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8420": f":{upstream}",
        "/etc/ssl/games.pem": certificate.cert,
        "/etc/ssl/games.key": certificate.key,
    }.items():
        server = server.replace(theirs, str(ours))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch} {server} }}"
    )

    def answers():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([program, "-e", folder / "errors.log", "-c", folder / "nginx.conf"]) as process:
        try:
            eventually(answers, 10)
            yield certificate.cert
        finally:
            process.terminate()


class SlowLine:
    """One home's way to the proxy. It takes plain connections, and makes secure ones as a browser would."""

    def __init__(self, proxy_port, certificate):
        self._proxy_port, self._trusting = proxy_port, ssl.create_default_context(cafile=certificate)
        self._loop, self._open = asyncio.new_event_loop(), []
        self._server = self._loop.run_until_complete(asyncio.start_server(self._carry, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def cut(self):
        for writer in self._open:
            self._loop.call_soon_threadsafe(writer.transport.abort)

    def close(self):
        self.cut()
        asyncio.run_coroutine_threadsafe(asyncio.sleep(ROUND_TRIP_SECONDS), self._loop).result()
        for call in (self._server.close, self._loop.stop):
            self._loop.call_soon_threadsafe(call)
        self._thread.join()
        self._loop.close()

    async def _carry(self, from_page, to_page):
        from_proxy, to_proxy = await asyncio.open_connection(
            "127.0.0.1", self._proxy_port, ssl=self._trusting
        )
        self._open += [to_page, to_proxy]
        await asyncio.gather(self._delay(from_page, to_proxy), self._delay(from_proxy, to_page))

    async def _delay(self, reader, writer):
        def deliver(data):
            if not writer.is_closing():
                writer.write(data) if data else writer.transport.abort()

        with suppress(OSError):
            while data := await reader.read(1 << 16):
                self._loop.call_later(ROUND_TRIP_SECONDS / 2, deliver, data)
        self._loop.call_later(ROUND_TRIP_SECONDS / 2, deliver, b"")
