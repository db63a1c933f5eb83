from datetime import date

import pytest

from policy import catalog
from policy.models import PayCalendar
from policy.rules.codes import Frequency
from policy.rules.timing import Schedule
from policy.setup.calendars import Pattern, a_year_on
from tests.policy.admin.pages import edit, errors, save, url_of

ADD = "/admin/policy/paycalendar/add/"


@pytest.fixture
def calendar(demo):
    return PayCalendar.objects.get(frequency="semimonthly")


def dates_of(frequency):
    return [day.isoformat() for day in catalog.current().years[2027].pay_dates[frequency]]


def refusal(response):
    return " ".join(errors(response).values())


@pytest.mark.parametrize(
    ("given", "count", "first"),
    [
        ({"frequency": "biweekly", "first_pay_date": "2026-12-18"}, 27, ["2027-01-01", "2027-01-15"]),
        ({"frequency": "weekly", "first_pay_date": "2027-06-03"}, 52, ["2027-01-07", "2027-01-14"]),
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
        ({"frequency": "weekly"}, "first_pay_date"),
        ({"frequency": "monthly", "month_days": "1, 15"}, "month_days"),
        ({"frequency": "monthly", "month_days": "32"}, "month_days"),
        ({"frequency": "semimonthly"}, "name"),
    ],
)
def test_a_calendar_that_cannot_be_generated_is_refused(hr_client, year, given, field):
    assert list(errors(save(hr_client, ADD, plan_year=year.pk, **given))) == [field]


@pytest.mark.parametrize("month_days", [(5, 20), (15, 31), (1, 15), (10, 25)])
@pytest.mark.parametrize("avoid_weekends", [False, True])
def test_next_year_follows_the_same_days_of_the_month(month_days, avoid_weekends):
    pattern, plain = Pattern(month_days, avoid_weekends), Schedule(name="Pay", frequency=Frequency.SEMIMONTHLY)
    for year in range(2026, 2040):
        for month in (1, 7):
            first, second = date(year, month, 1), date(year + 1, month, 1)
            copy = a_year_on(plain.but(dates=pattern.dates(plain, first)), first)
            assert (copy.dates or copy.regular_dates(second)) == pattern.dates(plain, second)


def test_a_past_date_can_move_while_nobody_has_coverage(hr_client, calendar, set_date):
    set_date("2027-02-01")
    edit(hr_client, calendar, **{"dates-0-date": "2027-01-14"})
    assert dates_of("semimonthly")[0] == "2027-01-14"


def test_dates_stay_in_their_year_and_their_number_plausible(hr_client, calendar):
    assert "outside the 2027 plan year" in refusal(edit(hr_client, calendar, **{"dates-0-date": "2026-12-20"}))
    assert "would have 22" in refusal(edit(hr_client, calendar, **{"dates-0-DELETE": "on", "dates-1-DELETE": "on"}))


def test_january_1_can_move_to_december_31_and_the_calendars_history_shows_it(hr_client, year):
    calendar = PayCalendar.objects.get(frequency="biweekly")
    edit(hr_client, calendar, first_pay_date="2027-01-01")
    edit(hr_client, calendar, **{"dates-0-date": "2026-12-31"})

    assert dates_of("biweekly")[:2] == ["2026-12-31", "2027-01-15"]
    history = hr_client.get(url_of(calendar, "history"), follow=True)
    assert "from January 1, 2027 to <strong>December 31, 2026" in history.text


def test_a_calendar_for_some_employees_goes_ahead_of_the_one_for_everyone(hr_client, year):
    save(hr_client, ADD, frequency="semimonthly", name="Ten months", skip_months=[7, 8], **{"when-state": "Oregon"})
    first = catalog.current().years[2027].schedules[0]
    assert (first.name, first.when.state, len(dates_of(first.key))) == ("Ten months", ("OR",), 20)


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
