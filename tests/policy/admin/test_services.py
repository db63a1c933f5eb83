import pytest

from policy import catalog
from policy.models import Plan
from policy.plan_file import reading, writing
from policy.rules.services import Service
from tests.employers import edited
from tests.policy.admin.pages import edit


def test_the_grid_is_edited_and_reaches_the_plan_file(hr_client, demo):
    plan = Plan.objects.get(code="basic")
    unnamed = edit(hr_client, plan, **{"services-5-copay": 5})
    assert "Name this service" in unnamed.text
    assert "so it must be covered" in edit(hr_client, plan, **{"services-dental_implants-copay": 5}).text

    changes = {"dental_implants-covered": "", "dental_basic-coinsurance": "25%", "5-name": "Night guards", "5-copay": 0}
    edit(hr_client, plan, **{f"services-{name}": value for name, value in changes.items()})

    services = catalog.current().years[2027].plan("dental", "basic").services
    assert services.keys() == {"dental_preventive", "dental_basic", "dental_major", "night_guards"}
    assert services["dental_basic"].coinsurance == 25
    assert services["night_guards"] == Service(name="Night guards", copay=0)
    assert 'name = "Night guards"' in writing.as_toml(writing.on_file(2027))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("imagin = { copay = 5 }", "“imagin” is not a standard service"),
        ("imaging = { covered = false, copay = 5 }", "not covered has no copay"),
    ],
)
def test_a_wrong_row_in_a_plan_file_is_refused_with_its_cause(row, cause):
    with pytest.raises(reading.Unusable, match=cause):
        edited("software", ("terms = ", f"services = {{ {row} }}\nterms = "))
