// What is in view: the latest reply from its first line, a hint when there is more, and the panel on a phone.

const byId = (id) => document.getElementById(id);
const [chat, scroller, more, controls, panel] = ["chat", "scroller", "more", "controls", "panel"].map(byId);
const WORTH_A_HINT_PX = 12;
const TOO_SMALL_TO_READ_PX = 220;

/** Held in view while the space around it changes, until the reader takes over. */
let anchor = null;

export function showFrom(message) {
  anchor = message;
  anchor?.scrollIntoView({ block: "start" });
  // People know what they said. If the reply does not fit under it, the reply has the room.
  if (anchor?.matches(".mine") && hasMore(scroller)) anchor.nextElementSibling?.scrollIntoView({ block: "start" });
  hintAtMore();
}

/** On a phone, the bar that opens the panel repeats the parts that the panel marks with data-glance. */
export function showGlance() {
  const parts = [...panel.querySelectorAll("[data-glance]")];
  if (parts.length) byId("glance").replaceChildren(...parts.map((part) => part.cloneNode(true)));
}

export function raiseChoices() {
  chat.classList.remove("lowered");
}

function hasMore(element) {
  return element.scrollHeight - element.scrollTop - element.clientHeight >= WORTH_A_HINT_PX;
}

function hintAtMore() {
  more.hidden = !hasMore(scroller);
  controls.classList.toggle("cut-off", hasMore(controls.querySelector(".controls")));
}

more.addEventListener("mousedown", (event) => event.preventDefault());
more.addEventListener("click", () => {
  anchor = null;
  if (scroller.clientHeight < TOO_SMALL_TO_READ_PX && !chat.matches(".lowered")) return chat.classList.add("lowered");
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";
  scroller.scrollBy({ top: scroller.clientHeight * 0.8, behavior });
});
byId("raise").addEventListener("click", () => {
  raiseChoices();
  controls.focus({ preventScroll: true });
});
for (const name of ["wheel", "pointerdown", "keydown"]) {
  scroller.addEventListener(name, () => (anchor = null), { passive: true });
}
for (const name of ["scroll", "toggle"]) chat.addEventListener(name, hintAtMore, true);
// Whatever is unfolded comes into view. "Add another" gives way to its row, so that takes the focus.
chat.addEventListener("click", ({ target }) => {
  const fold = target.closest(".folded > summary")?.parentElement;
  if (!fold || fold.open) return;
  requestAnimationFrame(() => {
    if (scroller.contains(fold)) anchor = null;
    if (fold.matches(".spare")) fold.querySelector("input, select").focus();
    fold.scrollIntoView({ block: "nearest" });
  });
});
new ResizeObserver(() => showFrom(anchor)).observe(scroller);
