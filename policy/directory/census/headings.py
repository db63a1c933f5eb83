"""Matching a file's headings to the fields of an import."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from policy.directory.census.problems import quoted, safe
from policy.directory.census.sheets import MOST_ROWS

IGNORE = "ignore"
#: The one field that a column of Social Security numbers can be matched to, in a layout that has it.
SSN_FIELD = "ssn"
HINT = re.compile(r"[(\[]\s*(usd|us\$|\$|required|optional|hours|hrs|[mdy]{1,4}([-/. ][mdy]{1,4}){2})\s*[)\]]")
PRIVATE = re.compile(r"\bssn|ssn\b|\bs\W?s\W?(n\b|#|no\b|num)|\bsocial\b|soc\w*\W*sec|\bi?tin\b|(tax\w*|national)\W*id")


def key(heading: str) -> str:
    """Case, spacing, punctuation and hints such as "(USD)" make no difference to a heading."""
    text = HINT.sub("", unicodedata.normalize("NFKC", heading).casefold()).replace("#", "number")
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text)))


def is_private(heading: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", unicodedata.normalize("NFKC", heading))
    return bool(PRIVATE.search(words.casefold()))


@dataclass(frozen=True)
class ImportField:
    name: str
    label: str
    #: Headings that mean this field, separated by commas.
    aliases: str = ""
    #: Headings that mean it only when the file has none of the above.
    loose_aliases: str = ""
    required: bool = False
    #: Another field that can take its place.
    stand_in: str = ""
    #: Whether one value for everyone makes sense.
    has_default: bool = False


@dataclass
class Column:
    index: int
    #: Safe to show.
    heading: str
    key: str
    private: bool
    field: ImportField | None = None


@dataclass(frozen=True)
class Layout:
    fields: Sequence[ImportField]
    most_rows: int = MOST_ROWS

    @cached_property
    def by_name(self) -> dict[str, ImportField]:
        return {field.name: field for field in self.fields}

    @cached_property
    def _known(self) -> dict[str, tuple[int, ImportField]]:
        """Each heading's field, and its rank: the lowest wins when two headings mean the same field."""
        loose = {key(alias): (2, field) for field in self.fields for alias in field.loose_aliases.split(",")}
        exact = {key(alias): (1, field) for field in self.fields for alias in (field.name, *field.aliases.split(","))}
        return {each: meaning for each, meaning in (loose | exact).items() if each}

    def recognizes(self, heading: str) -> bool:
        return key(heading) in self._known

    def match(self, headings: Sequence[str], chosen: Mapping[str, str]) -> tuple[list[Column], list[str]]:
        """The columns, and what is wrong with them. `chosen` is HR's own mapping, from heading to field name."""
        columns = [Column(i, safe(text), key(text), is_private(text)) for i, text in enumerate(headings) if text]
        faults = list(self._faults_in(chosen, columns))
        by_key = {key(heading): self.by_name.get(name) for heading, name in chosen.items()}
        claims: dict[ImportField, dict[int, list[Column]]] = {}
        for column in columns:
            rank, field = (0, by_key[column.key]) if column.key in by_key else self._known.get(column.key, (0, None))
            if field and (field.name == SSN_FIELD or not column.private):
                claims.setdefault(field, {}).setdefault(rank, []).append(column)
        for field, ranked in claims.items():
            best = ranked[min(ranked)]
            for column in best:
                column.field, column.private = field, field.name == SSN_FIELD
            if len(best) > 1:
                both = " and ".join(f"“{column.heading}”" for column in best)
                faults.append(f"{both} could each be “{field.label}”. Ignore, rename or delete all but one.")
        return columns, faults

    def _faults_in(self, chosen: Mapping[str, str], columns: Sequence[Column]) -> Iterator[str]:
        for heading, name in chosen.items():
            if name != IGNORE and name not in self.by_name:
                yield f"There is no field called {quoted(name)}. The fields are {', '.join(self.by_name)}."
            elif key(heading) not in (column.key for column in columns):
                yield f"The file has no column headed {quoted(heading)}."
            elif name not in (IGNORE, SSN_FIELD) and is_private(heading):
                label = self.by_name[name].label
                yield f"{quoted(heading)} holds Social Security numbers, which are never imported as “{label}”."
