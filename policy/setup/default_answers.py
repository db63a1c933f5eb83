"""The glossary that a new installation starts with. HR edits its own copy in the admin."""

import tomllib
from importlib.resources import files

from policy.rules.catalog import GlossaryEntry

DEFAULT_ANSWERS = tuple(
    GlossaryEntry(
        topic=topic,
        benefit=entry.get("benefit", ""),
        question=entry["question"],
        phrases=tuple(phrase.strip() for phrase in entry["phrases"].split(",")),
        text=" ".join(entry["text"].split()),
    )
    for topic, entry in tomllib.loads(files("policy.setup").joinpath("default_answers.toml").read_text("utf-8")).items()
)
