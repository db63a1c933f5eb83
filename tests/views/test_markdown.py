import re

import pytest

from enrollment.engine.markdown import escape, table
from enrollment.views.markdown import to_html


def tags(html):
    return set(re.findall(r"<(\w+)", html))


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "![x](http://127.0.0.1/x.png)",
        "[x](javascript:alert(1))",
        "<http://127.0.0.1/>",
        "[x]: http://127.0.0.1/",
        "&lt;b&gt; &#60;",
    ],
)
def test_even_unescaped_text_makes_no_tag_link_or_image(text):
    assert to_html(text) == f"<p>{text.replace('&', '&amp;').replace('<', '&lt;').replace('>', '&gt;')}</p>\n"


def test_emphasis_and_lists_are_drawn_and_headings_are_not():
    assert tags(to_html("# Title\n\n**a** *b*\n\n- c\n- d")) == {"p", "strong", "em", "ul", "li"}


def test_a_table_has_row_and_column_headers_and_keeps_its_shape():
    html = to_html(table(["Plan", escape("A | *B*")], [["Cost", "$1.00"], [escape("<i>"), "**$2.00**"]]))
    assert '<th scope="col">Plan</th><th scope="col" class="figure">A | *B*</th></tr>' in html
    assert '<tr><th scope="row">&lt;i&gt;</th><td class="figure"><strong>$2.00</strong></td></tr>' in html


def test_alignment_makes_no_inline_style():
    html = to_html("Before\n| a | b |\n|:-:|--:|\n| 1 | 2 |")
    assert {"p", "table"} <= tags(html)
    assert "style" not in html


def test_a_table_too_wide_for_a_phone_can_be_scrolled_by_keyboard():
    assert 'tabindex="0"' in to_html(table(list("abcdef"), [list("123456")]))


def test_an_amount_that_heads_a_row_is_not_aligned_as_a_figure():
    html = to_html("| Life | Per paycheck |\n| --- | --- |\n| $10,000 | $0.90 |")

    assert '<th scope="row">$10,000</th><td class="figure">$0.90</td>' in html
