// A click on a column's title sorts by it. Cells without a figure count as the largest.
document.addEventListener("click", (event) => {
  const title = event.target.closest("th");
  if (!title) return;
  const direction = title.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of title.parentNode.cells) other.removeAttribute("aria-sort");
  title.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");

  const body = title.closest("table").tBodies[0];
  const collator = new Intl.Collator(undefined, { numeric: true });
  const entries = Array.from(body.rows, (row) => {
    const cell = row.cells[title.cellIndex];
    return { row, text: cell.textContent, value: Number(cell.dataset.v ?? Number.MAX_VALUE) };
  });
  entries.sort((a, b) => direction * (a.value - b.value || collator.compare(a.text, b.text)));
  body.append(...entries.map((entry) => entry.row));
});
