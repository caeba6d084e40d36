import pytest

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
