"""What each column of a register or a bill holds. A benefit is named in each row, or else has columns of its own."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from enrollment.reconciliation.subjects import Bill, Subject
from enrollment.reconciliation.vocabulary import words
from policy.directory.census import employee_rows
from policy.directory.census.headings import IGNORE, Column, ImportField, Layout, is_private, key
from policy.models import Employee

WHO = ("employee_id", "full_name", "last_name", "first_name")
WHAT = ("benefit", "deduction_code", "plan_code")
MONEY = ("amount", "employee_share", "employer_share")


def _as_in_a_census(name: str, loose: str, aliases: str = "") -> ImportField:
    field = employee_rows.LAYOUT.by_name[name]
    return replace(field, aliases=f"{field.aliases},{aliases}", loose_aliases=f"{field.loose_aliases},{loose}")


PEOPLE = [
    _as_in_a_census("employee_id", "Subscriber ID, Subscriber #, Subscriber No, EE #, EE No, Badge, Badge #, File No"),
    _as_in_a_census("full_name", "Member, Member Name, Insured, Insured Name", "Subscriber, Subscriber Name, EE Name"),
    _as_in_a_census("first_name", "Member First Name", "Subscriber First Name"),
    _as_in_a_census("last_name", "Member Last Name", "Subscriber Last Name"),
    _as_in_a_census("birth_date", "Member DOB, Member Birth Date, Subscriber DOB, Employee DOB, Born"),
    ImportField("relationship", "Relationship", "Relation, Rel, Relationship Code, Member Type"),
    ImportField(
        "benefit",
        "Benefit",
        "Benefit Type, Benefit Name, Product, Product Type, Line of Coverage, Deduction Name, Deduction Description",
        "Description",
    ),
    ImportField("deduction_code", "Deduction code", "Ded Code, Deduction Type, Benefit Code", "Code, Pay Code"),
    ImportField("plan_code", "Plan", "Plan, Plan Name, Plan Description, Benefit Plan", "Plan ID, Plan Type"),
]
REGISTER = [
    ImportField(
        "amount",
        "Amount deducted",
        "Deduction Amount, Ded Amount, Ded Amt, Current, Current Amount, Amount Taken, Amount Deducted, This Period, "
        "Employee Amount, EE Amount, Employee Deduction, EE Deduction, Employee Contribution",
        "Amt, Total, Total Deductions",
    ),
    ImportField("period", "Pay date", "Pay Date, Check Date, Payment Date, Paycheck Date"),
]
BILL = [
    ImportField(
        "amount",
        "Whole premium",
        "Total, Total Premium, Total Due, Amount Due, Premium Due, Total Amount, Total Billed, Total Charges",
        "Premium, Monthly Premium, Premium Amount, Current Premium, Billed, Billed Amount, Amount Billed, "
        "Billed Premium, Charge, Charges, Current Charges, Monthly Cost, Cost",
    ),
    ImportField("employee_share", "Employee's share", "Employee Premium, EE Premium, Employee Cost, EE Cost, EE Share"),
    ImportField("employer_share", "Employer's share", "Employer, Employer Premium, ER Premium, Employer Cost, ER Cost"),
    ImportField(
        "period", "Month", "Month, Coverage Month, Coverage Period", "Billing Period, Billing Month, Bill Month"
    ),
]
#: Headings that one system gives to names or codes, and another to money: the field for each.
EITHER = {
    "employee": ("full_name", "employee_share"),
    "deduction": ("deduction_code", "amount"),
    "coverage": ("benefit", IGNORE),
    "coveragetype": ("benefit", IGNORE),
}
#: "Member ID" may be ours or the carrier's own.
AN_ID = re.compile(r"(id|number|(cert|member|clock)no)$")
SHARE = words("ee employee er employer")


@dataclass
class Columns:
    every: list[Column]
    #: By field name.
    named: dict[str, Column]
    #: The columns of money that are each for one benefit, or for several that share a code.
    by_benefit: list[tuple[Column, frozenset[str]]]
    faults: list[str]
    #: Beside those, the headings of the other columns of money, any of which could be a benefit's.
    unknown: list[str]


class Matcher:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.own = Layout([*PEOPLE, *(BILL if isinstance(subject, Bill) else REGISTER)])
        benefits = [ImportField(code, f"Amount for {name}", name) for code, name in subject.benefits.items()]
        #: With a field for each benefit.
        self.layout = Layout([*self.own.fields, *benefits])

    def match(self, headings: Sequence[str], sample: Sequence[Sequence[str]], chosen: Mapping[str, str]) -> Columns:
        """`chosen` is HR's own mapping, from a heading to a field's name. `sample` holds the first rows."""
        benefit_of = {key(heading): name for heading, name in chosen.items() if name in self.subject.benefits}
        fields = {heading: IGNORE if key(heading) in benefit_of else name for heading, name in chosen.items()}
        every, faults = self.own.match(headings, self._by_content(headings, sample, chosen) | fields)
        named = {column.field.name: column for column in every if column.field}
        decided = set(map(key, chosen))
        picked = [(each, frozenset([benefit_of[each.key]])) for each in every if each.key in benefit_of]
        free = [each for each in every if not (each.field or each.private or each.key in decided)]
        found = [(each, self.subject.vocabulary.in_heading(headings[each.index])) for each in free]
        found = self._without_repeats([(each, own) for each, own in found if own and _is_money(each.index, sample)])
        has_rows_by_benefit = named.keys() & WHAT and named.keys() & MONEY
        by_benefit = picked + ([] if has_rows_by_benefit and len(found) < 2 and not picked else found)
        if by_benefit:
            # What is left of the amounts only adds these up.
            for name in named.keys() & {*WHAT, *MONEY}:
                named.pop(name).field = None
        for column, own in by_benefit:
            column.field = self.layout.by_name[min(own)] if len(own) == 1 else self._shared(own)
        if not named.keys() & {"employee_id", "full_name", "last_name"}:
            faults.append("No column was recognized as the employee's ID or name. Say which it is.")
        if not (by_benefit or named.keys() & MONEY):
            faults.append("No column was recognized as the amount. Say which it is, or which benefit each is for.")
        unused = (each for each in free if by_benefit and not each.field and _is_money(each.index, sample))
        unknown = [each.heading for each in unused if any("." in cell for cell in _cells(each.index, sample))]
        return Columns(every, named, by_benefit, faults, unknown)

    def _shared(self, benefits: frozenset[str]) -> ImportField:
        return ImportField("", f"Amount for {' or '.join(self.subject.benefits[each] for each in sorted(benefits))}")

    def _by_content(
        self, headings: Sequence[str], sample: Sequence[Sequence[str]], chosen: Mapping[str, str]
    ) -> dict[str, str]:
        plain = [heading for heading in headings if key(heading) not in EITHER]
        taken = {column.field.name for column in self.own.match(plain, {})[0] if column.field} | {*chosen.values()}
        found = {}
        for index, heading in enumerate(headings):
            if key(heading) in EITHER and key(heading) not in map(key, chosen):
                name = EITHER[key(heading)][_is_money(index, sample)]
                known = [bool(self.subject.vocabulary.in_value(each)) for each in _cells(index, sample)]
                if name == "benefit" and sum(known) * 2 <= len(known):
                    name = IGNORE
                found[heading] = name if name in self.own.by_name and name not in taken else IGNORE
                taken.add(name)
            elif "employee_id" not in taken and AN_ID.search(key(heading)) and _holds_our_ids(heading, index, sample):
                found[heading] = "employee_id"
                taken.add("employee_id")
        return found

    def _without_repeats(self, found: list[tuple[Column, frozenset[str]]]) -> list[tuple[Column, frozenset[str]]]:
        """A benefit's total takes the place of its parts, and on a bill its premium that of its shares or volume."""

        def rank(column: Column) -> tuple[bool, ...]:
            said = words(column.heading)
            on_a_bill = (bool(said & SHARE), "premium" not in said) if isinstance(self.subject, Bill) else ()
            return "total" not in said, *on_a_bill

        return [(each, own) for each, own in found if rank(each) == min(rank(c) for c, of in found if of == own)]


def _cells(index: int, sample: Sequence[Sequence[str]]) -> list[str]:
    return [row[index] for row in sample if index < len(row) and row[index]]


def _holds_our_ids(heading: str, index: int, sample: Sequence[Sequence[str]]) -> bool:
    given = set() if is_private(heading) else {each for each in _cells(index, sample) if each.isprintable()}
    return len(given) > 1 and Employee.objects.filter(employee_id__in=given).count() * 2 > len(given)


def _is_money(index: int, sample: Sequence[Sequence[str]]) -> bool:
    cells = _cells(index, sample)
    worded = [cell for cell in cells if sum(map(str.isalpha, cell.upper().replace("USD", "").replace("N/A", ""))) > 1]
    return len(worded) * 2 <= len(cells)
