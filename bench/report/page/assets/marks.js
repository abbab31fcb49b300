// A plot's marks after the reader's choice. Those that stand for single instances are taken from the
// instances' figures here; medians and means come with the plot.

/**
 * A solver that skipped some instances would seem to have failed on them.
 * @param {Scope} scope
 */
function sharedInstances({ puzzle, chosen, instances }) {
  const lists = chosen.runs.filter(([solver, runs]) => runs > 0 && !hiddenSolvers.has(solver)).map(([solver]) => figuresOf(puzzle, "status")[solver]);
  const shared = instances.filter((i) => lists.every((statuses) => statuses[i] !== null));
  return shared.length > 0 ? shared : instances;
}

/** @type {(series: Series[], recipe: Recipe, scope: Scope) => Series[]} */
function staircases(series, { x, overBest, share }, scope) {
  const figures = figuresOf(scope.puzzle, x);
  const instances = sharedInstances(scope);
  const lists = Object.values(figures);
  const total = !share ? 1 : instances.filter((i) => share === "all" || lists.some((list) => list[i] !== null)).length;
  const best = instances.map((i) => (overBest ? series.reduce((least, { owner }) => Math.min(least, figures[owner][i] || Infinity), Infinity) : 1));
  return series.map((line) => {
    const marks = instances.map((instance, at) => ({ x: (figures[line.owner][instance] ?? NaN) / best[at], y: 0, instance }))
      .filter((mark) => mark.x >= 0).sort((a, b) => a.x - b.x);
    marks.forEach((mark, at) => (mark.y = (at + 1) / total));
    return { ...line, label: `${line.label} (${GROUPED.format(marks.length)})`, marks: marks.filter((mark, at) => marks[at + 1]?.x !== mark.x) };
  });
}

/** @type {(series: Series[], recipe: Recipe, scope: Scope) => Series[]} */
function clouds(series, { x, y = x, against }, { puzzle, instances }) {
  const [xs, ys, statuses] = [x, y, "status"].map((key) => figuresOf(puzzle, key));
  /** @type {(figures: typeof xs, solver: number, i: number) => number} */
  const place = (figures, solver, i) => figures[solver][i] ?? (against && Number(statuses[solver][i]) > 1 ? Infinity : NaN);
  return (against ? series.slice(0, 1) : series).map((line) => {
    const marks = instances.map((i) => ({ x: place(xs, against || line.owner, i), y: place(ys, line.owner, i), instance: i }))
      .filter((mark) => !Number.isNaN(mark.x + mark.y));
    return { ...line, label: `${solverOf(line.owner).name} (${GROUPED.format(marks.length)})`, marks };
  });
}

/** @param {Series} line */
function describeScatter({ owner, marks }) {
  const both = marks.filter(({ x, y }) => x + y < Infinity);
  return ` Of the ${counted(both.length, "instance")} that both finished, ${solverOf(owner).name} needs more on ${
    GROUPED.format(both.filter(({ x, y }) => y > x).length)} and less on ${GROUPED.format(both.filter(({ x, y }) => y < x).length)}.`;
}

/**
 * @param {Plot} plot
 * @param {Scope} scope
 * @returns {Plot}
 */
function shownPlot(plot, scope) {
  const { recipe } = plot;
  const isShown = (/** @type {{owner?: number}} */ item) => !hiddenSolvers.has(item.owner ?? 0);
  let series = plot.series.filter(isShown).map((line) => ({ ...line, marks: line.marks.filter(isShown) }));
  if (recipe) {
    series = hiddenSolvers.has(recipe.against) ? [] : (recipe.y ? clouds : staircases)(series, recipe, scope);
  } else if (plot.kind === "frontier") {
    const marks = series.slice(0, -1).flatMap((line) => line.marks);
    series[series.length - 1].marks = marks.filter((a) => !marks.some((b) => b.x <= a.x && b.y <= a.y && (b.x < a.x || b.y < a.y)))
      .sort((a, b) => a.x - b.x);
  }
  const fits = (/** @type {Mark} */ { x, y }) => (!plot.x.log || x > 0) && (!plot.y.log || y > 0);
  const caption = plot.caption + (recipe?.against && series.length > 0 ? describeScatter(series[0]) : "");
  return { ...plot, caption, series: series.map((line) => ({ ...line, marks: line.marks.filter(fits) })).filter((line) => line.marks.length > 0) };
}
