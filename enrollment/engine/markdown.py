"""Small builders for replies."""

import hashlib
import re
from collections.abc import Iterable, Sequence

_MARKUP = re.compile(r"[\\`*_\[\]<>|~]|^[#+=-]")


def escape(text: str) -> str:
    """Keep outside text as text, and on one line, so that it cannot add markup or break a table."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def paragraphs(*blocks: str | None) -> str:
    return "\n\n".join(filter(None, blocks))


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def listing(items: Iterable[str], word: str = "and") -> str:
    *most, last = [*items] or [""]
    return f"{', '.join(most)} {word} {last}" if most else last


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
