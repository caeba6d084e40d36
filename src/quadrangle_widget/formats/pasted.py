"""Texts as a chat, a forum or a word processor passes them on."""

from __future__ import annotations

import re

from ..engine.typed_text import visible

# A line that opens or closes a block of code.
FENCE = r"`{3,}\w*|~{3,}\w*|\[/?code\]"
_FENCE_LINE = re.compile(rf"^[^\S\n]*(?:{FENCE})[^\S\n]*$", re.IGNORECASE | re.MULTILINE)
_CARDS_OR_MOVES = re.compile(r"[0-9♠♥♣♦{}]|\bdraw\b|\b[atjqk][shcd]\b|\b[wr]-f\b", re.IGNORECASE)
# A string or a comment. One that is never closed is taken whole, so that this stays quick.
_KEPT = re.compile(
    r'("""(?:\\.|[^\\])*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|"(?:\\.|[^"\\\n])*"?|\'[^\'\n]*\'?|#[^\n]*)',
    re.DOTALL,
)


def as_written(text: str, content: re.Pattern[str]) -> str:
    """JSON or TOML without a reply's marks, a code fence, and odd spaces.

    Strings and line numbers are kept. What lies outside a fence is dropped, unless it looks like
    `content`.
    """
    text = unquoted(text)
    fences = list(_FENCE_LINE.finditer(text))
    if fences[1:]:
        before, after = text[: fences[0].end()], text[fences[-1].start() :]
        if not content.search(f"{before}\n{after}"):
            text = "\n" * before.count("\n") + text[len(before) : -len(after)]
    parts = _KEPT.split(text)
    parts[::2] = [re.sub(r"[^\S\n\t]", " ", visible(part)) for part in parts[::2]]
    return "".join(parts)


def up_to_the_fence(text: str) -> str:
    """A position or a game without the words after its code fence, if they can be no part of it."""
    fences = list(_FENCE_LINE.finditer(text))
    if fences[1:] and not _CARDS_OR_MOVES.search(text, fences[-1].end()):
        return text[: fences[-1].start()]
    return text


def unquoted(text: str) -> str:
    """Without the marks of a reply, if the whole of it is quoted."""
    is_quoted = not re.search(r"^[^\S\n]*[^>\s]", text, re.MULTILINE)
    return re.sub(r"^[> \t]*", "", text, flags=re.MULTILINE) if is_quoted else text


def curly_quotes_on(text: str, line: int) -> str:
    """The cause to add to an error on that line, if a word processor has changed its quotes."""
    typed = text.split("\n")[line - 1 : line]
    is_curly = typed and re.search(r"(?:^|[=:\[{,])\s*[“”„‘«]", typed[0])
    return '. It has curly quotes there: type straight ones, as in "this"' if is_curly else ""
