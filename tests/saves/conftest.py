from tests.host.conftest import venue

__all__ = ["venue"]
