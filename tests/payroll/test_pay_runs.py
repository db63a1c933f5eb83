import io
from datetime import date
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command

from enrollment.models import Balance, Layout, Paycheck, PayRun, Settlement, SpecialCode
from enrollment.payroll import runs, settling
from policy import catalog
from policy.models import DeductionCode, Employee, Employer, PayDate, PlanYear
from tests.exports.files import output, paycheck, payroll, roster
from tests.ledger.desk import EPO, HDHP, PPO, Desk, add_next_year, hire
from tests.policy.rules.cases import CHILD, PARTNER, day, person


def export(pay_date, *options):
    """The file, and what the command said of it."""
    out, said = io.StringIO(), io.StringIO()
    call_command("export_payroll", f"--pay-date={day(pay_date)}", *options, stdout=out, stderr=said)
    return out.getvalue(), said.getvalue()


def amounts(pay_date):
    return {benefit: Decimal(amount) for benefit, (amount, _) in paycheck(day(pay_date)).items() if Decimal(amount)}


def balance():
    return Balance.objects.get().amount


def test_a_change_after_the_export_is_settled_by_the_next_run_and_the_closed_one_never_changes(enrolled):
    given, said = export("03-15", "--by=Harper")
    assert "is stored" in said
    assert PayRun.objects.get().exported_by == "Harper"

    enrolled.approve(enrolled.on("03-12").submit("birth", "03-02", people=[person("Mia", "child", "03-02")]))
    enrolled.on("03-16")
    Employee.objects.update(first_name="Renamed")
    DeductionCode.objects.update(code="NEW")

    assert export("03-15")[0] == export("03-15", "--preview")[0] == given
    assert balance() == 65
    assert amounts("03-31") == {"medical": 145, "healthcare_fsa": 50, "arrears": 65}
    enrolled.on("04-01").run_daily()
    assert (balance(), PayRun.objects.filter(is_closed=False).count()) == (0, 0)


def test_until_its_date_a_run_is_replaced_and_the_rows_that_differ_are_counted(desk):
    desk.submit(medical=HDHP, hsa=2400)
    export("01-15")
    assert "0 rows differ" in export("01-15")[1]

    desk.on("01-14").submit("no_event", hsa=1200)
    desk.on("01-15")

    assert "1 row differs" in export("01-15")[1]
    desk.on("01-16")
    assert (amounts("01-15")["hsa"], amounts("01-31")["hsa"]) == (50, 50)
    assert Paycheck.objects.filter(run__pay_date="2027-01-15").count() == 1


def test_an_hsa_change_that_misses_the_years_last_file_is_settled_in_january(desk):
    add_next_year()
    desk.submit(medical=HDHP, hsa=2400)
    desk.on("12-28")
    assert amounts("12-31")["hsa"] == 100

    desk.on("12-30").submit("no_event", hsa=2700)
    desk.on("2028-01-02")

    assert (amounts("12-31")["hsa"], amounts("2028-01-15")) == (100, {"hsa": 300})
    assert desk.total("hsa") == 2700


def test_a_pay_date_that_is_moved_after_its_export_is_taken_once(enrolled):
    export("01-15")
    PayDate.objects.filter(date="2027-01-15").update(date="2027-01-14")
    catalog.mark_edited()
    enrolled.on("01-20")

    assert amounts("01-14") == amounts("01-31") == {"medical": 80, "healthcare_fsa": 50}
    assert enrolled.total("medical") + enrolled.total(None) == 24 * 80


def test_the_cap_takes_premiums_then_arrears_then_accounts_and_carries_the_rest(demo):
    add_next_year()
    desk = Desk(hire(1, annual_salary=42000, hire_date=date(2027, 11, 2)))
    desk.on("11-10").submit("new_hire", medical=PPO, people=[CHILD], healthcare_fsa=3300, dependent_care=4850)

    # $4,220 is due from a paycheck of $1,750.
    assert amounts("12-15") == {"medical": 145, "healthcare_fsa": 730}
    # A raise does not reach a pay date that has passed, however late that closes.
    desk.on("2028-01-05").edit(annual_salary=84000)
    assert sum(amounts("12-31").values()) == 875
    assert balance() == 2 * (4220 - 875)
    assert sum(amounts("2028-01-15").values()) == 1750
    assert (desk.total("healthcare_fsa"), desk.total("dependent_care")) == (3300, 4850)


def test_what_was_not_taken_is_owed_until_it_is_paid_by_check_or_written_off(enrolled):
    employee, today = enrolled.on("02-02").employee, enrolled.today
    runs.close(today)
    run = runs.run_of(day("01-31"))
    taken = settling.taken_in(run, employee)
    medical, fsa = taken

    settling.record(employee, Settlement.Kind.NOT_TAKEN, taken, today=today, run=run)
    assert (balance(), amounts("02-15")) == (130, {"medical": 80, "healthcare_fsa": 100, "arrears": 80})

    for kind, amount, extra, cause in [
        (Settlement.Kind.NOT_TAKEN, 1, {"run": run}, r"more than the \$0.00 that the paycheck took"),
        (Settlement.Kind.CHECK, 81, {}, r"more than the \$80.00 that is owed"),
        (Settlement.Kind.WRITE_OFF, 10, {}, "needs a reason"),
    ]:
        with pytest.raises(ValidationError, match=cause):
            settling.record(employee, kind, {medical: Decimal(amount)}, today=today, **extra)
    settling.record(employee, Settlement.Kind.CHECK, {medical: Decimal(30), fsa: Decimal(50)}, today=today)
    settling.record(employee, Settlement.Kind.WRITE_OFF, {medical: Decimal(50)}, today=today, reason="Hardship")
    assert (balance(), amounts("02-15")) == (0, {"medical": 80, "healthcare_fsa": 50})

    # Coverage turns out never to have begun. They get back what they paid, and not what was written off.
    enrolled.leave("2026-12-20")
    assert amounts("02-15") == {"healthcare_fsa": -100, "arrears": -110}


def test_codes_go_by_plan_and_tax_and_arrears_can_keep_their_own(desk):
    SpecialCode.objects.create(benefit="medical", plan=PPO, code="PPO")
    SpecialCode.objects.create(benefit="medical", tax_treatment="post_tax", code="MEDPOST")
    Employer.objects.update(arrears_under_own_code=True)
    catalog.mark_edited()
    desk.submit(medical=PPO)
    change = desk.on("01-20").submit("birth", "01-10", people=[person("Mia", "child", "01-10")], medical=EPO)
    desk.approve(change)

    assert [(row["deduction_code"], row["benefit"], row["action"]) for row in payroll("2027-01-31")] == [
        ("PPO", "medical", "stop"),
        ("MED", "medical", "add"),
        ("MED", "arrears", "add"),
    ]
    Desk(hire(1)).submit(medical=EPO, people=[PARTNER])
    assert {row["deduction_code"] for row in payroll("2027-02-15") if row["tax_treatment"] == "post_tax"} == {"MEDPOST"}


def test_a_saved_layout_shapes_the_file(enrolled):
    columns = '"ACME" = Co Code\r\nEmployee ID = File #\r\n\r\nlast_name\r\npay_date = =Date\r\namount'
    Layout.objects.create(name="ADP", columns=columns, date_format="%m/%d/%Y", changes_only=True)

    assert export("01-15", "--layout=adp")[0].splitlines() == [
        "Co Code,File #,last_name,'=Date,amount",
        "ACME,E-1042,Rivera,01/15/2027,80.00",
        "ACME,E-1042,Rivera,01/15/2027,50.00",
    ]
    assert export("01-31", "--layout=ADP")[0].count("\n") == 1


def test_a_layout_or_a_date_that_cannot_be_used_stores_nothing(enrolled):
    Layout.objects.create(name="Old", columns="ssn\namount")
    enrolled.on("03-01")

    for arguments, cause in [
        (("03-15", "--layout=Gusto"), "no layout named “Gusto”. The saved ones are: Old."),
        (("03-15", "--layout=Old"), "no column “ssn”"),
        (("03-14",), "not a pay date"),
    ]:
        with pytest.raises(CommandError, match=cause):
            export(*arguments)
    assert not PayRun.objects.exists()


def test_two_people_exporting_at_once_get_one_run(enrolled, monkeypatch):
    add_up, others = runs._add_up, []

    def while_it_is_being_written(draft):
        monkeypatch.undo()
        others.append(runs.export(draft.pay_date, "Second"))
        add_up(draft)

    monkeypatch.setattr(runs, "_add_up", while_it_is_being_written)
    first = runs.export(day("01-15"), "First")

    assert first.run == others[0].run == PayRun.objects.get()
    assert (first.is_new, Paycheck.objects.count()) == (False, 1)


@pytest.mark.parametrize("cause", ["a new plan year's rule", "an edit of the rule"])
@pytest.mark.parametrize("days_late", [0, 75])
def test_the_daily_run_gives_the_same_cents_whenever_it_runs(desk, cause, days_late):
    next_year = PlanYear.objects.filter(pk=add_next_year().pk)
    desk.submit(medical=PPO)
    desk.on("11-05").submit(medical=PPO, healthcare_fsa=1200)
    desk.on("12-20" if "year" in cause else "2028-01-01")
    next_year.update(minimum_hours=45)
    catalog.mark_edited()

    desk.on(date.fromordinal(date(2028, 1, 1).toordinal() + days_late)).run_daily()

    in_2028 = [(str(each.pay_date), each.amount) for each in desk.deductions() if each.pay_date.year == 2028]
    assert in_2028 == [("2028-01-15", 80), ("2028-01-15", 50), ("2028-01-31", 80), ("2028-01-31", 50)]
    assert [task.due_on for task in desk.tasks("cobra")] == [date(2028, 1, 31)]


def test_the_roster_gives_each_person_their_own_last_day(desk):
    desk.submit(medical=PPO, people=[person("Jo", "child", "2001-07-17"), CHILD])

    assert {row["name"]: row["ends_on"] for row in roster("2027-03-01")} == {
        "Alex Rivera": "2027-12-31",
        "Jo": "2027-07-31",
        CHILD.name: "2027-12-31",
    }
    assert output("export_roster", "--as-of=2027-08-01").count("\n") == 3
