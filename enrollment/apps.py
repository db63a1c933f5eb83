from django.apps import AppConfig
from django.db.models.signals import post_migrate


class EnrollmentConfig(AppConfig):
    name = "enrollment"

    def ready(self) -> None:
        from enrollment import turns
        from enrollment.hr_site import group
        from enrollment.jobs import edits, rehearsal
        from enrollment.ledger import booking, endings, figures, revisions
        from enrollment.notifications import mail
        from enrollment.payroll import runs
        from policy.directory.signals import address_changed, employment_changed
        from policy.edits import work
        from policy.edits.rehearsal import rehearsed

        post_migrate.connect(group.install, self)
        post_migrate.connect(runs.close_after_upgrade, self)
        post_migrate.connect(figures.fill_after_upgrade, self)
        employment_changed.connect(booking.follow_employment)
        address_changed.connect(turns.close_chats)
        address_changed.connect(mail.send_address_changes)
        endings.changed.connect(mail.send_endings)
        revisions.changed.connect(mail.send_revisions)
        work.previewed.connect(edits.preview)
        work.applied.connect(edits.apply)
        work.saving.connect(edits.prepare)
        rehearsed.connect(rehearsal.rehearse)
