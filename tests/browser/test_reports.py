from playwright.sync_api import expect

from enrollment.admin.reports import REPORTS
from tests.reports.conftest import staff  # noqa: F401

SHOWN = ["National PPO", "By month", "No reason given", "Left", "Kit Vale", "1 of 2 has named nobody"]


def test_a_broker_opens_every_report(staff, page, check_accessibility):  # noqa: F811
    page.goto("/")
    page.get_by_role("button", name="Sign in as a broker").click()
    check_accessibility(page)
    for report, shown in zip(REPORTS, SHOWN, strict=True):
        page.set_viewport_size({"width": 1280, "height": 800})
        page.get_by_role("link", name=report.title).click()
        expect(page.locator(".hr-card").get_by_text(shown).first).to_be_visible()
        check_accessibility(page)
        page.set_viewport_size({"width": 390, "height": 844})
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_text("utf-8").endswith("T-1,Test N1,Company-paid life and AD&D,,\n")
