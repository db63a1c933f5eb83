from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

ZERO = Decimal("0.00")
CENT = Decimal("0.01")


def to_cents(amount: Decimal) -> Decimal:
    return amount.quantize(CENT, ROUND_HALF_UP)


def down_to_cents(amount: Decimal) -> Decimal:
    """For limits, where rounding up would pass the law's figure."""
    return amount.quantize(CENT, ROUND_DOWN)


def dollars(amount: Decimal) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,.2f}"


def round_dollars(amount: Decimal) -> str:
    """For plan terms and limits, which read better without empty cents."""
    return dollars(amount).removesuffix(".00")


def plain(number: Decimal) -> str:
    """A percentage or a count of hours, without trailing zeros."""
    return f"{number.normalize():f}"
