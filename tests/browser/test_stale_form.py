from playwright.sync_api import expect

from tests.policy.admin.pages import url_of


def test_a_refused_save_keeps_what_was_typed_on_top_of_what_changed(
    page, sign_in, alex, hr_user, console_errors, check_accessibility
):
    sign_in(hr_user)
    page.goto(url_of(alex))
    page.get_by_label("First name").fill("Alexis")
    alex.annual_salary = 90000
    alex.save()

    page.get_by_role("button", name="Save", exact=True).click()

    expect(page.get_by_text("Annual salary: from 78,000.00 to 90,000.00")).to_be_visible()
    expect(page.get_by_label("First name")).to_have_value("Alexis")
    check_accessibility(page)
    # The browser reports the 409.
    console_errors.clear()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()
    alex.refresh_from_db()
    assert (alex.first_name, alex.annual_salary) == ("Alexis", 90000)
