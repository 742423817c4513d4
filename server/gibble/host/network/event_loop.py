"""gevent's server, on a thread of its own.

Nothing is monkey-patched. The loop only moves bytes, and whatever may block runs on real threads, so a slow
disk or a slow voice never holds up another page.
"""

import io
import logging
import socket
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Self, TypeVar
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent
import gevent.event
import gevent.socket
import gevent.ssl
from gevent.pywsgi import WSGIHandler, WSGIServer
from gevent.threadpool import ThreadPool
from werkzeug import Response

from gibble.host.network.certificate import Certificate
from gibble.host.network.servers import listen_on

# How long a connection may be silent: in its handshake, between requests, or as a WebSocket.
IDLE_SECONDS = 60
# Requests have threads of their own, since each may wait for the voice.
EVENT_THREADS, REQUEST_THREADS = 32, 32
CLOSING_SECONDS = 0.01

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class EventLoop:
    def __enter__(self) -> Self:
        self._calls: deque[Callable[[], object]] = deque()
        self._servers: list[_Server] = []
        self._running, self._waking = threading.Event(), threading.Lock()
        self._thread = threading.Thread(target=self._run, name="event loop", daemon=True)
        self._thread.start()
        self._running.wait()
        return self

    def __exit__(self, *_: object) -> None:
        self.soon(self._stopped.set)
        self._thread.join()

    def listen(
        self, app: WSGIApplication, host: str, port: int, certificate: Certificate | None = None
    ) -> int:
        """Serves until the loop ends. Gives the real port."""
        secure = {"ssl_context": _context(certificate)} if certificate else {}
        listening, started = listen_on(host, port), Future[int]()

        def start() -> None:
            server = _Server(
                gevent.socket.socket(fileno=listening.detach()),
                app,
                handler_class=_Handler,
                # An address may carry the key.
                log=None,
                error_log=None,
                # Or gevent asks the DNS for one.
                environ={"SERVER_NAME": host},
                **secure,
            )
            server.start()
            self._servers.append(server)
            started.set_result(server.server_port)

        self.soon(start)
        return started.result(IDLE_SECONDS)

    def soon(self, call: Callable[[], object]) -> None:
        """From any thread. Calls are made on the loop in order, and none once it has ended."""
        with self._waking:
            if self._running.is_set():
                self._calls.append(call)
                self._wake.send()

    def work(self, job: Callable[[], Result]) -> Result:
        """On the loop: waits for a thread to do the job, and for whatever that asked to be done `soon`."""
        result: Result = self._event_threads.apply(job)
        self._make_calls()
        return result

    def threaded(self, app: WSGIApplication, largest_body: int) -> WSGIApplication:
        """The same app, on a thread. Only the loop may read a socket, so the body is read first."""

        def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            body = environ["wsgi.input"].read(largest_body + 1)
            whole = environ | {"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))}
            whole.pop("HTTP_TRANSFER_ENCODING", None)
            response: Response = self._request_threads.apply(Response.from_app, (app, whole, True))
            return response(environ, start_response)

        return answer

    def _make_calls(self) -> None:
        while self._calls:
            try:
                self._calls.popleft()()
            except Exception:
                _log.exception("A page could not be sent its message")
            # The table's view is on its way before the phones' are encoded.
            gevent.sleep(0)

    def _run(self) -> None:
        hub = gevent.get_hub()
        self._event_threads, self._request_threads = ThreadPool(EVENT_THREADS), ThreadPool(REQUEST_THREADS)
        self._stopped, self._wake = gevent.event.Event(), hub.loop.async_()
        self._wake.start(gevent.spawn, self._make_calls)
        self._running.set()
        self._stopped.wait()
        for server in self._servers:
            server.hang_up()
        gevent.sleep(CLOSING_SECONDS)
        for threads in (self._event_threads, self._request_threads):
            threads.join()
            threads.kill()
        with self._waking:
            self._running.clear()
        self._wake.close()
        hub.destroy(destroy_loop=True)


def _context(certificate: Certificate) -> Any:
    context = gevent.ssl.SSLContext(gevent.ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate.cert, certificate.key, password="")
    except OSError as error:
        cause = certificate.problem()
        raise OSError(f"The certificate {certificate.cert} cannot be used: {cause}.") from error
    return context


class _Server(WSGIServer):  # type: ignore[misc]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._open: set[socket.socket] = set()

    def do_handle(self, connection: socket.socket, address: object) -> None:
        connection.settimeout(IDLE_SECONDS)
        super().do_handle(connection, address)

    def wrap_socket_and_handle(self, connection: socket.socket, address: object) -> None:
        # Browsers hang up here each time they show the certificate warning.
        with suppress(OSError):
            super().wrap_socket_and_handle(connection, address)

    def handle(self, connection: socket.socket, address: object) -> None:
        self._open.add(connection)
        with suppress(OSError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            super().handle(connection, address)
        self._open.remove(connection)

    def hang_up(self) -> None:
        self.close()
        for connection in self._open:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Handler(WSGIHandler):  # type: ignore[misc]
    def run_application(self) -> None:
        try:
            super().run_application()
        except OSError:  # The phone has gone, or fallen silent.
            self.close_connection = True
        if "Upgrade" in self.headers:
            # What follows on this connection is no request.
            self.close_connection = True
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_RDWR)
