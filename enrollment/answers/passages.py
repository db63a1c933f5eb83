"""HR's documents as the chat sees them."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Source:
    """The current version of a document."""

    id: int
    title: str
    url: str
    #: The codes of the plan that it is about, or blanks if it is for everyone.
    benefit: str = ""
    plan: str = ""
    #: Until it is, it can be opened but not quoted.
    is_indexed: bool = True
    must_acknowledge: bool = False


@dataclass(frozen=True, kw_only=True)
class Passage:
    source: Source
    page: int
    text: str
    vector: bytes
