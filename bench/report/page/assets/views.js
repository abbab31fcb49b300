// Laying out the banners, answers, plots and tables for the reader's choice. Each view follows that
// choice or says beside its title how it does not. A folded view is drawn when it is opened.

const OPEN_GROUPS = 2; // Of a puzzle's plots.
const PRINTED_WIDTH = { plot: 380, table: 900 }; // Pixels, at the size of text on a screen.
const FILE_LABELS = { pdf: "PDF", gp: "Script", dat: "Data", tex: "LaTeX" };

let isPrinting = false;
/** @type {Map<string, boolean>} Whether the reader has opened or closed a view, by its key. */
const opened = new Map();
/** @type {(() => void)[]} What waits until its place is on the page, and so has a width. */
let pending = [];

/** @type {(place: HTMLElement) => number} */
const roomFor = (place) => (isPrinting ? PRINTED_WIDTH[place.closest("figure") ? "plot" : "table"] : place.clientWidth);

function drawPending() {
  for (const draw of pending.splice(0)) draw();
}

/** @type {(key: string, className: string, heading: (Node | string)[], isOpen: boolean, fill: () => Node[]) => HTMLElement} */
function foldable(key, className, heading, isOpen, fill) {
  const details = make("details", { id: key, className, open: isPrinting || (opened.get(key) ?? isOpen) }, make("summary", {}, ...heading));
  const open = () => details.open && details.childElementCount === 1 && details.append(...fill());
  open();
  details.ontoggle = () => {
    if (isPrinting || !details.isConnected) return;
    opened.set(key, details.open);
    open();
    drawPending();
  };
  return details;
}

/** @type {(texts: (string | false | undefined)[]) => HTMLElement[]} */
const badges = (texts) => texts.filter(Boolean).map((text) => make("span", { className: "badge" }, String(text)));

/**
 * @param {View} view
 * @param {string} folder
 * @param {Record<string, () => string>} makers Of what is shown, by label and extension.
 * @param {boolean} differs What is shown is not what the report's files hold.
 */
function downloads({ name }, folder, makers, differs) {
  /** @type {(text: string, download: string, content: () => BlobPart) => HTMLElement} */
  const offer = (text, download, content) => {
    const link = make("a", { href: "#", download, title: download }, text);
    link.onclick = () => (link.href = URL.createObjectURL(new Blob([content()], { type: "application/octet-stream" })));
    return link;
  };
  const shown = Object.entries(makers).map(([text, maker]) =>
    offer(text, `${name}${differs ? "-shown" : ""}.${text === "Markdown" ? "md" : text.toLowerCase()}`, maker));
  const ready = Object.entries(FILE_LABELS).flatMap(([extension, text]) => {
    const bytes = files.get(`${folder}/${name}.${extension}`);
    return bytes ? [offer(text, `${name}.${extension}`, () => bytes)] : [];
  });
  return make("span", { className: "downloads" }, ...(differs ? ["As shown:"] : []), ...shown, ...(differs && ready.length > 0 ? ["Unfiltered:"] : []), ...ready);
}

/**
 * How a view falls short of the choice.
 * @param {View} view
 * @param {boolean} ofInstances It is drawn from them.
 * @param {Scope} [scope]
 */
function shortfalls(view, ofInstances, scope) {
  const held = scope ? instancesOf(scope.puzzle).length : 0;
  return [scope && !ofInstances && !view.name.includes(scope.chosen.ending) && "all instances",
    scope && ofInstances && held < scope.puzzle.total &&
      `only ${GROUPED.format(held)} of ${counted(scope.puzzle.total, "instance")}: an even sample, and the extremes`,
    view.compares && hiddenSolvers.size > 0 && "hidden solvers still count"];
}

/**
 * @param {Table} table
 * @param {Scope} [scope]
 * @param {string | false} [remark]
 */
function tableView(table, scope, remark) {
  const key = table.name.replace(scope?.chosen.ending ?? "", "");
  const notes = badges([...shortfalls(table, !!table.figure, scope), remark]);
  return foldable(key, "table", [table.title, ...notes], !table.folded, () => {
    const shown = withoutHidden(table.figure && scope ? { ...table, rows: instanceRows(table, scope) } : table);
    const place = make("div", { className: "rows" });
    pending.push(() => drawTable(place, shown, key));
    const differs = hiddenSolvers.size > 0 || shown.rows.length < table.total;
    const makers = { CSV: () => tableAsCsv(shown, key), Markdown: () => tableAsMarkdown(shown, key) };
    return [place, make("p", { className: "note" }, `${table.caption} `, downloads(table, "tables", makers, differs))];
  });
}

/** @type {(plots: Plot[], scope: Scope) => HTMLElement} */
function plotViews(plots, scope) {
  return make("div", { className: "plots" }, ...plots.map((plot) => shownPlot(plot, scope)).filter((plot) => plot.series.length > 0).map((plot) => {
    const place = make("div", {});
    pending.push(() => showPlot(place, plot, scope.puzzle));
    const notes = badges(shortfalls(plot, !!plot.recipe, scope));
    const differs = hiddenSolvers.size > 0 || (!!plot.recipe && (notes.length > 0 || !plot.name.includes(scope.chosen.ending)));
    const makers = { SVG: () => plotAsSvg(plot), CSV: () => plotAsCsv(plot, scope.puzzle) };
    return make("figure", { id: plot.name.replace(scope.chosen.ending, "") }, make("h4", {}, ...breakable(plot.title), ...notes), place,
      make("figcaption", { className: "note" }, `${plot.caption} `, downloads(plot, "plots", makers, differs)));
  }));
}

/** @param {Scope} scope */
function puzzleSection(scope) {
  const { puzzle, chosen, whole } = scope;
  const { plots, tables } = chosen.detailed ? chosen
    : { plots: whole.plots, tables: whole.tables.map((table) => chosen.tables.find(({ name }) => name === table.name + chosen.ending) ?? table) };
  const groups = [...new Set(plots.map((plot) => plot.group))].map((group, at) => {
    const members = plots.filter((plot) => plot.group === group);
    return foldable(`${puzzle.slug}-${group}`, "group", [group], at < OPEN_GROUPS && !members[0].folded, () => [plotViews(members, scope)]);
  });
  return make("section", { id: `puzzle-${puzzle.slug}` }, make("h2", {}, puzzle.name), ...groups, make("h3", {}, "Tables"),
    ...tables.map((table) => tableView(table, scope)));
}

/** @param {Scope} scope */
function showAnswer(scope) {
  const { puzzle, chosen } = scope;
  const [heading, body] = all(`.card[data-puzzle="${puzzle.slug}"] > *`);
  heading.replaceChildren(puzzle.name, ...badges([chosen.ending && scopeMenu().selectedOptions[0].text,
    hiddenSolvers.size > 0 && "hidden solvers still count"]));
  body.innerHTML = chosen.answer;
  for (const row of all("[data-owner]", body)) row.hidden = hiddenSolvers.has(Number(row.dataset.owner));
  body.firstElementChild?.after(...chosen.answerTables.map((table) => tableView(table, scope)), plotViews(chosen.answerPlots, scope));
}

/**
 * On paper the table follows the answers, so that those are on the first page.
 * @type {(id: string, tables: Table[], describe: (runs: number) => string) => HTMLElement[]}
 */
function showBanner(id, tables, describe) {
  const banner = one(id);
  if (!banner) return [];
  const rows = tables.flatMap((table) => withoutHidden(table).rows);
  const runs = rows.reduce((sum, row) => sum + Number(row[tables[0].columns.findIndex(({ key }) => key === "runs")]), 0);
  const sentence = one("p", banner);
  banner.dataset.whole ??= sentence.textContent ?? "";
  sentence.textContent = describeChoice() ? describe(runs) : banner.dataset.whole;
  const views = rows.length > 0 ? [tableView({ ...tables[0], rows, caption: "", total: describeChoice() ? Infinity : rows.length })] : [];
  banner.replaceChildren(sentence, ...(isPrinting ? [] : views));
  return isPrinting ? views : [];
}

/**
 * The tables of the whole report have columns for the puzzle and the corpus.
 * @type {(table: Table, scopes: Scope[]) => HTMLElement}
 */
function reportTable(table, scopes) {
  const rows = table.rows.filter(([name, corpus]) => scopes.some(({ puzzle, chosen }) => name === puzzle.name && corpus === (chosen.corpus ?? corpus)));
  const { corpus, size } = scopes[0].chosen;
  return tableView({ ...table, rows, caption: table.compares || !describeChoice() ? table.caption : "" }, undefined, table.rows.length < table.total
    ? `only the first ${GROUPED.format(table.rows.length)} of ${counted(table.total, "row")}` : !corpus && size !== undefined && "all sizes");
}

function showViews() {
  const scopes = chosenScopes();
  const place = one("#views");
  place.style.minHeight = isPrinting ? "" : `${place.offsetHeight}px`; // Or the reader would lose her place.
  pending = [];
  for (const element of all("[data-puzzle]")) element.hidden = !scopes.some(({ puzzle }) => puzzle.slug === element.dataset.puzzle);
  scopes.forEach(showAnswer);
  const total = scopes.flatMap(({ chosen }) => chosen.runs).reduce((sum, [solver, runs]) => sum + (hiddenSolvers.has(solver) ? 0 : runs), 0);
  const among = (/** @type {number} */ runs) => `${GROUPED.format(runs)} of the ${counted(total, "run")} shown`;
  place.replaceChildren(
    ...showBanner("#faulty", scopes.map(({ chosen }) => chosen.faults), (runs) => `${among(runs)} ${runs === 1 ? "is" : "are"} wrong, crashed or disputed.`),
    ...showBanner("#limited", scopes.map(({ chosen }) => chosen.unfinished), (runs) => `${among(runs)} reached a limit.`),
    ...report().tables.map((table) => reportTable(table, scopes)), ...scopes.map(puzzleSection));
  drawPending();
  place.style.minHeight = "";
}
