// Small things that only the browser can do. Each is done again after a live update, which has undone it.

function filter() {
  const field = document.getElementById("filter");
  if (!field) return;
  const wanted = field.value.trim().toLowerCase();
  for (const item of document.querySelectorAll("[data-filtered]")) {
    item.classList.toggle("filtered-out", !item.textContent.toLowerCase().includes(wanted));
  }
  const matching = "[data-filtered]:not(.filtered-out)";
  for (const group of document.querySelectorAll("[data-filtered-group]")) {
    group.classList.toggle("filtered-out", !group.querySelector(matching));
  }
  document.getElementById("no-match").hidden = document.querySelector(matching) !== null;
}

function placeLog(moved) {
  const log = document.getElementById("log");
  if (!log || !(moved || log.hasAttribute("data-follows"))) return;
  const line = log.querySelector("[aria-current]");
  const atEnd = log.hasAttribute("data-opens-at-end");
  log.scrollTop = line ? line.offsetTop - log.clientHeight / 3 : atEnd ? log.scrollHeight : 0;
}

/** Where the graph is larger than the screen, it opens at the component that matters. */
function showTrouble() {
  const node = document.querySelector(".node:is(.stuck, .bottleneck)") ?? document.querySelector(".node.failing");
  if (!node) return;
  const scroller = node.closest(".scroller");
  const [inner, outer] = [node.getBoundingClientRect(), scroller.getBoundingClientRect()];
  scroller.scrollLeft += inner.x + inner.width / 2 - outer.x - outer.width / 2;
  scroller.scrollTop += inner.y + inner.height / 2 - outer.y - outer.height / 2;
}

function addLocalTimes() {
  for (const time of document.querySelectorAll("time")) time.title = new Date(time.dateTime).toLocaleString();
}

function save(button) {
  const file = new Blob([document.getElementById(button.dataset.saves).textContent], { type: "text/plain" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: button.dataset.file }).click();
}

function renew(moved) {
  filter();
  placeLog(moved);
  addLocalTimes();
}

document.addEventListener("shown", (event) => renew(event.detail.moved));
document.addEventListener("input", filter);
document.addEventListener("click", (event) => event.target.dataset.saves && save(event.target));
document.addEventListener("keydown", (event) => {
  const search = document.querySelector("input[type=search]");
  if (event.key === "/" && search && !event.target.closest("input, select, dialog")) {
    event.preventDefault();
    search.focus();
  }
});
renew(true);
showTrouble();
