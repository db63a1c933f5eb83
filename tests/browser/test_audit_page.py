from playwright.sync_api import expect

from enrollment.dashboard.links import admin_url
from tests.money.conftest import company  # noqa: F401
from tests.money.test_reconciliation import BILL


def test_hr_drops_in_a_bill_corrects_a_match_and_takes_the_list(company, hr_user, sign_in, page, check_accessibility):  # noqa: F811
    sign_in(hr_user)
    page.goto(admin_url("enrollment_comparison_changelist"))
    page.get_by_role("link", name="A carrier's bill").click()
    bill = {"name": "bill.csv", "mimeType": "text/csv", "buffer": BILL.replace(",Premium", ",Owed").encode()}
    page.get_by_label("Drop the bill here").set_input_files(bill)

    page.get_by_label("Owed").select_option(label="Whole premium")
    page.get_by_role("button", name="Compare again").click()
    expect(page.get_by_role("heading", name="$1,829.00 at stake for this month")).to_be_visible()
    check_accessibility(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the list").click()
    assert "T-3,Cy Young,Medical,,880.00,880.00" in download.value.path().read_text("utf-8")

    page.set_viewport_size({"width": 390, "height": 844})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
