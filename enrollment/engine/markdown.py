"""Small builders for replies."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence

_MARKUP = re.compile(r"[\\`*_\[\]<>|~]|^[#+=-]")
#: A table row's first cell, or the bold words that begin a list item.
_LABEL = re.compile(r"\| (?P<row>.+?) \||- \*\*(?P<item>.+?)( \(.*\))?:?\*\*")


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


def folded(title: str, *blocks: str | None) -> str:
    """Small print. It is a block quote, which the page folds under its first line."""
    body = paragraphs(*blocks)
    return body and "\n".join(f"> {line}".rstrip() for line in (title, "", *body.splitlines()))


def unfolded(block: str) -> tuple[str, str] | None:
    """The title and the body of a block that `folded` made."""
    if not block.startswith("> "):
        return None
    title, _, body = re.sub(r"(?m)^> ?", "", block).partition("\n\n")
    # With no body it is a quotation.
    return (title, body) if body else None


def changes(earlier: str, now: str) -> str:
    """The lines of `now` that are new, each table's under its header, and the rows and items that have gone."""
    seen, found = [line for _, lines in _blocks(earlier) for line in lines], []
    for header, lines in _blocks(now):
        if new := [line for line in lines if line not in seen]:
            found.append("\n".join([*header, *new]))
    kept = _labels(line for _, lines in _blocks(now) for line in lines)
    gone = listing(label for label in _labels(seen) if label not in kept)
    return paragraphs(*found, gone and f"No longer listed: {gone}.")


def _blocks(text: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each block that is not folded, as a table's header and the other lines."""
    for block in (each for each in text.split("\n\n") if not unfolded(each)):
        lines, header_lines = block.splitlines(), 2 if block.startswith("|") else 0
        yield lines[:header_lines], lines[header_lines:]


def _labels(lines: Iterable[str]) -> list[str]:
    return [match["row"] or match["item"] for match in map(_LABEL.match, lines) if match]


def listing(items: Iterable[str], word: str = "and") -> str:
    *most, last = [*items] or [""]
    return f"{', '.join(most)} {word} {last}" if most else last


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
