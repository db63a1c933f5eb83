// The server draws every grid and works out every price. This sends it the form, and swaps in what changed.
"use strict";
{
  const form = document.getElementById("editor");
  const PAUSE = 350;
  let timer;
  // One request at a time, so that each is sent with the result of the last.
  let queue = Promise.resolve();

  async function draw(action) {
    const data = new URLSearchParams(new FormData(form));
    const options = form.method === "post" ? { method: "POST", body: data } : {};
    if (options.body) data.set("do", action);
    const response = await fetch(options.body ? location.href : `${location.pathname}?${data}`, options);
    if (!response.ok || response.redirected) throw new Error(response.statusText);
    return { sent: data, page: new DOMParser().parseFromString(await response.text(), "text/html") };
  }

  function swap(old, fresh, sent) {
    if (!fresh || old.innerHTML === fresh.innerHTML) return;
    const focused = old.contains(document.activeElement) ? document.activeElement : null;
    const open = [...old.querySelectorAll("details[id][open]")].map((each) => each.id);
    const typedSince = [...old.querySelectorAll("input[type=text]")].filter((each) => each.value !== sent.get(each.name));
    old.replaceChildren(...fresh.childNodes);
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
    for (const each of typedSince) if (form.elements[each.name]) form.elements[each.name].value = each.value;
    if (!focused) return;
    const again = document.getElementById(focused.id) ?? old.querySelector("[data-grid] input, select");
    again?.focus();
    if (again?.type === "text" && focused.type === "text") again.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }

  function send(action, before = () => {}) {
    clearTimeout(timer);
    queue = queue.then(async () => {
      before();
      try {
        const { sent, page } = await draw(action);
        const rates = action === "price" ? null : document.getElementById("rates");
        const live = [...form.querySelectorAll("[data-live]")].filter((each) => !rates?.contains(each));
        for (const old of rates ? [rates, ...live] : live) swap(old, page.getElementById(old.id), sent);
        rates?.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
      } catch {
        const prices = document.getElementById("prices");
        if (prices) prices.textContent = "The server did not answer. What you typed is still here, so try again.";
      }
    });
  }

  function move(input, down, across) {
    const cell = input.closest("td");
    const row = cell.closest("tbody").rows[cell.parentElement.sectionRowIndex + down];
    const next = row?.cells[cell.cellIndex + across]?.querySelector("input");
    next?.focus();
    next?.select();
  }

  if (form?.querySelector("[data-live]")) {
    form.addEventListener("input", (event) => {
      if ("redraws" in event.target.dataset) return send("redraw");
      if (!event.target.closest(".setup-condition") && !document.getElementById("prices")) return;
      clearTimeout(timer);
      timer = setTimeout(() => send("price"), PAUSE);
    });

    form.addEventListener("submit", (event) => {
      if (event.submitter?.name !== "do") return;
      event.preventDefault();
      send(event.submitter.value);
    });

    form.addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text/plain");
      if (!event.target.closest("[data-grid]") || !/[\t\n]|\d\s+\S/.test(text.trim())) return;
      event.preventDefault();
      const key = event.target.closest("[data-set]").dataset.set;
      send(`paste:${key}:${event.target.name}`, () => (form.elements[`rates-${key}-paste`].value = text));
    });

    form.addEventListener("keydown", (event) => {
      const input = event.target;
      if (!input.matches("[data-grid] input") || event.altKey || event.ctrlKey || event.metaKey) return;
      const step = {
        ArrowUp: [-1, 0],
        ArrowDown: [1, 0],
        Enter: [event.shiftKey ? -1 : 1, 0],
        ArrowLeft: !event.shiftKey && input.selectionStart === 0 && [0, -1],
        ArrowRight: !event.shiftKey && input.selectionEnd === input.value.length && [0, 1],
      }[event.key];
      if (!step) return;
      event.preventDefault();
      move(input, ...step);
    });
  }
}
