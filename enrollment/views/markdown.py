"""Replies as HTML. No text can make a tag or an image, nor a link to anything but one of HR's documents."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

from enrollment.engine.markdown import unfolded

_parser = MarkdownIt("zero", {"breaks": True}).enable(["emphasis", "escape", "heading", "list", "newline", "table"])
_parser.enable(["blockquote", "link"])
_parser.validateLink = lambda url: bool(re.fullmatch(r"/documents/[0-9a-f-]{36}/(#page=\d+)?", url))  # type: ignore[method-assign]
_MONEY = re.compile(r"(\*\*)?-?\$[\d,.]+(\*\*)?")
#: From this many columns a phone shows each row's heading above its cells, and from the second it scrolls sideways.
STACKED_COLUMNS, SCROLLING_COLUMNS = 4, 6


def to_html(markdown: str) -> SafeString:
    return SafeString("".join(map(_block, markdown.split("\n\n"))))


@lru_cache(maxsize=2048)
def _block(markdown: str) -> str:
    """Replies differ, but most of their blocks recur."""
    if small_print := unfolded(markdown):
        title, body = small_print
        summary = _parser.renderInline(title)
        return f'<details class="folded"><summary>{summary}</summary>{to_html(body)}</details>'
    tokens = _parser.parse(markdown)
    html, start = "", 0
    for index, token in enumerate(tokens):
        if token.type in ("heading_open", "heading_close"):
            # A reply has no place in the page's outline.
            token.tag = "p"
        elif token.type == "inline":
            # A document opens beside the chat.
            for child in (each for each in token.children or () if each.type == "link_open"):
                child.attrSet("target", "_blank")
        elif token.type == "table_open":
            html, start = html + _render(tokens[start:index]), index
        elif token.type == "table_close":
            html, start = html + _table(tokens[start:index]), index + 1
    return html + _render(tokens[start:])


def _render(tokens: Sequence[Token]) -> str:
    return str(_parser.renderer.render(tokens, _parser.options, {}))


def _table(tokens: Sequence[Token]) -> str:
    """With headers for its rows as well as its columns, and without Markdown's inline alignment styles."""
    rows: list[list[Token]] = []
    for token in tokens:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(token)
    header, *body = rows
    # The first column heads its row, even when it is an amount.
    is_money = [False, *(all(_MONEY.fullmatch(row[at].content) for row in body) for at in range(1, len(header)))]

    def cell(token: Token, column: int, scope: str) -> str:
        tag = "th" if scope and token.content else "td"
        attributes = (f' scope="{scope}"' if tag == "th" else "") + (' class="figure"' if is_money[column] else "")
        return f"<{tag}{attributes}>{_render([token])}</{tag}>"

    head = "".join(cell(token, column, "col") for column, token in enumerate(header))
    lines = ("".join(cell(token, column, "" if column else "row") for column, token in enumerate(row)) for row in body)
    table = (
        f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(f'<tr>{line}</tr>' for line in lines)}</tbody></table>"
    )
    if len(header) >= SCROLLING_COLUMNS:
        label = escape(f"Table: {header[0].content}")
        return f'<div class="table scrolling" role="group" aria-label="{label}" tabindex="0">{table}</div>'
    return f'<div class="table{" stacked" if len(header) >= STACKED_COLUMNS else ""}">{table}</div>'
