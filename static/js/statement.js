const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => print());

// A page restored by the back button would show elections to whoever has the browser after a sign-out.
addEventListener("pageshow", (event) => event.persisted && location.reload());
