// A plot in the page: its drawing without what the reader has hidden, and its key.

/**
 * The facts come from report/page/plots.c.
 * @typedef {{label: string, unit: string, log: boolean, low: number, high: number, edge: number, rungs: string[]}} Axis
 * @typedef {[number, number, number?] | {owner: number, note: string} | null} About
 * @typedef {{label: string, owner: number, colour: string, marker: number, about: About[]}} Series
 * @typedef {{kind: string, dodge: number, x: Axis, y: Axis, series: Series[], corpora: string[]}} Facts
 * @typedef {Point & {series: number, owner: number, note: string, corpus?: string, size?: number}} Mark
 * @typedef {object} Plot
 * @property {HTMLElement} figure
 * @property {HTMLElement} canvas
 * @property {Facts} facts
 * @property {Mark[][]} marks For each series.
 * @property {Drawing} [drawing]
 * @property {Frame} [frame] As last drawn.
 * @property {number} width As last drawn; 0 if it must be drawn again.
 */

/** @type {Plot[]} */
const plots = [];

/**
 * @param {Facts} facts
 * @param {string} data
 * @returns {Mark[][]}
 */
function readMarks(facts, data) {
  const lines = data.split("\n").filter((line) => line !== "" && line[0] !== "#").reverse();
  return facts.series.map(({ owner, about }, series) => about.map((entry) => {
    const [x, y] = (lines.pop() ?? "").split(" ").map(Number);
    if (!Array.isArray(entry)) return { x, y, series, owner: entry?.owner || owner, note: entry?.note ?? "" };
    const [corpus, size] = [facts.corpora[entry[0]], entry[2]];
    return { x, y, series, owner, corpus, size, note: `${corpus}, instance ${entry[1]}` };
  }));
}

/**
 * @param {Plot} plot
 * @param {number} series
 */
function ownersOf(plot, series) {
  return [...new Set(plot.marks[series].map((mark) => mark.owner))].filter((owner) => owner !== 0);
}

/**
 * @param {Plot} plot
 * @param {number} series
 */
function seriesIsHidden(plot, series) {
  const owners = ownersOf(plot, series);
  return owners.length > 0 && owners.every((owner) => choice.hidden.has(owner));
}

/**
 * @param {Plot} plot
 * @param {Mark} mark
 */
function markIsShown(plot, mark) {
  return !choice.hidden.has(mark.owner) && (plot.facts.kind !== "points" || inScope(mark.corpus, mark.size));
}

/**
 * Each template goes through the series in order, once or more; a frontier's starts with the last.
 * @param {Facts} facts
 * @param {number} layer
 */
function seriesOfLayer({ kind, series }, layer) {
  return (layer - (kind === "frontier" ? 2 : 1) + series.length) % series.length;
}

/**
 * @param {Plot} plot
 * @param {number} width
 */
function drawPlot(plot, width) {
  if (width === 0 || width === plot.width) return;
  const drawing = (plot.drawing ??= readDrawing(fileText(`${plot.figure.dataset.plot}.svg`)));
  const frame = fitFrame(drawing, width);
  const move = stretch(drawing.frame, frame);
  const svg = shape("svg", { viewBox: `0 0 ${width} ${frame.height}`, role: "img",
                             "aria-label": all(plot.figure, "h4")[0].textContent ?? "" });
  const groups = plot.marks.map((_, series) => shape("g", { "data-series": series }));
  for (const stroke of drawing.strokes) {
    (stroke.layer > 0 ? groups[seriesOfLayer(plot.facts, stroke.layer)] : svg).append(drawStroke(stroke, move));
  }
  for (const layer of new Set(drawing.markers.map((marker) => marker.layer))) {
    const series = seriesOfLayer(plot.facts, layer);
    const markers = drawing.markers.filter((marker) => marker.layer === layer);
    const marks = markers.length === plot.marks[series].length ? plot.marks[series] : [];
    markers.forEach((marker, i) => {
      if (!marks[i] || markIsShown(plot, marks[i])) groups[series].append(drawMarker(marker, move(marker)));
    });
  }
  svg.append(...drawLabels(drawing, frame), ...groups.filter((_, series) => !seriesIsHidden(plot, series)));
  plot.canvas.replaceChildren(svg);
  Object.assign(plot, { frame, width });
}

/** @param {Plot} plot */
function drawIfInView(plot) {
  drawPlot(plot, plot.figure.closest("details:not([open])") ? 0 : plot.canvas.clientWidth);
}

/** @param {Plot} plot */
function refreshPlot(plot) {
  const hidden = plot.marks.map((_, series) => seriesIsHidden(plot, series));
  all(plot.figure, ".key > *").forEach((entry, series) => entry.setAttribute("aria-pressed", String(!hidden[series])));
  // A plot of one solver goes with it.
  plot.figure.hidden = new Set(plot.marks.flatMap((_, series) => ownersOf(plot, series))).size === 1 && hidden[0];
  markReach(plot.figure, plot.facts.kind === "points");
  plot.width = 0;
  drawIfInView(plot);
}

/**
 * @param {Plot} plot
 * @param {number} series Or -1 for none.
 */
function highlight(plot, series) {
  for (const group of all(plot.canvas, "[data-series]")) {
    group.classList.toggle("faded", series >= 0 && Number(group.dataset.series) !== series);
  }
}

/** @param {Series} series */
function markerOf({ colour, marker }) {
  const sample = shape("svg", { class: "marker", style: `--c:${colour}` });
  sample.append(shape("use", { href: `#marker${marker}` }));
  return sample;
}

/** @param {Plot} plot */
function makeKey(plot) {
  return make("div", { className: "key" }, ...plot.facts.series.map((series, number) =>
    make("button", { onclick: () => toggleSolvers(ownersOf(plot, number)),
                     onpointerenter: () => highlight(plot, number),
                     onpointerleave: () => highlight(plot, -1) }, markerOf(series), series.label)));
}

/**
 * One that the page had no room for gives way to a line that says where it is.
 * @param {HTMLElement} figure
 */
function preparePlot(figure) {
  const name = figure.dataset.plot;
  if (!files.has(`${name}.json`)) {
    const shelf = figure.parentElement;
    const note = shelf?.querySelector(".left-out") ?? shelf?.appendChild(make("p", { className: "note left-out" }));
    const count = Number(note?.getAttribute("data-count")) + 1;
    note?.setAttribute("data-count", String(count));
    note?.replaceChildren(`To keep this page small, ${count} more of these plots ${count > 1 ? "are" : "is"} only in the report's folder.`);
    figure.remove();
    return;
  }
  /** @type {Facts} */
  const facts = JSON.parse(fileText(`${name}.json`));
  const canvas = make("div", { className: "canvas" });
  const plot = { figure, canvas, facts, marks: readMarks(facts, fileText(`${name}.dat`)), width: 0 };
  all(figure, "h4")[0].after(canvas, makeKey(plot));
  plots.push(plot);
  listenForPointing(plot);
  figure.closest("details")?.addEventListener("toggle", () => drawIfInView(plot));
}
