"""Reading text as editors save it, within a size limit, and writing it atomically."""

from __future__ import annotations

import json
import math
import os
import re
import shutil
import uuid
from pathlib import Path

from ..engine.errors import NotationError, quoted

MAX_BYTES = 5_000_000

_WESTERN = "cp1252"
# What Western text does not hold: a byte-order mark, a zero, a suit or a quote in UTF-8, and a word
# that is all accents, with one of those that stand for the commonest letters of Cyrillic.
_NOT_WESTERN = re.compile(
    rb"\A(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)|\0|\xe2[\x80\x99][\x80-\xbf]"
    rb"|(?=[\xc0-\xff]{4})[\xc0-\xff]{0,3}[\xe5\xed\xee\xf0-\xf2]"
)

FilePath = str | os.PathLike[str]


def read_bytes(path: FilePath, limit: int = MAX_BYTES) -> bytes:
    """One byte past the limit at most, which is enough for `as_text` to refuse the file."""
    with Path(path).expanduser().open("rb") as file:
        return file.read(limit + 1)


def as_text(source: object, what: str, limit: int = MAX_BYTES) -> str:
    """Text with plain line ends and no byte-order mark, from text or a file's bytes."""
    if not isinstance(source, str | bytes):
        raise NotationError(f"A {what} is read from text or bytes, not from {quoted(source)}")
    if len(source) > limit:
        raise NotationError(f"This {what} is too large: the limit is {limit // 10**6} MB")
    text = source if isinstance(source, str) else _decode(source, what) if source else ""
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes, what: str) -> str:
    from charset_normalizer import from_bytes  # late, as it is slow to load

    # Unicode goes first whenever it fits: by its scores alone, suit symbols pass for Windows-1252.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), _WESTERN]
    fitting = from_bytes(data, cp_isolation=encodings, threshold=math.inf)
    read = min(fitting, key=lambda match: match.encoding == _WESTERN, default=None)
    if read is None or (read.encoding == _WESTERN and _NOT_WESTERN.search(data)):
        raise NotationError(
            f"This {what} is damaged, cut short or in an unknown encoding: save it as UTF-8"
        )
    return str(read)


def one_at_a_time(what: str) -> str:
    return f"if there are two {what}s here, open one at a time"


def checked_size(text: str, what: str) -> str:
    """Refuses to write what could not be read again."""
    if len(text.encode()) > MAX_BYTES:
        raise NotationError(f"This {what} is too large to write: the limit is 5 MB")
    return text


def write_text(path: FilePath, text: str) -> None:
    """Replace the file whole or not at all."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def check_version(version: object, newest: int, what: str) -> None:
    if type(version) is not int or version < 1:
        raise NotationError(f"This {what} has no valid version: found {quoted(version)}")
    if version > newest:
        raise NotationError(
            f"This {what} has version {quoted(version)}, newer than this release reads "
            f"({newest}): {how_to_upgrade()}"
        )


def how_to_upgrade() -> str:
    if os.environ.get("QUADRANGLE_WIDGET_APP"):
        # One start fetches the update, and the next runs it.
        return "to update the app, close it and open it twice while online, then try again"
    return "upgrade quadrangle-widget"
