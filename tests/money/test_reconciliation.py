import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from enrollment.dashboard.links import admin_url
from enrollment.models import PayRun
from enrollment.reconciliation import cells
from enrollment.reconciliation.audit import Audit
from enrollment.reconciliation.subjects import Bill, Register
from tests.admin.visits import text
from tests.exports.files import output
from tests.policy.rules.cases import day

#: Each says the same: Ana's dental is missing, Ben's HSA is short, and Cy has left.
REGISTERS = {
    "a row for each code": """Employee ID,Employee Name,Check Date,Code,Description,Amount,YTD
T-1,"Munoz, Ana",07/15/2027,MED,Medical,158.00,2054.00
T-1,"Munoz, Ana",07/15/2027,MED,Medicare,52.86,687.18
T-1,"Munoz, Ana",07/15/2027,401K,Retirement,6%,1300.00
T-2,"O'Hara, Ben",07/15/2027,MEDPT,Medical post-tax,21.00,273.00
T-2,"O'Hara, Ben",07/15/2027,HSA,HSA,90.00,1170.00
T-2,"O'Hara, Ben",07/15/2027,HSAER,HSA employer,62.50,812.50
T-3,"Young, Cy",07/15/2027,MED,Medical,49.00,637.00
T-4,"Chen, Di",06/30/2027,MED,Medical,49.00,588.00
T-4,"Chen, Di",07/15/2027,MED,Medical,49.00,637.00
T-4,"Chen, Di",07/15/2027,LEGAL,Legal,9.13,118.69
""",
    "a column for each code": """Deduction register
File #;Name;Medical Pre-Tax;Medical Post-Tax;Medical YTD;Dental;HSA EE;HSA ER;Legal plan;Medicare;Total
T-001;Ana Muñoz;($158.00);;2054;-;;;;(52.86);(210.86)
T-002;Ben OHara;;($21.00);273;;(90.00);62.50;;(52.86);(163.86)
T-003;Cy Young;(49.00);;637;;;;;(52.86);(101.86)
T-004;Di Chen;(49.00);;637;0.00;;;(9.13);(52.86);(110.99)
;;(256.00);(21.00);3601;;(90.00);62.50;(9.13);(211.44);(587.57)
""",
    "names above their rows": """Employee,DOB,Deduction,Current
"MUNOZ, ANA M",3/14/77,Medical PPO,158
,,Employee Total,158
"OHARA, BEN",8/22/85,Medical,21
,,Health Savings,90
"YOUNG JR, CY",11/30/90,Medical PPO,49
"CHEN, DI",1/25/82,,
,,Medical PPO,49
,,Legal,9.13
Company totals,,,
,,Medical PPO,256
""",
    "a section for each code": """Emp No,Name,Amount
Medical
T-1,Ana Muñoz,158.00
T-2,Ben O'Hara,21.00
T-3,Cy Young,49.00
T-4,Di Chen,49.00
Total,,277.00
401K
T-4,Di Chen,200.00
HSA
T-2,Ben O'Hara,90.00
Legal
T-4,Di Chen,9.13
""",
}
BILL = """National Health,Invoice for July 2027
Member ID,Member Name,Relationship,Date of Birth,Plan,Coverage,Coverage Month,Premium
N881,"MUNOZ, ANA",Subscriber,03/14/1977,National PPO,EE+CH,Jul 2027,$880.00
N882,"MUNOZ, TEO",Child,05/04/2019,National PPO,EE+CH,Jul 2027,$704.00
N883,"O'HARA, BENJAMIN",Subscriber,08/22/1985,National HDHP,EE,Jul 2027,$640.00
N884,"YOUNG, CY",Subscriber,11/30/1990,National PPO,EE,Jul 2027,$880.00
N885,"CHEN, DI",Subscriber,01/25/1982,National PPO,EE,Jul 2027,"$1,760.00"
N885,"CHEN, DI",Subscriber,01/25/1982,National PPO,EE,Jul 2027,($880.00)
N885,"CHEN, DI",Subscriber,01/25/1982,National PPO,EE,Jun 2027,$12.00
N886,"STONE, PAT",Subscriber,02/17/1970,Base dental,EE,Jul 2027,$44.00
,Total due,,,,,,"$4,040.00"
"""


def found(audit):
    assert audit.report.errors == []
    return {(e["employee_id"], e["benefit"], e["ours"], e["theirs"]) for e in (d.as_json() for d in audit.differences)}


def test_registers_as_payroll_systems_lay_them_out(company):
    for name, register in REGISTERS.items():
        audit = Audit(Register(day("07-15")), {}, {}).run(register.encode())
        expected = {
            ("T-1", "dental", "27.50", None),
            ("T-2", "hsa", "100.00", "90.00"),
            ("T-3", "medical", None, "49.00"),
        }
        assert (name, found(audit), audit.doubts) == (name, expected, [])
        assert str(audit.at_stake) == "86.50"
        assert audit.differences[0].cause == "Left on June 12, still deducted"


def test_a_bill_with_dependents_credits_and_no_ids(company):
    def audit(bill):
        return Audit(Bill("NATIONAL", day("07-01")), {}, {}).run(bill.encode())

    result = audit(BILL)
    assert [(each.name, str(each.over), each.cause) for each in result.differences] == [
        ("Cy Young", "880.00", "Left on June 12, still billed"),
        ("Ben O'Hara", "-768.00", "The price without Jo Park"),
        ("Ana Muñoz", "-137.00", "Enrolled, but not billed"),
        ("STONE, PAT", "44.00", "Not among your employees"),
    ]
    assert [(each.row, each.employee_id) for each in result.doubts] == [(5, "T-2")]
    assert result.warnings == ["Not compared: 1 row for June 2027."]
    assert found(audit("Member ID,Premium\nT-1,1721\nT-2,1408\nT-4,880")) == set()
    assert found(audit("ID,Medical plan,Medical premium\nT-1,PPO,1584\nT-2,HDHP,1408\nT-4,PPO,880")) == set()
    assert "is not a known relationship" in str(audit(BILL.replace("Subscriber", "Titular")).report.errors[0])
    assert audit("ID,Month,Premium\nT-1,01.07.2027,n/a").differences[0].cause == "The row has no amount"
    assert str(audit("ID,Premium\nT-1,TBD").report.errors[0]).startswith("Row 2, Premium: “TBD” is not an amount")


def test_our_own_files_agree_and_the_audit_stores_no_run(company, tmp_path):
    def audit(content, *options):
        (tmp_path / "file.csv").write_text(content)
        return json.loads(output("audit", options[0], tmp_path / "file.csv", *options[1:], "--json"))["differences"]

    register = output("export_payroll", "--pay-date=2027-07-31", "--preview")
    bill = output("export_premiums", "--month=2027-07", "--carrier=NATIONAL")
    assert audit(register, "--payroll", "--pay-date=2027-07-31") == []
    assert audit(bill, "--bill", "--carrier=NATIONAL", "--month=2027-07") == []
    [wrong] = audit(bill.replace("880.00", "640.00"), "--bill", "--carrier=NATIONAL", "--month=2027-07")
    assert (wrong["ours"], wrong["theirs"]) == ("880.00", "640.00")
    assert wrong["cause"] == "At the rate for National HDHP, not National PPO"
    with pytest.raises(CommandError, match="Nothing was compared"):
        audit(register, "--payroll", "--pay-date=2027-08-15")
    assert not PayRun.objects.filter(pay_date__gte="2027-07-31").exists()


def test_hr_matches_columns_and_codes_once(company, hr_client):
    def upload(**matches):
        file = SimpleUploadedFile("register.csv", b"Who,Code,Took\nT-1,X1,158\nT-1,DEN,27.50\nT-3,X1,49\n")
        posted = {"file": file, "pay_date": "2027-07-15", "kind": "register", **matches}
        return text(hr_client.post(admin_url("enrollment_comparison_changelist"), posted))

    assert "No column was recognized as the amount" in upload()
    assert "not compared: X1" in upload(**{"column-who": "employee_id", "column-took": "amount"})
    upload(**{"code-x1": "medical"})
    assert "Left on June 12, still deducted None $49.00 +$49.00" in upload()


@pytest.mark.parametrize("spelling", ["-1234.5", "($1,234.50)", "$(1,234.50)", "1,234.50-", "1234.50 CR", "-1.234,50"])
def test_a_credit_however_it_is_spelled(spelling):
    assert str(cells.money(spelling)) == "-1234.50"
