"""Why medical coverage is waived, by each current employee's latest election for a plan year. It names nobody."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef

from enrollment.dashboard.charts import Bar
from enrollment.dashboard.progress import Season
from enrollment.models import Record, RecordPlan
from enrollment.reports.shared import WAITING
from policy.models import Employee
from policy.rules.codes import MEDICAL
from policy.rules.consent import WaiverReason

OTHER_COVERAGE = (WaiverReason.OTHER_EMPLOYER, WaiverReason.GOVERNMENT, WaiverReason.INDIVIDUAL)
NOT_GIVEN = "not_given"
#: Nobody was asked why, by the source of the record.
NOT_ASKED: dict[str, str] = {
    Record.Source.DEFAULT: "Did not enroll, and was given the default",
    Record.Source.IMPORT: "Imported from the old system",
}
LABELS = {**dict(WaiverReason.choices()), NOT_GIVEN: "No reason given", **NOT_ASKED}


class WaiverRow(NamedTuple):
    reason: str
    description: str
    employees: int


@dataclass(frozen=True)
class Waivers:
    enrolled: int
    #: Eligible, with no election for the year.
    undecided: int
    reasons: Counter[str]

    @property
    def waived(self) -> int:
        return self.reasons.total()

    @property
    def covered_elsewhere(self) -> int:
        return sum(self.reasons[each] for each in OTHER_COVERAGE)

    @property
    def bars(self) -> list[Bar]:
        return [Bar(row.description, row.employees, self.waived, "") for row in self.rows()]

    def rows(self) -> list[WaiverRow]:
        shown = (code for code in LABELS if self.reasons[code] or code not in NOT_ASKED)
        return [WaiverRow(str(code), LABELS[code], self.reasons[code]) for code in shown]


def of(season: Season) -> Waivers:
    counting = season.records().exclude(WAITING).order_by()
    latest = Record.objects.filter(pk__in=counting.values("employee").annotate(last=Max("pk")).values("last"))
    plans = [pk for key, pk in season.catalog.plan_ids.items() if key[:2] == (season.plan_year.year, MEDICAL)]
    takes_medical = Exists(RecordPlan.objects.filter(record=OuterRef("pk"), plan__in=plans))
    # Someone who was not offered it has waived nothing. `offered` holds pairs of a code and a name.
    waiving = latest.filter(~takes_medical).filter(content__offered__icontains=f'["{MEDICAL}",').order_by()
    reasons: Counter[str] = Counter()
    for reason, source, count in waiving.values_list("waiver_reason", "source").annotate(Count("pk")):
        reasons[reason or (source if source in NOT_ASKED else NOT_GIVEN)] += count
    undecided = season.eligible(Employee.objects.exclude(pk__in=counting.values("employee")))
    return Waivers(latest.filter(takes_medical).count(), undecided.count(), reasons)
