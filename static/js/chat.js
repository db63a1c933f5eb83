// Every form on the page works by itself. This sends them through htmx instead, one at a time, and loses nothing
// when a request fails.

import { keepDraftOnLeaving, remember, restore, restoreDraft } from "./fields.js";
import { raiseChoices, showFrom, showGlance } from "./view.js";

const byId = (id) => document.getElementById(id);
const [chat, log, controls, input, notice] = ["chat", "log", "controls", "text", "notice"].map(byId);
const hasMouse = matchMedia("(pointer: fine)");
const DOUBLE_PRESS_MS = 1000;

let busy = false;
let lastSentAt = -Infinity;

// Sending

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.hasAttribute("data-turn")) return;
  event.preventDefault();
  const isSecondPress = form === input.form && !input.value.trim() && event.timeStamp - lastSentAt < DOUBLE_PRESS_MS;
  if (busy || isSecondPress) return;
  lastSentAt = event.timeStamp;
  const named = form === input.form && controlNamed(input.value);
  if (named) {
    input.value = "";
    return named.click();
  }

  const values = new FormData(form, event.submitter);
  for (const name of ["seen_version", "request_key"]) values.set(name, byId("choice").elements[name].value);
  const byKeyboard = document.activeElement.matches(":focus-visible");
  document.querySelector(":popover-open")?.hidePopover();
  send({ form, submitter: event.submitter, values, byKeyboard, text: values.get("text") ?? "" });
});

/** The control whose label was typed. The server does this for buttons that only make a call, as it knows them. */
function controlNamed(text) {
  const words = (label) => label.toLowerCase().replace(/['’]/g, "").split(/[\s.,:!]+/).join(" ").trim();
  const label = (control) => (control.querySelector(":scope > span") ?? control).textContent;
  const candidates = [...document.querySelectorAll("button:not([form=choice]), summary, a[href]")].filter(
    (each) => each.getClientRects().length && !each.closest("#log > :not(:last-child)"),
  );
  return words(text) && candidates.findLast((each) => words(label(each)) === words(text));
}

input.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  input.form.requestSubmit();
});

byId("ask").addEventListener("toggle", (event) => event.newState === "open" && byId("question").focus());

// The second click of a double click would land on whichever button the reply has put in the same place.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});

async function send(turn) {
  const shown = log.children.length;
  // Asking a question halfway through a form must not empty it.
  const edits = remember([...controls.querySelectorAll(":is(input, select)[id]")].filter((f) => f.form !== turn.form));
  if (input.value === turn.text) input.value = "";
  setBusy(true, turn.text);
  let response = await post(turn);
  if (response.status === 403 && (await renewToken())) response = await post(turn);
  setBusy(false);

  const wasDrawn = response.getResponseHeader("Chat-Turn");
  if (wasDrawn && response.status === 200) {
    if (turn.form.closest("#ask")) turn.form.reset();
  } else if (turn.text.trim()) {
    input.value = [turn.text, input.value].filter(Boolean).join("\n");
  }
  if (wasDrawn) {
    restore(edits);
    afterReply(turn, log.children[shown]);
  } else if (!response.getResponseHeader("HX-Redirect")) {
    offerRetry(turn, response);
  }
}

/** Resolves to the XMLHttpRequest, however it ended. */
async function post({ values }) {
  let request;
  values.set("csrfmiddlewaretoken", byId("restart").elements.csrfmiddlewaretoken.value);
  log.addEventListener("htmx:beforeRequest", (event) => (request = event.detail.xhr), { once: true });
  const url = input.form.getAttribute("action");
  await htmx.ajax("POST", url, { source: log, target: log, swap: "beforeend", values }).catch(() => {});
  return request;
}

log.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap = Boolean(detail.xhr.getResponseHeader("Chat-Turn"));
  detail.isError = false;
});

function setBusy(isBusy, text = "") {
  busy = isBusy;
  chat.classList.toggle("busy", isBusy);
  controls.setAttribute("aria-disabled", isBusy);
  byId("sending").firstElementChild.textContent = text;
  byId("sending").hidden = !text.trim();
  byId("waiting").hidden = !isBusy;
  byId("status").textContent = isBusy ? "A reply is on its way." : "";
  if (isBusy) {
    notice.replaceChildren();
    // Anything unfolded above the conversation gives its room back.
    for (const details of chat.querySelectorAll(":scope > :not(#controls) > details")) details.open = false;
    byId("waiting").scrollIntoView({ block: "nearest" });
  }
}

// Recovering

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Redirect")) keepDraftOnLeaving();
});

// A tab that nobody is looking at need not ask for updates.
document.addEventListener("htmx:confirm", (event) => document.hidden && event.target !== log && event.preventDefault());

/** Signing in elsewhere changes the CSRF token. If the sign-in has lapsed instead, this leaves for the sign-in page. */
async function renewToken() {
  const response = await fetch(chat.dataset.page, { redirect: "manual" }).catch(() => null);
  if (response?.type === "opaqueredirect") {
    keepDraftOnLeaving();
    location.assign(chat.dataset.page);
  }
  if (!response?.ok) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const token = page.querySelector("[name=csrfmiddlewaretoken]")?.value;
  if (token) for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = token;
  return Boolean(token);
}

function offerRetry(turn, response) {
  const isGone = response.status === 403 || response.status === 404;
  const problem = Object.assign(document.createElement("p"), { className: "notice error" });
  const button = Object.assign(document.createElement("button"), { className: "link" });
  problem.append(isGone ? "This page is out of date, so that wasn't sent." : explain(response), " ");
  button.textContent = isGone ? "Open it afresh" : "Try again";
  button.addEventListener("click", () => {
    if (isGone) {
      keepDraftOnLeaving();
      location.assign("/");
    } else {
      // As the form stands now, with whatever was edited meanwhile.
      turn.form.requestSubmit(turn.submitter);
    }
  });
  problem.append(button);
  notice.replaceChildren(problem);
}

function explain(response) {
  if (response.status === 0) return "I couldn't reach the server. Check your connection. Nothing you typed is lost.";
  // In an outage the server says what is wrong in one plain sentence.
  const isSentence = response.status === 503 && response.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return isSentence ? response.responseText.slice(0, 300) : "The server couldn't answer. Nothing you typed is lost.";
}

// After a reply

function afterReply(turn, firstNew) {
  raiseChoices();
  const invalid = controls.querySelector("[aria-invalid], fieldset[aria-describedby] [id]");
  if (invalid) {
    invalid.focus();
  } else if (turn.form === input.form || (hasMouse.matches && !turn.byKeyboard)) {
    input.focus({ preventScroll: true });
  } else {
    // The next choices are one Tab away, and a phone's keyboard stays down.
    controls.focus({ preventScroll: true });
  }
  showGlance();
  showFrom(invalid ? null : firstNew);
  if (controls.querySelector(".ended")) htmx.trigger(document.body, "chat-ended");
}

// Arriving

// A page restored by the back button would show elections to whoever has the browser after a sign-out.
addEventListener("pageshow", (event) => event.persisted && location.reload());

restoreDraft();
showGlance();
document.fonts.ready.then(() => showFrom(byId("latest")));
if (hasMouse.matches) input.focus({ preventScroll: true });
