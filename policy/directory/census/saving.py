"""Saving a checked import, as a job. It holds only the values that were read: the file itself is never kept."""

import hashlib
from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

from django.db.models.functions import Lower
from django.urls import reverse

from policy import catalog
from policy.audit import history
from policy.directory import sign_ins, signals, ssns
from policy.jobs.work import Work
from policy.models import Employee, Plan, Provider
from policy.rules.wording import listing

FIELDS = {each.name: each for each in Employee._meta.fields if each.editable and not each.primary_key}
MOST_NAMED = 10
Network = Provider.plans.through
#: An `ImportItem`'s `pk`, `name`, `values`, `seen` and `sealed_ssn`.
Item = dict[str, Any]


def digest(values: Iterable[object]) -> str:
    return hashlib.blake2s(repr(list(values)).encode(), digest_size=8).hexdigest()


class Saving(Work):
    """A row that someone has edited, added or deleted since the file was compared with it is left alone."""

    #: The plural, as in "3 employees".
    noun: str
    list_url_name: str

    @abstractmethod
    def still_as_compared(self, items: list[Item]) -> list[Item]: ...

    @abstractmethod
    def save(self, items: list[Item], cause: history.Cause, *, added: bool) -> None: ...

    def do(self, items: list[Item]) -> dict[str, Any]:
        cause = history.Cause(self.job.title, self.job.started_at, self.job.started_by)
        sound = self.still_as_compared(items)
        new, changed = [each for each in sound if each["pk"] is None], [each for each in sound if each["pk"]]
        for batch in filter(None, (new, changed)):
            self.save(batch, cause, added=batch is new)
        saved = {each["name"] for each in sound}
        left = [each["name"] for each in items if each["name"] not in saved]
        return {"new": len(new), "changed": len(changed), "left": left}

    def finish(self) -> str:
        outputs = self.outputs()
        new, changed = (sum(each[name] for each in outputs) for name in ("new", "changed"))
        counts = f"{new:,} new, {changed:,} changed, {self.arguments['unchanged']:,} unchanged"
        return f"The {self.noun} were imported: {counts}. {self.left_alone()}".rstrip()

    def left_alone(self) -> str:
        left = [name for each in self.outputs() for name in each["left"]]
        names = [*left[:MOST_NAMED], *([f"{len(left) - MOST_NAMED:,} more"] if left[MOST_NAMED:] else [])]
        return f"Not saved, as they were changed meanwhile: {listing(names)}. Preview the file again." if left else ""

    def next_url(self) -> str:
        return reverse(self.list_url_name)


class SaveEmployees(Saving):
    noun = "employees"
    list_url_name = "admin:policy_employee_changelist"

    def still_as_compared(self, items: list[Item]) -> list[Item]:
        rows = Employee.objects.select_for_update().filter(pk__in=[each["pk"] for each in items]).order_by("pk")
        now = {pk: digest(values) for pk, *values in rows.values_list("pk", *FIELDS)}
        ids = [each["values"]["employee_id"] for each in items if each["pk"] is None]
        taken = set(Employee.objects.filter(employee_id__in=ids).values_list("employee_id", flat=True))
        return [
            each
            for each in items
            if (now.get(each["pk"]) == each["seen"] if each["pk"] else each["values"]["employee_id"] not in taken)
        ]

    def save(self, items: list[Item], cause: history.Cause, *, added: bool) -> None:
        rows = [
            Employee(pk=each["pk"], **{name: FIELDS[name].to_python(value) for name, value in each["values"].items()})
            for each in items
        ]
        if added:
            history.create(rows, cause)
        numbers = zip(rows, (each.get("sealed_ssn") for each in items), strict=True)
        ssns.store({(row.pk, ssns.EMPLOYEE): sealed for row, sealed in numbers if sealed})
        if added:
            return
        before = Employee.objects.in_bulk([row.pk for row in rows])
        history.update(rows, list(FIELDS), cause)

        def differing(names: Iterable[str]) -> list[int]:
            return [row.pk for row in rows if any(getattr(row, x) != getattr(before[row.pk], x) for x in names)]

        if ids := differing(signals.EMPLOYMENT_FIELDS):
            signals.employment_changed.send(Employee, employee_ids=ids)
        if ids := differing(["email"]):
            sign_ins.end({pk: before[pk].email for pk in ids})


class SaveProviders(Saving):
    noun = "providers"
    list_url_name = "admin:policy_provider_changelist"
    piece_size = 300

    def still_as_compared(self, items: list[Item]) -> list[Item]:
        rows = Provider.objects.select_for_update().filter(pk__in=[each["pk"] for each in items])
        now = {
            row.pk: digest([row.name, row.specialty, sorted(plan.pk for plan in row.plans.all())])
            for row in rows.prefetch_related("plans")
        }
        names = Provider.objects.annotate(lower=Lower("name")).values_list("lower", flat=True)
        taken = set(names.filter(lower__in=[each["name"].lower() for each in items if each["pk"] is None]))
        plans = set(Plan.objects.values_list("pk", flat=True))
        return [
            each
            for each in items
            if (now.get(each["pk"]) == each["seen"] if each["pk"] else each["name"].lower() not in taken)
            and plans.issuperset(each["values"]["plans"])
        ]

    def save(self, items: list[Item], cause: history.Cause, *, added: bool) -> None:
        rows = [Provider(pk=x["pk"], name=x["values"]["name"], specialty=x["values"]["specialty"]) for x in items]
        Provider.objects.bulk_create(
            rows, update_conflicts=not added, unique_fields=["id"], update_fields=["specialty"]
        )
        Network.objects.filter(provider__in=rows).delete()
        Network.objects.bulk_create(
            Network(provider_id=row.pk, plan_id=pk)
            for row, item in zip(rows, items, strict=True)
            for pk in item["values"]["plans"]
        )
        history.record(rows, cause, added=added)
        catalog.mark_edited()
