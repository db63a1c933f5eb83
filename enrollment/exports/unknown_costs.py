"""Saying why a file has blank figures."""

from collections.abc import Iterable, Iterator
from typing import Any

#: In each file, the columns that need the employer's share of a premium.
COLUMNS = ("total", "amount", "w2_box_12_dd", "other_imputed", "monthly_premium")


class UnknownCosts:
    """Counts them as the rows go by."""

    def __init__(self) -> None:
        self.rows = 0

    def among(self, rows: Iterable[Any]) -> Iterator[Any]:
        for row in rows:
            self.rows += any(getattr(row, name, 0) is None for name in COLUMNS)
            yield row

    @property
    def message(self) -> str:
        if not self.rows:
            return ""
        return (
            f"The employer's cost is unknown in {self.rows:,} row{'s' * (self.rows > 1)}, so the figures that need it "
            "are blank. The rates at which that coverage was elected give only the employee's share."
        )
