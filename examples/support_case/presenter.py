"""Every fact that the customer reads is worded here, by code."""

from enrollment.engine.markdown import bullets, escape, listing, paragraphs, sentences, table
from policy.rules.dates import long_date
from policy.rules.money import dollars

from .orders import Complaint, Line, Order, Quote, Reason, Refund, Ticket
from .rules import APPROVAL_LIMIT, RESTOCKING_RATE, RETURN_DAYS, Denial, Ground, last_day

SHOP = "Northwind Outfitters"
CONTACT = "help@northwind.example"
LIMITS = "I can't change an amount, arrange an exchange or give a credit."

REASONS = {
    Reason.DOES_NOT_FIT: "doesn't fit",
    Reason.DAMAGED: "damaged or defective",
    Reason.WRONG_ITEM: "wrong item sent",
    Reason.NOT_AS_DESCRIBED: "not as described",
    Reason.NOT_NEEDED: "no longer wanted",
    Reason.OTHER: "another reason",
}
COMPLAINTS = {
    Complaint.DUPLICATE: "charged twice",
    Complaint.WRONG_AMOUNT: "wrong amount",
    Complaint.NOT_RECOGNIZED: "not recognized",
    Complaint.OTHER: "another problem",
}
GROUNDS = {
    Ground.ALREADY_RETURNED: "already returned",
    Ground.NOT_DELIVERED: "not delivered yet",
    Ground.FINAL_SALE: "final sale",
    Ground.PAST_WINDOW: "past the return window",
}


def item_name(line: Line) -> str:
    """Plain text for the middle of a sentence: "rain jacket", "GPS watch", "2 insulated bottles"."""
    name = line.name if line.name[:2].isupper() else line.name[:1].lower() + line.name[1:]
    if line.quantity == 1:
        return name
    return f"{line.quantity} {name}{'es' if name.endswith(('ch', 'sh', 'x')) else '' if name.endswith('s') else 's'}"


def item(line: Line) -> str:
    return escape(item_name(line))


def items(order: Order) -> str:
    return listing(f"the {item(line)}" for line in order.lines)


def delivery(order: Order) -> str:
    return f"delivered {long_date(order.delivered_on)}" if order.delivered_on else "still in transit"


def order_found(order: Order) -> str:
    return f"Thanks, I found order **{order.number}**, {delivery(order)}. It has {items(order)}."


def order_details(order: Order) -> str:
    rows = [
        (escape(line.name), str(line.quantity), dollars(line.unit_price * line.quantity), _note(order, line))
        for line in order.lines
    ]
    return paragraphs(
        f"Order **{order.number}**, {delivery(order)}. Shipping was {dollars(order.shipping)}.",
        table(("Item", "Quantity", "Price", "Returns"), rows),
        charges(order),
    )


def _note(order: Order, line: Line) -> str:
    if line.id in order.returned:
        return f"Returned, {order.returned[line.id]}"
    if line.final_sale:
        return "Final sale"
    return f"Until {long_date(last_day(line, order.delivered_on))}" if order.delivered_on else "After delivery"


def charges(order: Order) -> str:
    rows = [(charge.id, dollars(charge.amount), escape(order.card)) for charge in order.charges]
    return table(("Charge", "Amount", "Card"), rows)


def breakdown(quote: Quote) -> str:
    rows = [(f"{escape(quote.line.name)} × {quote.line.quantity}", dollars(quote.price))]
    if quote.fee:
        rows.append((f"Restocking fee, {RESTOCKING_RATE:.0%} for opened electronics", dollars(-quote.fee)))
    if quote.shipping:
        rows.append(("Shipping", dollars(quote.shipping)))
    rows.append((f"**Refund to your {escape(quote.card)}**", f"**{dollars(quote.total)}**"))
    return table((f"Return: {REASONS[quote.reason]}", "Amount"), rows)


def refund_made(refund: Refund) -> str:
    made = f"I've refunded **{dollars(refund.quote.total)}** for the {item(refund.quote.line)}."
    return paragraphs(f"{made} Your return number is **{refund.id}**.", breakdown(refund.quote))


def denied(denial: Denial, order: Order) -> str:
    line, opening = denial.line, f"I can't take back the {item(denial.line)}"
    if denial.ground is Ground.ALREADY_RETURNED:
        return f"{opening} again: that was already returned and refunded, as **{order.returned[line.id]}**."
    if denial.ground is Ground.FINAL_SALE:
        return f"{opening}: that was a final sale."
    days = RETURN_DAYS[line.category]
    if denial.ground is Ground.PAST_WINDOW and order.delivered_on:
        return (
            f"{opening}: the return window for {line.category} is {days} days from delivery. Your order was "
            f"{delivery(order)}, so the last day was {long_date(last_day(line, order.delivered_on))}."
        )
    return f"{opening}: the order is not delivered yet. Once it arrives, you'll have {days} days."


def ticket_opened(ticket: Ticket) -> str:
    return sentences(
        f"I've opened ticket **{ticket.id}** about {_dispute(ticket)}.",
        "Our billing team will review it and write to the email address on the order. The decision is theirs.",
    )


def _dispute(ticket: Ticket) -> str:
    charge = ticket.dispute.charge
    return f"charge {charge.id} of {dollars(charge.amount)} ({COMPLAINTS[ticket.dispute.complaint]})"


def recap(refunds: tuple[Refund, ...], tickets: tuple[Ticket, ...], denial: Denial | None) -> str:
    outcomes = [
        f"Refund **{refund.id}**: {dollars(refund.quote.total)} to your {escape(refund.quote.card)}, "
        f"for the {item(refund.quote.line)}"
        for refund in refunds
    ]
    outcomes += [f"Ticket **{ticket.id}**: {_dispute(ticket)}, with our billing team" for ticket in tickets]
    if denial and all(refund.quote.line.id != denial.line.id for refund in refunds):
        outcomes.append(f"Return not accepted: the {item(denial.line)} ({GROUNDS[denial.ground]})")
    return bullets(outcomes)


def policy() -> str:
    windows = listing(f"{days} for {category}" for category, days in RETURN_DAYS.items())
    return bullets(
        [
            f"You have a set number of days from delivery to return an item: {windows}.",
            "A return covers the whole quantity of an item. Final-sale items can't be returned.",
            f"Opened electronics carry a {RESTOCKING_RATE:.0%} restocking fee.",
            "Shipping is refunded, once per order, if an item is damaged or we sent the wrong one.",
            f"Refunds go to the card that paid. I ask first if one has a fee or is over {dollars(APPROVAL_LIMIT)}.",
            LIMITS,
        ]
    )
