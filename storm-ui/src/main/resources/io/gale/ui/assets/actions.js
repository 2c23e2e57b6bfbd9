// Confirms each change in a dialog, sends it to the REST API, and says how it went.
import { needsLogin, refresh } from "./live.js";

const FOLLOW_EVERY_MILLIS = 500;
const GOOD_NEWS_MILLIS = 12_000;

/** By a form's data-action: what to add to its route, what to send, and what to say. */
const ACTIONS = {
  activate: (fields, name) => ({ done: `Activated ${name}.` }),
  deactivate: (fields, name) => ({ done: `Deactivated ${name}.` }),
  kill: ({ wait }, name) => ({ wait, done: `Killed ${name}. Its workers stop ${+wait ? `in ${wait} s` : "now"}.` }),
  rebalance: (fields, name, form) => ({ body: { rebalanceOptions: changesIn(form) } }),
  remedy: ({ options }) => ({ body: { rebalanceOptions: JSON.parse(options) } }),
  setLevel: ({ logger, level, timeout }) => ({
    body: { namedLoggerLevels: { [logger.trim()]: { target_level: level, timeout: +timeout } } },
    done: `Set ${logger} to ${level}.`,
  }),
  resetLevel: ({ logger }) => ({
    body: { namedLoggerLevels: { [logger]: { target_level: null } } },
    done: `Reset ${logger}.`,
  }),
};

/** Only what the user changed is sent, so that nothing undoes a change that someone else has made meanwhile. */
function changesIn(form) {
  const isChanged = (input) => input.value !== input.defaultValue;
  const executors = [...form.querySelectorAll("[data-component]")].filter(isChanged);
  return {
    numWorkers: isChanged(form.elements.workers) ? form.elements.workers.valueAsNumber : undefined,
    executors: Object.fromEntries(executors.map((input) => [input.dataset.component, input.valueAsNumber])),
  };
}

async function submit(form) {
  const { action, route, subject } = form.dataset;
  const { wait, body, done } = ACTIONS[action](Object.fromEntries(new FormData(form)), subject, form);
  const confirm = form.querySelector("footer :last-child");
  confirm.disabled = true;
  try {
    await ask(wait === undefined ? route : `${route}/${+wait}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
  } catch (error) {
    form.querySelector(".refusal").textContent = error.message;
    return;
  } finally {
    confirm.disabled = false;
  }
  form.closest("dialog").close();
  refresh();
  if (done) {
    notice()("good", done);
  } else {
    await followRebalance(subject);
  }
}

async function followRebalance(name) {
  const say = notice();
  try {
    for (let news; !news?.over; await new Promise((wake) => setTimeout(wake, FOLLOW_EVERY_MILLIS))) {
      news = await ask(`rebalance.json?${new URLSearchParams({ name })}`);
      say(news.tone, news.text);
    }
  } catch (error) {
    say("bad", `The rebalance was accepted, but cannot be followed. ${error.message}`);
  }
}

async function ask(address, options) {
  const reply = await fetch(address, options).catch(() => {
    throw new Error("The UI's server does not answer.");
  });
  if (needsLogin(reply)) throw new Error("Your login has ended.");
  const answer = await reply.json().catch(() => ({}));
  if (!reply.ok) throw new Error(answer.errorMessage ?? `The UI's server answered ${reply.status}.`);
  return answer;
}

/** Puts up a notice, and returns the way to word it. Bad news stays until it is dismissed. */
function notice() {
  const box = document.createElement("div");
  const words = box.appendChild(document.createElement("bdi"));
  const dismiss = box.appendChild(document.createElement("button"));
  Object.assign(dismiss, { type: "button", className: "quiet", textContent: "✕", ariaLabel: "Dismiss" });
  dismiss.addEventListener("click", () => box.remove());
  return (tone, text) => {
    if (words.textContent !== text) {
      box.className = tone;
      words.textContent = text;
      document.getElementById("notices").append(box);
    }
    if (tone === "good") setTimeout(() => box.remove(), GOOD_NEWS_MILLIS);
  };
}

document.addEventListener("click", (event) => {
  const dialog = document.getElementById(event.target.closest("[data-opens]")?.dataset.opens);
  if (dialog) {
    dialog.querySelector("form").reset();
    dialog.querySelector(".refusal").textContent = "";
    dialog.showModal();
  }
  event.target.closest("[data-closes]")?.closest("dialog").close();
});
document.addEventListener("submit", (event) => {
  if (event.target.dataset.action) {
    event.preventDefault();
    submit(event.target);
  }
});
