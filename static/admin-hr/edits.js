// Sends what was edited along with a form, so that a save which is refused as stale loses no typing.
"use strict";
{
  const carrier = document.querySelector('input[name="_edits"]');
  const edits = JSON.parse(carrier.value || "{}");
  const skipped = ["hidden", "password", "file", "submit"];
  const controls = () =>
    [...carrier.form.querySelectorAll("input[name], select[name], textarea[name]")].filter(
      (control) => !skipped.includes(control.type) && !control.multiple,
    );
  const isTick = (control) => control.type === "checkbox" || control.type === "radio";
  const keyOf = (control) => (isTick(control) ? `${control.name}=${control.value}` : control.name);
  const valueOf = (control) => (isTick(control) ? control.checked : control.value);
  const opened = new Map(controls().map((control) => [keyOf(control), valueOf(control)]));

  if ("restore" in carrier.dataset) {
    for (const control of controls().filter((each) => keyOf(each) in edits)) {
      control[isTick(control) ? "checked" : "value"] = edits[keyOf(control)];
      control.classList.add("hr-restored");
      control.closest("details")?.setAttribute("open", "");
      document.getElementById("edits-restored").hidden = false;
    }
  }

  carrier.form.addEventListener("submit", () => {
    for (const control of controls()) {
      const key = keyOf(control);
      if (key in edits || valueOf(control) !== opened.get(key)) edits[key] = valueOf(control);
    }
    carrier.value = JSON.stringify(edits);
  });
}
