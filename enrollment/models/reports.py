from enrollment.models.coverage import CoverageLine


class Report(CoverageLine):
    """Gives the reports a permission and a place in the admin."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
