from playwright.sync_api import expect

from policy.models import Employee
from tests.policy.census.files import csv_of, person


def choose(page, **changes):
    data = csv_of(person(employee_id=None, Badge="B-9", **changes))
    page.set_input_files("#import-file", {"name": "census.csv", "mimeType": "text/csv", "buffer": data})


def test_the_file_and_its_columns_stay_chosen_from_upload_to_apply(page, sign_in, demo, hr_user, check_accessibility):
    sign_in(hr_user)
    page.goto("/admin/policy/employee/import/")
    choose(page, annual_salary="TBD")
    page.get_by_role("button", name="Preview", exact=True).click()
    page.get_by_label("Badge").select_option("employee_id")
    page.get_by_role("button", name="Preview with these columns").click()
    expect(page.get_by_text("“TBD” is not a yearly amount")).to_be_visible()
    check_accessibility(page)

    choose(page, annual_salary="64000")
    page.get_by_role("button", name="Apply this import").click()

    expect(page.get_by_text("1 new, 0 changed")).to_be_visible()
    assert Employee.objects.get(employee_id="B-9").annual_salary == 64000
