// @ts-check
// The controls that every page has. Users' text reaches the page only through textContent.
"use strict";

/**
 * @typedef {object} Step as in board.lua
 * @property {string} title
 * @property {string} [move]
 * @property {string} [remark]
 * @property {string} [comment]
 * @property {Record<string, string>} [changes]
 * @property {string} [picture]
 * @property {Step[]} [better]
 */

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {any[]}
 */
const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));

/**
 * What the reader has chosen. It is kept in the window's name, which outlasts the refreshing of a live page.
 * @type {Record<string, any>}
 */
const chosen = window.name.startsWith(`${location.pathname}{`)
  ? JSON.parse(window.name.slice(location.pathname.length))
  : {};

/**
 * @param {string} key
 * @param {any} value
 */
function remember(key, value) {
  chosen[key] = value;
  window.name = location.pathname + JSON.stringify(chosen);
}

function startTheme() {
  const page = document.documentElement.dataset;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (page.theme = chosen.theme ?? (system.matches ? "dark" : "light"));
  follow();
  system.addEventListener("change", follow);
  all(document, "#theme")[0].addEventListener("click", () => {
    remember("theme", page.theme === "dark" ? "light" : "dark");
    follow();
  });
}

/** @param {HTMLDetailsElement} part */
function startFolding(part) {
  const key = `open ${part.dataset.key ?? part.firstChild?.textContent}`;
  part.open = chosen[key] ?? part.open;
  part.addEventListener("toggle", () => remember(key, part.open));
}

/** @param {HTMLElement} status of work that should write its page again soon */
function startStatus(status) {
  const check = () => {
    if (Date.now() / 1000 < Number(status.dataset.due)) return;
    status.textContent = status.dataset.overdue ?? "";
    status.className = "status stopped";
  };
  check();
  setInterval(check, 1000);
}

/**
 * Gives a link its file just before it may be used.
 * @param {HTMLAnchorElement} link
 * @param {string} type
 * @param {() => string} contents
 */
function offerFile(link, type, contents) {
  for (const event of ["click", "contextmenu"]) {
    link.addEventListener(event, () => (link.href = `data:${type};charset=utf-8,${encodeURIComponent(contents())}`));
  }
}

/** @param {HTMLAnchorElement} link which is followed by a sheet's blocks, as in csv.lua */
function startCsv(link) {
  offerFile(link, "text/csv", () => {
    /** @type {string[][]} */
    const blocks = JSON.parse(link.nextElementSibling?.textContent ?? "");
    return blocks.flatMap(([line, ends]) => ends?.split(" ").map((end) => `${line},${end}`) ?? line).join("\n") + "\n";
  });
}

/**
 * Spells out the short form of a game's steps, from board.lua.
 * @param {string} lines
 * @returns {Step[]}
 */
function unpackSteps(lines) {
  /** @type {Record<string, string>} */
  const pieces = { b: "black", w: "white", e: "empty" };
  return lines.split("\n").map((line, number) => {
    const [move, ...changes] = line.split(" ");
    return {
      title: number ? `${number}. ${move[0] === "b" ? "Black" : "White"} ${move.slice(1)}` : "The start",
      move: move.slice(1),
      changes: Object.fromEntries(changes.map((change) => [change.slice(1), pieces[change[0]]])),
    };
  });
}

/**
 * The class and the label of each point that has one. A better line is numbered, as a book prints a variation.
 * @param {Step[]} steps up to the one that is shown
 * @param {number} depth how many of them are of a better line
 * @returns {Record<string, string[]>}
 */
function marksAfter(steps, depth) {
  /** @type {Record<string, string[]>} */
  const marks = {};
  steps.forEach(({ changes = {}, move }, i) => {
    const number = i + 1 - (steps.length - depth);
    for (const [point, piece] of Object.entries(changes)) {
      marks[point] = [piece, number > 0 && point === move && piece !== "empty" ? String(number) : ""];
    }
  });
  const { changes = {}, better, move } = steps[steps.length - 1];
  for (const [point, piece] of Object.entries(move === undefined ? {} : changes)) {
    const only = changes[move ?? ""] ? move : point; // and not the pieces that it turned over
    if (piece !== "empty" && point === only && steps.length > 1) marks[point][0] += " latest";
  }
  if (better?.[0].move) marks[better[0].move] = [`${marks[better[0].move]?.[0] ?? ""} best`];
  return marks;
}

/**
 * @param {HTMLElement} viewer
 * @param {number} number among the page's viewers
 */
function startViewer(viewer, number) {
  /** @type {{ remark?: string, opens_at: number, steps: Step[] | string }[]} */
  const games = JSON.parse(all(viewer, "script")[0].textContent);
  const [choice, slider, toggle] = ["select", "input", ".better"].map((name) => all(viewer, name)[0]);
  const game = () => games[choice?.selectedIndex ?? 0];
  // The keys work in the viewer's section, or else in the whole page. So does a click on any part that names a step.
  const scope = viewer.closest("section") ?? document.documentElement;
  const links = all(scope, "[data-step]");
  let at = 0; // the step of the game
  let depth = 0; // the moves of its better line that are shown in its place

  /** @param {number} wanted */
  const show = (wanted, moves = 0) => {
    const given = game().steps;
    const steps = (game().steps = typeof given === "string" ? unpackSteps(given) : given);
    at = Math.max(0, Math.min(wanted, steps.length - 1));
    const { better = [] } = steps[at];
    depth = Math.max(0, Math.min(moves, better.length));
    const shown = depth ? [...steps.slice(0, at), ...better.slice(0, depth)] : steps.slice(0, at + 1);
    const { title, remark = game().remark, comment, picture } = shown[shown.length - 1];
    const marks = marksAfter(shown, depth);
    for (const point of all(viewer, "[data-point]")) {
      const [classes = "", label = ""] = marks[point.dataset.point] ?? [];
      point.setAttribute("class", classes);
      point.lastChild.textContent = label;
    }
    const line = better.map(({ move }) => move).join(" ");
    const words = depth
      ? [`In place of ${steps[at].title}: ${line}`, `Move ${depth} of ${better.length} in this line: ${title}.`]
      : [title, remark, comment];
    all(viewer, "figcaption > *").forEach((part, i) => (part.textContent = words[i]));
    for (const part of all(viewer, "pre")) {
      part.textContent = picture;
      part.style.setProperty("--columns", Math.max(...(picture ?? "").split("\n").map((line) => line.length)));
    }
    links.forEach((link) => link.classList.toggle("current", Number(link.dataset.step) === at));
    Object.assign(slider, depth ? { max: better.length, value: depth } : { max: steps.length - 1, value: at });
    Object.assign(toggle, {
      hidden: !steps.some((step) => step.better),
      disabled: !better.length,
      ariaPressed: depth > 0,
      textContent: depth ? "Back to the game" : "Better line",
    });
    remember(`viewer ${number}`, [choice?.value, at, depth]);
  };

  /** @param {number} place in the better line if one is shown, and otherwise in the game */
  const go = (place) => (depth ? show(at, place) : show(place));
  /** @type {Record<string, () => void>} */
  const actions = {
    first: () => go(depth ? 1 : 0),
    back: () => go(Number(slider.value) - 1),
    forward: () => go(Number(slider.value) + 1),
    last: () => go(Infinity),
    leave: () => show(at),
  };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", Escape: "leave" };
  all(viewer, "[data-action]").forEach((button) => button.addEventListener("click", actions[button.dataset.action]));
  toggle.addEventListener("click", () => show(at, depth ? 0 : 1));
  slider.addEventListener("input", () => go(Number(slider.value)));
  choice?.addEventListener("change", () => show(game().opens_at));
  for (const link of links) {
    link.addEventListener("click", () => {
      show(Number(link.dataset.step));
      if (link.matches("button")) viewer.scrollIntoView({ block: "nearest" });
    });
  }
  for (const link of all(document, "[data-game]")) {
    link.addEventListener("click", () => {
      choice.selectedIndex = Number(link.dataset.game);
      show(game().opens_at);
      viewer.focus({ preventScroll: true });
      viewer.scrollIntoView({ block: "nearest" });
    });
  }
  scope.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey) return;
    event.preventDefault();
    actions[keys[event.key]]();
  });
  const [title, step, moves] = chosen[`viewer ${number}`] ?? [];
  if (choice && all(choice, "option").some((option) => option.value === title)) choice.value = title;
  show(step ?? game().opens_at, moves);
}

startTheme();
all(document, "details").forEach(startFolding);
all(document, "[data-due]").forEach(startStatus);
all(document, "[data-csv]").forEach(startCsv);
all(document, ".viewer").forEach(startViewer);
