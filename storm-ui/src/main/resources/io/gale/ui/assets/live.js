// Keeps the page current by fetching its own address again. Fires "shown" after each change, with detail.moved set if
// the address is a new one.
import { morph } from "./morph.js";

const EVERY_MILLIS = 2000;
const PATIENCE_MILLIS = 30_000;

const main = document.getElementById("main");
const toggle = document.getElementById("live");
const stale = document.getElementById("stale");

let paused = false;
let shownAt = new Date();
let underWay = null;

/** Shows the current address as it is now. A later call overtakes an earlier one. */
export async function refresh({ moved = false, polling = false } = {}) {
  underWay?.abort();
  const own = (underWay = new AbortController());
  try {
    const signal = AbortSignal.any([own.signal, AbortSignal.timeout(PATIENCE_MILLIS)]);
    const reply = await fetch(location.href, { signal });
    if (needsLogin(reply)) return;
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (polling && isHeld()) return;
    // Old figures, marked as old, are worth more than none; and what has been typed stays.
    if (!fresh.getElementById("main") || (reply.status >= 500 && !document.getElementById("trouble"))) {
      warn(reply.status === 503 ? "Nimbus cannot be reached." : "The UI's server has failed.");
    } else {
      show(fresh, moved);
    }
  } catch (error) {
    if (!own.signal.aborted) warn("The UI's server does not answer.");
  } finally {
    if (underWay === own) underWay = null;
    label();
  }
}

/** Leaves the page if its session has ended. The server sends a reload to the login page, and from there back here. */
export function needsLogin(reply) {
  if (reply.status === 401) location.reload();
  return reply.status === 401;
}

function show(fresh, moved) {
  const focused = document.activeElement;
  document.title = fresh.title;
  morph(document.getElementById("trail"), fresh.getElementById("trail"));
  morph(main, fresh.getElementById("main"));
  if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
  shownAt = new Date();
  stale.hidden = true;
  document.dispatchEvent(new CustomEvent("shown", { detail: { moved } }));
}

function warn(cause) {
  const text = `${cause} This is how things stood at ${shownAt.toLocaleTimeString()}. Still trying.`;
  if (stale.textContent !== text) stale.textContent = text;
  stale.hidden = false;
}

/** Someone who has scrolled up in a log is reading, and its lines must not leave. */
function isHeld() {
  const log = document.querySelector("[data-follows]");
  return paused || (log !== null && log.scrollHeight - log.scrollTop - log.clientHeight > 30);
}

function label() {
  const cutOff = !stale.hidden || main.querySelector("#trouble .bad");
  const state = isHeld() ? "Paused" : cutOff ? "Waiting" : "Live";
  if (toggle.dataset.state !== state) toggle.textContent = toggle.dataset.state = state;
}

function poll() {
  const wanted = main.hasAttribute("data-live") || !stale.hidden;
  if (wanted && !document.hidden && !isHeld() && !underWay) refresh({ polling: true });
}

function go(address) {
  history.pushState(null, "", address);
  refresh({ moved: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place][href], [data-goes-to]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    event.preventDefault();
    go(link.dataset.goesTo ?? link.href);
  }
});
toggle.addEventListener("click", () => {
  paused = !isHeld();
  if (!paused) document.querySelector("[data-follows]")?.lastElementChild.scrollIntoView({ block: "nearest" });
  label();
  poll();
});
addEventListener("popstate", () => main.querySelector("[data-in-place]") && refresh({ moved: true }));
document.addEventListener("scroll", label, { capture: true, passive: true });
document.addEventListener("visibilitychange", poll);
setInterval(poll, EVERY_MILLIS);
label();
