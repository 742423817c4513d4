"""The baseline for a tap: Flask-SocketIO passing a message on to every page, and ignoring audio."""

import threading

from flask import Flask
from flask_socketio import SocketIO

from gibble.host.network.event_loop import EventLoop


def main() -> None:
    app = Flask("echo")
    io = SocketIO(app, async_mode="gevent", async_handlers=False)

    def echo(payload: object) -> dict[str, bool]:
        io.emit("view", payload)
        return {"ok": True}

    io.on_event("move", echo)
    io.on_event("audio", lambda _: None)
    io.on_event("playing", lambda *_: {})
    with EventLoop() as loop:
        print(f"http://127.0.0.1:{loop.listen(app, '127.0.0.1', 0)}", flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main()
