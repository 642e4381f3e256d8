// Works the review's controls, and writes what it saw into the page.
{
  const find = (selector) => document.querySelector(selector);
  const state = () => [find(".viewer h3").textContent, document.querySelectorAll(".board .black, .board .white").length];
  const seen = { opened: state(), title: find("h1").textContent };
  find("[data-action=forward]").click();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  seen.second = state();
  const box = find("#graph [data-step='5']").getBoundingClientRect();
  const under = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  under.dispatchEvent(new MouseEvent("click"));
  seen.comment = find(".comment").textContent;
  find("#mistakes button").click();
  seen.worst = state();
  find(".better").click();
  seen.better = state();
  seen.numbered = [find(".board .black:has(text:not(:empty))") !== null, find("[data-point=A1]").getAttribute("class")];
  find("[data-action=forward]").click();
  seen.further = [state()[1], find(".latest text").textContent];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  seen.returned = state();
  seen.stars = document.querySelectorAll(".star").length;
  seen.planted = document.querySelectorAll("img, b").length;
  seen.beside = box.left >= find(".board").getBoundingClientRect().right;

  // Chromium's window cannot be as narrow as a phone, so the page is put in a frame that is.
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.width = "360";
  frame.contentDocument.documentElement.innerHTML = document.head.outerHTML + find("main").outerHTML;
  const narrow = frame.contentDocument.documentElement;
  seen.overflow = narrow.scrollWidth - narrow.clientWidth;
  seen.board = narrow.querySelector(".board").getBoundingClientRect().width;
  document.body.appendChild(document.createElement("output")).textContent = encodeURIComponent(JSON.stringify(seen));
}
