// What the page carries, and how its figures read. archive.h has the format of the files, and
// views.c and instances.c write them. A solver is named by its number, from 1.

/**
 * @typedef {{name: string, colour: string, outline: string, filled: boolean}} Solver
 * @typedef {{slug: string, name: string, total: number}} Puzzle
 * @typedef {{solvers: Solver[], statuses: string[], tables: Table[], puzzles: Puzzle[]}} Report
 *
 * @typedef {number | string | null} Value
 * @typedef {{value: Value, solver?: number, owner?: number, unfinished?: number, outOf?: number, best?: number,
 *   link?: number, count?: number, unit?: string, low?: number, high?: number}} RichCell
 * @typedef {Value | RichCell} Cell
 * @typedef {{key: string, title: string, unit: string, solver: number}} Column
 * @typedef {{name: string, title: string, caption: string, folded: boolean, compares: boolean}} View
 * @typedef {View & {keys: number, columns: Column[], rows: Cell[][], total: number, figure?: string}} Table
 *   One with a `figure` takes its rows from the instances.
 *
 * @typedef {{label: string, unit: string, log: boolean, fromZero: boolean, rungs?: string[]}} Axis
 * @typedef {{x: number, y: number, low?: number, high?: number, unfinished?: number, starts?: number, owner?: number,
 *   note?: string, instance?: number}} Mark
 * @typedef {{label: string, owner: number, colour: string, dash: number, marks: Mark[]}} Series
 * @typedef {{x: string, y?: string, against: number, overBest: boolean, share?: string}} Recipe
 * @typedef {View & {group: string, kind: string, diagonal: boolean, x: Axis, y: Axis, series: Series[],
 *   recipe?: Recipe}} Plot One with a recipe takes its marks from the instances.
 *
 * @typedef {{corpus?: string, size?: number, ending: string, detailed: boolean, answer: string,
 *   runs: [number, number][], faults: Table, unfinished: Table, tables: Table[], answerTables: Table[],
 *   plots: Plot[], answerPlots: Plot[]}} Chapter A puzzle, or one corpus or size of it.
 */

/** @type {Map<string, Uint8Array>} */
const files = new Map();
/** @type {Map<string, any>} */
const parsed = new Map();

async function unpackArchive() {
  const encoded = atob(one("#archive").textContent ?? "");
  const packed = new Uint8Array(encoded.length).map((_, at) => encoded.charCodeAt(at));
  /** @type {TransformStream} */
  const gunzip = new (Reflect.get(window, "DecompressionStream"))("gzip");
  const bytes = new Uint8Array(await new Response(new Response(packed).body?.pipeThrough(gunzip)).arrayBuffer());
  let at = 0;
  const readLine = () => {
    const start = at;
    at = bytes.indexOf(10, at) + 1;
    return new TextDecoder().decode(bytes.subarray(start, at - 1));
  };
  while (at < bytes.length) {
    const name = readLine();
    const size = Number(readLine());
    files.set(name, bytes.subarray(at, (at += size)));
  }
}

/**
 * @param {string} name
 * @param {(key: string, value: unknown) => unknown} [revive]
 */
function carried(name, revive) {
  if (!parsed.has(name)) parsed.set(name, JSON.parse(new TextDecoder().decode(files.get(`${name}.json`)), revive));
  return parsed.get(name);
}

/** @type {(puzzle: Puzzle, part: string) => Chapter} */
const chapterOf = (puzzle, part) => carried(`${puzzle.slug}/${part}`, (_, value) => (value === 1e308 ? Infinity : value));
/** @type {() => Report} */
const report = () => carried("./report");
/** @type {(number: number) => Solver} */
const solverOf = (number) => report().solvers[number - 1];
/** @type {(puzzle: Puzzle) => Value[][]} Each has its corpus, number, size and answer. */
const instancesOf = (puzzle) => carried(`${puzzle.slug}/instances`);
/** @type {(puzzle: Puzzle, key: string) => Record<number, (number | null)[]>} Null unless the solver finished. */
const figuresOf = (puzzle, key) => carried(`${puzzle.slug}/of-${key}`);

/** @type {Record<string, [number, string][]>} Each list rises. */
const SCALES = {
  seconds: [[1e-9, " ns"], [1e-6, " µs"], [1e-3, " ms"], [1, " s"]],
  bytes: [[1, " B"], [2 ** 10, " KiB"], [2 ** 20, " MiB"], [2 ** 30, " GiB"]],
  rough: [[1, ""], [1e3, "k"], [1e6, "M"], [1e9, "G"]],
  percent: [[0.01, "%"]],
  ratio: [[1, "×"]],
  factor: [[1, "×"]],
  number: [[1, ""]],
};
const GROUPED = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/**
 * As quantity.c writes it.
 * @param {number} value
 * @param {string} unit
 */
function quantity(value, unit, trim = false) {
  if (unit === "exact") return String(value);
  const scales = SCALES[unit];
  if (!scales) return Number.isInteger(value) ? GROUPED.format(value) : String(value);
  const [size, suffix] = scales.filter(([least]) => Math.abs(value) >= least * 0.9995).pop() ?? scales[0];
  const scaled = unit === "percent" ? Math.round(value * 1000) / 10 : value / size;
  const digits = scaled.toPrecision(unit === "factor" ? 4 : 3);
  const whole = trim || unit === "percent" || (size === 1 && (unit === "bytes" || unit === "rough"));
  return (Math.abs(scaled) >= 99.95 || scaled === 0 ? GROUPED.format(scaled) : whole ? Number(digits) : digits) + suffix;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${GROUPED.format(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));
/** @type {(selector: string, root?: ParentNode) => HTMLElement} */
const one = (selector, root) => all(selector, root)[0];

/**
 * Users' names reach the page only as text nodes, such as these children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(text: string) => (Node | string)[]} A name breaks after one of its parts, and not at a hyphen. */
const breakable = (text) => text.split(/(?<=[:+@/ ])/).flatMap((part) =>
  [part.includes("-") && part.length < 24 ? make("span", { className: "word" }, part) : part, make("wbr", {})]);

/** @param {number} number */
function markerOf(number) {
  const { colour, outline, filled } = solverOf(number);
  return shape("svg", { class: filled ? "marker filled" : "marker", style: `--c:${colour}` }, shape("path", { d: `M6 6${outline}` }));
}
