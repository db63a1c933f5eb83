"""Text as a reader sees it. A hidden character can reverse a name on a screen, or make two of one person."""

import re
import unicodedata

#: Fillers, joiners and variation selectors, which Unicode files as letters and marks though they draw nothing.
BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")


def visible(text: str) -> str:
    """Without control, direction and zero-width characters. Spaces and line breaks stay."""
    if not text.isprintable():
        text = "".join(each for each in text if each.isspace() or unicodedata.category(each) not in ("Cc", "Cf", "Cs"))
    return text if text.isascii() else BLANK.sub("", text)


def one_line(text: str) -> str:
    return " ".join(visible(text).split())
