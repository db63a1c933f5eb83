"""The agreement, the special-enrollment notice and HR's documents, as the review shows them."""

from collections.abc import Iterable, Sequence

from enrollment.answers.passages import Source
from enrollment.engine.markdown import bullets, escape, folded, listing, paragraphs

AGREEMENT, WAIVER_NOTICE = "Salary-reduction agreement", "Your special enrollment rights"


def titled(title: str, words: str) -> str:
    return words and f"**{title}.** {_paragraphs(words)}"


def folded_under(title: str, words: str) -> str:
    return folded(title, _paragraphs(words))


def _paragraphs(words: str) -> str:
    return paragraphs(*map(escape, words.splitlines()))


def _links(sources: Iterable[Source]) -> list[str]:
    return [f"[{escape(each.title)}]({each.url})" for each in sources]


def documents(sources: Sequence[Source]) -> str:
    required = listing(_links(each for each in sources if each.must_acknowledge))
    others = _links(each for each in sources if not each.must_acknowledge)
    return paragraphs(
        required and f"**Required reading:** {required}.", folded("Notices and plan documents", bullets(others))
    )


def ask_to_acknowledge(sources: Sequence[Source]) -> str:
    return (
        f"Before you submit, please read {listing(_links(sources))}. Have you read {'them' if sources[1:] else 'it'}?"
    )
