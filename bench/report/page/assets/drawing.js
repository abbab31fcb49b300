// A plot as SVG, for the width that it has. Its colours are also attributes, so that a saved copy
// needs no style sheet.

const MANY_MARKS = 3000; // More are drawn once for each pixel that they fall on.
const CROSS = "m-3-3 6 6m0-6-6 6";
const ARROW = "v-20m-3 5 3-5 3 5";
const RING = "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0";
const DASHES = ["none", "none", "7 4", "2 3", "9 3 2 3", "9 3 2 3 2 3"];

/**
 * @typedef {{ticks: [number, string][], hasBorder: boolean, share: (value: number) => number}} Scale
 *   `share` is 0 at the low end and 1 at the high end, where an infinite value lies.
 * @typedef {{x: number, y: number, mark: Mark, line: Series}} Spot A mark, in pixels.
 */

/** @type {(index: number) => number} 1, 2, 5, 10, 20, ... for 0, 1, 2, ... */
const roundNumber = (index) => [1, 2, 5][((index % 3) + 3) % 3] * 10 ** Math.floor(index / 3);

/** @type {(axis: Axis, low: number, high: number, wanted: number) => number[]} */
function tickValues({ log, unit }, low, high, wanted) {
  const base = unit === "bytes" ? 2 : 10;
  const some = (/** @type {(i: number) => number} */ nth) => Array.from({ length: 30 }, (_, i) => Number(nth(i).toPrecision(12)));
  if (log) {
    const [first, powers] = [Math.floor(Math.log(low) / Math.log(base)), Math.log(high / low) / Math.log(base)];
    return base === 10 && powers < wanted / 2.5 ? some((i) => roundNumber(3 * first + i))
      : some((i) => base ** (first + i * Math.ceil(powers / wanted)));
  }
  const least = Math.max((high - low) / wanted, ["count", "rough", "bytes"].includes(unit) ? 1 : 0);
  const step = base === 2 ? 2 ** Math.ceil(Math.log2(least))
    : some((i) => roundNumber(3 * Math.floor(Math.log10(least)) + i)).find((size) => size >= least) ?? 1;
  return some((i) => (Math.floor(low / step) + i) * step);
}

/** @type {(axis: Axis, values: number[], wanted: number) => Scale} */
function fitScale(axis, values, wanted) {
  const [scaled, unscaled] = axis.log ? [Math.log, Math.exp] : [Number, Number];
  const finite = values.filter(Number.isFinite);
  let low = axis.fromZero ? 0 : scaled(finite.reduce((a, b) => Math.min(a, b), finite[0] ?? 1));
  let high = scaled(finite.reduce((a, b) => Math.max(a, b), finite[0] ?? 1));
  const span = Math.max(high - low, axis.log ? Math.log(3) : high === low ? Math.abs(high) / 10 || 1 : 0);
  const margin = axis.rungs ? 0.5 : (span - (high - low)) / 2 + 0.04 * span;
  [low, high] = [axis.fromZero ? 0 : low - margin, high + margin];
  const hasBorder = finite.length < values.length;
  const ticks = (axis.rungs?.map((_, i) => i + 1) ?? tickValues(axis, unscaled(low), unscaled(high), wanted))
    .filter((value) => scaled(value) >= low && scaled(value) <= high);
  const unit = axis.unit === "number" ? "exact" : axis.unit;
  return { hasBorder, share: (value) => Math.min(1, ((scaled(value) - low) / (high - low)) * (hasBorder ? 0.86 : 1)),
    ticks: [...ticks, ...(hasBorder ? [Infinity] : [])].map((value) =>
      [value, value === Infinity ? "unfinished" : axis.rungs?.[value - 1] ?? (value ? quantity(value, unit, true) : "0")]) };
}

const ruler = make("canvas", {}).getContext("2d");
if (ruler) ruler.font = "12px sans-serif";
const textWidth = (/** @type {string} */ text) => ruler?.measureText(text).width ?? 0;

/** @type {(text: string, x: number, y: number, anchor: string, room: number, angle?: number) => Element} */
const label = (text, x, y, anchor, room, angle = 0) => shape("text", { transform: `translate(${x} ${y}) rotate(${angle})`,
  "text-anchor": anchor, fill: "#444", ...(textWidth(text) > room && { textLength: room, lengthAdjust: "spacingAndGlyphs" }) }, text);

/** @type {(kind: string, d: string, colour: string, more?: Record<string, string | number>) => Element} */
const path = (kind, d, colour, more = {}) => shape("path", { class: kind, d, stroke: colour, fill: "none", style: `--c:${colour}`, ...more });

/** @type {(spots: {x: number, y: number}[], outline: string) => string} */
function stamps(spots, outline) {
  const places = spots.map(({ x, y }) => (spots.length > MANY_MARKS ? `M${x | 0} ${y | 0}` : `M${x.toFixed(1)} ${y.toFixed(1)}`));
  return (spots.length > MANY_MARKS ? [...new Set(places)] : places).map((place) => place + outline).join("");
}

/** @type {(kind: string, spots: Spot[], right: number) => string} */
function lineThrough(kind, spots, right) {
  const stairs = kind === "steps" || kind === "frontier";
  const kept = spots.filter((spot, i) => spots.length < MANY_MARKS || (spots[i + 1]?.x | 0) !== (spot.x | 0) || i === 0);
  return kept.map(({ x, y, mark }, i) => (i === 0 || mark.starts || mark.y + kept[i - 1].mark.y === Infinity ? `M${x} ${y}`
    : stairs ? `H${x}V${y}` : `L${x} ${y}`)).join("") + (kind === "steps" ? `H${right}` : "");
}

/**
 * A marker is always that of one solver; a line that is about none has no markers.
 * @type {(plot: Plot, line: Series, spots: Spot[], height: (y: number) => number, right: number) => Element}
 */
function drawSeries({ kind }, line, spots, height, right) {
  const group = shape("g", { "data-series": line.label, "data-marks": spots.length, "stroke-width": 1.3 });
  if (kind !== "points") {
    group.append(path("line", lineThrough(kind, spots, right), line.colour, { "stroke-width": 1.8, "stroke-dasharray": DASHES[line.dash] }));
  }
  const cut = spots.filter(({ mark }) => mark.unfinished);
  group.append(path("line", kind === "ladder" ? stamps(cut, ARROW) : kind === "frontier" && !line.owner ? stamps(spots, RING)
    : spots.map(({ x, mark: { low, high } }) => (low && high ? `M${x} ${height(low)}V${height(high)}` : "")).join("") +
      stamps(cut.map(({ x }) => ({ x, y: height(Infinity) })), CROSS), line.colour));
  const stride = kind === "steps" || kind === "lines" ? Math.ceil(spots.length / 12) : 1;
  const marked = spots.filter(({ mark }, i) => (i % stride === stride >> 1 || mark.owner) && (kind !== "spread" || mark.y < Infinity));
  const ownerOf = (/** @type {Spot} */ { mark }) => mark.owner ?? line.owner;
  for (const owner of new Set(marked.map(ownerOf))) {
    if (!owner || (line.owner && solverOf(owner).colour !== line.colour) || (kind === "frontier" && !line.owner)) continue;
    const { outline, colour, filled } = solverOf(owner);
    group.append(path(filled ? "marks filled" : "marks", stamps(marked.filter((spot) => ownerOf(spot) === owner), outline), colour,
      { fill: filled ? colour : "none", "stroke-width": filled ? 0 : 1.3, opacity: kind === "points" ? 0.6 : 1 }));
  }
  return group;
}

/**
 * @param {Plot} plot
 * @param {number} width
 */
function drawPlot(plot, width) {
  const marks = plot.series.flatMap((line) => line.marks);
  const xs = marks.map((mark) => mark.x).filter((x) => plot.kind !== "steps" || x < Infinity);
  const ys = marks.flatMap(({ y, low = y, high = y, unfinished }) =>
    (plot.kind === "spread" ? [y, low, high, unfinished ? Infinity : y] : plot.kind === "ladder" ? [y, y + 0.3] : y));
  const xScale = fitScale(plot.x, plot.diagonal ? xs.concat(ys) : xs, width / 90);
  const yScale = plot.diagonal ? xScale : fitScale(plot.y, ys, 6);
  const left = 30 + Math.min(120, Math.max(0, ...yScale.ticks.map(([, text]) => textWidth(text))));
  const [right, top, bottom] = [width - 30, 12, Math.min(plot.diagonal ? 340 : 280, 0.66 * width)];
  const across = (/** @type {number} */ x) => left + xScale.share(x) * (right - left);
  const height = (/** @type {number} */ y) => bottom - yScale.share(y) * (bottom - top);

  const longest = Math.min(150, Math.max(0, ...xScale.ticks.map(([, text]) => textWidth(text))));
  const slanted = !!plot.x.rungs && (longest + 6) * xScale.ticks.length > right - left;
  const below = bottom + 36 + (slanted ? 0.77 * longest : 0);
  const svg = shape("svg", { viewBox: `0 0 ${width} ${below + 8}`, role: "img", "aria-label": plot.title, "font-size": 12, "font-family": "sans-serif" });
  let taken = Infinity;
  for (const [value, text] of [...xScale.ticks].reverse()) { // A label that would collide is left out.
    const [x, half] = [across(value), slanted ? 6 : textWidth(text) / 2 + 2];
    svg.append(path(value < Infinity ? "grid" : "axis", `M${x} ${top}V${bottom + 4}`, "#ddd", value < Infinity ? {} : { "stroke-dasharray": "4 3" }));
    if (x + half > taken) continue;
    svg.append(slanted ? label(text, x + 3, bottom + 12, "end", 150, -50) : label(text, x, bottom + 17, "middle", width));
    taken = x - half;
  }
  for (const [value, text] of yScale.ticks) {
    svg.append(label(text, left - 7, height(value) + 4, "end", 120),
      path(value < Infinity ? "grid" : "axis", `M${left - 4} ${height(value)}H${right}`, "#ddd", value < Infinity ? {} : { "stroke-dasharray": "4 3" }));
  }
  svg.append(path("axis", `M${left} ${top}V${bottom}H${right}${plot.diagonal ? `M${left} ${bottom}L${right} ${top}` : ""}`, "#666"),
    label(plot.x.label, (left + right) / 2, below, "middle", right - left), label(plot.y.label, 12, (top + bottom) / 2, "middle", bottom, -90));

  const dodge = ["spread", "ladder"].includes(plot.kind) ? Math.min(8, 0.07 * (right - left) / plot.series.length) : 0;
  const spots = plot.series.map((line, at) => line.marks.map((mark) =>
    ({ x: across(mark.x) + dodge * (at - (plot.series.length - 1) / 2), y: height(mark.y), mark, line })));
  svg.append(...plot.series.map((line, at) => drawSeries(plot, line, spots[at], height, right)));
  return { svg, spots: spots.flat(), height: below + 8 };
}
