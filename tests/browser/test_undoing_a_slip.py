from playwright.sync_api import expect

from policy.models import PlanYear
from tests.browser.chat_page import PHONE, fits_the_width
from tests.edits.pressing import let_the_hour_pass
from tests.ledger.desk import PPO, Desk, hire
from tests.policy.admin.pages import url_of


def test_hr_sees_whom_a_slip_in_the_hours_would_hit_confirms_it_and_undoes_it(
    page, sign_in, alex, hr_user, mailoutbox, check_accessibility
):
    desks = [Desk(alex), Desk(hire(1))]
    for desk in desks:
        desk.submit(medical=PPO, healthcare_fsa=1200)
    desks[0].on("03-10").run_daily()

    def state():
        return [(each.spans("medical"), each.tasks(), each.deductions()) for each in desks]

    def press(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name, exact=True).click()

    before = state()
    sign_in(hr_user)
    page.goto(url_of(PlanYear.objects.get()))
    page.get_by_label("hours").fill("45")
    press("Save")

    expect(page.get_by_role("link", name="2 Lose coverage")).to_be_visible()
    expect(page.get_by_role("row", name="Alex Rivera")).to_contain_text("medical after March 31, 2027")
    expect(page.get_by_role("row", name="Alex Rivera")).to_contain_text("$0.00 instead of $130.00")
    check_accessibility(page)
    assert state() == before

    press("Confirm and save")
    expect(page.get_by_text("The edit was saved.")).to_be_visible()
    assert [(spans, len(tasks)) for spans, tasks, _ in state()] == [([("01-01", "03-31")], 1)] * 2

    page.set_viewport_size(PHONE)
    assert fits_the_width(page)
    press("Undo this edit")
    expect(page.get_by_role("link", name="2 Get coverage back")).to_be_visible()
    press("Confirm and undo")

    expect(page.get_by_text("The edit was undone.")).to_be_visible()
    let_the_hour_pass()
    assert (state(), PlanYear.objects.get().minimum_hours, list(mailoutbox)) == (before, 30, [])
