from benefits_site.sign_in.accounts import user_for
from enrollment.dashboard.links import admin_url
from enrollment.models import Layout, PayRun, Settlement, SpecialCode
from tests.admin.visits import listed, text
from tests.ledger.desk import HDHP
from tests.policy.admin.pages import save


def test_hr_downloads_sees_what_differs_reissues_and_settles_and_the_employee_sees_it(desk, hr_client, client):
    def download(**button):
        return hr_client.post(admin_url("enrollment_export_payroll"), {"pay_date": "2027-01-15", **button})

    desk.submit(medical=HDHP, hsa=2400)
    first = download().getvalue()
    desk.on("01-10").submit("no_event", hsa=1200)

    page = text(hr_client.get(download().url))
    assert "1 row differs" in page
    assert "HSA, pre-tax $100.00 Add, toward $2,400.00 $50.00" in page
    assert download(again="").getvalue() == first
    assert b"hsa,50.00" in download(reissue="").getvalue()
    assert PayRun.objects.current().get(pay_date="2027-01-15").exported_by == "hr-test"

    desk.on("01-20")
    own = admin_url("enrollment_balance_change", desk.employee.pk)
    save(hr_client, f"{own}?not_taken=2027-01-15", **{"2027-medical-pre_tax": ""})
    assert "1 person owes money" in text(hr_client.get(admin_url("enrollment_export_changelist")))
    assert [each.amount for each in listed(hr_client, "balance")] == [50]
    assert "needs a reason" in text(save(hr_client, own, kind="write_off"))
    save(hr_client, own, kind="write_off", reason="PRIVATE", **{"2027-hsa-pre_tax": "$20"})
    save(hr_client, own, kind="check")
    hr_client.post(own, {"take_back": Settlement.objects.last().pk})

    client.force_login(user_for(desk.employee))
    page = text(client.get("/benefits/deductions/"))
    for words in ("You owe $30.00", "Not taken on January 15, 2027: $50.00 for HSA", "HSA Pre-tax $80.00"):
        assert words in page
    assert "PRIVATE" not in page


def test_hr_sets_the_cap_a_code_and_a_layout(enrolled, hr_client):
    add_layout, add_code = admin_url("enrollment_layout_add"), admin_url("enrollment_specialcode_add")
    assert "no column “ssn”" in text(save(hr_client, add_layout, name="Short", columns="ssn\namount"))
    save(hr_client, add_layout, name="Short", columns="deduction_code\namount", has_headings=None)
    for _ in range(2):
        second = save(hr_client, add_code, deducted_for="medical:PPO_STANDARD", code="PPO")
    assert "already has a code" in text(second)
    enrolled.on("01-20")
    save(hr_client, admin_url("enrollment_export_settings"), deduction_cap=3)

    files = [
        hr_client.post(admin_url("enrollment_export_payroll"), {"pay_date": day, "layout": Layout.objects.get().pk})
        for day in ("2027-01-15", "2027-01-31")
    ]

    assert [each.getvalue() for each in files] == [b"PPO,80.00\nFSA,50.00\n", b"PPO,80.00\nFSA,17.50\n"]
    assert SpecialCode.objects.count() == 1
