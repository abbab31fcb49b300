// The note that appears beside the pointer.

const REACH = 20; // Pixels from a mark.

/** @type {Record<string, [number, string][]>} Each list rises. */
const SCALES = {
  seconds: [[1e-9, " ns"], [1e-6, " µs"], [1e-3, " ms"], [1, " s"]],
  bytes: [[1, " B"], [2 ** 10, " KiB"], [2 ** 20, " MiB"], [2 ** 30, " GiB"]],
  percent: [[0.01, "%"]],
  ratio: [[1, "×"]],
  number: [[1, ""]],
};

/**
 * @param {Axis} axis
 * @param {number} value
 */
function describeValue(axis, value) {
  const scales = SCALES[axis.unit];
  const [size, suffix] = scales.filter(([least]) => Math.abs(value) >= least).pop() ?? scales[0];
  const digits = Math.abs(value / size) < 1000 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 };
  const text = value === axis.edge && axis.edge < axis.high ? "unfinished"
    : axis.rungs[value - 1] ?? (value / size).toLocaleString("en", digits) + suffix;
  return `${axis.label}: ${text}`;
}

/**
 * From 0 at the low end to 1 at the high end.
 * @param {Axis} axis
 * @param {number} value
 */
function position(axis, value) {
  const scaled = axis.log ? Math.log : Number;
  return (scaled(value) - scaled(axis.low)) / (scaled(axis.high) - scaled(axis.low));
}

/**
 * @param {Facts} facts
 * @param {Frame} frame
 * @param {Mark} mark
 * @returns {Point}
 */
function placeOf(facts, frame, mark) {
  const offCentre = mark.series - (facts.series.length - 1) / 2;
  const x = mark.x + facts.dodge * offCentre;
  const y = mark.y - (facts.kind === "ladder" ? (0.5 * offCentre) / facts.series.length : 0);
  return { x: frame.left + position(facts.x, x) * (frame.right - frame.left),
           y: frame.bottom - position(facts.y, y) * (frame.bottom - frame.top) };
}

/**
 * @param {PointerEvent} event
 * @param {string[]} lines None hides the note.
 */
function showTip(event, lines) {
  const tip = all(document, "#tip")[0];
  tip.hidden = lines.length === 0;
  tip.replaceChildren(...lines.map((line) => make("div", {}, line)));
  const room = document.documentElement.clientWidth - tip.offsetWidth - 4;
  const above = event.clientY - tip.offsetHeight - 14;
  tip.style.left = `${Math.max(4, Math.min(event.clientX + 14, room))}px`;
  tip.style.top = `${above > 50 ? above : event.clientY + 20}px`;
}

/**
 * @param {Plot} plot
 * @param {PointerEvent} event
 */
function pointAtPlot(plot, event) {
  const { facts, frame, canvas } = plot;
  if (!frame) return;
  const box = canvas.getBoundingClientRect();
  let nearest;
  let least = REACH;
  for (const mark of plot.marks.flat()) {
    const at = placeOf(facts, frame, mark);
    const distance = Math.hypot(box.left + at.x - event.clientX, box.top + at.y - event.clientY);
    // A staircase ends in a point that stands for nothing.
    if (distance < least && markIsShown(plot, mark) && (facts.kind !== "steps" || mark.note)) {
      [nearest, least] = [{ mark, at }, distance];
    }
  }
  canvas.querySelector(".ring")?.remove();
  highlight(plot, nearest?.mark.series ?? -1);
  if (!nearest) return showTip(event, []);
  const { mark, at } = nearest;
  canvas.firstElementChild?.append(shape("circle", { class: "ring", cx: at.x, cy: at.y, r: 7 }));
  const lines = [facts.series[mark.series].label, mark.note, describeValue(facts.x, mark.x), describeValue(facts.y, mark.y)];
  showTip(event, lines.filter((line) => line !== ""));
}

/** @param {Plot} plot */
function listenForPointing(plot) {
  plot.canvas.onpointermove = plot.canvas.onpointerdown = (event) => {
    event.stopPropagation();
    pointAtPlot(plot, event);
  };
  plot.canvas.onpointerleave = (event) => {
    if (event.pointerType === "touch") return; // A finger leaves as it lifts.
    plot.canvas.querySelector(".ring")?.remove();
    highlight(plot, -1);
  };
}

/** @param {PointerEvent} event */
function pointAtPage(event) {
  const text = event.target instanceof Element && event.target.closest("[data-tip]")?.getAttribute("data-tip");
  showTip(event, text ? text.split("\n") : []);
}
