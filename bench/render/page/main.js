// Starting the page, and printing it.

const PRINTED_PLOT_WIDTH = 400; // Two stand side by side, at nine tenths of this.

/** @param {HTMLElement} root */
function bringToLife(root) {
  for (const place of all(root, "[data-carried]")) place.innerHTML = fileText(place.dataset.carried ?? "");
  root.querySelectorAll("table").forEach(prepareTable);
  all(root, "[data-plot]").forEach(preparePlot);
  all(root, "[data-files]").forEach(offerDownloads);
}

// Kept output does not travel with the page, so elsewhere its paths are text.
function dropLinksAwayFromHome() {
  const folder = unescape(location.pathname.replace(/\/[^/]*$/, "")); // A character for each byte.
  const hash = [...folder].reduce((sum, byte) => (Math.imul(sum, 31) + byte.charCodeAt(0)) >>> 0, 0);
  if (hash !== Number(document.body.dataset.home)) {
    for (const link of all(document, "td a")) link.removeAttribute("href");
  }
}

function prepareForPaper() {
  const folded = all(document, "main details:not([open]):not(.manifest)");
  for (const details of folded) details.setAttribute("open", "");
  for (const table of document.querySelectorAll("table")) {
    table.parentElement?.after(make("div", { className: "printed" }, ...splitTable(table)));
  }
  for (const plot of plots) drawPlot(plot, PRINTED_PLOT_WIDTH);
  addEventListener("afterprint", () => {
    for (const details of folded) details.removeAttribute("open");
    for (const copy of all(document, ".printed")) copy.remove();
    plots.forEach(drawIfInView);
  }, { once: true });
}

async function start() {
  // An unfinished frame holds back the load event, at which a browser may print or save the page.
  const hold = document.body.appendChild(make("iframe", { hidden: true }));
  hold.contentDocument?.open();
  try {
    await unpackArchive();
    bringToLife(document.body);
    dropLinksAwayFromHome();
    listenForChoices();
    applyChoices();
    addEventListener("resize", () => document.querySelector(".printed") || plots.forEach(drawIfInView));
    addEventListener("beforeprint", prepareForPaper);
    addEventListener("pointermove", pointAtPage);
    addEventListener("pointerdown", pointAtPage);
    addEventListener("scroll", () => (all(document, "#tip")[0].hidden = true));
  } finally {
    hold.contentDocument?.close();
    hold.remove();
  }
}

const started = start();
