from enrollment.exports import payroll
from enrollment.management.export_command import PayDateCommand


class Command(PayDateCommand):
    help = "Print the deductions that are due on one pay date, as CSV."
    header = payroll.PayrollRow._fields
    rows = staticmethod(payroll.rows)
