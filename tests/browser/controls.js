// This script is appended to a report. It operates the controls, and replaces the page with JSON of what it saw.
(() => {
  /** @returns {any} */
  const one = (selector) => document.querySelector(selector);
  const visible = (selector) =>
    Array.from(document.querySelectorAll(selector)).filter((part) => getComputedStyle(part).display !== "none").length;
  const seen = {};

  const board = () => [one(".viewer figcaption").textContent, visible("section:first-of-type .viewer .black, section:first-of-type .viewer .white")];
  const press = (action) => one(`[data-action=${action}]`).click();
  seen.opened = board();
  press("first");
  press("back");
  seen.first = board();
  press("forward");
  one(".viewer").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  seen.second = board();
  seen.picture = one(".viewer pre")?.textContent;
  one(".viewer input").value = 1;
  one(".viewer input").dispatchEvent(new Event("input"));
  seen.slid = board();
  press("last");
  seen.last = board();
  one(".viewer select").selectedIndex = 1;
  one(".viewer select").dispatchEvent(new Event("change"));
  seen.other = board();
  one(".viewer select").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
  seen.left = [board()[0], one(".viewer select").selectedIndex];

  const chart = one(".chart:has([download*=novice_score])") ?? one(".chart");
  const place = chart.querySelector("svg").getBoundingClientRect();
  chart.querySelector("svg").dispatchEvent(new PointerEvent("pointerdown", { clientX: place.right, clientY: place.top }));
  chart.querySelector("svg").dispatchEvent(new PointerEvent("pointerleave", { pointerType: "touch" }));
  seen.readout = [chart.querySelector("h3").textContent, chart.querySelector(".readout").innerText];

  const save = (link) => {
    link.addEventListener("click", (event) => event.preventDefault());
    link.click();
    return decodeURIComponent(link.href.slice(link.href.indexOf(",") + 1));
  };
  const [picture, table] = chart.querySelectorAll(".save a");
  const saved = new DOMParser().parseFromString(save(picture), "image/svg+xml");
  seen.saved = [saved.querySelector("polyline")?.getAttribute("stroke"), save(table), saved.documentElement.textContent];
  seen.matrix = new DOMParser().parseFromString(save(one(".matrix [data-svg]")), "image/svg+xml").documentElement.textContent;

  seen.lines = [visible(".chart [data-side=white]"), visible("section")];
  one(".legend [data-side=white]")?.click();
  one('.legend [data-run="2"]')?.click();
  seen.fewer = [visible(".chart [data-side=white]"), visible("section")];

  const shades = () => [getComputedStyle(document.body).color, getComputedStyle(document.body).backgroundColor];
  seen.light = shades();
  one("#theme").click();
  seen.dark = shades();
  seen.alike = save(picture).includes(seen.saved[0]) && save(picture).includes('fill="#ffffff"');
  seen.kept = window.name;

  seen.text = document.body.innerText;
  seen.intruders = document.querySelectorAll("img, b").length;
  seen.requests = performance.getEntriesByType("resource").length;
  const result = document.createElement("output");
  result.textContent = encodeURIComponent(JSON.stringify(seen));
  document.body.replaceChildren(result);
})();
