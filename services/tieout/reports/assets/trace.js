// Shows where a number comes from: its derivation, and its cells in an excerpt of the sheet.
{
  const sources = JSON.parse(document.getElementById("sources").textContent);
  const sheets = new Map(Object.entries(sources.sheets));
  const dialog = document.getElementById("source");
  const MOST_SHEETS = 3;

  const element = (tag, className, ...children) => {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  };
  const letters = (column) => (column > 0 ? letters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : "");
  const ascending = (numbers) => [...new Set(numbers)].filter((n) => n > 0).sort((a, b) => a - b);

  function parse(address) {
    const [, sheet, name, row] = address.match(/^(.+)!([A-Z]+)(\d+)$/s) ?? [];
    const column = [...(name ?? "")].reduce((total, letter) => total * 26 + letter.charCodeAt(0) - 64, 0);
    return { sheet, row: Number(row), column, at: name + row };
  }

  function excerpt(name, cited) {
    const { values, formulas, labels, headings } = sheets.get(name);
    const held = (row, column) => values[letters(column) + row];
    const marked = new Set(cited.map((cell) => cell.at));
    const headingRows = new Set(cited.map((cell) => headings[cell.row]));
    const own = ascending(cited.map(({ row }) => row));
    const near = own.length > 2 ? own : ascending(own.flatMap((row) => [row - 1, row, row + 1]));
    const rows = ascending([...near, ...headingRows]);
    const around = cited.flatMap(({ row, column }) => [-2, -1, 0, 1, 2].map((n) => column + n).filter((at) => at === column || held(row, at)));
    const labelColumns = near.map((row) => labels[row]);
    const columns = ascending([...around, ...labelColumns]);
    const pinned = (column) => (column === columns[0] && labelColumns.includes(column) ? "name" : "");
    const caption = element("figcaption", "");
    const table = element("table", "");

    function select(cell, at) {
      table.querySelector(".current")?.classList.remove("current");
      cell.classList.add("current");
      caption.replaceChildren(element("b", "", `${name}!${at}`), formulas[at] ?? (values[at] || "(empty)"));
    }

    table.createTHead().append(element("tr", "", ...[0, ...columns].map((column) => element("th", pinned(column), letters(column)))));
    const body = table.createTBody();
    rows.forEach((row, index) => {
      const line = element("tr", "", element("th", "", row));
      line.classList.toggle("heading", headingRows.has(row));
      line.classList.toggle("gap", index > 0 && row > rows[index - 1] + 1);
      for (const column of columns) {
        const at = letters(column) + row;
        const cell = element("td", pinned(column), values[at] ?? "");
        cell.classList.toggle("unknown", !(at in values) && !labelColumns.includes(column));
        if (marked.has(at)) {
          cell.classList.add("cited");
          cell.tabIndex = 0;
          cell.addEventListener("focus", () => select(cell, at));
          if (at === cited[0].at) select(cell, at);
        }
        line.append(cell);
      }
      body.append(line);
    });
    return element("figure", "sheet", caption, element("div", "", table));
  }

  function excerpts(addresses) {
    const cells = [...new Set(addresses)].map(parse);
    const kept = cells.filter(({ sheet, at }) => sheets.has(sheet) && at in sheets.get(sheet).values);
    const shown = [...Map.groupBy(kept, ({ sheet }) => sheet)].slice(0, MOST_SHEETS);
    const others = cells.length - shown.reduce((count, [, cited]) => count + cited.length, 0);
    const notes = [others && `Cells not shown here: ${others}.`, shown.length && sources.scaling].filter(Boolean);
    return [...shown.map(([name, cited]) => excerpt(name, cited)), ...notes.map((note) => element("p", "note", note))];
  }

  function derivation(figures) {
    const rows = figures.map(({ title, value, how, where }) =>
      element("tr", "", element("th", "", title), element("td", "number", value), element("td", "note wide", how), element("td", "note wide", element("code", "", where))),
    );
    return element("table", "rows", element("tbody", "", ...rows));
  }

  function open(button) {
    const { title, how, cells, figures: names } = JSON.parse(button.dataset.trace);
    const figures = names.map((name) => sources.figures[name]).filter(Boolean);
    dialog.querySelector("h2").textContent = button.classList.contains("cell") ? title : `${title}: ${button.textContent}`;
    dialog.querySelector(".stack").replaceChildren(
      ...(how ? [element("p", "", how)] : []),
      ...(figures.length ? [derivation(figures)] : []),
      ...excerpts([...figures.flatMap((figure) => figure.cells), ...cells]),
    );
    dialog.showModal();
    scrollToCited(dialog);
  }

  function scrollToCited(place) {
    for (const cell of place.querySelectorAll(".current")) {
      const frame = cell.closest("div");
      frame.scrollLeft = cell.getBoundingClientRect().left - frame.getBoundingClientRect().left - frame.clientWidth * 0.6;
    }
  }

  for (const place of document.querySelectorAll("[data-excerpt]")) {
    place.append(...excerpts(JSON.parse(place.dataset.excerpt)));
    scrollToCited(place);
  }
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-trace]")) open(target);
    else if (target === dialog || target.matches("#source header button")) dialog.close();
  });
}
