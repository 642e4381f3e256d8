// @ts-check
// The review's board and controls. Text from the record reaches the page only through textContent.
"use strict";

/**
 * @typedef {object} Step
 * @property {string} stones
 * @property {string} title
 * @property {string} remark
 * @property {string} comment
 * @property {string} [colour]
 * @property {string} [played]
 * @property {string[]} [line] from a better move on
 */

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/**
 * @param {string} selector
 * @returns {any}
 */
const find = (selector) => document.querySelector(selector);

/** @type {{ size: number, steps: Step[] }} */
const { size, steps } = JSON.parse(find("script[type='application/json']").textContent);
const board = find("#board");
const graph = find("#graph");
let current = 0;
let showsLine = false;

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {string} [words]
 */
function draw(name, attributes, words = "") {
  const element = document.createElementNS(board.namespaceURI, name);
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, String(value)));
  element.textContent = words;
  board.append(element);
}

/** @param {string} point */
const centre = (point) => ({ cx: COLUMNS.indexOf(point[0]) + 1, cy: size + 1 - Number(point.slice(1)) });

/** @param {string} stones */
function drawPosition(stones) {
  board.replaceChildren();
  draw("rect", { class: "wood", x: -0.3, y: 0.3, width: size + 1, height: size + 1 });
  for (let i = 1; i <= size; i++) {
    draw("line", { x1: i, x2: i, y1: 1, y2: size });
    draw("line", { x1: 1, x2: size, y1: i, y2: i });
    draw("text", { x: i, y: size + 0.9 }, COLUMNS[i - 1]);
    draw("text", { x: 0.1, y: i }, String(size + 1 - i));
  }
  [...stones].forEach((stone, i) => {
    if (stone !== ".") draw("circle", { class: stone, cx: (i % size) + 1, cy: size - Math.floor(i / size), r: 0.47 });
  });
}

/**
 * Numbered stones, as a book prints a variation.
 * @param {string[]} line
 * @param {string | undefined} first the colour that begins it
 */
function drawLine(line, first) {
  line.forEach((move, i) => {
    if (move === "pass" || line.indexOf(move) < i) return;
    const colour = (first === "b") === (i % 2 === 0) ? "b" : "w";
    const { cx, cy } = centre(move);
    draw("circle", { class: colour, cx, cy, r: 0.47 });
    draw("text", { class: `on-${colour}`, x: cx, y: cy }, String(i + 1));
  });
}

/**
 * @param {number} number
 * @param {boolean} [better] show the better line in place of the move
 */
function show(number, better = false) {
  current = Math.max(0, Math.min(number, steps.length - 1));
  const { stones, title, remark, comment, colour, played, line } = steps[current];
  showsLine = better && line !== undefined;
  drawPosition(showsLine ? steps[current - 1].stones : stones);
  if (line && showsLine) {
    drawLine(line, colour);
  } else {
    if (played && played !== "pass") draw("circle", { class: "played", ...centre(played), r: 0.16 });
    if (line && line[0] !== "pass") draw("circle", { class: "best", ...centre(line[0]), r: 0.36 });
  }
  find("#step").textContent = line && showsLine ? `In place of ${title}: ${line.join(" ")}` : title;
  find("#remark").textContent = remark;
  find("#comment").textContent = comment;
  find("#slider").value = current;
  find("#better").disabled = !line;
  find("#better").setAttribute("aria-pressed", showsLine);
  const x = (graph.viewBox.baseVal.width * current) / Math.max(1, steps.length - 1);
  ["x1", "x2"].forEach((end) => find("#cursor").setAttribute(end, x));
}

board.setAttribute("viewBox", `-0.3 0.3 ${size + 1} ${size + 1}`);
find("#back").addEventListener("click", () => show(current - 1));
find("#next").addEventListener("click", () => show(current + 1));
find("#better").addEventListener("click", () => show(current, !showsLine));
find("#slider").addEventListener("input", () => show(Number(find("#slider").value)));
graph.addEventListener("click", (/** @type {MouseEvent} */ event) => {
  const { left, width } = graph.getBoundingClientRect();
  show(Math.round(((event.clientX - left) / width) * (steps.length - 1)));
});
document.querySelectorAll("#mistakes button").forEach((button) => {
  button.addEventListener("click", () => {
    show(Number(button.getAttribute("data-step")));
    board.scrollIntoView({ block: "nearest" });
  });
});
document.addEventListener("keydown", (event) => {
  const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (change && !event.altKey && event.target !== find("#slider")) show(current + change);
});
show(0);
