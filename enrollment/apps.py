from django.apps import AppConfig
from django.db.models.signals import post_migrate


class EnrollmentConfig(AppConfig):
    name = "enrollment"

    def ready(self) -> None:
        from enrollment import hr_group
        from enrollment.ledger import booking
        from policy.signals import employment_changed

        post_migrate.connect(hr_group.install, self)
        employment_changed.connect(booking.follow_employment)
