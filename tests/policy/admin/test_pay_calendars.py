from datetime import date

import pytest

from policy import catalog
from policy.models import PayCalendar
from policy.rules.codes import Frequency
from policy.setup.calendars import Pattern
from tests.policy.admin.pages import edit, errors, save, url_of

ADD = "/admin/policy/paycalendar/add/"


@pytest.fixture
def calendar(demo):
    return PayCalendar.objects.get(frequency="semimonthly")


def dates_of(frequency):
    return [day.isoformat() for day in catalog.current().years[2027].pay_dates[frequency]]


def refusal(response):
    return " ".join(response.context["inline_admin_formsets"][0].formset.non_form_errors())


@pytest.mark.parametrize(
    ("given", "count", "first"),
    [
        ({"frequency": "biweekly", "any_pay_date": "2026-12-18"}, 27, ["2027-01-01", "2027-01-15"]),
        ({"frequency": "weekly", "any_pay_date": "2027-06-03"}, 52, ["2027-01-07", "2027-01-14"]),
        ({"frequency": "semimonthly", "month_days": "5 and 20"}, 24, ["2027-01-05", "2027-01-20"]),
        ({"frequency": "monthly", "avoid_weekends": "on"}, 12, ["2027-01-29", "2027-02-26"]),
    ],
)
def test_adding_generates_real_dates(hr_client, year, given, count, first):
    PayCalendar.objects.all().delete()
    save(hr_client, ADD, plan_year=year.pk, **given)
    days = dates_of(given["frequency"])
    assert (len(days), days[:2]) == (count, first)


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"frequency": "weekly"}, "any_pay_date"),
        ({"frequency": "monthly", "month_days": "1, 15"}, "month_days"),
        ({"frequency": "monthly", "month_days": "32"}, "month_days"),
        ({"frequency": "semimonthly"}, "__all__"),
    ],
)
def test_a_calendar_that_cannot_be_generated_is_refused(hr_client, year, given, field):
    assert list(errors(save(hr_client, ADD, plan_year=year.pk, **given))) == [field]


@pytest.mark.parametrize("month_days", [(5, 20), (15, 31), (1, 15), (10, 25)])
@pytest.mark.parametrize("avoid_weekends", [False, True])
def test_next_year_follows_the_same_days_of_the_month(month_days, avoid_weekends):
    pattern = Pattern(Frequency.SEMIMONTHLY, month_days=month_days, avoid_weekends=avoid_weekends)
    for year in range(2026, 2040):
        assert Pattern.behind(Frequency.SEMIMONTHLY, pattern.dates(year)).dates(year + 1) == pattern.dates(year + 1)


def test_a_past_date_can_move_while_nobody_has_coverage(hr_client, calendar, set_date):
    set_date("2027-02-01")
    edit(hr_client, calendar, **{"dates-0-date": "2027-01-14"})
    assert dates_of("semimonthly")[0] == "2027-01-14"


def test_dates_stay_in_their_year_and_their_number_plausible(hr_client, calendar):
    assert "not in 2027" in refusal(edit(hr_client, calendar, **{"dates-0-date": "2026-12-31"}))
    assert "would have 22" in refusal(edit(hr_client, calendar, **{"dates-0-DELETE": "on", "dates-1-DELETE": "on"}))


class TestOnceSomeoneHasCoverage:
    @pytest.fixture(autouse=True)
    def _on_the_third_pay_date(self, ppo_record, set_date):
        set_date(date(2027, 2, 15))

    def test_a_past_date_is_closed_but_todays_can_move(self, hr_client, calendar):
        changes = {"dates-0-DELETE": "on", "dates-1-date": "2027-01-29", "dates-2-date": "2027-02-16"}
        edit(hr_client, calendar, **changes)
        assert dates_of("semimonthly")[:3] == ["2027-01-15", "2027-01-31", "2027-02-16"]

    def test_a_date_cannot_move_into_the_past(self, hr_client, calendar):
        assert "February 14, 2027 has passed" in refusal(edit(hr_client, calendar, **{"dates-2-date": "2027-02-14"}))

    def test_the_number_of_dates_is_fixed_because_past_premiums_used_it(self, hr_client, calendar):
        assert "must still be 24" in refusal(edit(hr_client, calendar, **{"dates-23-DELETE": "on"}))

    def test_neither_the_calendar_nor_its_year_can_be_deleted(self, hr_client, calendar, year):
        assert [hr_client.post(url_of(row, "delete"), {"post": "yes"}).status_code for row in (calendar, year)] == [
            403
        ] * 2
