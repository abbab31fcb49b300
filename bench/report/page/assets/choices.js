// What the reader has chosen to see: some solvers, and a puzzle, a corpus or a size. The address keeps
// the choice, so that it survives a reload and can be sent.

/** @type {Set<number>} */
let hiddenSolvers = new Set();

const scopeMenu = () => /** @type {HTMLSelectElement} */ (one("#scope"));
const solverBoxes = () => /** @type {HTMLInputElement[]} */ (all("#solvers input"));

/**
 * @typedef {object} Scope What is shown of one puzzle.
 * @property {Puzzle} puzzle
 * @property {Chapter} whole
 * @property {Chapter} chosen
 * @property {number[]} instances Their places among those that the page carries.
 */

/** @returns {Scope[]} */
function chosenScopes() {
  const [slug, part = "0"] = scopeMenu().value.split("/");
  return report().puzzles.filter((puzzle) => !slug || puzzle.slug === slug).map((puzzle) => {
    const chosen = chapterOf(puzzle, part);
    const facts = instancesOf(puzzle);
    const instances = [...facts.keys()].filter((i) =>
      chosen.corpus !== undefined ? facts[i][0] === chosen.corpus : chosen.size === undefined || facts[i][2] === chosen.size);
    return { puzzle, whole: chapterOf(puzzle, "0"), chosen, instances };
  });
}

function describeChoice() {
  const names = [...hiddenSolvers].map((number) => solverOf(number).name);
  return [scopeMenu().value && `Showing only: ${scopeMenu().selectedOptions[0].text}.`,
    names.length > 0 && `Hidden: ${names.join(", ")}.`].filter(Boolean).join(" ");
}

function applyChoice() {
  const boxes = solverBoxes();
  hiddenSolvers = new Set(boxes.filter((box) => !box.checked).map((box) => Number(box.value)));
  one("#solvers summary").textContent = hiddenSolvers.size > 0 ? `Solvers ${boxes.length - hiddenSolvers.size}/${boxes.length}` : "Solvers";
  Object.assign(one("#filters"), { textContent: describeChoice(), hidden: !describeChoice() });
  const kept = new URLSearchParams({ scope: scopeMenu().value, hide: [...hiddenSolvers].join(" ") });
  if (describeChoice() || location.hash.includes("=")) history.replaceState(null, "", `#${describeChoice() && kept}`);
  showViews();
}

function restoreChoice() {
  const kept = new URLSearchParams(location.hash.slice(1));
  scopeMenu().value = kept.get("scope") ?? "";
  scopeMenu().selectedIndex = Math.max(0, scopeMenu().selectedIndex);
  for (const box of solverBoxes()) box.checked = !kept.get("hide")?.split(" ").includes(box.value);
  applyChoice();
}

/** @param {number} number */
function toggleSolver(number) {
  solverBoxes().find((box) => Number(box.value) === number)?.click();
}

function listenForChoices() {
  one("nav").addEventListener("change", applyChoice);
  for (const button of all("#all, #none")) {
    button.onclick = () => {
      for (const box of solverBoxes()) box.checked = button.id === "all";
      applyChoice();
    };
  }
  for (const link of all(".links a")) {
    link.onclick = (event) => {
      event.preventDefault(); // The address holds the choice.
      document.getElementById(link.getAttribute("href")?.slice(1) ?? "")?.scrollIntoView();
    };
  }
  const menu = one("#solvers");
  addEventListener("pointerdown", (event) => event.composedPath().includes(menu) || menu.removeAttribute("open"));
  addEventListener("keydown", (event) => event.key === "Escape" && menu.removeAttribute("open"));
}
