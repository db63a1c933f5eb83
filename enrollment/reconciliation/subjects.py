"""The two things that can be audited, each with our own figures for it."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from enrollment.exports import payroll, premiums
from enrollment.payroll import runs
from enrollment.payroll.rows import Codes
from enrollment.reconciliation.vocabulary import Vocabulary, Words, words
from policy import catalog as catalogs
from policy.rules.codes import ACCOUNTS, ARREARS
from policy.rules.dates import long_date, month_end
from policy.rules.lines import Line
from policy.rules.money import ZERO, to_cents

#: By employee ID and benefit. None where the employer's cost is unknown.
Figures = dict[str, dict[str, Decimal | None]]


@dataclass(frozen=True)
class Wording:
    file: str
    #: As in "still billed".
    charged: str
    #: As in "at stake for this month".
    each: str


class Subject(ABC):
    wording: Wording
    title: str
    #: What HR's column matches are remembered under.
    kind: str
    #: The days that a row may be dated.
    day: date
    last_day: date
    #: The name of each benefit that the file should hold, by code.
    benefits: dict[str, str]
    vocabulary: Vocabulary

    @abstractmethod
    def ours(self) -> Figures: ...

    @abstractmethod
    def price(self, line: Line, schedule: str) -> Decimal | None:
        """What the file would show for this line."""

    def _learn(self, codes: dict[str, list[str]], foreign: Words) -> None:
        names = {code: [code, name, *codes.get(code, ())] for code, name in self.benefits.items()}
        plans: dict[str, list[str]] = defaultdict(list)
        for benefit in (each for year in catalogs.current().years.values() for each in year.benefits):
            if benefit.code in names:
                names[benefit.code] += benefit.aliases
                plans[benefit.code] += (name for p in benefit.plans for name in (p.code, p.name, *p.aliases))
        self.vocabulary = Vocabulary(names, plans, foreign)


class Register(Subject):
    wording = Wording("register", "deducted", "on this pay date")
    kind = "register"
    #: A register also lists taxes, earnings and the employer's contributions, often under a benefit's name.
    FOREIGN = words(
        "er employer company match memo ytd mtd qtd fed federal fica medicare imputed gtl group wages leave"
    )

    def __init__(self, day: date) -> None:
        """Raises `NotAPayDate`."""
        runs.check(day)
        self.catalog = catalogs.current()
        self.day = self.last_day = day
        self.title = f"Payroll's register for {long_date(day)}"
        self.benefits = self.catalog.deducted
        known = Codes(self.catalog)
        codes = {code: [known.usual.get(code, code)] for code in self.benefits}
        for (benefit, _, _), code in known.special.items():
            codes.setdefault(benefit, []).append(code)
        self._learn(codes, self.FOREIGN)
        #: Arrears that our own file put under a benefit's deduction code, by employee ID and that benefit.
        self.arrears: dict[str, dict[str, Decimal]] = defaultdict(dict)

    def _rows(self) -> Iterator[payroll.PayrollRow]:
        run = runs.run_of(self.day)
        return payroll.rows("", runs.stored(run) if run and run.exported_at else runs.preview(self.day))

    def ours(self) -> Figures:
        found: Figures = defaultdict(dict)
        for row in (each for each in self._rows() if each.amount):
            own = found[row.employee_id]
            own[row.benefit] = (own.get(row.benefit) or ZERO) + row.amount
            if row.benefit == ARREARS and (under := self.vocabulary.in_value(row.deduction_code) - {ARREARS}):
                coded = self.arrears[row.employee_id]
                coded[min(under)] = coded.get(min(under), ZERO) + row.amount
        return found

    def price(self, line: Line, schedule: str) -> Decimal | None:
        plan_year = self.catalog.year_on(line.starts_on)
        dates = len(plan_year.dates_of(schedule)) if plan_year else 0
        return to_cents((line.annual or line.premium.employee) / dates) if dates else None


class Bill(Subject):
    wording = Wording("bill", "billed", "for this month")
    FOREIGN = words("fee fees ytd volume")

    def __init__(self, carrier: str, month: date) -> None:
        """Raises `NoSuchCoverage`."""
        self.plan_year = premiums.plan_year_of(month)
        self.carrier = premiums.carrier_named(self.plan_year, carrier)
        self.day, self.last_day = month, month_end(month)
        self.title, self.kind = f"{self.carrier.name}'s bill for {month:%B %Y}", f"bill:{self.carrier.code}"
        insured = [each for each in self.plan_year.benefits if each.code not in ACCOUNTS]
        self.benefits = {each.code: each.name for each in insured}
        #: Those of `benefits` in which this carrier has a plan. A bill may wrongly hold the others.
        self.carried = [each.code for each in insured if any(p.carrier == self.carrier.code for p in each.plans)]
        self._learn({}, self.FOREIGN)

    def ours(self) -> Figures:
        found: Figures = defaultdict(dict)
        for row in premiums.rows(self.day, self.carrier.code):
            found[row.employee_id][row.benefit] = row.total
        return found

    def price(self, line: Line, schedule: str) -> Decimal | None:
        return premiums.row_of("", line).total
