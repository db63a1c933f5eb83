"""The glossary that comes with the product, from the files in glossary/. HR edits its own copy in the admin.

In those files:
- `phrases` are ten or more varied ways to ask, some with a situation first, each ending in a question mark.
- Every sentence must be true at any US employer. A figure that HR sets appears only as a placeholder, and a sentence
  whose placeholder the plan year lacks is left out.
- An entry with a `benefit` is hidden where that is not offered. It may be "fsa" or "disability", for any of that kind.
- An answer never opens with yes or no, because the question was only matched and may have been put the other way round.
"""

import re
import tomllib
from pathlib import Path

from policy.rules.catalog import GlossaryEntry


def split_questions(text: str) -> tuple[str, ...]:
    return tuple(" ".join(each.split()) for each in re.findall(r"[^?]+\?", text))


DEFAULT_ANSWERS = tuple(
    GlossaryEntry(
        topic=topic,
        benefit=entry.get("benefit", ""),
        question=entry["question"],
        phrases=split_questions(entry["phrases"]),
        text=" ".join(entry["text"].split()),
    )
    for file in sorted(Path(__file__).with_name("glossary").glob("*.toml"))
    for topic, entry in tomllib.loads(file.read_text("utf-8")).items()
)
