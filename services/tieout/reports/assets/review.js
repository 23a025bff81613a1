// Gathers the founder's corrections and saves them as a file. Tieout checks them when they are applied.
{
  const page = JSON.parse(document.getElementById("editing").textContent);
  const form = document.getElementById("corrections-form");
  const reviewer = document.getElementById("reviewer");
  const controls = [...form.querySelectorAll("[data-path]")];
  const reasons = [...form.querySelectorAll("[data-override]")];
  const applied = new Map(page.changes.map((change) => [change.path, change]));
  const changes = new Map(applied);

  const isTyped = (control) => "kind" in control.dataset;
  const isRevised = (path) => JSON.stringify(changes.get(path)?.new) !== JSON.stringify(applied.get(path)?.new);
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

  // The new value that a control holds, or undefined for no change.
  function read(control) {
    const text = control.value.trim();
    if (!isTyped(control)) return text ? JSON.parse(text) : undefined;
    if (text === control.dataset.unchanged) return undefined;
    if (!text) return control.dataset.path.startsWith("company.") ? null : undefined;
    return control.dataset.kind === "number" ? Number(text.replaceAll(",", "")) : text;
  }

  function showChoice(control) {
    const chosen = JSON.stringify(changes.get(control.dataset.path)?.new);
    const isChosen = ({ value }) => (value ? JSON.stringify(JSON.parse(value)) : undefined) === chosen;
    if (control.type === "radio") control.checked = isChosen(control);
    else if (chosen === undefined) control.selectedIndex = 0;
    else ([...control.options].find(isChosen) ?? control.appendChild(new Option(JSON.parse(chosen), chosen))).selected = true;
  }

  // Values that are about to be read anew, from other cells or at another scale, cannot be corrected yet.
  const isOutdated = (source) => isRevised(source) || isRevised("scale");

  function corrections() {
    const current = ({ path }) => path.split(".").length < 3 || !isOutdated(path.split(".", 2).join("."));
    const overrides = reasons.filter((input) => input.value.trim()).map((input) => {
      const given = JSON.parse(input.dataset.override);
      const reason = input.value.trim();
      return given.reason === reason ? given : { ...given, reason, reviewer: reviewer.value.trim(), time: new Date().toISOString() };
    });
    return { schema_version: 1, base_hash: page.base_hash, changes: [...changes.values()].filter(current), overrides };
  }

  function refresh() {
    for (const control of controls) control.classList.toggle("changed", changes.has(control.dataset.path));
    for (const input of reasons) input.classList.toggle("changed", Boolean(input.value.trim()));
    for (const values of form.querySelectorAll("[data-source]")) values.disabled = isOutdated(values.dataset.source);
    for (const stop of form.querySelectorAll(".stop")) stop.classList.toggle("answered", Boolean(stop.querySelector(".changed")));
    reviewer.required = reasons.some((input) => input.value.trim() && input.value !== input.defaultValue);
    reviewer.hidden = reviewer.disabled = !reviewer.required;
    const saved = corrections();
    document.getElementById("tally").textContent = `${count(saved.changes.length, "correction")}, ${count(saved.overrides.length, "override")}`;
    document.getElementById("next").hidden = true;
  }

  form.addEventListener("input", ({ target }) => {
    const { path, old } = target.dataset;
    if (path) {
      const value = read(target);
      if (value === undefined) changes.delete(path);
      else changes.set(path, { path, old: JSON.parse(old), new: value });
      for (const twin of controls.filter((control) => control.dataset.path === path && control !== target)) {
        if (isTyped(twin)) twin.value = target.value;
        else showChoice(twin);
      }
    }
    refresh();
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const file = new Blob([JSON.stringify(corrections(), null, 1)], { type: "application/json" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "corrections.json" }).click();
    document.getElementById("next").hidden = false;
  });

  const lines = Object.assign(document.createElement("optgroup"), { label: "Read it from another line" });
  lines.append(...page.lines.map(([label, cells]) => new Option(`${label} (${cells})`, JSON.stringify(cells))));
  for (const select of form.querySelectorAll("[data-lines]")) select.append(lines.cloneNode(true));
  controls.filter((control) => !isTyped(control)).forEach(showChoice);
  refresh();
}
