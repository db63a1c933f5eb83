"""The chat page, driven as a person would drive it."""

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
RIVERAS = {
    "Spouse or partner": ("Morgan Rivera", "1987-03-12"),
    "Child 1": ("Sam Rivera", "2018-04-10"),
    "Child 2": ("Riley Rivera", "2010-09-03"),
}


def fits_the_width(page):
    return page.evaluate("[...document.querySelectorAll('html, #scroller')].every(e => e.scrollWidth <= e.clientWidth)")


class ChatPage:
    def __init__(self, page, url="/chat/"):
        self.page = page
        self.input = page.get_by_label("Your message")
        self.controls = page.locator("#controls")
        self.replies = page.locator("#log .reply")
        self.said = page.locator("#log .mine p")
        self.notice = page.locator("#notice")
        self.panel = page.locator("#side")
        if url:
            page.goto(url)
        # After a click on another page: until the chat's script has loaded, Enter would only add a line.
        self.input.wait_for(state="attached")
        page.wait_for_load_state()

    @property
    def reply(self):
        return self.replies.last

    def type(self, text):
        """Send a message without waiting for the reply."""
        self.input.fill(text)
        self.input.press("Enter")

    def say(self, *messages):
        for text in messages:
            self.answered(lambda text=text: self.type(text))

    def click(self, name, within=None):
        self.answered((within or self.controls).get_by_role("button", name=name).first.click)

    def answered(self, action):
        before = self.replies.count()
        action()
        self.replies.nth(before).wait_for()
        expect(self.page.locator(".busy")).to_have_count(0)

    def group(self, name):
        return self.controls.get_by_role("group", name=name, exact=True)

    def choose(self, **answers):
        for question, answer in answers.items():
            self.controls.get_by_role("group", name=question.replace("_", " ")).get_by_label(answer).first.check()

    def click_to_the_review(self):
        """Enroll the reference family by clicking alone."""
        self.click("Open enrollment")
        self.click("My whole family")
        self.controls.get_by_text("Add another").first.click()
        for group, (name, born) in RIVERAS.items():
            self.group(group).get_by_label("First name").fill(name)
            self.group(group).get_by_label("Birth date").fill(born)
        self.click("Save")
        self.choose(expected_use="Moderate", matters_most="HSA")
        self.click("Show the plans")
        self.click("HSA Advantage HDHP")
        self.controls.get_by_label("Amount").first.fill("5,500")
        self.click("Save")
        self.choose(dental="Premium", vision="Standard")
        self.click("Save")
        self.choose(life="3×", **{"short-term": "Yes", "long-term": "Yes"})
        self.click("Save")
        self.controls.get_by_text("Add another").first.click()
        for group, name, share in [("Beneficiary 1", "Morgan Rivera", "70"), ("Beneficiary 2", "Sam Rivera", "30")]:
            self.group(group).get_by_label("First name").fill(name)
            self.group(group).get_by_label("Share").fill(share)
        self.click("Save")
        self.controls.get_by_label("Amount").fill("3000")
        self.click("Save")
