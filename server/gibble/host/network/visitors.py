"""Who a request is from: the host, who holds the key, or a guest, known by an address and a cookie."""

import secrets
from datetime import timedelta
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from flask import Response, current_app, request

from gibble.host.host import Host
from gibble.host.network.admission import device_of

BROWSER_COOKIE = "gibble-browser"
# The longest that browsers allow.
COOKIE_LIFE = timedelta(days=400)


def the_host() -> Host:
    host: Host = current_app.extensions["gibble"]
    return host


def as_address(name: str | None) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(name or "")
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def has_the_key() -> bool:
    key = the_host().key
    scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
    is_bearer = scheme.lower() == "bearer" and key.opens(offered.strip())
    return is_bearer or key.made(request.cookies.get(key.cookie[0], ""))


def guest_address() -> str | None:
    """Whom this request is counted against, or None if it holds the key."""
    if has_the_key():
        return None
    # A proxy adds the address that it saw to whatever the guest chose to send, so only the last is true.
    address = as_address(_forwarded("For")) or as_address(request.remote_addr)
    # One home has a whole network of IPv6 addresses.
    return str(ip_network((address, 64), strict=False) if isinstance(address, IPv6Address) else address)


def _forwarded(header: str) -> str:
    """Believed only on a public host, and from a proxy on this computer or its own network."""
    peer = as_address(request.remote_addr)
    if not the_host().around.public_url or not peer or peer.is_global:
        return ""
    return request.headers.get(f"X-Forwarded-{header}", "").rpartition(",")[2].strip()


def browser() -> str:
    """The digest of this browser's cookie. Empty for a script, which has none."""
    cookie = request.cookies.get(BROWSER_COOKIE)
    return device_of(cookie) if cookie else ""


def remember_browser(response: Response) -> None:
    _set_cookie(response, BROWSER_COOKIE, request.cookies.get(BROWSER_COOKIE) or secrets.token_urlsafe(24))


def trade_key(offered: str, response: Response) -> bool:
    """Gives the host's cookie for the right key."""
    key = the_host().key
    if is_right := key.opens(offered.strip()):
        _set_cookie(response, *key.cookie)
    return is_right


def _set_cookie(response: Response, name: str, value: str) -> None:
    # On a home network the plain page and the secure one share their cookies.
    secure = _forwarded("Proto") == "https" or f"https://{request.host}" == the_host().around.public_url
    response.set_cookie(name, value, COOKIE_LIFE, secure=secure, httponly=True, samesite="Lax")
