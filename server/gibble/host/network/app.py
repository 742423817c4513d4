"""Puts a host on the network."""

import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress

from flask import Flask

from gibble.decks.deck import MAX_BYTES
from gibble.host.host import Host
from gibble.host.network.api import api
from gibble.host.network.certificate import Certificate
from gibble.host.network.event_loop import EventLoop
from gibble.host.network.origins import in_url, refuse_other_sites
from gibble.host.network.pages import pages
from gibble.host.network.servers import addresses
from gibble.host.network.sockets import Sockets

EVERY_ADDRESS = "0.0.0.0"
NETWORK_SECONDS = 5
FORM_OVERHEAD_BYTES = 64 * 1024


def create_app(host: Host) -> Flask:
    """The routes, without the sockets."""
    app = Flask("gibble", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES + FORM_OVERHEAD_BYTES
    app.extensions["gibble"] = host
    app.register_blueprint(api)
    app.register_blueprint(pages)
    return app


@contextmanager
def serving(
    host: Host,
    address: str,
    port: int,
    https: tuple[int, Certificate] | None = None,
    names: Collection[str] = (),
) -> Iterator[str]:
    """Serves until the block ends. Gives the URL for this computer's own browser."""
    app, around = create_app(host), host.around
    with ExitStack() as stack:
        loop = stack.enter_context(EventLoop())
        app.wsgi_app = loop.threaded(app.wsgi_app, app.config["MAX_CONTENT_LENGTH"])  # type: ignore[method-assign, assignment]
        Sockets(app, host, loop)
        site = refuse_other_sites(app, (address, *names), around.public_url)

        def publish_addresses() -> None:
            if around.public_url:
                urls = [around.public_url]
                secure_urls = [url for url in urls if url.startswith("https:")]
            else:
                reachable = (addresses() or ["127.0.0.1"]) if address == EVERY_ADDRESS else [address]
                urls = [f"http://{in_url(name)}:{port}" for name in reachable]
                secure_urls = [f"https://{in_url(name)}:{secure_port}" for name in reachable if secure_port]
            if urls != around.urls:
                around.urls[:], around.secure_urls[:] = urls, secure_urls
                host.refresh()

        def follow_the_network() -> None:
            # A computer may start before its Wi-Fi does, or move to a hotspot.
            while not stopped.wait(NETWORK_SECONDS):
                with suppress(OSError):
                    publish_addresses()

        port = loop.listen(site, address, port)
        secure_port = loop.listen(site, address, *https) if https else None
        publish_addresses()
        stopped = threading.Event()
        stack.callback(stopped.set)
        threading.Thread(target=follow_the_network, name="network", daemon=True).start()
        host.start()
        yield f"http://{'127.0.0.1' if address == EVERY_ADDRESS else in_url(address)}:{port}"
