"""The provider directory import."""

import re
from collections import defaultdict
from functools import cached_property, partial
from typing import Any

from policy import catalog
from policy.audit.changes import BLANK, FieldChange
from policy.directory.census import text_values
from policy.directory.census.headings import ImportField, Layout, key
from policy.directory.census.importer import Choices, Importer
from policy.directory.census.problems import BadValue, quoted
from policy.directory.census.report import ImportItem
from policy.directory.census.rows import FileRow, is_total
from policy.directory.census.saving import Network, SaveProviders, digest
from policy.models import Plan, Provider
from policy.rules.codes import MEDICAL

NETWORK_WORDS = {"in": True, "innetwork": True, "out": False, "outofnetwork": False, "notinnetwork": False}
PLAN_COLUMN = "plan:"


class ProviderImporter(Importer):
    """An item's `plans` maps each plan that the file speaks about to whether the provider is in its network."""

    title = "Provider import"
    saving = SaveProviders

    def __init__(self, choices: Choices, *args: Any) -> None:
        super().__init__(choices, *args)
        medical = Plan.objects.filter(offering__benefit__code=MEDICAL).select_related("offering__plan_year")
        self.plans = {plan.pk: plan for plan in medical}
        self.plans_of: dict[int, list[Plan]] = defaultdict(list)
        for plan in self.plans.values():
            self.plans_of[plan.offering.plan_year.year].append(plan)
        plan_year = catalog.current().year_of_interest(self.today)
        self.usual_year = plan_year.year if plan_year else catalog.current().year_of(self.today)
        self.by_name: dict[str, ImportItem] = {}

    @cached_property
    def layout(self) -> Layout:
        names = defaultdict(list)
        for plan in self.plans.values():
            names[plan.code].append(plan.name.replace(",", ""))
        return Layout(
            [
                ImportField(
                    "name",
                    "Name",
                    "Provider, Provider Name, Full Name",
                    "Doctor, Physician, Facility",
                    required=True,
                    stand_in="last_name",
                ),
                ImportField("first_name", "First name", "Provider First Name", "First"),
                ImportField("last_name", "Last name", "Provider Last Name", "Last"),
                ImportField(
                    "specialty", "Specialty", "Speciality, Primary Specialty", "Provider Type", has_default=True
                ),
                ImportField(
                    "plans",
                    "Plans",
                    "Plan, Networks, Network, In Network For, Plans Accepted",
                    "Plan Name, Plan Code",
                    has_default=True,
                ),
                ImportField("plan_year", "Plan year", "Year", has_default=True),
                *(
                    ImportField(PLAN_COLUMN + code, f"In network for {each[0]}?", ",".join([code, *each]))
                    for code, each in names.items()
                ),
            ]
        )

    def missing_fields(self, present: set[str]) -> list[ImportField]:
        has_plans = any(name == "plans" or name.startswith(PLAN_COLUMN) for name in present)
        return [*super().missing_fields(present), *([] if has_plans else [self.layout.by_name["plans"]])]

    def is_remark(self, row: FileRow) -> bool:
        first, *others = filter(None, row.cells)
        if first.startswith("# ") or (not others and ":" in first):
            return True
        return is_total(first) and not any(map(str.isalpha, "".join(others)))

    def read(self, row: FileRow) -> ImportItem | None:
        name, specialty = self._name(row), row.optional("specialty", partial(text_values.plain_text, longest=80))
        year = row.optional("plan_year", self._year) or self.usual_year
        networks = self._networks(row, year) if row.ok else {}
        if not name or not row.ok:
            return None
        if not row.cell("plan_year") and "plan_year" not in self.defaults:
            row.report.note("year", f"The networks are for the {year} plans. For another year, give a default.")
        item = ImportItem(row.number, {"name": name, "specialty": specialty, "plans": networks}, name)
        earlier = self.by_name.setdefault(name.casefold(), item)
        if earlier is item:
            return item
        # Directories often give a provider one row for each plan or address.
        known = earlier.values
        if specialty and known["specialty"] and specialty.casefold() != known["specialty"].casefold():
            message = f"Row {earlier.row} has this name with another specialty. For a namesake, add an initial."
            row.refuse("specialty", message)
        known["specialty"] = known["specialty"] or specialty
        known["plans"] |= {pk: joined or known["plans"].get(pk, False) for pk, joined in networks.items()}
        return None

    def _name(self, row: FileRow) -> str | None:
        if "name" in row.columns:
            return row.required("name", partial(_provider_name, longest=120))
        part = partial(_provider_name, longest=59)
        return " ".join(filter(None, [row.optional("first_name", part), row.required("last_name", part)]))

    def _year(self, text: str) -> int:
        year = next((year for year in self.plans_of if str(year) == text), None)
        if year is None:
            raise BadValue("is not a plan year that has medical plans.")
        return year

    def _networks(self, row: FileRow, year: int) -> dict[int, bool]:
        plans = self.plans_of.get(year, [])
        # A list in the file is the whole truth for its year. A default, as for one carrier's file, only adds.
        networks = {plan.pk: False for plan in plans} if "plans" in row.columns else {}
        networks |= dict.fromkeys(row.optional("plans", partial(_listed, plans=plans, year=year)) or (), True)
        by_code = {PLAN_COLUMN + plan.code: plan for plan in plans}
        for name in row.columns:
            if name in by_code:
                networks[by_code[name].pk] = bool(row.optional(name, _in_network))
            elif name.startswith(PLAN_COLUMN) and row.optional(name, _in_network):
                row.refuse(name, f"There is no such plan in {year}.")
        return networks

    def compare(self) -> None:
        on_file = {each.name.casefold(): each for each in Provider.objects.all()}
        networks = defaultdict(set)
        for provider_id, plan_id in Network.objects.values_list("provider_id", "plan_id").iterator():
            networks[provider_id].add(plan_id)
        for item in self.report.items:
            old = on_file.pop(item.name.casefold(), None) or Provider(name=item.name)
            stated, had = item.values["plans"], networks.get(old.pk, set())
            plans = sorted(pk for pk in had | stated.keys() if stated.get(pk, True))
            specialty = item.values["specialty"] or old.specialty
            if specialty.casefold() == old.specialty.casefold():
                specialty = old.specialty
            item.pk, item.values = old.pk, {"name": old.name, "specialty": specialty, "plans": plans}
            item.seen = digest([old.name, old.specialty, sorted(had)])
            if old.pk and specialty != old.specialty:
                item.changes += (FieldChange("Specialty", old.specialty or BLANK, specialty),)
            if old.pk and set(plans) != had:
                item.changes += (FieldChange("In network for", self._names(sorted(had)), self._names(plans)),)
        self.report.absent = [each.name for each in on_file.values()]

    def _names(self, plan_ids: list[int]) -> str:
        return ", ".join(str(self.plans[pk]) for pk in plan_ids if pk in self.plans) or "no plan"

    def as_json(self, item: ImportItem) -> dict[str, object]:
        plans = (self.plans[pk] for pk in item.values["plans"] if pk in self.plans)
        return item.values | {"plans": [{"year": plan.offering.plan_year.year, "code": plan.code} for plan in plans]}

    def summary(self, item: ImportItem) -> str:
        return f"In network for {self._names(item.values['plans'])}"


def _provider_name(text: str, longest: int) -> str:
    if not any(map(str.isalpha, text)):
        raise BadValue("is not a name.")
    return text_values.plain_text(text, longest)


def _in_network(text: str) -> bool:
    return NETWORK_WORDS[key(text)] if key(text) in NETWORK_WORDS else text_values.yes_or_no(text)


def _listed(text: str, plans: list[Plan], year: int) -> list[int]:
    if not plans:
        raise BadValue(f"cannot be matched, because {year} has no medical plans yet. Add them first.")
    if key(text) == "all":
        return [plan.pk for plan in plans if not plan.retired]
    known = {key(alias): plan.pk for plan in plans for alias in plan.aliases if key(alias)}
    known |= {key(name): plan.pk for plan in plans for name in (plan.code, plan.name)}
    parts = [text] if key(text) in known else [part for part in re.split(r"[;,|/]", text) if key(part)]
    for part in parts:
        if key(part) not in known:
            fault = "is not" if len(parts) == 1 else f"includes {quoted(part)}, which is not"
            raise BadValue(f"{fault} a medical plan in {year}. Use {', '.join(plan.name for plan in plans)}.")
    return [known[key(part)] for part in parts]
