"""Where fitting finds its recordings, and keeps what it has worked out."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
RECORDINGS = ROOT.parent / "shared" / "speech"
WORK = ROOT / ".cache" / "fitting"


def debian(package: str) -> Path:
    """The `usr/share` of one of Debian's packages, unpacked and not installed."""
    folder = WORK / "debian" / package
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", package], cwd=folder.parent, check=True)
        archive = next(folder.parent.glob(f"{package}_*.deb"))
        subprocess.run(["dpkg-deb", "--extract", archive, folder], check=True)
        archive.unlink()
    return folder / "usr" / "share"
