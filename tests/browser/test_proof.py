from playwright.sync_api import expect

from enrollment.models import ProofSettings
from tests.browser.chat_page import PHONE, ChatPage, fits_the_width
from tests.chat import FAMILY, Chat
from tests.proof.files import photo


def test_a_photo_goes_from_a_phone_to_hrs_approval(page, demo, sign_in, hr_user, check_accessibility, tmp_path):
    def choose(content):
        (file := tmp_path / f"IMG_{len(content)}.HEIC").write_bytes(content)
        page.get_by_label("Photo or PDF").set_input_files(file)

    ProofSettings.objects.create(pk=1, relationships=["spouse"])
    Chat().send(*FAMILY)
    page.set_viewport_size(PHONE)
    sign_in()
    ChatPage(page)
    page.get_by_role("button", name="Submit my enrollment").click()
    page.get_by_role("link", name="Upload it").click()

    choose(bytes(21 * 2**20))
    expect(page.get_by_role("alert")).to_contain_text("the limit is 20 MB")
    choose(photo("HEIF"))
    page.get_by_role("button", name="Upload", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("Uploaded")
    check_accessibility(page)
    assert fits_the_width(page)

    page.set_viewport_size({"width": 1280, "height": 800})
    sign_in(hr_user)
    page.goto("/admin/")
    page.get_by_role("link", name="Proof to review").click()
    page.get_by_role("link", name="Alex Rivera").click()
    expect(page.get_by_alt_text("Upload 1 for Morgan Rivera")).to_have_js_property("naturalWidth", 120)
    check_accessibility(page)
    page.get_by_role("button", name="Approve the document").click()
    expect(page.locator(".messagelist")).to_contain_text("Approved: the proof for Morgan Rivera")

    sign_in()
    page.goto("/benefits/")
    expect(page.get_by_text("HR approved the document for Morgan Rivera")).to_be_visible()
