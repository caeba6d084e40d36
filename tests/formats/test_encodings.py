import pytest

from quadrangle_widget import NotationError
from quadrangle_widget.formats.files import as_text

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", ["1: 4C", "draw {éc♠ }", "1: 5♦️ {日本語 🂡}\n2: K♣"])
def test_unicode_is_read_with_a_byte_order_mark_or_without(encoding, mark, text):
    assert as_text((mark + text).encode(encoding), "file") == text


@pytest.mark.parametrize("text", ["Café – “déjà vu”\n1: 4C", "1:\xa04C", "1–2 {5 €}"])
def test_windows_1252_is_read(text):
    assert as_text(text.encode("cp1252"), "file") == text


@pytest.mark.parametrize("text", ["äöüß", "Hyvää päivää", "créée à l’été\xa0»", "É À", "Þórður"])
def test_western_text_with_many_accents_is_read(text):
    assert as_text(text.encode("cp1252"), "file") == text


@pytest.mark.parametrize(
    "data",
    [
        "\ufeffdraw {caf".encode() + b"\xe9}",
        "1: 4♣ K♥ {caf".encode() + b"\xe9}",
        "deal: 7 {café}".encode("utf-16")[:-1],
        "deal: 7 {café}".encode("utf-16-be")[:-1],
        "deal: 7 {🂡".encode("utf-16")[:-2],
        "deal: 7\ndraw {Слишком рано}".encode("cp1251"),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    ],
)
def test_what_would_be_garbled_is_refused(data):
    with pytest.raises(NotationError, match="save it as UTF-8"):
        as_text(data, "file")
