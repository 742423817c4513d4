from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gibble.text_files import read_dictionary
from gibble_speech.errors import SpeechError


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("dictionaries") / "words.txt"

    def read(data):
        file.write_bytes(data)
        return [entry.spelling for entry in read_dictionary(file)]

    return read


@pytest.mark.parametrize(
    "data",
    [
        "mizoku\nkafé\n".encode(),
        "\r\n  MIZOKU \r\n\r\nKafé\r\nmizoku".encode("utf-8-sig"),
        "mizoku\rkafe\u0301".encode(),
        "mizoku\nkafé".encode("utf-16"),
        "mizoku\nkafé".encode("utf-16-le"),
        "mizoku\nkafé".encode("cp1252"),
        "# Our words\nmizoku = water\nkafé\tdrink".encode(),
    ],
)
def test_a_dictionary_reads_the_same_however_it_was_saved(read, data):
    assert read(data) == ["mizoku", "kafé"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n\n", "has no words"),
        (b"mizoku\n42\n", "Line 2 of .* has no letter"),
        (b"PK\x03\x04\x14", "not a plain text file"),
        (b"a" * 100, "too long for a word"),
        (b"ab\n" * 400_000, "larger than 1 MB"),
    ],
    ids=["empty", "number", "zip", "long", "large"],
)
def test_a_bad_dictionary_is_refused_with_its_cause(read, data, cause):
    with pytest.raises(SpeechError, match=cause):
        read(data)


@given(st.binary(max_size=60) | st.text(max_size=60).map(str.encode))
def test_any_bytes_give_words_or_a_plain_refusal(read, data):
    with suppress(SpeechError):
        assert read(data)


def test_an_encoding_can_be_named(tmp_path):
    (tmp_path / "words.txt").write_bytes("kafé".encode("cp850"))
    assert read_dictionary(tmp_path / "words.txt", "cp850")[0].spelling == "kafé"
