from decimal import Decimal

import pytest

from policy import catalog, rollover
from policy.models import LegalCeilings, Offering, Plan
from tests.policy.admin.pages import edit, errors, save, url_of

CENT = Decimal("0.01")


@pytest.mark.parametrize(
    ("code", "field", "ceiling"),
    [
        ("hsa", "limits-hsa_limit_single", 4500),
        ("hsa", "limits-hsa_limit_family", 9000),
        ("hsa", "limits-hsa_catch_up", 1000),
        ("healthcare_fsa", "most", 3500),
        ("dependent_care", "most", 7500),
        ("dependent_care", "limits-dependent_care_separate_limit", 3750),
    ],
)
def test_a_limit_may_reach_its_ceiling_but_not_pass_it(hr_client, demo, benefit, code, field, ceiling):
    row = benefit(code)
    assert f"it is the legal ceiling of ${ceiling:,}" in hr_client.get(url_of(row)).text
    assert edit(hr_client, row, **{field: ceiling}).status_code == 302
    assert f"legal ceiling of ${ceiling:,}" in errors(edit(hr_client, row, **{field: ceiling + CENT}))[field]
    assert Decimal(row.limits.get(field.removeprefix("limits-"), row.most)) == ceiling


@pytest.mark.parametrize(
    ("term", "who", "bound", "beyond"),
    [
        ("deductible", "single", 1750, -CENT),
        ("deductible", "family", 3500, -CENT),
        ("out_of_pocket", "single", 8700, CENT),
        ("out_of_pocket", "family", 17400, CENT),
    ],
)
def test_an_hsa_eligible_plan_stays_within_the_hdhp_bounds(hr_client, hdhp, term, who, bound, beyond):
    field = f"terms-{term}_{who}"
    assert edit(hr_client, hdhp, **{field: bound}).status_code == 302
    assert f"${bound:,}" in errors(edit(hr_client, hdhp, **{field: bound + beyond}))["terms"]
    assert Decimal(hdhp.terms[term][who == "family"]) == bound


@pytest.mark.parametrize(
    ("field", "figure", "message"),
    [
        ("healthcare_fsa_limit", 3299, "Healthcare FSA › the most: $3,300 is above"),
        ("hdhp_deductible_single", 2501, "HSA Advantage HDHP › terms › deductible: In 2027 an HSA-eligible"),
    ],
)
def test_a_ceiling_cannot_be_moved_past_what_is_offered(hr_client, demo, field, figure, message):
    ceilings = LegalCeilings.objects.get(year=2027)
    assert message in errors(edit(hr_client, ceilings, **{field: figure}))["elsewhere"]
    assert getattr(ceilings, field) != figure


def test_a_year_with_no_ceilings_saves_and_says_that_it_is_unchecked(hr_client, year):
    copy = rollover.copy_into_next_year(year, year.starts_on, year.starts_on).plan_year
    hsa = Offering.objects.get(plan_year=copy, benefit__code="hsa")
    hdhp = Plan.objects.get(offering__plan_year=copy, code="HDHP_HSA")

    assert "No legal ceilings are on file for 2028" in hr_client.get(url_of(hsa)).text
    edit(hr_client, hsa, **{"limits-hsa_limit_single": 4600})
    response = edit(hr_client, hdhp, **{"terms-deductible_single": 100})

    assert "The legal ceilings for 2028 are not on file" in hr_client.get(response.url).text
    assert (hsa.limits["hsa_limit_single"], hdhp.terms["deductible"][0]) == ("4600", "100")


def test_ceilings_that_this_release_knows_are_filled_in(hr_client, demo):
    LegalCeilings.objects.filter(year=2027).delete()
    save(hr_client, "/admin/policy/legalceilings/add/?year=2027")
    assert LegalCeilings.objects.get(year=2027).hsa_limit_family == 9000
    assert catalog.current().years[2027].ceilings == ()
