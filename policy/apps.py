from django.apps import AppConfig
from django.db.models.signals import post_migrate


class PolicyConfig(AppConfig):
    name = "policy"
    verbose_name = "Plans and people"

    def ready(self) -> None:
        from policy import catalog
        from policy.setup import installation

        catalog.watch_for_edits()
        post_migrate.connect(installation.install, self)
