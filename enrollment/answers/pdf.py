"""A PDF's text, cut into passages short enough to quote. One that cannot be read is refused with its cause."""

import io
import re
import time
import unicodedata
from collections.abc import Iterator

MOST_MEGABYTES, MOST_PAGES, MOST_WORDS = 10, 200, 150_000
#: A small file can hold pages that take hours to read.
MOST_SECONDS = 20
#: A passage ends at the first sentence's end after the least, or else at the most.
LEAST_PASSAGE_WORDS, MOST_PASSAGE_WORDS = 20, 80
LONGEST_WORD = 200


class Unreadable(Exception):
    """The text says why, in words for HR."""


def check_size(size: int) -> None:
    if size > MOST_MEGABYTES * 2**20:
        raise Unreadable(f"This file is too large: the limit is {MOST_MEGABYTES} MB. Compress it, or split it.")


def read_pages(content: bytes) -> list[str]:
    """Each page's text. A page that is only a picture has none."""
    check_size(len(content))
    if b"%PDF-" not in content[:1024]:
        raise Unreadable("This file is not a PDF. Save or export it as one.")
    try:
        pages = _extract(content)
    except Unreadable:
        raise
    except Exception as error:
        # pypdf documents that a broken file may raise any exception.
        raise Unreadable("This PDF is damaged, and cannot be read. Download or export it again.") from error
    if 2 * sum(map(bool, pages)) < len(pages):
        raise Unreadable(
            "This PDF looks scanned: its pages are pictures, with no text to quote. Ask for the original, or run text "
            "recognition (OCR) on it."
        )
    return pages


def _extract(content: bytes) -> list[str]:
    # Here, since every process would otherwise hold it in memory from start-up.
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(content))
    if reader.is_encrypted:
        raise Unreadable("This PDF is encrypted. Save a copy with no password or security settings.")
    if not reader.pages:
        raise Unreadable("This PDF has no pages.")
    if len(reader.pages) > MOST_PAGES:
        raise Unreadable(f"This PDF has {len(reader.pages):,} pages, and the limit is {MOST_PAGES}. Split it.")
    deadline = time.monotonic() + MOST_SECONDS

    def check_time(*operation: object) -> None:
        if time.monotonic() > deadline:
            raise Unreadable(f"This PDF is too complex to read in {MOST_SECONDS} seconds. Split it.")

    pages, words = [], 0
    for page in reader.pages:
        pages.append(_printable(page.extract_text(visitor_operand_before=check_time)))
        if (words := words + len(pages[-1].split())) > MOST_WORDS:
            raise Unreadable(f"This PDF has over {MOST_WORDS:,} words, which is the limit. Split it.")
    return pages


def _printable(text: str) -> str:
    """No database stores a NUL or half a surrogate pair, and a direction mark would reorder the reply around it."""
    kept = (each for each in text if each.isspace() or not unicodedata.category(each).startswith("C"))
    return "".join(kept).strip()


def passages(page: str) -> Iterator[str]:
    words: list[str] = []
    for word in re.findall(rf"\S{{1,{LONGEST_WORD}}}", page):
        words.append(word)
        if len(words) >= MOST_PASSAGE_WORDS or (len(words) >= LEAST_PASSAGE_WORDS and word.endswith((".", "!"))):
            yield " ".join(words)
            words = []
    if words:
        yield " ".join(words)
