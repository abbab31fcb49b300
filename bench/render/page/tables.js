// Sorting tables, hiding their rows and columns, and splitting them to fit on paper.

const PRINTED_CHARACTERS = 120; // Across a page.
const WRAPPED_CHARACTERS = 26; // A longer cell is wrapped there.

/**
 * Cells without a figure count as the largest.
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} title
 */
function sortTable(table, title) {
  const direction = title.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of all(table, "th")) other.removeAttribute("aria-sort");
  title.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");

  const collator = new Intl.Collator(undefined, { numeric: true });
  const entries = Array.from(table.tBodies[0].rows, (row) => {
    const cell = row.cells[title.cellIndex];
    return { row, text: cell.textContent ?? "", value: Number(cell.dataset.v ?? Number.MAX_VALUE) };
  });
  entries.sort((a, b) => direction * (a.value - b.value || collator.compare(a.text, b.text)));
  table.tBodies[0].append(...entries.map((entry) => entry.row));
}

/** @param {HTMLTableElement} table */
function prepareTable(table) {
  for (const title of table.rows[0].cells) title.addEventListener("click", () => sortTable(table, title));
  // The column that says most about a row stays in view.
  const solvers = Array.from(table.rows[1].cells).findIndex((cell) => cell.querySelector(".marker"));
  const keys = Number(table.dataset.keys);
  const pinned = solvers === 0 || (solvers > 0 && keys === 1) ? solvers : keys - 1;
  for (const row of table.rows) row.cells[pinned].classList.add("pinned");
}

/** @param {HTMLTableElement} table */
function filterTable(table) {
  const titles = Array.from(table.rows[0].cells);
  const key = choice.scope.corpus !== undefined ? "corpus" : "size";
  const column = choice.scope.part ? titles.findIndex((title) => title.dataset.key === key) : -1;
  markReach(table.closest("details") ?? table, column >= 0);
  for (const row of table.tBodies[0].rows) {
    const text = row.cells[column]?.textContent ?? "";
    row.hidden = ownerIsHidden(row) || (column >= 0 && !inScope(text, Number(text.replace(/,/g, ""))));
  }
  for (const title of titles) {
    const hidden = choice.hidden.has(Number(title.dataset.owner));
    if (hidden !== title.hidden) {
      for (const row of table.rows) row.cells[title.cellIndex].hidden = hidden;
    }
  }
}

/**
 * Copies with as many columns as fit across a page, each after those that name the row.
 * @param {HTMLTableElement} table
 */
function splitTable(table) {
  const rows = Array.from(table.rows).filter((row) => !row.hidden);
  const columns = Array.from(rows[0].cells).filter((title) => !title.hidden).map((title) => title.cellIndex);
  const width = (/** @type {number} */ column) =>
    4 + Math.min(WRAPPED_CHARACTERS, Math.max(...rows.map((row) => row.cells[column].textContent?.length ?? 0)));
  const keys = columns.splice(0, Number(table.dataset.keys));
  const room = PRINTED_CHARACTERS - keys.reduce((sum, column) => sum + width(column), 0);
  const copies = [];
  do {
    const taken = columns.splice(0, 1);
    let used = taken.length > 0 ? width(taken[0]) : 0;
    while (columns.length > 0 && (used += width(columns[0])) <= room) taken.push(...columns.splice(0, 1));
    const [head, ...body] = rows.map((row) =>
      make("tr", {}, ...[...keys, ...taken].map((column) => row.cells[column].cloneNode(true))));
    copies.push(make("table", {}, make("thead", {}, head), make("tbody", {}, ...body)));
  } while (columns.length > 0);
  return copies;
}
