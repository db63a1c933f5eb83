from enrollment.models.coverage import CoverageLine


class Export(CoverageLine):
    """Gives the payroll file and the carrier roster a permission and a place in the admin."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name_plural = "payroll and carrier files"


class MoveIn(CoverageLine):
    """Gives the path for an employer that is switching a permission and a place in the admin."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name_plural = "moving in"


class MoneyFiles(CoverageLine):
    """The same for premiums, account funding and W-2 figures."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = verbose_name_plural = "premiums and W-2s"


class Comparison(CoverageLine):
    """The same for the audit of a register or a bill."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = verbose_name_plural = "payroll and bill audit"


class Filings(CoverageLine):
    """The same for the files that a 1095-C and a COBRA notice are made from."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = verbose_name_plural = "ACA and COBRA files"


class Rehearsal(CoverageLine):
    """The same for trying a draft of next year's plans on today's members."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = verbose_name_plural = "renewal rehearsal"
