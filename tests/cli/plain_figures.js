// node plain_figures.js SEED: makes up a result folder with timeouts, skipped corpora and a program that
// dissents, reports on it, and checks what is stated against a plain calculation from its rows.
const assert = require("assert");
const { execFileSync } = require("child_process");
const fs = require("fs");

let state = Number(process.argv[2]) * 7919;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const upTo = (most) => 1 + Math.floor(random() * most);

const corpora = ["a.gap", "b.gap", "c.gap"].slice(0, upTo(3));
const instances = corpora.flatMap((corpus) => Array.from({ length: 5 + upTo(15) }, (_, i) =>
  ({ corpus, number: i + 1, cost: random() < 0.2 ? null : 10 + upTo(30) })));
const solvers = [{ name: "one" }, { name: "two" }, { name: "three" }, { name: "liar", lies: true },
  ...[1.5, 2, 3].map((w) => ({ name: `wastar:w=${w}`, w }))];
const lines = ["domain,corpus,instance,solver,repeat,status,length,bound,replayed,wall_s,peak_bytes,expanded,param_w,allocator"];
for (const solver of solvers) {
  const [skipped, patience, speed] = [random() < 0.25 && corpora[1], 0.6 + random() / 2, upTo(9)];
  solver.runs = new Map(instances.filter(({ corpus }) => corpus !== skipped).map((instance, at) => {
    const finished = at === 0 || random() < patience;
    const cost = solver.lies ? 1 : instance.cost && instance.cost + (solver.w ? upTo(5) - 1 : 0);
    const run = { finished, cost, time: (speed * upTo(999)) / 1e4, memory: upTo(99999), expanded: upTo(20) - 1 };
    lines.push(["gap", instance.corpus, instance.number, solver.name, 1, !finished ? "timeout" : cost ? "solved" : "unsolvable",
      finished ? cost : "", solver.w ?? 1, Number(!solver.lies), run.time, run.memory, run.expanded, solver.w, solver.lies ? "" : "system"].join());
    return [instance, run];
  }));
}
fs.rmSync("r", { recursive: true, force: true });
fs.mkdirSync("r");
fs.writeFileSync("r/runs.csv", `${lines.join("\n")}\n`);

const honest = solvers.filter((solver) => !solver.lies);
const named = (name) => solvers.find((solver) => solver.name === name);
const finishes = (solver, instance) => !!solver.runs.get(instance)?.finished;
const total = (values) => values.reduce((a, b) => a + b, 0);
const statistics = { total, mean: (values) => total(values) / values.length,
  geomean: (values) => Math.exp(total(values.map(Math.log)) / values.length),
  median: (values) => statistics.mean([...values].sort((a, b) => a - b).slice((values.length - 1) >> 1, (values.length >> 1) + 1)) };
const paired = (a, b, figure) => instances.filter((i) => finishes(a, i) && finishes(b, i)).map((i) => a.runs.get(i)[figure] / b.runs.get(i)[figure]);
const report = (...options) => execFileSync("searchbench", ["report", "--no-plots", "r", ...options], { encoding: "utf8", stdio: "pipe" });

function rowsOf(name) {
  const [keys, ...rows] = fs.readFileSync(`r/tables/${name}.csv`, "utf8").trim().split("\n").map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(keys.map((key, at) => [key, row[at]])));
}

function same(stated, expected, what, tolerance = 1e-7) {
  assert(stated === "" ? !Number.isFinite(expected) : Math.abs(stated - expected) <= tolerance * expected, `${what}: ${stated}, not ${expected}`);
}

// A row of a paper's table: the instances that it names, and each solver's figure on them.
function checkRow(stated, cells, among, compared, over, statistic, figure) {
  compared = compared.filter((solver) => among.some((i) => finishes(solver, i)));
  const usable = (solver, i) => solver.runs.get(i)[figure] !== null;
  const set = among.filter((i) => compared.some((solver) => finishes(solver, i) && usable(solver, i)) && compared.every((solver) =>
    (finishes(solver, i) ? statistic !== "geomean" || solver.runs.get(i)[figure] > 0 : over === "own")));
  same(stated, set.length, "the count of instances");
  for (const [solver, cell] of cells) {
    const values = set.filter((i) => finishes(solver, i)).map((i) => solver.runs.get(i)[figure]);
    same(cell, values.length > 0 ? statistics[statistic](values) : NaN, `${over} ${statistic} ${figure} of ${solver.name}`);
  }
}

for (const over of ["common", "own"]) {
  const wanted = [["mean", "cost"], ["geomean", "expanded"], ["median", "memory"], ["total", "time"], ["mean", "time"]];
  report("--exclude", "liar", "--over", over, "--baseline", "one", "--by", "corpus", "--by", "w", ...wanted.flatMap((pair) => ["--table", pair.join(":")]));
  const swept = honest.filter((solver) => solver.w || solver.name === "one");
  for (const [statistic, figure] of wanted) {
    for (const row of rowsOf(`gap-${statistic}-${figure}-by-corpus`)) {
      checkRow(row.instances, honest.map((solver) => [solver, row[solver.name]]), instances.filter(({ corpus }) => corpus === row.corpus), honest, over, statistic, figure);
    }
    for (const row of rowsOf(`gap-${statistic}-${figure}-by-param_w`)) {
      checkRow(row.instances, [[named(`wastar:w=${row.param_w}`), row.wastar], [named("one"), row.one]], instances, swept, over, statistic, figure);
    }
  }
  const byValue = rowsOf("gap-mean-time-by-param_w");
  assert.deepEqual(rowsOf("gap-by-param_w").map((row) => row.mean_time_s), [...byValue.map((row) => row.wastar), byValue[0].one]);
}

assert(report().includes("Left out for a wrong or disputed answer: liar."));
const text = report("--exclude", "liar");
const shared = instances.filter((i) => honest.every((solver) => solver.runs.has(i)));
const [, count, leader, reference] = text.match(/Medians are over the (\d+) of \d+ instances that (?:every solver ran and )?(\S+) finished.*over that of (\S+),/);
const set = shared.filter((i) => finishes(named(leader), i));
same(count, set.length, "the instances of the medians");
for (const row of rowsOf("gap-summary")) {
  const solver = named(row.solver);
  same(row.finished, instances.filter((i) => finishes(solver, i)).length, "finished");
  same(row.median_time_s, statistics.median(set.map((i) => (finishes(solver, i) ? solver.runs.get(i).time : Infinity))), "median time");
  same(row.time_ratio, statistics.geomean(paired(solver, named(reference), "time")), "time ratio");
}
const finishers = [...text.matchAll(/, (\S+)[^\n]* (?:finishes|each finish)(?: most:)? (\d+) of (?:the )?(\d+) inst/g)];
assert.equal(finishers.length, 2);
finishers.forEach(([, name, most, of], bounded) => {
  const counts = honest.filter((solver) => !!solver.w === !!bounded).map((solver) => shared.filter((i) => finishes(solver, i)).length);
  same(most, Math.max(...counts), `what ${name} finishes`);
  same(of, shared.length, "the shared instances");
});
const margins = [...text.matchAll(/(\S+) (?:is fastest|needs least memory).*? Next is (\S+), which needs ([\d.]+)×.*? the (time|peak memory) over (\d+)/g)];
assert.equal(margins.length + text.split(" tie on ").length - 1, 4);
for (const [, best, next, factor, figure, both] of margins) {
  const ratios = paired(named(next), named(best), figure.split(" ").pop());
  same(factor, statistics.geomean(ratios), `${next} over ${best}`, 0.006);
  same(both, ratios.length, "the instances that both finished");
  assert(factor > 1);
}
