"""An amount of cover, such as life or critical illness, and how much of it waits for evidence of insurability."""

from collections.abc import Iterator
from decimal import ROUND_CEILING, Decimal

from policy.rules.benefits import AmountRule, Benefit
from policy.rules.case import Case, is_same_partner, partner_on
from policy.rules.catalog import PlanYear
from policy.rules.codes import AMOUNT, LIFE, AgeOf, Basis, Event, Insured, TaxTreatment
from policy.rules.dates import DAY
from policy.rules.elections import Choice, Elections
from policy.rules.kinds.base import Kind, choose_plan, open_plans, rated_age
from policy.rules.lines import WHOLE, Line, Quote
from policy.rules.money import ZERO, plain, round_dollars
from policy.rules.problems import Problem, Severity
from policy.rules.refusals import Reason, Refused
from policy.rules.wording import listing

NO_RULE = AmountRule()
#: Where steps end if the employer gives them no end.
MOST_STEPS = 1000


class AmountKind(Kind):
    code = AMOUNT
    label = "An amount of coverage, such as life insurance"
    keys = frozenset(
        {"insures", "amount", "guaranteed", "reductions", "age_of", "group_term_life", "covers", "child_age_limit"}
    )
    bases = (Basis.FLAT, Basis.PER_1000, Basis.PER_100_OF_PAY)

    def problems(self, plan_year: PlanYear, benefit: Benefit) -> Iterator[Problem]:
        rule = benefit.amount or NO_RULE
        if sum(map(bool, (rule.multiples, rule.step, rule.choices))) != 1:
            yield Problem(("amount",), "give exactly one of multiples, step and choices")
        if rule.step and not (rule.most or rule.most_multiple or rule.most_percent_of):
            cause = (
                f"with no most, most_multiple or most_percent_of, it stops at {round_dollars(rule.step * MOST_STEPS)}"
            )
            yield Problem(("amount",), cause, Severity.WARNING)
        if rule.most and (rule.least or 0) > rule.most:
            yield Problem(("amount",), "least is above most")
        for code in rule.most_percent_of:
            if code in plan_year.by_code and plan_year.by_code[code].kind != self.code:
                yield Problem(("amount", "most_percent_of"), f"“{code}” is not an amount of coverage")
        if benefit.insures is not Insured.EMPLOYEE and benefit.tax is TaxTreatment.PRE_TAX:
            cause = "coverage on a spouse, a partner or children cannot be pre-tax"
            yield Problem(("tax",), cause, Severity.REFUSED)
        if benefit.insures is not Insured.EMPLOYEE and benefit.code == LIFE:
            yield Problem(("insures",), "“life” is the employee's own; give a dependent's coverage another code")
        if benefit.age_of is AgeOf.INSURED and benefit.insures is Insured.CHILDREN:
            cause = "one premium covers all the children, so it goes by the employee's age"
            yield Problem(("age_of",), cause, Severity.WARNING)
        if strangers := sorted((benefit.covers or {}).keys() - benefit.dependents.keys()):
            cause = f"it insures {benefit.insures.phrase}, so it cannot cover a {strangers[0].phrase}"
            covers_nobody = benefit.insures is not Insured.EMPLOYEE and not benefit.dependents
            yield Problem(("covers",), cause, Severity.BROKEN if covers_nobody else Severity.WARNING)
        ages = [each.age for each in benefit.reductions]
        if ages != sorted(set(ages)):
            yield Problem(("reductions",), "the ages must rise from one to the next")

    def check_open(self, case: Case, elections: Elections, benefit: Benefit) -> None:
        super().check_open(case, elections, benefit)
        if benefit.insures is not Insured.EMPLOYEE and not case.covered(elections, benefit):
            who = "a spouse or partner" if benefit.insures is Insured.PARTNER else "a child"
            raise Refused(Reason.NOBODY_TO_INSURE, benefit=benefit, who=who)
        for code in (benefit.amount or NO_RULE).most_percent_of:
            if not elections.takes(code):
                raise Refused(Reason.NEEDS_BENEFIT, benefit=benefit, other=case.plan_year.by_code[code])
        if not case.held_choice(benefit.code) and not any(_on_sale(case, elections, benefit)):
            raise Refused(Reason.NOT_OFFERED, benefit=benefit, year=case.plan_year.year)

    def options(self, case: Case, elections: Elections, benefit: Benefit) -> list[Choice]:
        amounts = list(_on_sale(case, elections, benefit))
        return [each.but(plan=plan.code) for plan in open_plans(case, elections, benefit) for each in amounts]

    def check(self, case: Case, elections: Elections, benefit: Benefit, choice: Choice) -> Choice:
        rule, held = benefit.amount or NO_RULE, case.held_choice(benefit.code)
        plan = choose_plan(case, elections, benefit, choice.plan).code
        choice = choice.but(plan=plan)
        # An election stands if HR changes what is on sale after it was made.
        if choice == held and all(elections.choice(code) == case.held_choice(code) for code in rule.most_percent_of):
            return held
        if choice.multiple and not rule.multiples:
            choice = Choice(plan=plan, amount=choice.multiple * case.employee.annual_salary)
        on_sale = list(_on_sale(case, elections, benefit))
        if not (choice.multiple or choice.amount) and len(on_sale) == 1:
            return on_sale[0].but(plan=plan)
        if any(each.multiple == choice.multiple and each.amount == choice.amount for each in on_sale):
            return choice
        amounts = [elected(case, benefit, each) for each in on_sale]
        if choice.amount and choice.amount in amounts:
            return on_sale[amounts.index(choice.amount)].but(plan=plan)
        raise _why_not(case, elections, benefit, choice, amounts)

    def renew(self, case: Case, elections: Elections, benefit: Benefit, last_year: Choice) -> Choice:
        """The largest amount still on sale that is no more than last year's."""
        had = last_year.amount or last_year.multiple * case.employee.annual_salary
        on_sale = _on_sale(case, elections, benefit)
        lower = [each for each in on_sale if (each.amount or each.multiple * case.employee.annual_salary) <= had]
        return lower[-1].but(plan=last_year.plan) if lower else last_year

    def is_changed(self, case: Case, elections: Elections, benefit: Benefit) -> bool:
        """A corrected birth date can put a spouse in another age band."""
        if case.held is None or super().is_changed(case, elections, benefit):
            return True
        if not elections.takes(benefit.code) or case.covered(case.held, benefit) == case.covered(elections, benefit):
            return False
        was, now = (self.line(case, each, benefit) for each in (case.held, elections))
        return (was.rate, was.reduced_to) != (now.rate, now.reduced_to)

    def line(self, case: Case, elections: Elections, benefit: Benefit) -> Line:
        line = super().line(case, elections, benefit)
        amount, age = elected(case, benefit, elections.choice(benefit.code)), rated_age(case, benefit, line.people)
        reduced_to = next((each.to_percent for each in reversed(benefit.reductions) if age >= each.age), WHOLE)
        in_force = min(amount, _assured(case, benefit, line)) if benefit.guaranteed else amount
        return line.but(
            amount=amount, amount_in_force=in_force, reduced_to=reduced_to, names_plan=len(benefit.plans) > 1
        )

    def quote(self, case: Case, line: Line, *, is_held: bool = False) -> Quote:
        quote = super().quote(case, line)
        approved = (each.amount for each in case.history.approvals if each.applies_to(line))
        return quote.but(needs_evidence=True) if line.amount > max([line.amount_in_force, *approved]) else quote

    def describe(self, line: Line, elections: Elections) -> str:
        multiple = elections.choice(line.benefit).multiple
        text = f"{plain(multiple)}× salary, {round_dollars(line.cover)}" if multiple else round_dollars(line.cover)
        text += f" (reduced to {plain(line.reduced_to)}% for age)" if line.reduced_to < WHOLE else ""
        text = f"{line.plan_name}, {text}" if line.names_plan else text
        each = " each" if len(line.people) > 1 else ""
        return f"{text}{each} for {listing(person.name for person in line.people)}" if line.people else text


def elected(case: Case, benefit: Benefit, choice: Choice) -> Decimal:
    """The amount of cover that a choice comes to, before evidence and any reduction for age."""
    if not choice.multiple:
        return choice.amount
    rule = benefit.amount or NO_RULE
    amount = max(_of_salary(case, rule, choice.multiple), rule.least or ZERO)
    return min(amount, rule.most or amount)


def _of_salary(case: Case, rule: AmountRule, multiple: Decimal) -> Decimal:
    amount, unit = case.employee.annual_salary * multiple, rule.round_up_to
    return (amount / unit).to_integral_value(ROUND_CEILING) * unit if unit else amount


def _shares_of_others(case: Case, elections: Elections, rule: AmountRule) -> Iterator[tuple[Decimal, Benefit]]:
    for code, percent in rule.most_percent_of.items():
        other = case.plan_year.by_code[code]
        yield elected(case, other, elections.choice(code)) * percent / WHOLE, other


def _on_sale(case: Case, elections: Elections, benefit: Benefit) -> Iterator[Choice]:
    """Smallest first, with no plan."""
    rule = benefit.amount or NO_RULE
    bounds = [bound for bound, _ in _shares_of_others(case, elections, rule)]
    if rule.multiples:
        choices = (Choice(multiple=multiple) for multiple in sorted(rule.multiples))
        yield from (each for each in choices if all(elected(case, benefit, each) <= bound for bound in bounds))
        return
    bounds += [rule.most] if rule.most else []
    bounds += [rule.most_multiple * case.employee.annual_salary] if rule.most_multiple else []
    steps = range(1, (int(min(bounds) // rule.step) if bounds else MOST_STEPS) + 1) if rule.step else ()
    for amount in sorted(rule.choices) or (count * (rule.step or 0) for count in steps):
        if (rule.least or 0) <= amount <= min(bounds, default=amount):
            yield Choice(amount=amount)


def _why_not(case: Case, elections: Elections, benefit: Benefit, choice: Choice, amounts: list[Decimal]) -> Refused:
    rule, amount = benefit.amount or NO_RULE, elected(case, benefit, choice)
    multiples = [f"{plain(each)}×" for each in sorted(rule.multiples)]
    if not (choice.multiple or choice.amount):
        steps = [f"any step of {round_dollars(rule.step)} up to {round_dollars(max(amounts))}"] if rule.step else []
        options = [f"{each} salary" for each in multiples] or steps or [*map(round_dollars, amounts)]
        return Refused(Reason.WHICH_OPTION, benefit=benefit, options=options)
    if choice.multiple and choice.multiple not in rule.multiples:
        return Refused(Reason.MULTIPLE_NOT_SOLD, benefit=benefit, multiple=choice.multiple, multiples=multiples)
    for most, other in _shares_of_others(case, elections, rule):
        if amount > most:
            percent = rule.most_percent_of[other.code]
            return Refused(
                Reason.OVER_SHARE_OF_BENEFIT, benefit=benefit, amount=amount, other=other, percent=percent, most=most
            )
    if rule.step and amounts:
        bounds = {"least": amounts[0], "most": amounts[-1]}
        return Refused(Reason.AMOUNT_OFF_STEPS, benefit=benefit, amount=amount, step=rule.step, **bounds)
    return Refused(Reason.AMOUNT_NOT_SOLD, benefit=benefit, amount=amount, amounts=sorted(set(amounts)))


def _assured(case: Case, benefit: Benefit, line: Line) -> Decimal:
    """How much needs no evidence: the guarantee, or what they already hold if that is more."""
    guarantee, rule, eve = benefit.guaranteed, benefit.amount or NO_RULE, line.starts_on - DAY
    assert guarantee is not None
    approvals = (each for each in case.history.approvals if each.applies_to(line) and each.starts_on <= line.starts_on)
    earlier = [
        each
        for holding in (case.history.of(case.plan_year.year - 1), case.holding)
        for each in holding.lines
        if each.benefit == line.benefit and is_same_partner(partner_on(each), partner_on(line))
    ]
    # An election that has yet to start is not held, so making it again in the same window adds nothing more.
    held = max([ZERO, *(each.amount for each in approvals), *(e.amount_in_force for e in earlier if e.covers(eve))])
    bounds = [guarantee.amount, None if guarantee.multiple is None else _of_salary(case, rule, guarantee.multiple)]
    if guarantee.later is not None and not _is_first_chance(case, benefit):
        bounds.append(held + guarantee.later)
    guaranteed = min((bound for bound in bounds if bound is not None), default=Decimal("Infinity"))
    return max([held, guaranteed, *(each.amount_in_force for each in earlier if each.covers(line.starts_on))])


def _is_first_chance(case: Case, benefit: Benefit) -> bool:
    """A new hire, or someone whose wait for this benefit kept it from them until this plan year."""
    employee, plan_year = case.employee, case.plan_year
    if case.window.event is not Event.OPEN_ENROLLMENT:
        return case.window.event in (Event.NEW_HIRE, Event.NEWLY_ELIGIBLE) and case.window.unrestricted
    is_new = case.today <= employee.hire_date + plan_year.new_hire_days * DAY
    return is_new or plan_year.cover_starts(employee, benefit.code) >= plan_year.starts_on
