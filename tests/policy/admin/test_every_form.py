"""The admin can say all that a plan file can, for each of the sample employers."""

import pytest
from django.contrib import admin

from policy import catalog, models
from policy.audit.search import Search
from policy.plan_file import writing
from tests.employers import NAMES
from tests.policy.admin.pages import errors, send, url_of


@pytest.mark.parametrize("name", NAMES)
def test_saving_every_form_unchanged_changes_nothing(hr_client, employer, name):
    year = employer(name).year
    before, entries = writing.as_toml(writing.on_file(year)), Search().results().count()
    edited = {*catalog.CATALOG_MODELS} - {models.Answer, models.Provider, models.DeductionCode}

    for row in (row for model in edited if admin.site.is_registered(model) for row in model.objects.all()):
        page = hr_client.get(url_of(row))
        assert "&quot;:" not in page.text, f"The page for {row} shows JSON."
        if isinstance(row, models.Plan):
            assert page.context["prices"].rows, (row, page.context["prices"].problem)
        response = send(hr_client, page)
        assert response.status_code == 302, (row, errors(response))

    assert writing.as_toml(writing.on_file(year)) == before
    assert Search().results().count() == entries
