from enrollment.exports import earnings
from enrollment.management.export_command import PayDateCommand


class Command(PayDateCommand):
    help = "Print the cash credits that are paid on one pay date, as CSV."
    header = earnings.EarningsRow._fields
    rows = staticmethod(earnings.rows)
