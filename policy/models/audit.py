from policy.models.employer import Employer


class Audit(Employer):
    """Gives the audit trail a permission and a place in the admin. Its entries are every model's history rows."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = verbose_name_plural = "audit trail"
