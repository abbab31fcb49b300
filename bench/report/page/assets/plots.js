// A plot on the page: its drawing, its key, the note beside the pointer, and its files.

const REACH = 20; // Pixels from a mark.

/**
 * @param {PointerEvent} event
 * @param {string[]} lines None hides the note.
 */
function showTip(event, lines) {
  const tip = one("#tip");
  tip.hidden = lines.length === 0;
  tip.replaceChildren(...lines.map((line) => make("div", {}, line)));
  const room = document.documentElement.clientWidth - tip.offsetWidth - 4;
  const above = event.clientY - tip.offsetHeight - 14;
  tip.style.left = `${Math.max(4, Math.min(event.clientX + 14, room))}px`;
  tip.style.top = `${above > 50 ? above : event.clientY + 20}px`;
}

/** @type {(mark: Mark, puzzle: Puzzle) => string} */
function noteOf({ instance, note = "" }, puzzle) {
  return instance === undefined ? note : instancesOf(puzzle)[instance].slice(0, 2).join(", instance ");
}

/** @type {(axis: Axis, value: number) => string} */
const describeValue = (axis, value) =>
  `${axis.label}: ${value === Infinity ? "unfinished" : axis.rungs?.[value - 1] ?? quantity(value, axis.unit === "rough" ? "count" : axis.unit)}`;

/** @type {(place: HTMLElement, line?: Series) => void} */
const highlight = (place, line) => {
  for (const group of all("[data-series]", place)) group.classList.toggle("faded", !!line && group.dataset.series !== line.label);
};

/**
 * Only a solver is a button; it hides that solver everywhere.
 * @type {(place: HTMLElement, line: Series) => HTMLElement}
 */
function keyEntry(place, line) {
  const isSolver = line.owner > 0 && line.label.startsWith(solverOf(line.owner).name);
  const sample = isSolver ? markerOf(line.owner) : shape("svg", { class: "marker stroke", style: `--c:${line.colour}` },
    shape("path", { d: "M0 6h24", "stroke-dasharray": DASHES[line.dash] }));
  return make(isSolver ? "button" : "span", { onpointerenter: () => highlight(place, line), onpointerleave: () => highlight(place),
    onclick: isSolver ? () => toggleSolver(line.owner) : null }, sample, ...breakable(line.label));
}

/** @type {(place: HTMLElement, plot: Plot, puzzle: Puzzle) => void} */
function showPlot(place, plot, puzzle) {
  const { svg, spots } = drawPlot(plot, roomFor(place));
  const ring = svg.appendChild(path("axis", "", "#000"));
  const canvas = make("div", { className: "canvas" }, svg);
  canvas.onpointermove = canvas.onpointerdown = (event) => {
    event.stopPropagation();
    const box = canvas.getBoundingClientRect();
    const distance = (/** @type {Spot} */ { x, y }) => Math.hypot(box.left + x - event.clientX, box.top + y - event.clientY);
    const [spot] = spots.filter((other) => distance(other) < REACH).sort((a, b) => distance(a) - distance(b));
    ring.setAttribute("d", spot ? stamps([spot], RING) : "");
    highlight(place, spot?.line);
    showTip(event, !spot ? [] : [spot.line.label, noteOf(spot.mark, puzzle), describeValue(plot.x, spot.mark.x),
      describeValue(plot.y, spot.mark.y)].filter(Boolean));
  };
  canvas.onpointerleave = (event) => {
    if (event.pointerType === "touch") return; // A finger leaves as it lifts.
    ring.setAttribute("d", "");
    highlight(place);
  };
  place.replaceChildren(canvas, make("div", { className: "key" }, ...plot.series.map((line) => keyEntry(place, line))));
}

/** @param {Plot} plot With its title and key. */
function plotAsSvg(plot) {
  const [width, row] = [640, 18];
  const { svg, height } = drawPlot(plot, width);
  svg.setAttribute("viewBox", `0 -24 ${width} ${24 + height + row * (plot.series.length + 1)}`);
  svg.prepend(shape("rect", { y: -24, width, height: "100%", fill: "white" }), label(plot.title, width / 2, -6, "middle", width));
  plot.series.forEach(({ label: text, owner, colour, dash }, at) => {
    const y = height + row * (at + 0.5);
    svg.append(label(text, 100, y + 4, "start", width - 100), path("line", `M64 ${y}h28`, colour, { "stroke-dasharray": DASHES[dash] }));
    if (owner) svg.append(path("marks", `M78 ${y}${solverOf(owner).outline}`, colour, { fill: solverOf(owner).filled ? colour : "none" }));
  });
  return new XMLSerializer().serializeToString(svg);
}

/** @type {(plot: Plot, puzzle: Puzzle) => string} */
function plotAsCsv({ x, y, series }, puzzle) {
  const write = (/** @type {Axis} */ axis, /** @type {number} */ value) => (value === Infinity ? "unfinished" : axis.rungs?.[value - 1] ?? value);
  return csvText([["series", "about", x.label, y.label], ...series.flatMap((line) =>
    line.marks.map((mark) => [line.owner && mark.instance !== undefined ? solverOf(line.owner).name : line.label, noteOf(mark, puzzle),
      write(x, mark.x), write(y, mark.y)]))]);
}
