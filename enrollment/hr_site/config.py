from django.contrib.admin.apps import AdminConfig


class HrAdminConfig(AdminConfig):
    """Stands in INSTALLED_APPS for `django.contrib.admin`."""

    default_site = "enrollment.hr_site.site.HrSite"
