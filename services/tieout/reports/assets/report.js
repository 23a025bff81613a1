// Filters the checklist, and unfolds the findings for print.
{
  const form = document.querySelector("#checklist form");

  function filter() {
    const chosen = new FormData(form);
    const statuses = chosen.get("status").split(" ");
    const words = chosen.get("words").trim().toLowerCase();
    for (const item of document.querySelectorAll("#checklist [data-status]")) {
      const wanted = item.dataset.status.split(" ").some((status) => statuses.includes(status));
      item.classList.toggle("filtered", !wanted || !item.textContent.toLowerCase().includes(words));
    }
    document.getElementById("no-match").hidden = Boolean(document.querySelector("#checklist [data-status]:not(.filtered)"));
  }

  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", filter);
  addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((folded) => (folded.open = true)));
}
