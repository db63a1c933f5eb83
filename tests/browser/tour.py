"""Pressing the chat's controls while keeping count: of every kind that the page has shown, and of those pressed."""

import ast
from pathlib import Path

from playwright.sync_api import expect

from enrollment import guide
from enrollment.guide.flow import BenefitsFlow
from tests.browser.chat_page import ChatPage, fits_the_width

#: Controls are of one kind if they differ only in their values, as the buttons for two plans do.
KINDS = """(control) => {
  const kindOf = (section) => {
    const paths = [...section.querySelectorAll("[name*='args.']")].map((each) => each.name.split("args.")[1]);
    const tool = section.querySelector("[name$=tool]").value;
    return `${tool} form, with ${[...new Set(paths.map((path) => path.split(/[.[]/)[0]))].sort()}`;
  };
  if (control.name?.endsWith("call")) {
    const [, tool, values] = control.value.match(/(\\w+) ?(.*)/);
    const place = control.closest("#panel, #toolbar, .section") ? "aside" : "answer";
    return [`${tool} button, as an ${place}, with ${Object.keys(JSON.parse(values || "{}"))}`];
  }
  if (control.matches(".actions .primary")) {
    const isInUse = (section) => section.closest("details")?.open ?? true;
    return [...control.form.querySelectorAll(".section")].filter(isInUse).map(kindOf);
  }
  if (control.matches(".answer > details > summary")) return [`fold of ${kindOf(control.nextElementSibling)}`];
  if (control.matches("#log summary")) return ["small print"];
  return [control.id || control.ariaLabel || (control.querySelector("b") ?? control).textContent.trim()];
}"""
SHOWN = f"""() => [...document.querySelectorAll(".workspace :is(button, summary, a:not([href^=mailto]))")]
  .filter((each) => each.checkVisibility()).flatMap({KINDS})"""
#: Of the question, the first choice and Save: those that are off the screen, or have something over them.
OUT_OF_VIEW = """() => [".question", ".controls > .choices:not(.answer + *) .button", "#controls > .actions .button"]
  .map((selector) => document.querySelector(selector))
  .filter((each) => {
    if (!each?.checkVisibility()) return false;
    const { x, y, width, height } = each.getBoundingClientRect();
    return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }).map((each) => each.textContent)"""


def tools_with_controls():
    """From the source, so that a control which no scene happens to show is missed too."""
    names = {tool.__name__: name for name, tool in BenefitsFlow.tools.items()}
    trees = (ast.parse(path.read_text()) for path in Path(guide.__file__).parent.rglob("*.py"))
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    controls = (call for call in calls if getattr(call.func, "id", "") in ("Button", "Form"))
    return {names[node.id] for call in controls for node in ast.walk(call) if getattr(node, "id", "") in names}


class Tour(ChatPage):
    def __init__(self, page, check_accessibility):
        super().__init__(page)
        self.shown, self.pressed, self._check_accessibility = set(), set(), check_accessibility
        self.question = page.locator(".question")
        self.look()

    def look(self):
        self.shown |= set(self.page.evaluate(SHOWN))

    def audit(self):
        self._check_accessibility(self.page)

    def reload(self):
        self.page.goto("/chat/")
        self.look()

    def tap(self, control):
        """Press something that takes no turn, or a fold by its title."""
        if isinstance(control, str):
            control = self.page.locator("main summary").filter(has_text=control, visible=True).last
        self.pressed |= set(control.evaluate(KINDS))
        control.click()
        self.page.wait_for_load_state()
        self.look()

    def button(self, name, within=None):
        return (
            (within or self.page.locator("#controls, .dock, .lowered-only, #side, #ask"))
            .get_by_role("button", name=name)
            .first
        )

    def press(self, name, *, says="", asks="", within=None):
        """Take a turn, and check that the reply `says` what was done and that the right thing is asked next."""
        button = self.button(name, within)
        self.pressed |= set(button.evaluate(KINDS))
        self.answered(button.click)
        self.look()
        assert says or asks
        expect(self.reply).to_contain_text(says)
        if asks:
            expect(self.question).to_contain_text(asks)
        assert not (hidden := self.page.evaluate(OUT_OF_VIEW)), hidden
        assert fits_the_width(self.page), name

    def fill(self, within=None, /, **values):
        """By label, in the last form or row that has it."""
        for label, value in values.items():
            field = (within or self.controls).get_by_label(label.replace("_", " ")).filter(visible=True).last
            if field.evaluate("field => field.matches('select')"):
                field.select_option(value)
            else:
                field.fill(value)

    def unpressed(self):
        tools = {kind.split()[0] for kind in self.pressed}
        return sorted(self.shown - self.pressed) + sorted(tools_with_controls() - tools)
