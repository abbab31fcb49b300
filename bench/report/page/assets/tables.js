// Tables: their rows after the reader's choice and order, on the page and as files.

const FIRST_ROWS = 100;
const CHARACTER_WIDTH = 8; // Pixels.
const WRAPPED_CHARACTERS = 30; // A longer cell is wrapped there.

/** @type {Map<string, {column: string, direction: number}>} By the table's key. */
const orders = new Map();

/** @type {(cell: Cell) => RichCell} */
const rich = (cell) => (cell !== null && typeof cell === "object" ? cell : { value: cell });

/**
 * @param {Table} table
 * @param {Scope} scope
 * @returns {Cell[][]}
 */
function instanceRows(table, { puzzle, instances }) {
  const [facts, statuses, figures] = [instancesOf(puzzle), figuresOf(puzzle, "status"), figuresOf(puzzle, table.figure ?? "")];
  return instances.map((i) => table.columns.map(({ solver }, column) => {
    const status = solver ? statuses[solver][i] ?? 0 : 0;
    return !solver ? facts[i][column] : status > 1 ? report().statuses[status] : figures[solver][i];
  }));
}

/**
 * Without the rows, columns and cells of hidden solvers.
 * @param {Table} table
 * @returns {Table}
 */
function withoutHidden(table) {
  if (hiddenSolvers.size === 0) return table;
  const isHidden = (/** @type {number | undefined} */ solver) => hiddenSolvers.has(solver ?? 0);
  const emptied = (/** @type {Cell[]} */ cells) => {
    const owners = cells.map((cell) => rich(cell).owner).filter(Boolean);
    return owners.length > 0 && owners.every(isHidden);
  };
  const shown = table.columns.map(({ solver }, at) => !isHidden(solver) && (!!solver || !emptied(table.rows.map((row) => row[at]))));
  const rows = table.rows
    .filter((row) => !row.some((cell, at) => isHidden(rich(cell).solver) && ["solver", "against"].includes(table.columns[at].key)))
    .filter((row) => !emptied(row.filter((_, at) => !table.columns[at].solver)))
    .map((row) => row.filter((_, at) => shown[at]).map((cell) => (isHidden(rich(cell).owner) ? null : cell)));
  return { ...table, columns: table.columns.filter((_, at) => shown[at]), rows };
}

/**
 * By value. Words, such as "timeout", count as the largest, and empty cells come last.
 * @param {Table} table
 * @param {string} key
 */
function sortedRows({ columns, rows }, key) {
  const { column, direction } = orders.get(key) ?? { column: "", direction: 1 };
  const at = columns.findIndex((other) => other.key === column);
  if (at < 0) return rows;
  const collator = new Intl.Collator("en", { numeric: true });
  const entries = rows.map((row) => {
    const { value } = rich(row[at]);
    const number = Number(value);
    return { row, value, empty: Number(value === null || value === ""), number: Number.isNaN(number) ? Number.MAX_VALUE : number };
  });
  entries.sort((a, b) => a.empty - b.empty || direction * (a.number - b.number ||
    (a.value === b.value ? 0 : collator.compare(String(a.value), String(b.value)))));
  return entries.map((entry) => entry.row);
}

/** @type {(cell: Cell, column: Column) => string} */
function cellText(cell, column) {
  const { value, unit = column.unit, low, high, unfinished, outOf = 0 } = rich(cell);
  if (typeof value === "string") return value;
  return (value === null ? "–" : quantity(value, unit)) +
    (low !== undefined && high !== undefined ? ` [${quantity(low, "number")}, ${quantity(high, "number")}]` : "") +
    (unfinished ? ` (†${quantity(unfinished, "count")})` : "") + (outOf > Number(value) ? ` of ${quantity(outOf, "count")}` : "");
}

/** @type {(cell: Cell, column: Column) => HTMLElement} */
function makeCell(cell, column) {
  const { value, solver, link, best } = rich(cell);
  const text = cellText(cell, column);
  const className = column.unit === "text" ? "text" : typeof value !== "number" ? "void" : best ? "best" : "";
  const content = link ? [make("a", { href: text.split("/").map(encodeURIComponent).join("/") }, ...breakable(text))] : breakable(text);
  return make("td", { className, title: typeof value === "number" ? String(value) : "" }, ...(solver ? [markerOf(solver)] : []), ...content);
}

/**
 * A table that is too wide goes on below, each time after the columns that name the row.
 * @param {Table} table
 * @param {number} width
 */
function columnGroups({ columns, rows, keys }, width) {
  const widths = columns.map((column, at) => 3 + Math.max(...column.title.split(/[ :+@]/).map((word) => word.length + (column.solver ? 2 : 0)),
    ...rows.slice(0, FIRST_ROWS).map((row) => Math.min(WRAPPED_CHARACTERS, cellText(row[at], column).length + (rich(row[at]).solver ? 2 : 0)))));
  const rest = [...columns.keys()];
  const names = rest.splice(0, keys);
  const room = width / CHARACTER_WIDTH - names.reduce((sum, at) => sum + widths[at], 0);
  const groups = [];
  do {
    const group = rest.splice(0, 1);
    for (let used = widths[group[0]]; rest.length > 0 && (used += widths[rest[0]]) <= room; ) group.push(...rest.splice(0, 1));
    groups.push([...names, ...group]);
  } while (rest.length > 0);
  return groups;
}

/**
 * @param {HTMLElement} place
 * @param {Table} table
 * @param {string} key
 * @param {number} [most] Rows.
 */
function drawTable(place, table, key, most) {
  const rows = sortedRows(table, key);
  const groups = columnGroups(table, roomFor(place));
  const shown = rows.slice(0, most ?? (table.figure && groups.length > 1 ? FIRST_ROWS / 4 : FIRST_ROWS));
  const makeTitle = (/** @type {Column} */ column) => {
    const direction = orders.get(key)?.column === column.key ? orders.get(key)?.direction : undefined;
    const title = make("th", { className: column.unit === "text" ? "text" : "", tabIndex: 0 },
      ...(column.solver ? [markerOf(column.solver)] : []), ...breakable(column.title));
    if (direction) title.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    title.onkeydown = (event) => event.key === "Enter" && title.click();
    title.onclick = () => { // Of a solver's instances, the hardest come first.
      orders.set(key, { column: column.key, direction: direction ? -direction : table.figure && column.solver ? -1 : 1 });
      drawTable(place, table, key, most);
    };
    return title;
  };
  place.replaceChildren(...groups.map((group) => make("table", {},
    make("thead", {}, make("tr", {}, ...group.map((at) => makeTitle(table.columns[at])))),
    make("tbody", {}, ...shown.map((row) => make("tr", {}, ...group.map((at) => makeCell(row[at], table.columns[at]))))))));
  if (shown.length < rows.length) {
    place.append(make("p", { className: "note" }, `The first ${shown.length} of ${counted(rows.length, "row")}; sorting and downloads take all. `,
      make("button", { className: "more", onclick: () => drawTable(place, table, key, shown.length + 10 * FIRST_ROWS) }, "Show more")));
  }
}

/** @param {Value[][]} lines A spreadsheet takes none of their texts for a formula. */
function csvText(lines) {
  const quoted = (/** @type {string} */ text) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const write = (/** @type {Value} */ value) => (typeof value === "string" ? quoted(value.replace(/^[=+\-@\t\r]/, "'$&")) : value ?? "");
  return lines.map((line) => `${line.map(write).join(",")}\n`).join("");
}

/** @type {(table: Table, key: string) => string} */
function tableAsCsv(table, key) {
  const isRatio = table.columns.map((column) => column.unit === "ratio");
  return csvText([table.columns.flatMap(({ key }, at) => (isRatio[at] ? [key, `${key}_low`, `${key}_high`, `${key}_instances`] : [key])),
    ...sortedRows(table, key).map((row) => row.map(rich).flatMap(({ value, low = null, high = null, count = 0 }, at) =>
      (isRatio[at] ? [value, low, high, count] : [value])))]);
}

/** @type {(table: Table, key: string) => string} */
function tableAsMarkdown(table, key) {
  const plain = (/** @type {string} */ text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(/[\\`*_[\]|~$]/g, "\\$&");
  const write = (/** @type {Cell} */ cell, /** @type {number} */ at) => {
    const text = cellText(cell, table.columns[at]);
    return typeof rich(cell).value === "string" ? plain(text) : rich(cell).best ? `**${text}**` : text;
  };
  const lines = [table.columns.map(({ title }) => plain(title)), table.columns.map(({ unit }) => (unit === "text" ? "---" : "--:")),
    ...sortedRows(table, key).map((row) => row.map(write))];
  return `${lines.map((line) => `| ${line.join(" | ")} |\n`).join("")}\n${plain(table.caption)}\n`;
}
