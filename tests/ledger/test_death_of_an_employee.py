import pytest
from django.core.management import call_command

from enrollment.exports import roster
from enrollment.notifications import addresses
from tests.ledger.desk import HDHP
from tests.policy.rules.cases import CHILD, SPOUSE, day

HEADINGS = "Employee ID,First Name,Last Name,Birth Date,Hire Date,Status,Weekly Hours,Annual Salary,Pay Frequency"


@pytest.fixture
def census(desk, tmp_path):
    def load(status, left="2027-03-02"):
        path = tmp_path / "census.csv"
        row = f"E-1042,Alex,Rivera,1985-08-22,2024-06-10,{status},40,78000,Semimonthly,{left}"
        path.write_text(f"{HEADINGS},Termination Date\n{row}\n")
        call_command("import_census", str(path), "--apply")
        desk.employee.refresh_from_db()

    return load


def members(on):
    return {(row.name, row.benefit) for row in roster.rows(day(on))}


def test_their_own_coverage_stops_and_hr_is_told_whom_they_leave(desk, census, mailoutbox):
    desk.submit(medical=HDHP, people=[SPOUSE, CHILD], hsa=2400, life=1, long_term_disability=True)
    desk.on("03-05")

    census("Deceased")
    census("Terminated")

    assert desk.paycheck("03-15") == desk.paycheck("03-31") == {}
    assert ("Alex Rivera", "life") in members("03-02")
    assert members("03-03") == members("03-31") == {(SPOUSE.name, "medical"), (CHILD.name, "medical")}
    assert not members("04-01")
    assert not addresses.is_reachable(desk.employee)
    assert not list(mailoutbox)
    [task] = desk.tasks()
    assert (task.kind, task.due_on) == ("cobra", day("04-01"))
    assert f"People: {SPOUSE.name}, {CHILD.name}." in task.detail
    assert "supplemental life. Beneficiaries: " in task.detail


def test_a_death_first_entered_as_a_termination_and_then_taken_back(desk, census):
    desk.submit(medical=HDHP)
    desk.on("03-20")
    census("Terminated")

    census("Deceased")
    assert [task.kind for task in desk.tasks()] == ["review"]
    assert desk.paycheck("03-31") == {"arrears": -desk.paycheck("03-15")["medical"]}

    census("Active", "")
    assert members("06-01") == {("Alex Rivera", "medical")}
