// What the reader has chosen to see: some solvers, and a puzzle, a corpus or a size.

const choice = {
  /** @type {Set<number>} The numbers of the solvers that are hidden. */
  hidden: new Set(),
  /** @type {{puzzle?: string, part?: string, corpus?: string, size?: string}} */
  scope: {},
};

/**
 * @param {string | undefined} corpus
 * @param {number | undefined} size
 */
function inScope(corpus, size) {
  const { scope } = choice;
  return scope.corpus !== undefined ? corpus === scope.corpus : !scope.size || size === Number(scope.size);
}

function solverBoxes() {
  return /** @type {HTMLInputElement[]} */ (all(document, "#solvers input"));
}

/** @param {number[]} owners */
function toggleSolvers(owners) {
  const show = owners.every((owner) => choice.hidden.has(owner));
  for (const box of solverBoxes()) {
    if (owners.includes(Number(box.value))) box.checked = show;
  }
  applyChoices();
}

/** @param {HTMLElement} element */
function ownerIsHidden(element) {
  return (element.dataset.owners ?? "").split(" ").some((owner) => choice.hidden.has(Number(owner)));
}

/**
 * Says of a table or a plot that it is not narrowed to the chosen corpus or size.
 * @param {HTMLElement} element
 * @param {boolean} narrowed
 */
function markReach(element, narrowed) {
  element.classList.toggle("unnarrowed", !!choice.scope.part && !narrowed && !element.closest(".part"));
}

/** @param {HTMLElement} card */
function showPart(card) {
  const { puzzle, part } = choice.scope;
  const wanted = card.dataset.puzzle === puzzle ? part : undefined;
  if (wanted !== undefined && !card.querySelector(`[data-part="${wanted}"]`)) {
    const added = make("div", { className: "part", innerHTML: fileText(`${puzzle}/${wanted}.html`) });
    added.dataset.part = wanted;
    card.append(added);
    bringToLife(added);
  }
  for (const view of all(card, ".whole, .part")) view.hidden = view.dataset.part !== wanted;
  const { corpus, size } = choice.scope;
  all(card, "h3")[0].dataset.scope = wanted === undefined ? "" : corpus ?? `size ${size}`;
}

function applyChoices() {
  const menu = /** @type {HTMLSelectElement} */ (all(document, "#scope")[0]);
  const boxes = solverBoxes();
  choice.scope = { ...menu.selectedOptions[0].dataset };
  choice.hidden = new Set(boxes.filter((box) => !box.checked).map((box) => Number(box.value)));
  all(document, "#solvers summary")[0].textContent =
    choice.hidden.size > 0 ? `Solvers ${boxes.length - choice.hidden.size}/${boxes.length}` : "Solvers";

  for (const element of all(document, "[data-puzzle]:not(option)")) {
    element.hidden = !!choice.scope.puzzle && element.dataset.puzzle !== choice.scope.puzzle;
  }
  all(document, ".card").forEach(showPart);
  for (const row of all(document, ".row")) row.hidden = ownerIsHidden(row);
  document.querySelectorAll("table").forEach(filterTable);
  plots.forEach(refreshPlot);
}

function listenForChoices() {
  all(document, "nav")[0].addEventListener("change", applyChoices);
  for (const button of all(document, "#all, #none")) {
    button.addEventListener("click", () => {
      for (const box of solverBoxes()) box.checked = button.id === "all";
      applyChoices();
    });
  }
  const menu = all(document, "#solvers")[0];
  addEventListener("pointerdown", (event) => event.composedPath().includes(menu) || menu.removeAttribute("open"));
  addEventListener("keydown", (event) => event.key === "Escape" && menu.removeAttribute("open"));
}
