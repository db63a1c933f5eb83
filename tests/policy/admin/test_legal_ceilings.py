from decimal import Decimal

import pytest

from policy.models import LegalCeilings
from tests.policy.admin.pages import edit, errors, said, url_of

CENT = Decimal("0.01")


@pytest.mark.parametrize(
    ("field", "ceiling"),
    [
        ("hsa_limit_single", 4500),
        ("hsa_limit_family", 9000),
        ("hsa_catch_up", 1000),
        ("healthcare_fsa_limit", 3500),
        ("dependent_care_limit", 7500),
        ("dependent_care_separate_limit", 3750),
    ],
)
def test_a_limit_may_reach_its_ceiling_but_not_pass_it(hr_client, year, field, ceiling):
    assert edit(hr_client, year, **{field: ceiling}).status_code == 302
    assert f"at most ${ceiling:,} in 2027" in errors(edit(hr_client, year, **{field: ceiling + CENT}))[field]
    assert getattr(year, field) == ceiling


@pytest.mark.parametrize(
    ("field", "bound", "beyond"),
    [
        ("deductible_single", 1750, -CENT),
        ("deductible_family", 3500, -CENT),
        ("out_of_pocket_single", 8700, CENT),
        ("out_of_pocket_family", 17400, CENT),
    ],
)
def test_an_hsa_eligible_plan_stays_within_the_hdhp_bounds(hr_client, hdhp, field, bound, beyond):
    assert edit(hr_client, hdhp, **{field: bound}).status_code == 302
    assert f"${bound:,}" in errors(edit(hr_client, hdhp, **{field: bound + beyond}))[field]
    assert getattr(hdhp, field) == bound


@pytest.mark.parametrize(
    ("field", "figure", "message"),
    [
        ("healthcare_fsa_limit", 3299, "The 2027 plan year has $3,300"),
        ("hdhp_deductible_single", 2501, "HSA Advantage HDHP (2027), which is HSA-eligible, has $2,500"),
    ],
)
def test_a_ceiling_cannot_be_moved_past_what_is_offered(hr_client, demo, field, figure, message):
    ceilings = LegalCeilings.objects.get(year=2027)
    assert message in errors(edit(hr_client, ceilings, **{field: figure}))[field]


def test_a_year_with_no_ceilings_saves_and_says_that_it_is_unchecked(hr_client, year, hdhp):
    LegalCeilings.objects.all().delete()
    warning = "No legal ceilings are on file for 2027"
    assert warning in hr_client.get(url_of(year)).text
    assert warning in said(edit(hr_client, year, hsa_limit_single=4600))
    assert warning in said(edit(hr_client, hdhp, deductible_single=100))
    assert (year.hsa_limit_single, hdhp.deductible_single) == (4600, 100)
