"""An employer and a carrier, as their files name them."""

import re
from datetime import date

from enrollment.exports.carriers.changes import Action, Entry
from enrollment.exports.carriers.members import OPEN
from policy.models import Carrier, Employer
from policy.rules.dates import DAY
from policy.rules.values import Frozen


class Parties(Frozen):
    """Kept with each file, so that it downloads the same after the settings have changed."""

    employer: str
    employer_tax_id: str
    name: str
    tax_id: str
    group_number: str
    group_reference: str
    sender_qualifier: str
    sender_id: str
    receiver_qualifier: str
    receiver_id: str
    application_sender: str
    application_receiver: str
    is_test: bool
    full_file_code: str
    one_dependent_code: str
    cancels_the_day_before: bool

    @classmethod
    def of(cls, employer: Employer, carrier: Carrier) -> "Parties":
        ours, theirs = (re.sub(r"[\s-]", "", each.tax_id) for each in (employer, carrier))
        sender, receiver = carrier.sender_id or ours, carrier.receiver_id or theirs
        filled = {
            "employer": employer.name,
            "employer_tax_id": ours,
            "tax_id": theirs,
            "sender_id": sender,
            "receiver_id": receiver,
            "application_sender": carrier.application_sender or sender,
            "application_receiver": carrier.application_receiver or receiver,
        }
        return cls.model_validate({name: getattr(carrier, name) for name in cls.model_fields.keys() - filled} | filled)

    def last_day(self, entry: Entry) -> date | None:
        if entry.action is Action.CANCEL:
            return entry.span.starts_on - DAY * self.cancels_the_day_before
        return None if entry.span.ends_on == OPEN else entry.span.ends_on

    def level(self, entry: Entry) -> str:
        return self.one_dependent_code if entry.terms.level == "E1D" else entry.terms.level
