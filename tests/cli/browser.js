// node browser.js PAGE STEP...: opens a local page in chromium and takes each step in turn.
//
//   screen=WIDTHxHEIGHT, dark   How it is seen; these come first.
//   point=SELECTOR              Moves the pointer to the middle of that element.
//   click=SELECTOR              And clicks there.
//   shot=FILE, pdf=FILE         Saves a picture of the screen, or prints the page.
//   Anything else               Is an expression, whose value is printed.
//
// It fails on any error in the page, and on any request for another file.
const { spawn } = require("child_process");
const fs = require("fs");
const { pathToFileURL } = require("url");

const [page, ...steps] = process.argv.slice(2);
const address = pathToFileURL(page).href;
const profile = fs.mkdtempSync("profile-");
const flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
  "--remote-debugging-pipe", `--user-data-dir=${profile}`, ...(process.getuid() ? [] : ["--no-sandbox"])];
const browser = spawn("chromium", flags, { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });

const waiting = new Map();
let lastId = 0;
let sessionId;
let unread = "";

function fail(reason) {
  console.error(reason);
  process.exitCode = 1;
}

browser.stdio[4].setEncoding("utf8").on("data", (text) => {
  const messages = (unread + text).split("\0");
  unread = messages.pop();
  for (const { id, method, params, result, error } of messages.map((message) => JSON.parse(message))) {
    const url = method === "Network.requestWillBeSent" ? params.request.url : address;
    if (url !== address && !/^(blob|data):/.test(url)) fail(`the page asked for ${url}`);
    if (error || method === "Runtime.exceptionThrown") fail(JSON.stringify(error ?? params));
    waiting.get(id ?? method)?.(result);
  }
});

const arrival = (key) => new Promise((resolve) => waiting.set(key, resolve));

function send(method, params = {}) {
  browser.stdio[3].write(`${JSON.stringify({ id: ++lastId, sessionId, method, params })}\0`);
  return arrival(lastId);
}

async function evaluate(expression) {
  const { result, exceptionDetails } =
    await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
  if (exceptionDetails) fail(`${expression}: ${result.description}`);
  return result.value;
}

async function mouse(selector, ...types) {
  const at = await evaluate(`(async () => {
    const element = document.querySelector(${JSON.stringify(selector)});
    element.scrollIntoView({ block: "center" });
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const box = element.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  })()`);
  for (const type of ["mouseMoved", ...types]) {
    await send("Input.dispatchMouseEvent", { type, ...at, ...(type !== "mouseMoved" && { button: "left", clickCount: 1 }) });
  }
}

const save = async (file, method) => fs.writeFileSync(file, (await send(method)).data, "base64");
const settings = {
  screen: (size) => {
    const [width, height] = size.split("x").map(Number);
    return send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: width < 600 });
  },
  dark: () => send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: "dark" }] }),
};
const actions = {
  point: (selector) => mouse(selector),
  click: (selector) => mouse(selector, "mousePressed", "mouseReleased"),
  shot: (file) => save(file, "Page.captureScreenshot"),
  pdf: (file) => save(file, "Page.printToPDF"),
};

async function main() {
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  for (const domain of ["Page", "Runtime", "Network"]) await send(`${domain}.enable`);
  await settings.screen("1280x900");
  const parsed = steps.map((step) => [step, ...step.split(/=(.*)/s)]);
  for (const [, name, argument] of parsed) await settings[name]?.(argument);
  await Promise.all([arrival("Page.loadEventFired"), send("Page.navigate", { url: address })]);
  for (const [step, name, argument] of parsed.filter(([, name]) => !settings[name])) {
    await (actions[name] ? actions[name](argument) : evaluate(step).then((value) => console.log(String(value))));
  }
}

browser.on("exit", () => fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 }));
main().catch(fail).finally(() => {
  sessionId = undefined;
  send("Browser.close");
});
