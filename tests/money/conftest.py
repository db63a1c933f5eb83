from datetime import date

import pytest

from policy.rules.elections import Person
from tests.ledger.desk import Desk, hire
from tests.policy.rules.cases import ESTATE

PARTNER = Person.named("Jo Park", birth_date=date(1986, 2, 3), relationship="domestic_partner", tax_dependent=False)
SON = Person.named("Teo Muñoz", birth_date=date(2019, 5, 4), relationship="child")


@pytest.fixture
def company(employer):
    """Four people at the software company, on July 20. Cy left on June 12."""
    employer("software")
    desks = []
    for number, (first, last, born, choices) in enumerate(
        [
            ("Ana", "Muñoz", "1977-03-14", {"medical": "PPO", "dental": "PLUS", "people": (SON,)}),
            ("Ben", "O'Hara", "1985-08-22", {"medical": "HDHP", "hsa": 2400, "people": (PARTNER,)}),
            ("Cy", "Young", "1990-11-30", {"medical": "PPO"}),
            ("Di", "Chen", "1982-01-25", {"medical": "PPO", "legal": "LEGAL"}),
        ],
        1,
    ):
        employee = hire(number, birth_date=date.fromisoformat(born), annual_salary=87500, state="OR")
        employee.first_name, employee.last_name = first, last
        employee.save()
        desks.append(Desk(employee))
        desks[-1].submit(basic_life=2, long_term_disability=True, beneficiaries=ESTATE, **choices)
    desks[2].on("06-12").edit(status="terminated", termination_date="06-12")
    desks[2].on("07-20")
    return desks
