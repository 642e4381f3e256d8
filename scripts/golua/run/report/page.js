// @ts-check
// The controls of the report's charts. This comes after play/page/page.js, and uses its function `all`.

function startLegend() {
  /** @type {HTMLInputElement[]} */
  const boxes = all(document, ".legend input");
  const update = () => {
    const off = boxes.filter((box) => !box.checked).map((box) => box.dataset);
    for (const part of all(document, ".chart polyline, .chart polygon, section")) {
      const { run, side } = part.dataset;
      part.classList.toggle("hidden", off.some((key) => (key.run ? key.run === run : key.side === side)));
    }
  };
  boxes.forEach((box) => box.addEventListener("change", update));
  update();
}

/** @param {HTMLElement} chart */
function startReadout(chart) {
  const [left, firstX, perX, top, firstY, perY] = (chart.dataset.scale || "").split(" ").map(Number);
  const [svg, readout] = [all(chart, "svg")[0], all(chart, ".readout")[0]];
  svg.addEventListener("pointerleave", () => (readout.textContent = ""));
  svg.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const distance = (/** @type {DOMPoint} */ point) => Math.abs(point.x - pointer.x);
    const readings = all(chart, "polyline:not(.hidden)").map((line) => {
      /** @type {DOMPoint[]} */
      const points = Array.from(line.points);
      const nearest = points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
      // A place on the chart is good to a hundredth of a unit, so smaller digits would be noise.
      const grain = 10 ** Math.ceil(Math.log10(Math.abs(perY) / 100));
      const value = Number((grain * Math.round((firstY + perY * (nearest.y - top)) / grain)).toPrecision(4));
      return `${line.dataset.name} ${value} at ${Math.round(firstX + perX * (nearest.x - left))}`.trim();
    });
    readout.textContent = readings.join(" · ");
  });
}

const DRAWING = ["display", "opacity", "fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap"];
const LETTERING = ["font-family", "font-size", "text-anchor"];

/**
 * A figure as a file that stands alone: as it looks now, with its title, and a key to its lines.
 * @param {HTMLElement} figure
 * @returns {string}
 */
function asSvgFile(figure) {
  const svg = all(figure, "svg")[0];
  const copy = svg.cloneNode(true);
  const copies = all(copy, "*");
  all(svg, "*").forEach((part, i) => {
    const style = getComputedStyle(part);
    for (const name of part.tagName === "text" ? [...DRAWING, ...LETTERING] : DRAWING) {
      copies[i].setAttribute(name, style.getPropertyValue(name).replace("currentcolor", style.color));
    }
  });
  const { color, backgroundColor } = getComputedStyle(figure);
  const { width, height } = svg.viewBox.baseVal;
  const write = (/** @type {string} */ words, /** @type {number} */ y, /** @type {string} */ fill) => {
    const label = copy.appendChild(document.createElementNS(svg.namespaceURI, "text"));
    Object.entries({ x: 10, y, fill, "font-family": "sans-serif", "font-size": 13 }).forEach(([name, value]) =>
      label.setAttribute(name, value),
    );
    label.textContent = words;
  };
  write(svg.getAttribute("aria-label"), -6, color);
  const named = all(svg, "polyline:not(.hidden)").filter((line) => line.dataset.name);
  named.forEach((line, i) => {
    const sample = line.classList.contains("dashed") ? "- - " : "— ";
    write(sample + line.dataset.name, height + 16 * i + 12, getComputedStyle(line).color);
  });
  copy.setAttribute("viewBox", `0 -24 ${width} ${height + 16 * named.length + 28}`);
  copy.style.background = backgroundColor;
  return new XMLSerializer().serializeToString(copy);
}

/** @param {HTMLAnchorElement} link */
function startSaving(link) {
  link.addEventListener("click", () => {
    const figure = /** @type {HTMLElement} */ (link.closest("figure"));
    link.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(asSvgFile(figure))}`;
  });
}

startLegend();
all(document, ".chart").forEach(startReadout);
all(document, "[data-svg]").forEach(startSaving);
