from pathlib import Path

from django.contrib.auth.models import Permission
from playwright.sync_api import expect

from policy.models import Employer
from tests.browser.chat_page import PHONE, fits_the_width
from tests.carriers.conftest import MORGAN, SAM, add_carrier
from tests.carriers.edi import check_syntax, members
from tests.ledger.desk import PPO, Desk


def test_details_reach_the_carrier(page, alex, hr_user, sign_in, check_accessibility):
    def look():
        check_accessibility(page)
        for size in (PHONE, {"width": 1280, "height": 800}):
            page.set_viewport_size(size)
            assert fits_the_width(page)

    add_carrier()
    Employer.objects.update(keeps_ssns=True)
    Desk(alex).submit(people=[MORGAN, SAM], medical=PPO)
    sign_in()
    page.goto("/benefits/details/")
    own = page.get_by_role("group", name="Alex Rivera")
    own.get_by_label("Sex").select_option("Male")
    own.get_by_label("State").select_option("OR")
    for label, text in {"Street": "12 Elm St", "City": "Salem", "ZIP": "97301", "Social": "078-05-1120"}.items():
        own.get_by_label(label).fill(text)
    page.get_by_role("button", name="Save").click()
    expect(own).to_contain_text("•••-••-1120 is on file")
    look()

    hr_user.user_permissions.add(Permission.objects.get(codename="export_ssn"))
    sign_in(hr_user)
    page.goto("/admin/")
    page.get_by_role("link", name="Carrier files", exact=True).first.click()
    page.get_by_role("link", name="National Health").click()
    page.get_by_text("Its 834 files").click()
    page.get_by_label("A full file is").select_option("RX")
    page.get_by_label("HSA", exact=True).check()
    look()
    page.get_by_role("button", name="Save").first.click()
    page.goto("/admin/enrollment/carrierfile/")
    page.get_by_role("button", name="Make it and check it").click()
    expect(page.get_by_role("heading", name="2 members lack something")).to_be_visible()
    look()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download it").click()
    check_syntax(text := Path(download.value.path()).read_text())
    assert "****RX~" in text
    assert members(text)[0].find("NM1*IL*1*") == "RIVERA*ALEX****34*078051120"
    page.get_by_role("button", name="Mark it as sent").click()

    page.get_by_role("link", name="Sam Rivera").click()
    page.get_by_role("group", name="Sam Rivera").get_by_label("Sex").select_option("Male")
    look()
    page.get_by_role("button", name="Save").click()
    page.goto("/admin/enrollment/carrierfile/")
    page.get_by_label("Members").select_option("changes")
    look()
    page.get_by_role("button", name="Make it and check it").click()
    expect(page.get_by_text("It lists 1 member.")).to_be_visible()
