// node browser.js PAGE STEP...: opens a local page in chromium, or in $BROWSER, and takes each step.
//
//   screen=WIDTHxHEIGHT, dark   How it is seen; these come first.
//   point=SELECTOR              Moves the pointer to the middle of that element, or to a path's start.
//   click=SELECTOR              And clicks there.
//   reload                      Opens the same address again.
//   shot=FILE, pdf=FILE         Saves a picture of the screen, or prints the page.
//   Anything else               Is an expression, whose value is printed. It may call HELPERS.
//
// It fails on any error in the page, and in chromium on any request for another file.
const { spawn } = require("child_process");
const fs = require("fs");
const net = require("net");
const { pathToFileURL } = require("url");

const HELPERS = `
  window.addEventListener("error", (event) => (window.failure = event.message));
  window.frames = () => new Promise((done) => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(done))));
  window.unfold = () => (all("main details").forEach((details) => (details.open = true)), frames().then(() => ""));
  window.choose = (text) => ((scope.value = all("option").find((option) => option.text === text).value), applyChoice(), frames().then(() => ""));
  window.seen = (selector) => all(selector).filter((e) => e.checkVisibility()).map((e) => e.textContent.trim()).join("|");
  window.saved = (selector, label) => {
    const link = all(selector + " .downloads a").find((offer) => offer.text === label);
    link.onclick();
    return fetch(link.href).then((file) => file.text()).then((text) => link.download + "\\n" + text);
  };
  started`;

const [page, ...steps] = process.argv.slice(2);
const address = pathToFileURL(page).href;
const profile = fs.realpathSync(fs.mkdtempSync("profile-"));
const waiting = new Map();
const arrival = (key) => new Promise((resolve) => waiting.set(key, resolve));
let lastId = 0;

function fail(reason) {
  console.error(reason);
  process.exitCode = 1;
}

function launch(program, flags, stdio) {
  const child = spawn(program, flags, { stdio, env: { ...process.env, HOME: profile } });
  return child.on("exit", () => fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 }));
}

async function chromium(width, height, dark) {
  const { stdio } = launch("chromium", ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND", "--remote-debugging-pipe",
    `--user-data-dir=${profile}`, ...(process.getuid() ? [] : ["--no-sandbox"])], ["ignore", "ignore", "ignore", "pipe", "pipe"]);
  let [sessionId, unread] = [undefined, ""];
  stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const { id, method, params, result, error } of messages.map((message) => JSON.parse(message))) {
      const url = method === "Network.requestWillBeSent" ? params.request.url : address;
      if (url !== address && !/^(blob|data):/.test(url)) fail(`the page asked for ${url}`);
      if (error || result?.exceptionDetails || method === "Runtime.exceptionThrown") fail(JSON.stringify(error ?? result ?? params));
      waiting.get(id ?? method)?.(result);
    }
  });
  const send = (method, params = {}) => (stdio[3].write(`${JSON.stringify({ id: ++lastId, sessionId, method, params })}\0`), arrival(lastId));
  ({ sessionId } = await send("Target.attachToTarget", { ...await send("Target.createTarget", { url: "about:blank" }), flatten: true }));
  for (const domain of ["Page", "Runtime", "Network"]) await send(`${domain}.enable`);
  await send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: width < 600 });
  await send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: dark ? "dark" : "light" }] });
  return {
    open: (again) => Promise.all([arrival("Page.loadEventFired"), again ? send("Page.reload") : send("Page.navigate", { url: address })]),
    evaluate: async (expression) => (await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true })).result.value,
    async mouse(at, clicks) {
      await send("Input.dispatchMouseEvent", { type: "mouseMoved", ...at });
      for (const type of clicks ? ["mousePressed", "mouseReleased"] : []) await send("Input.dispatchMouseEvent", { type, ...at, button: "left", clickCount: 1 });
    },
    shot: async () => (await send("Page.captureScreenshot")).data,
    pdf: async () => (await send("Page.printToPDF")).data,
    close: () => ((sessionId = undefined), send("Browser.close")),
  };
}

// Through Marionette, on a port of the loopback that the browser chooses.
async function firefox(width, height) {
  fs.writeFileSync(`${profile}/user.js`, Object.entries({ "marionette.port": 0, "network.dns.disabled": true, "network.proxy.type": 0 })
    .map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`).join(""));
  launch("firefox-esr", ["--headless", "--marionette", "--offline", "--no-remote", "--profile", profile], "ignore");
  const port = () => fs.existsSync(`${profile}/MarionetteActivePort`) && Number(fs.readFileSync(`${profile}/MarionetteActivePort`));
  while (!port()) await new Promise((resolve) => setTimeout(resolve, 50));
  let unread = Buffer.alloc(0);
  const socket = net.connect(port(), "127.0.0.1").on("data", (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    for (let colon, end; (colon = unread.indexOf(":")) > 0 && (end = colon + 1 + Number(unread.subarray(0, colon))) <= unread.length; ) {
      const { 1: id = 0, 2: error, 3: result } = JSON.parse(unread.subarray(colon + 1, end));
      unread = unread.subarray(end);
      if (error) fail(JSON.stringify(error));
      waiting.get(id)?.(result?.value);
    }
  });
  const send = (name, params = {}) => {
    const message = JSON.stringify([0, ++lastId, name, params]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    return arrival(lastId);
  };
  await arrival(0);
  await send("WebDriver:NewSession");
  await send("WebDriver:SetWindowRect", { width, height });
  return {
    open: (again) => send(again ? "WebDriver:Refresh" : "WebDriver:Navigate", { url: address }),
    evaluate: (expression) => send("WebDriver:ExecuteScript", { script: "return window.eval(arguments[0])", args: [expression] }),
    mouse: ({ x, y }, clicks) => send("WebDriver:PerformActions", { actions: [{ type: "pointer", id: "mouse", actions: [
      { type: "pointerMove", x: Math.round(x), y: Math.round(y) }, ...(clicks ? ["pointerDown", "pointerUp"] : []).map((type) => ({ type, button: 0 }))] }] }),
    shot: () => send("WebDriver:TakeScreenshot", { full: false }),
    pdf: () => send("WebDriver:Print"),
    close: () => send("Marionette:Quit").then(() => socket.destroy()),
  };
}

async function takeSteps(browser) {
  const open = (again) => browser.open(again).then(() => browser.evaluate(HELPERS));
  const mouse = async (selector, clicks) => browser.mouse(await browser.evaluate(`(async () => {
    const element = one(${JSON.stringify(selector)});
    element.scrollIntoView({ block: "center" });
    await frames();
    const box = element.getBoundingClientRect();
    const { x, y } = element.getPointAtLength?.(0).matrixTransform(element.getScreenCTM()) ?? { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    return { x, y };
  })()`), clicks);
  const actions = { screen() {}, dark() {}, reload: () => open(true), point: (selector) => mouse(selector), click: (selector) => mouse(selector, true),
    shot: async (file) => fs.writeFileSync(file, await browser.shot(), "base64"), pdf: async (file) => fs.writeFileSync(file, await browser.pdf(), "base64") };
  await open();
  for (const step of steps) {
    const [name, argument] = step.split(/=(.*)/s);
    await (actions[name] ? actions[name](argument) : browser.evaluate(step).then((value) => console.log(String(value) || "-")));
  }
  const failure = await browser.evaluate("window.failure");
  if (failure) fail(failure);
}

const [width, height] = (steps.find((step) => step.startsWith("screen="))?.slice(7) ?? "1280x900").split("x").map(Number);
(process.env.BROWSER === "firefox" ? firefox : chromium)(width, height, steps.includes("dark"))
  .then((browser) => takeSteps(browser).catch(fail).finally(browser.close));
