from django.apps import apps
from django.contrib.contenttypes.models import ContentType

from benefits_site.benchmark import admin_pages, company
from tests.exports.files import output


def test_no_page_makes_more_queries_for_more_people(demo, tmp_path):
    """Both sizes fit on one page of a list, so a query for each row would show."""
    ContentType.objects.get_for_models(*apps.get_models(), for_concrete_models=False)
    queries = []
    for size in (10, 40):
        company.write_census(tmp_path / "census.csv", size)
        output("import_census", tmp_path / "census.csv", "--apply")
        company.enroll()
        queries.append({page: cost.queries for page, cost in admin_pages.measure(visits=1).items()})

    assert len(queries[0]) > 30
    assert queries[0] == queries[1]
