"""Telling the host's own browser from a guest's, and our pages from another site's."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import request


def _is_loopback(name: str | None) -> bool:
    try:
        return name == "localhost" or ip_address(name or "").is_loopback
    except ValueError:
        return False


def is_host_machine() -> bool:
    # The name matters too: a web site can point its own name at 127.0.0.1.
    return _is_loopback(request.remote_addr) and _is_loopback(urlsplit(f"//{request.host}").hostname)


def is_from_another_site() -> bool:
    return request.origin is not None and urlsplit(request.origin).netloc != request.host
