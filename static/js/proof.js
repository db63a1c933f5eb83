for (const form of document.querySelectorAll(".upload")) {
  const input = form.elements.file;
  const button = form.querySelector("button");
  const problem = form.previousElementSibling;

  // Said before sending, since a phone may take minutes to send what the server would then refuse.
  input.addEventListener("change", () => {
    problem.replaceChildren();
    if (input.files[0]?.size > Number(form.dataset.mostBytes)) {
      problem.append(Object.assign(document.createElement("p"), { className: "notice error", textContent: form.dataset.tooLarge }));
      input.value = "";
    }
  });
  form.addEventListener("submit", () => (button.textContent = "Uploading…"));
  addEventListener("pageshow", () => (button.textContent = "Upload"));
}
