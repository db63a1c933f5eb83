"""How much more an account may take.

An election is checked against the limits when it is made. A late approval, a new pay schedule, a leave or a carried
balance can then move its money into another calendar year, so each paycheck is checked again.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from enrollment.payroll.entries import Item, Total
from policy.rules import hsa
from policy.rules.catalog import Catalog
from policy.rules.codes import DEPENDENT_CARE
from policy.rules.elections import CareFacts, HsaFacts
from policy.rules.lines import Line
from policy.rules.money import ZERO
from policy.rules.payroll import HEALTHCARE_FSAS
from policy.rules.values import Frozen

#: Until this month and day, money can still go into an HSA for the year before (IRC §223(d)(4)(B)).
TAX_DAY = (4, 15)


class Facts(Frozen):
    """The parts of a record's elections that its limits depend on."""

    hsa_facts: HsaFacts = HsaFacts()
    care_facts: CareFacts = CareFacts()


@dataclass
class Limits:
    catalog: Catalog
    born: date
    #: Of every plan year.
    lines: Sequence[Line]
    #: By plan year.
    facts: dict[int, Facts]
    _allowances: dict[tuple[int, int], hsa.Allowance] = field(default_factory=dict)

    def room(self, item: Item, day: date, totals: Iterable[Total]) -> Decimal:
        code, plan_year = item.charge.benefit, self.catalog.years[item.plan_year]
        if code in HEALTHCARE_FSAS:
            # The two share one limit, which belongs to the plan year.
            own = (each for each in totals if each.item.plan_year == item.plan_year)
            paid = sum((each.paid for each in own if each.item.charge.benefit in HEALTHCARE_FSAS), ZERO)
            return max(self._fsa_limit(item.plan_year) - paid, ZERO)
        first_year = day.year
        if code == DEPENDENT_CARE:
            is_separate = self.facts[item.plan_year].care_facts.files_separately
            name = "dependent_care_separate_limit" if is_separate else "dependent_care_limit"
            benefit = None if day.year in plan_year.ceilings_on_file else plan_year.by_code.get(code)
            employers = (
                (benefit.limits.dependent_care_separate_limit if is_separate else benefit.most) if benefit else None
            )
            limit = plan_year.limit(name, employers, day.year)
        else:
            if not self._allowance(item.plan_year, day.year).months and (day.month, day.day) <= TAX_DAY:
                first_year -= 1
            limit = self._allowance(item.plan_year, first_year).most
        in_year = (each for each in totals if first_year <= each.year <= day.year)
        return max(limit - sum((each.paid for each in in_year if each.item.charge.benefit == code), ZERO), ZERO)

    def _fsa_limit(self, year: int) -> Decimal:
        """An election stands if the employer lowers its own limit afterward."""
        plan_year = self.catalog.years[year]
        offered = (plan_year.by_code[code] for code in HEALTHCARE_FSAS if code in plan_year.by_code)
        own = (line for line in self.lines if line.benefit in HEALTHCARE_FSAS)
        elected = (line.annual for line in own if plan_year.starts_on <= line.starts_on <= plan_year.ends_on)
        return max([ZERO, *elected, *(plan_year.limit("healthcare_fsa_limit", each.most) for each in offered)])

    def _allowance(self, plan_year: int, year: int) -> hsa.Allowance:
        if (plan_year, year) not in self._allowances:
            terms, facts = self.catalog.years[plan_year], self.facts[plan_year].hsa_facts
            self._allowances[plan_year, year] = hsa.allowance(self.lines, terms, year, self.born, facts)
        return self._allowances[plan_year, year]
