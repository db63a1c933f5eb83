// Keeping what has been typed when the page, or a part of it, is drawn again.

/** What the fields hold, as plain data. */
export function remember(fields) {
  return [...fields].map((field) => ({
    id: field.id,
    value: field.value,
    checked: field.checked,
    isOpen: field.closest("details")?.open,
  }));
}

/** A field's ID comes from its form's content, so nothing is ever put back into a different question. */
export function restore(remembered) {
  for (const { id, value, checked, isOpen } of remembered) {
    const field = document.getElementById(id);
    if (!field) continue;
    Object.assign(field, { value, checked });
    if (isOpen) field.closest("details").open = true;
  }
}

const DRAFT = `draft-${document.getElementById("chat").dataset.owner}`;

/** For when the page has to be left, as to sign in again. Nothing is stored at any other time. */
export function keepDraftOnLeaving() {
  addEventListener("pagehide", () => {
    const fields = document.querySelectorAll("#text, #question, #controls :is(input, select)[id]");
    sessionStorage.setItem(DRAFT, JSON.stringify(remember(fields)));
  });
}

export function restoreDraft() {
  restore(JSON.parse(sessionStorage.getItem(DRAFT) ?? "[]"));
  sessionStorage.removeItem(DRAFT);
}
