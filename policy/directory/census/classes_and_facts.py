"""The classes and the facts that HR may give an employee."""

from datetime import date

from policy.directory.census.headings import ImportField, key
from policy.directory.census.problems import BadValue
from policy.rules.catalog import Catalog
from policy.rules.wording import listing

FACT = "fact:"


class ClassesAndFacts:
    """Those of every plan year that has not ended, since one census serves them all."""

    def __init__(self, catalog: Catalog, today: date) -> None:
        years = list(catalog.years.values())
        years = [each for each in years if each.ends_on >= today] or years[-1:]
        #: Names, by code.
        self.classes = {each.code: each.name for year in years for each in year.classes}
        self.facts = {each.code: each.name for year in years for each in year.facts if not each.question}
        self._spellings = {(key(text), x.code) for year in years for x in year.classes for text in (x.code, x.name)}

    def fact_fields(self) -> list[ImportField]:
        return [
            ImportField(FACT + code, name, code, name.replace(",", ""), has_default=True)
            for code, name in self.facts.items()
        ]

    def class_code(self, text: str) -> str:
        if text in self.classes:
            return text
        found = sorted({code for spelling, code in self._spellings if spelling == key(text)})
        if len(found) > 1:
            raise BadValue(f"could be the class {listing(found, 'or')}. Use its code.")
        if not found:
            known = listing((f"{name} ({code})" for code, name in self.classes.items()), "or")
            raise BadValue(f"is not a known class. Use {known}.")
        return found[0]
