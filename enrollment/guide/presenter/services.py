"""What the plans charge for one kind of care, what a bill would cost, and what HR's documents say."""

from collections.abc import Sequence
from decimal import Decimal

from enrollment.answers.passages import Passage, Source
from enrollment.engine.markdown import bullets, escape, listing, paragraphs, sentences, table
from policy.rules.benefits import Plan
from policy.rules.money import plain, round_dollars
from policy.rules.plan_fit import Estimate
from policy.rules.services import Service


def service(plans: Sequence[Plan], code: str) -> str:
    """Blank if none of the plans has it on file."""
    texts = [_terms(plan.services.get(code) or Service()) for plan in plans]
    lines = (f"**{escape(plan.name)}**: {text or 'Not on file.'}" for plan, text in zip(plans, texts, strict=True))
    return bullets(lines) if any(texts) else ""


def _terms(row: Service) -> str:
    out_of_network = row.out_of_network and f"Out of network: {row.out_of_network}"
    notes = (escape(each if each.endswith(".") else f"{each}.") for each in (row.limits, out_of_network) if each)
    return sentences(_price(row), *notes)


def _price(row: Service) -> str:
    if row.covered is False:
        return "Not covered."
    if not row.has_price:
        deductible = {True: "The deductible applies.", False: "The deductible does not apply.", None: ""}
        return sentences("Covered, but what you pay is not on file." * bool(row.covered), deductible[row.deductible])
    shares = [
        *([f"a {round_dollars(row.copay)} copay"] if row.copay else []),
        *([f"{plain(row.coinsurance)}%"] if row.coinsurance else []),
        *([f"what is over a {round_dollars(row.allowance)} allowance"] if row.allowance is not None else []),
    ]
    when = {
        True: " after the deductible.",
        False: ", with no deductible.",
        None: ". Whether the deductible applies is not on file.",
    }
    return f"In network you pay {listing(shares) or 'nothing'}{when[row.deductible]}"


def bill(estimates: Sequence[Estimate], amount: Decimal) -> str:
    """Blank unless some plan's terms are on file."""
    priced = [each.has_terms and each.plan.terms.coinsurance is not None for each in estimates]
    if not any(priced):
        return ""
    rows = (
        [escape(each.plan.name), round_dollars(each.share_of(amount)) if is_priced else "Not on file"]
        for each, is_priced in zip(estimates, priced, strict=True)
    )
    whose = "the family deductible" if estimates[0].quote.line.people else "the deductible for one person"
    return paragraphs(
        table(["Plan", f"You pay, of {round_dollars(amount)}"], rows),
        f"That is {whose}, then coinsurance up to the out-of-pocket maximum. It assumes covered care in network, with "
        "none of the deductible met yet. Premiums and copays are left out.",
    )


def link(source: Source, page: int | None = None) -> str:
    title = escape(source.title)
    return f"[{title}, page {page}]({source.url}#page={page})" if page else f"[{title}]({source.url})"


def quotation(passage: Passage) -> str:
    return paragraphs(f"This may help, from {link(passage.source, passage.page)}:", f"> “{escape(passage.text)}”")
