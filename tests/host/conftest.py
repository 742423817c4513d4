import pytest

from tests.host.venue import Venue


@pytest.fixture
def venue(tmp_path, caplog):
    """Fails its test if the host logs a traceback."""
    with Venue(tmp_path / "data") as venue:
        yield venue
    assert [record.getMessage() for record in caplog.get_records("call") if record.exc_info] == []
