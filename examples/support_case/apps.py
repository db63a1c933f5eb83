from django.apps import AppConfig


class SupportCaseConfig(AppConfig):
    name = "examples.support_case"
    verbose_name = "Support example"
