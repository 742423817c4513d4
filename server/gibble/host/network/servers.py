"""Where phones can reach the host."""

import errno
import re
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

HTTP_PORT = 8420
HTTPS_PORT = 8421

_HOME_NETWORKS = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge|veth|virbr|vbox|vmnet|lx[cd]|cni|u?tun|tap|wg|zt|ppp)"
    r"|docker|podman|virtual|vmware|hyper-v|vpn|tailscale|wireguard|zerotier",
    re.IGNORECASE,
)


def addresses() -> list[str]:
    """This computer's IPv4 addresses, with the one that guests most likely share first."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                outside = [address not in network for network in _HOME_NETWORKS]
                ranks[str(address)] = (bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)), outside)
    return sorted(ranks, key=ranks.__getitem__)


def listen_on(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise OSError(f"There is no port {port}: ports go up to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        # On Windows this sets neither SO_REUSEADDR, which lets two hosts share a port, nor
        # SO_EXCLUSIVEADDRUSE, which keeps a restarted host off it while old connections linger.
        return socket.create_server(
            (host, port), family=family, backlog=socket.SOMAXCONN, dualstack_ipv6=both
        )
    except (OSError, TypeError) as error:
        raise OSError(_why_not(host, port, error)) from error


def _why_not(host: str, port: int, error: Exception) -> str:
    if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
        return f"Port {port} is already in use, perhaps by another gibble: stop that or choose another port."
    if isinstance(error, PermissionError):
        return f"Port {port} is reserved on this computer: choose another, above 1023."
    return f'Cannot listen on "{host}": it is not an address of this computer.'
