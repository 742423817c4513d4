"""The key on which the host's rights rest."""

import hmac
import os
import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from gibble.host.storage.private_files import write_privately

FILE = "host.key"
VARIABLE = "GIBBLE_HOST_KEY"


@dataclass(frozen=True)
class HostKey:
    secret: str = field(repr=False)

    @property
    def cookie(self) -> tuple[str, str]:
        """Its name and value. Browsers send it to every port, so it must not be the key itself."""
        digest = hmac.new(self.secret.encode(), b"cookie", "sha256").hexdigest()
        return f"gibble-host-{digest[:8]}", digest[8:]

    def opens(self, offered: str) -> bool:
        return _same(offered, self.secret)

    def made(self, cookie_value: str) -> bool:
        return _same(cookie_value, self.cookie[1])


def _same(offered: str, secret: str) -> bool:
    return offered.isascii() and hmac.compare_digest(offered, secret)


def given_key() -> str:
    """From the environment, or empty."""
    return _checked(os.environ.get(VARIABLE, ""), VARIABLE)


def ensure_key(data: Path) -> HostKey:
    """The one that is given, else the one that is kept, else a new one."""
    if given := given_key():
        return HostKey(given)
    path = data / FILE
    try:
        kept = path.read_text("utf-8-sig", "replace") if path.exists() else ""
        if not kept.strip():
            kept = f"{secrets.token_urlsafe(32)}\n"
            write_privately(path, kept.encode())
    except OSError as error:
        raise OSError(f"The host's key cannot be kept in {path}: {error.strerror}.") from error
    return HostKey(_checked(kept, str(path)))


def _checked(text: str, source: str) -> str:
    if not re.fullmatch(r"[ -~]*", key := text.strip()):
        raise OSError(f"The host's key in {source} is not one line of plain ASCII: mend it, or remove it.")
    return key
