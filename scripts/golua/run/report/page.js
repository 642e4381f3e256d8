// @ts-check
// The controls of the report's charts. This comes after play/page/page.js, and uses its functions.

/** With more runs than this switched on, their bands would hide each other. */
const MOST_BANDS = 4;

function startLegend() {
  /** @type {HTMLInputElement[]} */
  const boxes = all(document, ".legend input");
  const nameOf = (/** @type {HTMLInputElement} */ box) => box.parentElement?.textContent;
  const update = () => {
    const off = boxes.filter((box) => !box.checked);
    for (const part of all(document, "[data-run]:not(input)")) {
      const { run, side } = part.dataset;
      part.classList.toggle(
        "hidden",
        off.some(({ dataset }) => (dataset.run ? dataset.run === run : dataset.side === side)),
      );
    }
    document.body.classList.toggle("crowded", boxes.length - off.length > MOST_BANDS);
    remember("off", off.map(nameOf));
  };
  for (const box of boxes) {
    box.checked = !chosen.off?.includes(nameOf(box));
    box.addEventListener("change", update);
  }
  all(document, ".legend button")[0]?.addEventListener("click", () => {
    const checked = boxes.some((box) => !box.checked);
    boxes.forEach((box) => (box.checked = checked));
    update();
  });
  update();
}

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, any>} attributes
 * @returns {Element}
 */
function addShape(parent, name, attributes) {
  const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  Object.entries(attributes).forEach(([key, value]) => shape.setAttribute(key, value));
  return shape;
}

/**
 * A line's value near a place on its chart, as a row of the readout.
 * @param {SVGPolylineElement} line
 * @param {number} x
 * @param {number[]} scale
 */
function readingOf(line, x, [left, firstX, perX, top, firstY, perY]) {
  const distance = (/** @type {DOMPoint} */ point) => Math.abs(point.x - x);
  const nearest = Array.from(line.points).reduce((best, point) => (distance(point) < distance(best) ? point : best));
  // A place on the chart is good to a hundredth of a unit, so smaller digits would be noise.
  const grain = 10 ** Math.ceil(Math.log10(Math.abs(perY) / 100));
  const value = Number((grain * Math.round((firstY + perY * (nearest.y - top)) / grain)).toPrecision(4));
  const row = document.createElement("span");
  const sample = addShape(row, "svg", { class: "sample", viewBox: "0 0 24 10" });
  addShape(sample, "polyline", { class: line.getAttribute("class"), points: "1,5 23,5" });
  const name = line.dataset.name ? `${line.dataset.name}: ` : "";
  row.append(`${name}${value} at ${Math.round(firstX + perX * (nearest.x - left))}`);
  return { row, y: nearest.y };
}

/** @param {HTMLElement} readout of a figure. A finger's reading stays when the finger is lifted. */
function startReadout(readout) {
  const figure = /** @type {HTMLElement} */ (readout.parentElement);
  const scale = figure.dataset.scale?.split(" ").map(Number);
  const read = (/** @type {PointerEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    if (!scale) return readout.replaceChildren(target.querySelector(":scope > title")?.textContent ?? "");
    const svg = all(figure, "svg")[0];
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const readings = all(svg, "[data-name]:not(.hidden)").map((line) => readingOf(line, x, scale));
    readout.replaceChildren(...readings.sort((a, b) => a.y - b.y).map(({ row }) => row));
  };
  for (const svg of all(figure, "[role=img]")) {
    svg.addEventListener("pointerdown", read);
    svg.addEventListener("pointermove", read);
    svg.addEventListener("pointerleave", (/** @type {PointerEvent} */ event) => {
      if (event.pointerType === "mouse") readout.replaceChildren();
    });
  }
}

/**
 * How a shape looks now, as attributes that need no style sheet.
 * @param {Element} shape
 * @returns {Record<string, string>}
 */
function looksOf(shape) {
  const style = getComputedStyle(shape);
  const names = [
    "opacity",
    "fill",
    "stroke",
    "stroke-width",
    "stroke-dasharray",
    "stroke-linecap",
    "text-anchor",
    "shape-rendering",
  ];
  const valueOf = (/** @type {string} */ name) => style.getPropertyValue(name).replace("currentcolor", style.color);
  return Object.fromEntries(names.map((name) => [name, valueOf(name).replace(/px/g, "")]));
}

/**
 * Text in lines that fit a width. A long word is broken, since a run's name may have no spaces.
 * @param {string} words
 * @param {number} width
 * @param {number} size of the letters
 * @returns {string[]}
 */
function wrap(words, width, size) {
  const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  pen.font = `${1.1 * size}px sans-serif`; // Another viewer's letters may be wider.
  const fits = (/** @type {string} */ line) => pen.measureText(line).width <= width;
  const lines = [""];
  for (const piece of words.split(/(?<=[ ,/])/).flatMap((word) => (fits(word) ? word : Array.from(word)))) {
    if (!fits(lines[lines.length - 1] + piece)) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines;
}

/**
 * A figure as a file that stands alone: on white, with its title, its key and its caption.
 * @param {HTMLElement} figure
 * @returns {string}
 */
function asSvgFile(figure) {
  const page = document.documentElement.dataset;
  const theme = page.theme;
  page.theme = "light";
  const picture = all(figure, "svg")[0];
  const { width, height } = picture.viewBox.baseVal;
  const file = addShape(document.createElement("div"), "svg", { "font-family": "sans-serif", "font-size": 11 });
  const paper = addShape(file, "rect", { width, fill: "#ffffff" });
  const isShown = (/** @type {Element} */ part) => getComputedStyle(part).display !== "none";
  let y = 4;
  const write = (/** @type {string} */ words, x = 8, size = 10) => {
    for (const line of words ? wrap(words, width - x - 8, size) : []) {
      addShape(file, "text", { x, y: (y += 1.3 * size), fill: "#1d2126", "font-size": size }).textContent = line;
    }
  };
  const copy = (/** @type {Element} */ part, /** @type {Element} */ parent) => {
    const kept = Array.from(part.attributes).filter(({ name }) => !/^(class|data-)/.test(name));
    const twin = addShape(parent, part.tagName, {
      ...looksOf(part),
      ...Object.fromEntries(kept.map((a) => [a.name, a.value])),
    });
    if (part.tagName === "text") twin.textContent = part.textContent;
    else
      Array.from(part.children)
        .filter(isShown)
        .forEach((child) => copy(child, twin));
  };
  const explain = (/** @type {Element} */ shape, /** @type {string} */ words) => {
    const points =
      shape.tagName === "polygon" ? `8,${y + 5} 30,${y + 5} 30,${y + 14} 8,${y + 14}` : `8,${y + 10} 30,${y + 10}`;
    addShape(file, shape.tagName, { ...looksOf(shape), points });
    write(words, 36);
  };

  write(all(figure, "h3")[0].textContent, 8, 13);
  write(
    [document.querySelector("h1"), figure.closest("section")?.firstChild]
      .flatMap((h) => h?.textContent ?? [])
      .join(": "),
  );
  const plot = addShape(file, "g", { transform: `translate(0 ${y + 6})` });
  Array.from(picture.children)
    .filter(isShown)
    .forEach((part) => copy(part, plot));
  y += height + 8;
  all(picture, "[data-name]")
    .filter((line) => line.dataset.name && isShown(line))
    .forEach((line) => explain(line, line.dataset.name));
  all(figure, ".key li")
    .filter(isShown)
    .forEach((item) => explain(item.querySelector("svg > *"), item.textContent));
  write(all(figure, "figcaption")[0].textContent.trim());
  paper.setAttribute("height", String(y + 8));
  Object.entries({ viewBox: `0 0 ${width} ${y + 8}`, width: 2 * width, height: 2 * (y + 8) }).forEach(([name, value]) =>
    file.setAttribute(name, String(value)),
  );
  page.theme = theme;
  return new XMLSerializer().serializeToString(file);
}

startLegend();
all(document, ".readout").forEach(startReadout);
all(document, "[data-svg]").forEach((link) =>
  offerFile(link, "image/svg+xml", () => asSvgFile(link.closest("figure"))),
);
