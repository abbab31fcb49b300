// gnuplot's SVG, refitted to the room that it has: lines stretch, while text and markers keep their
// size. Its title and key are left to the page.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, right: number, top: number, bottom: number}} Frame
 * @typedef {{layer: number, colour: string}} Part `layer` counts gnuplot's plots; it is 0 for the axes.
 * @typedef {Part & {runs: Point[][], width: string, dashes: string, grid: boolean}} Stroke
 * @typedef {Part & Point & {shape: number, scale: number}} Marker
 * @typedef {Point & {text: string, anchor: string, angle: number}} Label
 * @typedef {{frame: Frame, strokes: Stroke[], markers: Marker[], labels: Label[]}} Drawing
 */

const MARKER_RADIUS = 4; // Of those in markers.svg.
const LINE_HEIGHT = 14;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {string | null | undefined} text */
function numbersIn(text) {
  return (text?.match(/-?[\d.]+/g) ?? []).map(Number);
}

/**
 * @param {Element} element
 * @param {string} name
 */
function inherited(element, name) {
  return element.closest(`[${name}]`)?.getAttribute(name) ?? "";
}

/** @param {Element} element */
function layerOf(element) {
  return numbersIn(element.closest("[id^=gnuplot_plot_]")?.id)[0] ?? 0;
}

/**
 * @param {Element} path
 * @returns {Stroke}
 */
function readStroke(path) {
  const runs = inherited(path, "d").split("M").slice(1).map((run) =>
    run.split("L").map(numbersIn).map(([x, y]) => ({ x, y })));
  return { layer: layerOf(path), colour: inherited(path, "stroke"), runs, width: inherited(path, "stroke-width"),
           dashes: path.getAttribute("stroke-dasharray") ?? "", grid: path.classList.contains("gridline") };
}

/**
 * @param {string} source
 * @returns {Drawing}
 */
function readDrawing(source) {
  const svg = new DOMParser().parseFromString(source, "image/svg+xml");
  svg.querySelector("defs")?.remove();
  const strokes = all(svg, "path").map(readStroke);
  const border = strokes[strokes.length - 1].runs.flat();
  const [xs, ys] = [border.map((p) => p.x), border.map((p) => p.y)];
  const frame = { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
  const inKey = (/** @type {Point} */ p) => p.y > frame.bottom + 10;

  for (const stroke of strokes) stroke.runs = stroke.runs.filter((run) => !inKey(run[0]));
  const markers = all(svg, "use").map((use) => {
    const [x, y, scale] = numbersIn(use.getAttribute("transform"));
    const [kind] = numbersIn(use.getAttribute("xlink:href"));
    return { layer: layerOf(use), colour: inherited(use, "color"), x, y, scale, shape: kind + 1 };
  });
  const labels = all(svg, "text").filter((text) => layerOf(text) === 0).map((text) => {
    const [x, y, angle = 0] = numbersIn(inherited(text, "transform"));
    return { x, y, angle, text: text.textContent?.trim() ?? "", anchor: inherited(text, "text-anchor") };
  });
  return { frame, strokes, markers: markers.filter((marker) => !inKey(marker)),
           labels: labels.filter((label) => label.y > frame.top - 5) };
}

const ruler = make("canvas", {}).getContext("2d");

/** @param {string} text */
function textWidth(text) {
  if (ruler) ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;
  return ruler?.measureText(text).width ?? 0;
}

/**
 * Where the axes go in a picture of this width, and the picture's height.
 * @param {Drawing} drawing
 * @param {number} width
 */
function fitFrame({ frame, labels }, width) {
  const ticks = labels.filter((label) => label.x < frame.left && label.y < frame.bottom + 10 && !label.angle);
  const left = 32 + Math.max(0, ...ticks.map((label) => textWidth(label.text)));
  const bottom = 12 + (frame.bottom - frame.top) * Math.min(0.9, Math.max(0.62, width / 680));
  const below = labels.map((label) => label.y + (label.anchor === "end" && label.angle ? 0.77 * textWidth(label.text) : 0));
  const height = bottom + Math.max(frame.bottom, ...below) - frame.bottom + 8;
  return { left, right: width - 24, top: 12, bottom, height };
}

/**
 * What lies outside the axes keeps its distance from them.
 * @param {Frame} from
 * @param {Frame} to
 * @returns {(p: Point) => Point}
 */
function stretch(from, to) {
  /** @type {(at: number, low: number, high: number, newLow: number, newHigh: number) => number} */
  const along = (at, low, high, newLow, newHigh) =>
    at < low ? newLow + at - low : at > high ? newHigh + at - high : newLow + ((at - low) / (high - low)) * (newHigh - newLow);
  return (p) => ({ x: along(p.x, from.left, from.right, to.left, to.right),
                   y: along(p.y, from.top, from.bottom, to.top, to.bottom) });
}

/**
 * Ticks that would collide are left out, and a name that is too long for its axis is narrowed.
 * @param {Drawing} drawing
 * @param {Frame} frame
 */
function drawLabels(drawing, frame) {
  const move = stretch(drawing.frame, frame);
  const drawn = [];
  let taken = { y: NaN, left: Infinity };
  for (const label of [...drawing.labels].reverse()) {
    let { x, y } = move(label);
    const level = label.angle === 0 && label.anchor === "middle";
    const upright = label.angle !== 0 && label.anchor === "middle";
    const width = textWidth(label.text);
    const room = upright ? frame.bottom + 20 : frame.right;
    const half = level ? Math.min(width, room) / 2 : LINE_HEIGHT / 2;
    x = upright ? 12 : level ? Math.min(x, frame.right + 23 - half) : label.angle ? x : x + 5;
    if (label.y === taken.y && x + half + (level ? 4 : 0) > taken.left) continue;
    taken = { y: label.y, left: x - half };
    const text = shape("text", { transform: `translate(${x} ${y}) rotate(${label.angle})`, "text-anchor": label.anchor,
                                 ...(width > room && { textLength: room, lengthAdjust: "spacingAndGlyphs" }) });
    text.textContent = label.text;
    drawn.push(text);
  }
  return drawn;
}

/**
 * @param {Stroke} stroke
 * @param {(p: Point) => Point} move
 */
function drawStroke(stroke, move) {
  const d = stroke.runs.map((run) => `M${run.map(move).map((p) => `${p.x.toFixed(1)} ${p.y.toFixed(1)}`).join(" ")}`);
  return shape("path", { d: d.join(""), "stroke-width": stroke.width, "stroke-dasharray": stroke.dashes || "none",
                         ...(stroke.layer > 0 ? { style: `--c:${stroke.colour}` } : { class: stroke.grid ? "grid" : "axis" }) });
}

/**
 * @param {Marker} marker
 * @param {Point} at
 */
function drawMarker(marker, at) {
  return shape("use", { href: `#marker${marker.shape}`, style: `--c:${marker.colour}`,
                        transform: `translate(${at.x.toFixed(1)} ${at.y.toFixed(1)}) scale(${marker.scale / MARKER_RADIUS})` });
}
