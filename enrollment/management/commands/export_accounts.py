from typing import Any

from enrollment.exports import accounts, spreadsheet
from enrollment.management.export_command import PayRunCommand


class Command(PayRunCommand):
    help = "Print what goes into each HSA and FSA on one pay date, as CSV."

    def handle(self, *args: Any, **options: Any) -> None:
        rows = accounts.rows(options["pay_date"], self.paychecks(options, reissue=False), preview=options["preview"])
        spreadsheet.write(self.stdout, accounts.AccountRow._fields, rows)
