// The files that the page carries; archive.h has the format.

/** @type {Map<string, Uint8Array>} */
const files = new Map();

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(root, selector) {
  return Array.from(root.querySelectorAll(selector));
}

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

async function unpackArchive() {
  const encoded = atob(all(document, "#archive")[0].textContent ?? "");
  const packed = new Uint8Array(encoded.length).map((_, at) => encoded.charCodeAt(at));
  /** @type {TransformStream} */
  const gunzip = new (Reflect.get(window, "DecompressionStream"))("gzip");
  const stream = new Response(packed).body?.pipeThrough(gunzip);
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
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

/** @param {string} name */
function fileText(name) {
  return new TextDecoder().decode(files.get(name));
}

const FORMATS = { pdf: "PDF", svg: "SVG", gp: "Script", dat: "Data", tex: "LaTeX", md: "Markdown", csv: "CSV" };

/** @param {HTMLElement} place */
function offerDownloads(place) {
  for (const [extension, label] of Object.entries(FORMATS)) {
    const name = `${place.dataset.files}.${extension}`;
    const bytes = files.get(name);
    if (bytes) {
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      const download = name.slice(name.indexOf("/") + 1);
      place.append(make("a", { href, download, title: download }, label));
    }
  }
}
