// @ts-check
// The controls that every page has. Users' text reaches the page only through textContent.
"use strict";

/**
 * @typedef {object} Step as in board.lua
 * @property {string} title
 * @property {string} [remark]
 * @property {string} [comment]
 * @property {Record<string, string>} [changes]
 * @property {string} [picture]
 * @property {{ colour: string, line: string[] }} [better]
 */

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {any[]}
 */
const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));

function startTheme() {
  const page = document.documentElement.dataset;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (page.theme = system.matches ? "dark" : "light");
  follow();
  system.addEventListener("change", follow);
  // The choice is kept in the window's name, which outlasts the refreshing of a running experiment's page.
  if (["light", "dark"].includes(window.name)) page.theme = window.name;
  all(document, "#theme")[0].addEventListener("click", () => {
    window.name = page.theme = page.theme === "dark" ? "light" : "dark";
  });
}

/**
 * The class and the label of each point that has one. The better line is numbered, as a book prints a variation.
 * @param {Step[]} steps up to the one that is shown
 * @param {boolean} instead show its better line in place of its move
 * @returns {Record<string, string[]>}
 */
function marksAfter(steps, instead) {
  const { changes, better } = steps[steps.length - 1];
  /** @type {Record<string, string[]>} */
  const marks = {};
  for (const step of instead ? steps.slice(0, -1) : steps) {
    for (const [point, piece] of Object.entries(step.changes ?? {})) marks[point] = [piece];
  }
  if (better && instead) {
    const colours = better.colour === "black" ? ["black", "white"] : ["white", "black"];
    better.line.forEach((move, i) => {
      if (better.line.indexOf(move) === i) marks[move] = [colours[i % 2], String(i + 1)];
    });
  } else if (steps.length > 1) {
    for (const [point, piece] of Object.entries(changes ?? {})) {
      if (piece !== "empty") marks[point] = [`${piece} latest`];
    }
    if (better) marks[better.line[0]] = ["best"];
  }
  return marks;
}

/** @param {HTMLElement} viewer */
function startViewer(viewer) {
  /** @type {{ remark?: string, opens_at: number, steps: Step[] }[]} */
  const games = JSON.parse(all(viewer, "script")[0].textContent);
  const [choice, slider, toggle] = ["select", "input", ".better"].map((name) => all(viewer, name)[0]);
  const game = () => games[choice?.selectedIndex ?? 0];
  // The keys work in the viewer's section, or else in the whole page. So does a click on any part that names a step.
  const scope = viewer.closest("section") ?? document.documentElement;
  const links = all(scope, "[data-step]");

  /** @param {number} wanted */
  const show = (wanted, instead = false) => {
    const { steps } = game();
    const at = Math.max(0, Math.min(wanted, steps.length - 1));
    const { title, remark = game().remark, comment, picture, better } = steps[at];
    const marks = marksAfter(steps.slice(0, at + 1), instead);
    for (const point of all(viewer, "[data-point]")) {
      const [classes = "", label = ""] = marks[point.dataset.point] ?? [];
      point.setAttribute("class", classes);
      point.lastChild.textContent = label;
    }
    const words = [instead ? `In place of ${title}: ${better?.line.join(" ")}` : title, remark, comment];
    all(viewer, "figcaption > *").forEach((part, i) => (part.textContent = words[i]));
    all(viewer, "pre").forEach((part) => (part.textContent = picture));
    links.forEach((link) => link.classList.toggle("current", Number(link.dataset.step) === at));
    Object.assign(slider, { max: steps.length - 1, value: at });
    Object.assign(toggle, { hidden: !steps.some((step) => step.better), disabled: !better, ariaPressed: instead });
  };

  /** @type {Record<string, number>} */
  const strides = { first: -Infinity, back: -1, forward: 1, last: Infinity };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };
  const act = (/** @type {string} */ action) => show(Number(slider.value) + strides[action]);
  all(viewer, "[data-action]").forEach((button) => button.addEventListener("click", () => act(button.dataset.action)));
  toggle.addEventListener("click", () => show(Number(slider.value), toggle.ariaPressed !== "true"));
  slider.addEventListener("input", () => show(Number(slider.value)));
  choice?.addEventListener("change", () => show(game().opens_at));
  for (const link of links) {
    link.addEventListener("click", () => {
      show(Number(link.dataset.step));
      if (link.matches("button")) viewer.scrollIntoView({ block: "nearest" });
    });
  }
  scope.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.target === choice) return;
    event.preventDefault();
    act(keys[event.key]);
  });
  show(game().opens_at);
}

startTheme();
all(document, ".viewer").forEach(startViewer);
