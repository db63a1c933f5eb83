"""What the Set-up page says about each row of a plan year."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Model

from policy import catalog as catalogs
from policy import models
from policy.audit.values import rate_figure
from policy.rules.benefits import Adjustment, Benefit, Plan
from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNT, HSA, Basis, Status
from policy.rules.conditions import Condition
from policy.rules.dates import long_date
from policy.rules.kinds import KINDS
from policy.rules.kinds.account import CEILINGS
from policy.rules.money import dollars, round_dollars
from policy.setup import affordability, checked, checklist, describe
from policy.setup.places import Places, url, url_of
from policy.setup.tiers import is_unpriced


@dataclass(frozen=True)
class SetupItem:
    name: str
    detail: str
    url: str
    anchor: str
    move_url: str
    #: A benefit's plans, and where to add one.
    plans: tuple["SetupItem", ...] = ()
    add_url: str = ""


def _item(row: Model, name: str, *details: object, **more: Any) -> SetupItem:
    detail = " · ".join(str(each) for each in details if each)
    return SetupItem(name, detail, url_of(row), f"{row._meta.model_name}-{row.pk}", url_of(row, "move"), **more)


def context(row: models.PlanYear, *, names_people: bool) -> dict[str, Any]:
    catalog = catalogs.current()
    year, places = catalog.years[row.year], Places(row.year)

    def who(when: Condition) -> str:
        return "" if when.is_empty else describe.condition(year, when)

    def paired(rows: Any, values: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
        return zip(rows.all(), values, strict=False)

    # The checklist already says when there is no benefit or no pay calendar.
    found = [
        each
        for each in checked.problems(catalog, year)
        if each.is_warning or len(each.place) > 1 or (year.benefits and year.schedules)
    ]
    notices = sorted(dict.fromkeys(map(places.notice, found)), key=lambda each: each.is_warning)
    if names_people:
        listed = url("planyear_affordability", row.pk)
        notices += [replace(places.notice(each), url=listed) for each in affordability.warnings(year)]
    return {
        "plan_year": year,
        "is_unready": row.year in catalog.unready,
        "notices": notices,
        "ceilings": models.LegalCeilings.objects.filter(year__in=year.calendar_years).order_by("year"),
        "classes": [
            _item(saved, saved.name, not saved.eligible and "Not eligible for benefits") for saved in row.classes.all()
        ],
        "facts": [
            _item(
                saved,
                saved.name,
                f"Asked in the chat: {saved.question}" if saved.question else f"The census's “{saved.code}” column",
            )
            for saved in row.facts.all()
        ],
        "waits": [
            _item(
                saved,
                describe.wait(rule),
                describe.condition(year, rule.when),
                rule.benefits and f"For {describe.benefit_names(year, rule.benefits)}",
            )
            for saved, rule in paired(row.start_rules, year.start_rules)
        ],
        "calendars": [
            _item(saved, saved.name, _dates(year.pay_dates[schedule.key]), who(schedule.when))
            for saved, schedule in paired(row.pay_calendars, year.schedules)
        ],
        "uncovered_frequencies": checklist.frequencies_without_a_calendar(year),
        "benefits": [
            _item(
                saved,
                saved.name,
                _limit(year, benefit) if benefit.kind == ACCOUNT else benefit.automatic and "Automatic",
                who(benefit.when),
                plans=tuple(
                    _item(
                        saved_plan,
                        saved_plan.name,
                        saved_plan.retired and "Retired",
                        _price(benefit, plan),
                        who(plan.when),
                    )
                    for saved_plan, plan in paired(saved.plans, benefit.plans)
                ),
                add_url=url("plan_add", offering=saved.pk) if KINDS[benefit.kind].bases else "",
            )
            for saved, benefit in paired(row.offerings.prefetch_related("plans"), year.benefits)
        ],
        "tier_lists": row.tier_lists.all(),
        "carriers": models.Carrier.objects.all(),
        "adjustments": [
            _item(saved, saved.name, _amount(each), who(each.when))
            for saved, each in paired(row.adjustments, year.adjustments)
        ],
        "staff": models.Employee.objects.exclude(status=Status.TERMINATED).count(),
    }


def _dates(days: Any) -> str:
    return f"{len(days)} dates, from {long_date(days[0])} to {long_date(days[-1])}" if days else "No dates"


def _amount(adjustment: Adjustment) -> str:
    what = "credit" if adjustment.rate < 0 else "surcharge"
    return f"{dollars(abs(adjustment.rate))} {what} {describe.period(adjustment.rates_per_year)}"


def _limit(year: PlanYear, benefit: Benefit) -> str:
    if benefit.code == HSA and benefit.most is None:
        single, family = (year.limit(name, getattr(benefit.limits, name)) for name in CEILINGS[HSA][1][:2])
        return f"Up to {round_dollars(single)} a year, or {round_dollars(family)} for a family"
    most = benefit.most if benefit.most is not None else year.limit(CEILINGS[benefit.code][0])
    return f"Up to {round_dollars(most)} a year"


def _price(benefit: Benefit, plan: Plan) -> str:
    if not plan.rates or is_unpriced(plan):
        return "Needs its rates"
    if any(rate.basis is Basis.MEMBER for rate in plan.rates):
        return "Priced by each person's age"
    shares = []
    for band in (rate.at_age(age) for rate in plan.rates for age in rate.ages or (0,)):
        columns = min((len(figure) for _, figure in band if isinstance(figure, tuple) and figure), default=1)
        shares += [band.shares(column).employee for column in range(columns)]
    if not any(shares):
        return "No cost to employees"
    basis = plan.rates[0].basis
    ends = dict.fromkeys(
        dollars(x) if basis is Basis.FLAT else f"${rate_figure(x)}" for x in (min(shares), max(shares))
    )
    unit = "" if basis is Basis.FLAT else f" {basis.phrase}"
    return f"Employees pay {' to '.join(ends)} {describe.period(benefit.rates_per_year)}{unit}"
