"""Keeps each socket's messages in order without making its reader wait for them.

A page's answer to a ping travels behind its audio. A reader that waited for a busy host would find that
answer too late, and drop the page.
"""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import gevent

# Past this, the reader does wait. A message counts for more than its length, since it may have none.
LARGEST_BYTES, BYTES_A_MESSAGE = 8 << 20, 200

_log = logging.getLogger(__name__)


@dataclass
class _Inbox:
    worker: gevent.Greenlet
    jobs: deque[tuple[Callable[[], None], int]] = field(default_factory=deque)
    size: int = 0


def queue_messages(engine: Any) -> None:
    """For an Engine.IO server that already has its handlers. A socket's end follows its last message."""
    inboxes: dict[str, _Inbox] = {}

    def work_through(sid: str) -> None:
        inbox = inboxes[sid]
        while inbox.jobs:
            job, size = inbox.jobs.popleft()
            try:
                job()
            except ValueError:
                pass  # It is no Socket.IO packet, or is audio that was on its way when the host hung up.
            except Exception:
                _log.exception("A page's packet could not be handled")
            inbox.size -= size
        del inboxes[sid]

    def receive(handle: Callable[[str, Any], None], sid: str, message: object) -> _Inbox:
        if sid not in inboxes:
            inboxes[sid] = _Inbox(gevent.spawn(work_through, sid))
        inbox, size = (
            inboxes[sid],
            BYTES_A_MESSAGE + (len(message) if isinstance(message, str | bytes) else 0),
        )
        inbox.jobs.append((partial(handle, sid, message), size))
        inbox.size += size
        return inbox

    def receive_or_wait(handle: Callable[[str, Any], None], sid: str, message: object) -> None:
        if (inbox := receive(handle, sid, message)).size > LARGEST_BYTES:
            inbox.worker.join()

    engine.on("message", partial(receive_or_wait, engine.handlers["message"]))
    engine.on("disconnect", partial(receive, engine.handlers["disconnect"]))
