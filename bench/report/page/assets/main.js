// Starting the page, and printing it.

/** @param {boolean} printing */
function layOut(printing) {
  isPrinting = printing;
  showViews();
}

async function start() {
  // An unfinished frame holds back the load event, at which a browser may print or save the page.
  const hold = document.body.appendChild(make("iframe", { hidden: true }));
  hold.contentDocument?.open();
  const lack = one("#lack");
  lack.hidden = true;
  try {
    await unpackArchive();
    listenForChoices();
    restoreChoice();
    let width = innerWidth;
    addEventListener("resize", () => isPrinting || width === innerWidth || ((width = innerWidth), showViews()));
    addEventListener("hashchange", restoreChoice);
    addEventListener("beforeprint", () => layOut(true));
    addEventListener("afterprint", () => layOut(false));
    addEventListener("scroll", () => (one("#tip").hidden = true));
    onpointermove = onpointerdown = (event) =>
      showTip(event, (event.target instanceof Element && event.target.closest("[data-tip]")?.getAttribute("data-tip")?.split("\n")) || []);
  } catch (error) {
    lack.hidden = false;
    throw error;
  } finally {
    hold.contentDocument?.close();
    hold.remove();
  }
}

const started = start();
