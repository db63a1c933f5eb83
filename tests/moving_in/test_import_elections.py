import io
import json
from datetime import date

import pytest
from django.core.management import call_command

from enrollment.ledger import decisions, defaults
from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import CoverageLine, Dependent, Email, EvidenceRequest, Record
from enrollment.payroll import loading, runs
from policy import catalog, rollover
from policy.models import Employee, Employer, PlanYear, Ssn
from policy.rules.dates import add_months
from tests.chat import Chat
from tests.employers import NAMES
from tests.moving_in.files import ELECTIONS, PAYCHECK, edited, go_to, payroll, run


def lines(employee_id, benefit):
    rows = CoverageLine.objects.current().filter(employee__employee_id=employee_id, benefit=benefit)
    return [row.line for row in rows.order_by("starts_on")]


def totals(employee_id):
    book = loading.book_of(Employee.objects.get(employee_id=employee_id), catalog.current()).reach(date.max)
    return {
        code: sum(each.paid for each in book.totals_on(date.max) if each.item.charge.benefit == code)
        for code in ("hsa", "healthcare_fsa", "medical")
    }


def messages(problems):
    return "\n".join(map(str, problems))


def test_payroll_goes_on_from_the_cutover_and_importing_again_changes_nothing(harbor):
    output = io.StringIO()
    call_command("import_elections", ELECTIONS, "--cutover", "2027-07-01", "--json", stdout=output)
    preview = json.loads(output.getvalue())
    assert (preview["counts"]["new"], preview["differences"], preview["warnings"]) == (2, [], [])
    assert not Record.objects.exists()

    assert run().applied
    assert payroll("2027-06-30") == {}
    assert payroll("2027-07-15") == payroll("2027-12-31") == PAYCHECK
    assert (totals("H-1")["healthcare_fsa"], totals("H-1")["medical"], totals("H-2")["hsa"]) == (2400, 12 * 294, 3000)
    [medical], [life] = lines("H-1", "medical"), lines("H-1", "life")
    assert [medical.began_on(), *(medical.began_on(each.id) for each in medical.people)] == [
        *[date(2019, 3, 4)] * 2,
        date(2021, 7, 9),
    ]
    assert life.amount_in_force == 400_000
    assert [each.amount for each in lines("H-2", "basic_life")] == [160_000]
    assert dict(Dependent.objects.values_list("first_name", "sex")) == {"Noel": "M", "Wren": "F"}
    assert not Email.objects.exists()
    assert not EvidenceRequest.objects.exists()

    assert not run().has_work
    assert Record.objects.count() == 2


def test_an_old_systems_own_words_give_the_same_cover(harbor):
    run()
    text = """Employee #;Benefit Type;Plan Name;Relation;Name;DOB;Effective Date;Coverage Amount;YTD;Per Paycheck;Share
h-1;HEALTH;ppo;Employee;Calloway, Iris;5/14/1982;3/4/2019;;;$294.00;
h-1;HEALTH;ppo;Husband;Calloway, Noel;1/20/1981;3/4/2019;;;$294.00;
h-1;HEALTH;;Daughter;Calloway, Wren;7/9/2021;3/4/2019;;;$294.00;
H-1;Dental;Waived;;;;;;;;
H-1;FSA;;;;;1/1/2027;$2,400.00;$1,200.00;100;
H-1;Voluntary Life;;;;;1/1/2020;4x;;36;
H-1;Primary Beneficiary;;Husband;Noel Calloway;;;;;;100%
H-2;National HDHP;;;;;8/19/2024;;;;
H-2;Health Savings Account;HSA;;;;1/1/2027;3k;1500;125;
Total;;;;;;;;;555;
"""
    report = run(text, apply=False)
    assert (report.errors, report.differences, report.changed, report.new) == ([], [], [], [])


def test_what_cannot_be_used_names_its_row_column_and_cause(harbor):
    for edit, fault in [
        (("H-2,hsa", "H-9,hsa"), "Row 9, employee_id: “H-9” is nobody's ID"),
        (("H-2,hsa", "H-2,Pet"), "Row 9, benefit: “Pet” is not a benefit in 2027"),
        (("HDHP", "Gold"), "Row 8, plan: “Gold” is not a plan of Medical"),
        (("HDHP", ""), "Row 8, plan: Say which plan"),
        (("HDHP", "PPO"), "Row 9, benefit: Tomas Weber is on no medical plan that allows an HSA"),
        (("PPO,child", "PPO,mother"), "Row 4, relationship: “mother” cannot be covered"),
        (("PPO,child", "PPO,"), "Row 4, relationship: The name or birth date is not Iris Calloway's"),
        (("National PPO,child", "HDHP,child"), "Row 4, plan: Row 2 says otherwise"),
        (("Calloway,2021-07-09", "Calloway,"), "Row 4, birth_date: Wren Calloway needs a birth date"),
        (("Calloway,2021-07-09", "Calloway,1999-07-09"), "Row 4, birth_date: Wren Calloway passed the age limit"),
        (("2400,1200", "2400,"), "Row 5, paid_so_far: Say what was paid"),
        (("400000", "3"), "Row 6, amount: 3 is too little for dollars"),
        (("400000", "lots"), "Row 6, amount: “lots” is not an amount"),
        ((",,100\n", ",,60\n"), "Row 7, percent: The shares of this kind of beneficiary come to 60%"),
    ]:
        assert fault in messages(run(edited(edit)).errors)
    assert "2026 plan year, which is not set up" in messages(run(cutover="2027-01-01", year=2026).errors)
    assert not Record.objects.exists()


def test_cover_that_the_rules_would_refuse_is_kept_and_named(harbor):
    Employee.objects.filter(employee_id="H-2").update(status="terminated", termination_date=date(2027, 5, 10))
    older = "H-1,Medical,,child,Ash,Calloway,2001-03-09,,2019-03-04\nH-1,Dental,Base dental,,,,,,2019-03-04\n"
    joined = "H-1,Dental,,spouse,Noel,Calloway,,,2027-04-01\n"
    report = run(edited(("400000", "655000"), ("2400,1200", "3400,1200"), then=older + joined))

    for words in ("keeps Extra life", "over their limit", "Ash Calloway passed the age limit", "ends with their job"):
        assert words in messages(report.warnings)
    assert {(each.benefit, str(each.ours)) for each in report.differences} == {
        ("life", "58.95"),
        ("healthcare_fsa", "183.33"),
        ("hsa", "0.00"),
    }
    assert [(each.starts_on.month, len(each.people)) for each in lines("H-1", "dental")] == [(1, 0), (4, 1)]
    assert lines("H-2", "medical")[0].ends_on == date(2027, 5, 31)
    assert {who for who, _ in payroll("2027-07-15")} == {"H-1"}
    assert not Email.objects.exists()


def test_a_corrected_file_replaces_the_import_and_not_a_birth_reported_since(harbor):
    run(edited(("2021-07-09,F", "2021-07-19,F"), ("H-2,hsa,,,,,,,2027-01-01,3000,1500,125.00,", "H-2,legal")))
    wren = Dependent.objects.get(first_name="Wren")
    assert len(run().changed) == 2
    wren.refresh_from_db()
    assert (wren.birth_date, Dependent.objects.count(), lines("H-2", "legal")) == (date(2021, 7, 9), 2, [])
    assert payroll("2027-07-15") == PAYCHECK

    go_to("2027-07-20")
    chat = Chat("H-1")
    chat.send("We had a baby on June 28", "Lily Calloway, born June 28, 2027", "Keep the rest as it is.")
    birth = chat.submit()
    corrected = edited(("400000", "300000"), ("National PPO", "HDHP"), ("2400,1200", "2400,1100"))
    assert "life event waiting" in messages(run(corrected).warnings)
    decisions.decide_event(birth, approved=True, today=date(2027, 7, 20), by=None)

    assert "has since submitted stands: Medical" in messages(run(corrected).warnings)
    assert [(each.plan_code, len(each.people)) for each in lines("H-1", "medical")] == [("PPO", 2), ("PPO", 3)]
    held = EmployeeFile.of(birth.employee_id).holding(catalog.current().years[2027]).elections
    assert (held.choice("medical").plan, held.amount("life"), len(held.people)) == ("PPO", 300_000, 3)
    assert payroll("2027-07-31")["H-1", "arrears"] == "-9.00"
    assert totals("H-1")["healthcare_fsa"] == 2400
    assert not run(corrected).has_work
    runs.close(date(2027, 7, 20))
    assert "cutover cannot be later" in messages(run(cutover="2027-07-16").errors)


def test_limits_count_what_the_old_system_took(harbor):
    run(edited(("3000,1500", "5000,3000")))
    assert totals("H-2")["hsa"] == 4500 - 1200


def test_last_years_elections_are_what_the_default_keeps(harbor):
    rollover.copy_into_next_year(PlanYear.objects.get(), date(2027, 11, 1), date(2027, 11, 15))
    go_to("2027-11-20")
    year = PlanYear.objects.get(year=2028)
    assert "no 2027 elections are on file" in defaults.nothing_to_keep(year)
    assert "2027 plan year" in run(cutover="2028-01-01").notes["year"]
    assert not defaults.nothing_to_keep(year)
    call_command("apply_default", "2028")

    assert payroll("2027-12-31") == {}
    assert payroll("2028-01-15").keys() == PAYCHECK.keys() - {("H-1", "healthcare_fsa")}
    assert lines("H-1", "life")[-1].amount_in_force == 400_000


def test_those_not_in_the_file_get_what_is_automatic_unless_they_can_still_enroll(harbor, hire):
    hire(employee_id="H-3")
    hire(employee_id="H-4", hire_date="2027-06-20")
    hire(employee_id="H-5", weekly_hours=10)
    run()
    assert set(Record.objects.values_list("employee__employee_id", flat=True)) == {"H-1", "H-2", "H-3"}
    assert lines("H-3", "basic_life")
    assert not lines("H-3", "medical")
    assert not run().has_work


def test_social_security_numbers_are_kept_only_where_the_employer_keeps_them(harbor):
    text = edited(("percent\n", "percent,ssn\n"), ("M,2019-03-04,,,,", "M,2019-03-04,,,,,219-09-9999"))
    assert (run(text).ignored, Ssn.objects.count()) == (["ssn"], 0)
    Employer.objects.update(keeps_ssns=True)
    assert run(text, apply=False).fingerprint() == run(text).fingerprint()
    assert Ssn.objects.get().person == Dependent.objects.get(first_name="Noel").key
    assert not run(text).has_work


@pytest.mark.parametrize("name", NAMES)
def test_any_employers_cover_costs_what_the_preview_said(name, employer, hire):
    plan_year = employer(name)
    cutover = add_months(plan_year.starts_on, 3)
    go_to(cutover.isoformat())
    schedule, own = plan_year.schedules[0], next((each.code for each in plan_year.classes if each.eligible), "")
    robin = hire(pay_frequency=schedule.frequency, **{"class": own} if own else {})
    plan = plan_year.by_code["medical"].plans[0].name
    text = f"""employee_id,benefit,plan,relationship,first_name,birth_date,amount,paid_so_far,deduction
T-1,medical,{plan},,,,,,0.01
T-1,medical,,wife,Lee,1988-05-04,,,
T-1,dependent_care,,,,,2000,450,0.01
"""
    text = text if "dependent_care" in plan_year.by_code else text.partition("T-1,dependent")[0]
    report = run(text, cutover=cutover.isoformat())
    assert not report.errors

    days = plan_year.dates_of(plan_year.schedule_key(robin.snapshot()))
    taken = payroll(next(day for day in days if day >= cutover).isoformat())
    assert report.differences
    assert ("T-1", "arrears") not in taken
    for each in report.differences:
        assert taken.get(("T-1", each.benefit), "0.00") == f"{each.ours:.2f}"
