// This script is appended to any page. It replaces the page with JSON of how that reads, on a phone too.
(() => {
  /** @returns {any} */
  const one = (selector) => document.querySelector(selector);
  const seen = { status: one(".status").textContent, text: document.body.innerText };
  seen.intruders = document.querySelectorAll("img, b").length;
  const samples = Array.from(document.querySelectorAll(".legend polyline"));
  seen.colours = new Set(samples.map((line) => getComputedStyle(line).color)).size;

  const link = one(".chart [data-csv]");
  link?.addEventListener("click", (event) => event.preventDefault());
  link?.click();
  seen.file = link?.download;
  seen.saved = link && decodeURIComponent(link.href.slice(link.href.indexOf(",") + 1));

  const cell = one(".cross tbody tr:nth-child(7) button");
  cell?.click();
  seen.row = cell?.closest("tr").firstChild.textContent;
  seen.game = one(".viewer select")?.value;

  // Chromium's window cannot be as narrow as a phone, so the page is put in a frame that is.
  const markup = document.documentElement.innerHTML;
  const frame = document.body.appendChild(document.createElement("iframe"));
  Object.assign(frame, { width: "375", height: "700" }); // Its scroll bar takes 15 of those.
  const narrow = frame.contentDocument.documentElement;
  narrow.innerHTML = markup;
  seen.overflow = narrow.scrollWidth - narrow.clientWidth;
  seen.legend = (narrow.querySelector(".legend")?.getBoundingClientRect().height ?? 0) / 700;
  seen.lettering = Infinity;
  for (const text of Array.from(narrow.querySelectorAll("text")).filter((part) => part.textContent)) {
    const { a, b } = text.getScreenCTM();
    seen.lettering = Math.min(seen.lettering, parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b));
  }

  const result = document.createElement("output");
  result.textContent = encodeURIComponent(JSON.stringify(seen));
  document.body.replaceChildren(result);
})();
