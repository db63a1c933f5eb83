from django.apps import apps
from django.contrib import admin
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.policy.admin.pages import url_of
from tests.policy.census.files import csv_of, person, run


def test_no_page_asks_more_of_the_database_as_employees_are_added(hr_client, demo):
    models = [model for model in apps.get_app_config("policy").get_models() if admin.site.is_registered(model)]
    urls = [reverse(f"admin:policy_{model._meta.model_name}_changelist") for model in models]
    urls += [url_of(model.objects.first()) for model in models if not model._meta.proxy and model.objects.exists()]

    def counts(employees):
        assert run(csv_of(*(person(employee_id=f"N{each}") for each in range(employees))), apply=True).applied
        found = {}
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                assert hr_client.get(url, follow=True).status_code == 200
            found[url] = len(queries)
        return found

    counts(2)  # Fills the caches.
    assert counts(4) == counts(120)
