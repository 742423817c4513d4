"""Hosts Flibble and Gibberers. The command line and the socket protocol are the public surface."""

from importlib.metadata import version

__version__ = version("gibble")
