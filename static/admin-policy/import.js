// Sends the form without leaving the page, so that the chosen file stays chosen from preview to apply.
"use strict";
{
  const form = document.getElementById("import");
  const file = document.getElementById("import-file");
  const status = document.getElementById("import-status");
  const result = document.getElementById("import-result");
  let busy = false;

  function say(text, isError = false) {
    status.textContent = text;
    status.className = isError ? "errornote" : "";
  }

  // In a large company the worker reads the file, and the answer is 202 until it has.
  async function answerTo(body) {
    const headers = { "X-Requested-With": "fetch" };
    const busyText = status.textContent;
    let response = await fetch(location.href, { method: "POST", body, headers });
    while (response.status === 202) {
      const trouble = await response.text();
      if (status.textContent !== (trouble || busyText)) say(trouble || busyText, Boolean(trouble));
      await new Promise((resolve) => setTimeout(resolve, 500));
      response = await fetch(response.headers.get("Location"), { headers });
    }
    return response;
  }

  async function show(response) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.getElementById("import-result");
    if (fresh) {
      result.replaceChildren(...fresh.childNodes);
      say("");
      result.focus();
    } else if (response.status === 413) {
      say("The server refused the file for its size. Split it in two.", true);
    } else {
      say(`The server answered with error ${response.status}. Reload the page, then preview the file again.`, true);
    }
  }

  // A corrected file keeps the columns and defaults chosen so far, but needs a preview of its own.
  file.addEventListener("change", () => {
    if (file.files.length && result.childElementCount) form.requestSubmit();
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    const most = Number(file.dataset.mostBytes);
    if (file.files[0].size > most) {
      say(`The file is over ${most / 2 ** 20} MB. Leave out what is not needed, or split it in two.`, true);
      return;
    }
    busy = true;
    say(event.submitter?.name === "apply" ? "Importing…" : "Reading the file…");
    try {
      const body = new FormData(form, event.submitter);
      const response = await answerTo(body);
      if (response.redirected) location.reload();
      else if (response.status === 204) location.assign(response.headers.get("Location"));
      else await show(response);
    } catch {
      file.value = "";
      say("The file could not be sent. It may have changed since you chose it, so choose it again.", true);
    } finally {
      busy = false;
    }
  });
}
