"""What a benefit offers and costs, for any kind but an account."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from enum import StrEnum, auto

from enrollment.engine.markdown import bullets, escape, folded, listing, paragraphs, sentences, table
from enrollment.guide.presenter import phrases
from policy.rules import hsa
from policy.rules.benefits import Adjustment, Benefit, Maximum, Plan
from policy.rules.case import Case
from policy.rules.codes import MEDICAL, PEOPLE, TaxTreatment, mid_sentence
from policy.rules.dates import long_date
from policy.rules.elections import Choice, Elections
from policy.rules.kinds import KINDS
from policy.rules.kinds.base import open_plans
from policy.rules.lines import Line, Quote
from policy.rules.money import ZERO, dollars, plain, round_dollars, to_cents
from policy.rules.statement import price_option

MOST_AMOUNTS_SHOWN = 6
Priced = tuple[Plan, Quote]


class PlanTerm(StrEnum):
    COST = auto()
    EMPLOYER_SHARE = auto()
    TAX = auto()
    CARRIER = auto()
    DEDUCTIBLE = auto()
    OUT_OF_POCKET_MAXIMUM = auto()
    COINSURANCE = auto()
    PRESCRIPTIONS = auto()
    NETWORK = auto()
    HSA = auto()
    ANNUAL_MAXIMUM = auto()
    ORTHODONTIA = auto()
    SUMMARY = auto()
    DOCUMENT = auto()


MAIN_TERMS = (PlanTerm.COST, PlanTerm.DEDUCTIBLE, PlanTerm.OUT_OF_POCKET_MAXIMUM)


def _most(figure: Maximum) -> str:
    return round_dollars(figure) if isinstance(figure, Decimal) else "No limit"


def _for_household(pair: Sequence[Maximum] | None, line: Line) -> str | None:
    return _most(pair[bool(line.people)]) if pair else None


def _percent(figure: Decimal | None) -> str | None:
    return None if figure is None else f"{plain(figure)}%"


def _yearly_maximum(plan: Plan, line: Line) -> str | None:
    most = plan.terms.annual_maximum
    return None if most is None else _most(most) + " a year" * isinstance(most, Decimal)


def _orthodontia(plan: Plan, line: Line) -> str | None:
    percent, most = plan.terms.orthodontia_percent, plan.terms.orthodontia_maximum
    if not percent:
        return None if percent is None else "Not covered"
    return f"{plain(percent)}%" + (
        f", up to {round_dollars(most)} for life" if most and isinstance(most, Decimal) else ""
    )


def _network(plan: Plan, line: Line) -> str | None:
    if plan.terms.out_of_network:
        return "In and out of network"
    return "In network only" if line.benefit == MEDICAL and plan.terms.deductible else None


def _pays(plan: Plan, line: Line) -> str | None:
    most, period = (plan.most_weekly, "week") if plan.most_weekly else (plan.most_monthly, "month")
    return (
        plan.percent
        and f"{plain(plan.percent)}% of pay" + (f", up to {round_dollars(most)} a {period}" if most else "")
    ) or None


#: Each gives None where the catalog has nothing on file.
TermRow = tuple[PlanTerm, str, Callable[[Plan, Line], str | None]]
TERM_ROWS: tuple[TermRow, ...] = (
    (PlanTerm.DEDUCTIBLE, "Deductible", lambda plan, line: _for_household(plan.terms.deductible, line)),
    (
        PlanTerm.OUT_OF_POCKET_MAXIMUM,
        "Out-of-pocket maximum",
        lambda plan, line: _for_household(plan.terms.out_of_pocket, line),
    ),
    (PlanTerm.COINSURANCE, "Coinsurance", lambda plan, _: _percent(plan.terms.coinsurance)),
    (PlanTerm.PRESCRIPTIONS, "Prescriptions", lambda plan, _: escape(plan.terms.prescriptions) or None),
    (PlanTerm.NETWORK, "Network", _network),
    (PlanTerm.ANNUAL_MAXIMUM, "Pays up to", _yearly_maximum),
    (PlanTerm.ORTHODONTIA, "Orthodontia", _orthodontia),
    (PlanTerm.SUMMARY, "Pays", _pays),
)
HSA_ROWS: tuple[TermRow, ...] = (
    (PlanTerm.HSA, "HSA-eligible", lambda plan, _: "Yes" if plan.hsa_eligible else "No"),
    (
        PlanTerm.HSA,
        "Employer's HSA deposit",
        lambda _, line: f"{round_dollars(line.hsa_deposit)} a year" if line.hsa_deposit else "None",
    ),
)


def _term_rows(case: Case, elections: Elections, benefit: Benefit) -> tuple[TermRow, ...]:
    has_hsa = benefit.code == MEDICAL and hsa.is_offered(case, elections)
    return (
        *TERM_ROWS,
        *(HSA_ROWS if has_hsa and any(plan.hsa_eligible for plan in open_plans(case, elections, benefit)) else ()),
    )


def cost(quote: Quote) -> str:
    premium = quote.line.premium_as_elected
    if not premium.employee and premium.employer:
        return "paid by your employer"
    return phrases.year_and_paycheck(to_cents(premium.employee), quote.per_paycheck)


def price_note(case: Case, elections: Elections, benefit: Benefit, choice: Choice) -> str:
    """In plain text, for beside an option in a form."""
    quote = price_option(case, elections, benefit, choice)
    return f"{dollars(quote.per_paycheck)} a paycheck{', if approved' if quote.needs_evidence else ''}"


def chosen(case: Case, elections: Elections, benefit: Benefit, choice: Choice) -> str:
    """A read-back of one election."""
    quote = price_option(case, elections, benefit, choice)
    line = quote.line
    name = escape(line.name if line.amount else line.plan_name)
    if line.amount and len(benefit.plans) > 1:
        name += f", {escape(line.plan_name)}"
    if choice.multiple:
        what = f"**{name} at {plain(choice.multiple)}× salary** ({round_dollars(line.cover)})"
    elif line.amount:
        who = f" for {listing(escape(person.name) for person in line.people)}" if line.people else ""
        what = f"**{name}** ({round_dollars(line.cover)}{who})"
    else:
        what = f"**{name}**" + (f" ({escape(mid_sentence(line.tier.name))})" if _has_tiers(line) else "")
    reduced = f"That is {plain(line.reduced_to)}% of {round_dollars(line.amount)}, as coverage reduces with age."
    return sentences(f"{what}: {cost(quote)}.", reduced if line.cover < line.amount else "", evidence(quote))


def _has_tiers(line: Line) -> bool:
    return line.kind == PEOPLE and len(line.tiers) > 1


def evidence(quote: Quote) -> str:
    if not quote.needs_evidence:
        return ""
    in_force, review = (
        round_dollars(quote.line.cover_in_force),
        "evidence of insurability, a separate review by the insurer",
    )
    if not quote.line.cover_in_force:
        return f"It needs {review}. It starts, and you pay for it, only once that is approved."
    return (
        f"Coverage above {in_force} needs {review}. While that is pending you have {in_force} and pay "
        f"{dollars(quote.per_paycheck_now)} a paycheck."
    )


def options(case: Case, elections: Elections, benefit: Benefit, plans: Sequence[Plan]) -> str:
    return paragraphs(comparison(case, elections, benefit, plans), left_out(case, elections, benefit))


def comparison(case: Case, elections: Elections, benefit: Benefit, plans: Sequence[Plan]) -> str:
    """The choices on these plans, as a table if there is more to them than a price."""
    codes = [plan.code for plan in plans]
    choices = [each for each in KINDS[benefit.kind].options(case, elections, benefit) if each.plan in codes]
    if len(choices) > len(plans) or any(each.amount or each.multiple for each in choices):
        text = _amounts(case, elections, benefit, choices)
    else:
        priced = [(plan, price_option(case, elections, benefit, Choice(plan=plan.code))) for plan in plans]
        is_plain = (len(priced) == 1 and benefit.kind != PEOPLE) or not any(_terms(*each) for each in priced)
        text = _listed(priced) if is_plain else side_by_side(case, elections, benefit, priced)
    return paragraphs(benefit.summary and f"**{escape(benefit.name)}:** {escape(benefit.summary)}", text)


def _terms(plan: Plan, quote: Quote) -> list[str]:
    return [text for _, _, value in TERM_ROWS if (text := value(plan, quote.line))]


def _listed(priced: Sequence[Priced]) -> str:
    def item(plan: Plan, quote: Quote) -> str:
        details = "; ".join([*_terms(plan, quote), *filter(None, [escape(plan.summary)])])
        return f"**{escape(plan.name)}**: {cost(quote)}" + (f" ({details})" if details else "")

    return bullets(item(*each) for each in priced)


def side_by_side(
    case: Case, elections: Elections, benefit: Benefit, priced: Sequence[Priced], *, brief: bool = False
) -> str:
    """If it is `brief`, all but the price, the deductible and the maximum is folded."""
    rows = [
        ["Per paycheck", *(f"**{dollars(quote.per_paycheck)}**" for _, quote in priced)],
        ["Per month", *(dollars(to_cents(quote.line.premium.employee / 12)) for _, quote in priced)],
        ["Per year", *(round_dollars(to_cents(quote.line.premium.employee)) for _, quote in priced)],
    ]
    optional: list[tuple[PlanTerm, str, Sequence[str | None]]] = [
        (
            PlanTerm.COST,
            "Per paycheck, after the allowance",
            [_after_allowance(case, elections, benefit, *each) for each in priced],
        ),
        (
            PlanTerm.EMPLOYER_SHARE,
            "Employer pays, per paycheck",
            [((part := q.employer_per_paycheck) and dollars(part)) or None for _, q in priced],
        ),
        *(
            (kind, label, [value(plan, q.line) for plan, q in priced])
            for kind, label, value in _term_rows(case, elections, benefit)
        ),
        (PlanTerm.SUMMARY, "Terms", [escape(plan.summary) for plan, _ in priced]),
    ]
    others: list[list[str]] = []
    for kind, label, cells in (each for each in optional if any(each[2])):
        (others if brief and kind not in MAIN_TERMS else rows).append([label, *(cell or "–" for cell in cells)])
    line = priced[0][1].line
    header = [escape(line.tier.name if _has_tiers(line) else line.name), *(escape(p.name) for p, _ in priced)]
    return paragraphs(table(header, rows), folded("More terms", table(header, others)) if others else "")


def _after_allowance(case: Case, elections: Elections, benefit: Benefit, plan: Plan, quote: Quote) -> str | None:
    """Only for medical. What an allowance has left for another benefit depends on all the other choices."""
    rules = [each for each in case.plan_year.adjustments if benefit.code == MEDICAL and MEDICAL in each.toward]
    allowance = sum(
        case.per_paycheck(-each.rate * each.rates_per_year)
        for each in rules
        if case.holds(each.when, elections.choosing(MEDICAL, Choice(plan=plan.code)))
    )
    return f"**{dollars(max(quote.per_paycheck - allowance, ZERO))}**" if allowance else None


def _amounts(case: Case, elections: Elections, benefit: Benefit, choices: Sequence[Choice]) -> str:
    by_plan = {plan.code: [each for each in choices if each.plan == plan.code] for plan in benefit.plans}
    shown = [choice for own in by_plan.values() for choice in _sample(own)]
    quotes = [price_option(case, elections, benefit, each) for each in shown]
    if not quotes:
        return ""
    if len(quotes) == 1:
        return bullets([chosen(case, elections, benefit, shown[0])])
    has_plans, has_review = len({each.plan for each in shown}) > 1, any(each.needs_evidence for each in quotes)
    rows = [
        [
            ", ".join(filter(None, [has_plans * escape(quote.line.plan_name), amount_label(choice)])),
            *[round_dollars(quote.line.cover)] * (quote.line.cover != choice.amount),
            dollars(quote.per_paycheck),
            *["Needed" if quote.needs_evidence else "Not needed"] * has_review,
        ]
        for choice, quote in zip(shown, quotes, strict=True)
    ]
    has_cover = quotes[0].line.cover != shown[0].amount
    header = [escape(benefit.name), *["Coverage"] * has_cover, "Per paycheck", *["Insurer's review"] * has_review]
    step, notes = benefit.amount and benefit.amount.step, []
    if (line := quotes[0].line).cover < line.amount:
        notes.append(f"Coverage reduces with age, so yours is {plain(line.reduced_to)}% of the amount that you choose.")
    if len(shown) < len(choices):
        every = f"any step of {round_dollars(step)}" if step else "other amounts"
        notes.append(f"You can choose {every}, from {amount_label(choices[0])} to {amount_label(choices[-1])}.")
        if has_review and (assured := max(each.line.cover_in_force for each in quotes)):
            notes.append(f"Up to {round_dollars(assured)} needs no review.")
    return paragraphs(table(header, rows), sentences(*notes))


def _sample(choices: list[Choice]) -> list[Choice]:
    """The least, the most, and some round counts of steps in between."""
    if len(choices) <= MOST_AMOUNTS_SHOWN:
        return choices
    return [*(choices[count - 1] for count in (1, 5, 10, 20) if count < len(choices)), choices[-1]]


def amount_label(choice: Choice) -> str:
    return f"{plain(choice.multiple)}× salary" if choice.multiple else round_dollars(choice.amount)


def left_out(case: Case, elections: Elections, benefit: Benefit) -> str:
    """Who in the household this benefit cannot cover, and when it starts if that is later than the rest."""
    coverable = case.coverable(elections, benefit)
    names = [escape(each.name) for each in elections.people or () if each not in coverable and benefit.kind == PEOPLE]
    start = case.start_of(benefit.code)
    return sentences(
        f"Under the plan's rules, {listing(names)} can't be on {escape(benefit.phrase)}." if names else "",
        f"Your {escape(benefit.phrase)} would start on {long_date(start)}." if start > case.starts_on else "",
    )


def adjustment(case: Case, rule: Adjustment) -> str:
    """A surcharge or a credit, with its notice."""
    amount = dollars(case.per_paycheck(abs(rule.rate) * rule.rates_per_year))
    if rule.toward:
        toward = listing(escape(case.plan_year.by_code[code].phrase) for code in rule.toward)
        what = f"up to {amount} a paycheck toward {toward}"
    else:
        what = f"{amount} a paycheck, paid to you as taxable pay" if rule.rate < 0 else f"{amount} a paycheck"
    return sentences(f"**{escape(rule.name)}**: {what}.", escape(rule.notice))


def adjustments_with(case: Case, elections: Elections, benefit: Benefit) -> str:
    """Those that choosing or waiving this benefit would bring."""
    found = []
    for rule in case.plan_year.adjustments:
        when = rule.when
        choice = Choice() if when.waives == benefit.code else Choice(plan="any")
        if benefit.code not in when.benefits:
            continue
        # A question that is still to come must not hide a price from the choice that leads to it.
        known = case.employee.facts.keys() | elections.facts.keys()
        to_ask = [each for each in case.plan_year.facts if each.question and each.code in when.facts.keys() - known]
        as_if = elections.but(facts=elections.facts | {each.code: when.facts[each.code] for each in to_ask})
        if case.holds(when, as_if.choosing(benefit.code, choice)):
            answers = (f"{'yes' if when.facts[each.code] else 'no'} to “{escape(each.question)}”" for each in to_ask)
            only_if = f"It applies only if you answer {listing(answers)}" if to_ask else ""
            opening = f"{'With' if choice else 'If you waive'} {escape(benefit.phrase)}"
            found.append(sentences(f"{opening}: {adjustment(case, rule)}", only_if))
    return bullets(found)


def term(case: Case, elections: Elections, benefit: Benefit, plans: Sequence[Plan], wanted: PlanTerm) -> str | None:
    """One term of each plan, or None when the catalog holds no such thing for any of them."""
    choices = KINDS[benefit.kind].options(case, elections, benefit)
    if wanted in (PlanTerm.COST, PlanTerm.SUMMARY) and any(each.amount or each.multiple for each in choices):
        return options(case, elections, benefit, plans)
    found, held = [], elections.choice(benefit.code)
    for plan in plans:
        choice = held if held.plan == plan.code else next((each for each in choices if each.plan == plan.code), None)
        if choice:
            quote = price_option(case, elections, benefit, choice)
            found.append((quote.line, _term(case, plan, quote, wanted, _term_rows(case, elections, benefit))))
    if not any(text for _, text in found):
        return None
    line = found[0][0]
    return paragraphs(
        f"For {escape(mid_sentence(line.tier.name))} coverage:" if _has_tiers(line) else "",
        bullets(f"**{escape(line.plan_name)}** – {text or 'nothing on file'}" for line, text in found),
    )


def _term(case: Case, plan: Plan, quote: Quote, wanted: PlanTerm, rows: Sequence[TermRow]) -> str | None:
    line = quote.line
    if wanted in (PlanTerm.COST, PlanTerm.EMPLOYER_SHARE):
        yearly = line.premium_as_elected.employee if wanted is PlanTerm.COST else line.premium.employer
        if yearly is None:
            return None
        whose = "" if wanted is PlanTerm.COST else "your employer pays "
        month, year = dollars(to_cents(yearly / 12)), dollars(to_cents(yearly))
        return f"{whose}{dollars(case.per_paycheck(yearly))} a paycheck ({month} a month, {year} a year)"
    if wanted is PlanTerm.TAX:
        return f"your share is taken {'before' if line.tax is TaxTreatment.PRE_TAX else 'after'} tax"
    if wanted is PlanTerm.CARRIER:
        return next((escape(each.name) for each in case.plan_year.carriers if each.code == plan.carrier), None)
    if wanted is PlanTerm.DOCUMENT:
        return f"the official document is at {escape(plan.document_url)}" if plan.document_url else None
    if wanted is PlanTerm.HSA and line.benefit == MEDICAL and HSA_ROWS[0] not in rows:
        return "no HSA comes with it"
    texts = (f"{label}: {text}" for kind, label, value in rows if kind is wanted and (text := value(plan, line)))
    return "; ".join(texts) or escape(plan.summary) or None
