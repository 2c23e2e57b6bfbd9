// Makes an element like a fresh copy of itself by the least change. What is not touched keeps its scroll position,
// focus, selection and typed text. Elements with an id are followed when they move; the others are paired in order.

/** Attributes that the user or a script sets, and the server knows nothing of. */
const LOCAL = new Set(["open", "style"]);

/** Not node.id: in a form, that is the field named "id" if there is one. */
const idOf = (node) => node.getAttribute?.("id");

export function morph(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.data !== fresh.data) shown.data = fresh.data;
    return;
  }
  // What the user is asked to confirm must not change under the pointer.
  if (idOf(shown) === "dialogs" && shown.querySelector("dialog[open]")) return;
  morphAttributes(shown, fresh);
  if (!shown.hasAttribute("data-drawn")) morphChildren(shown, fresh);
}

function morphAttributes(shown, fresh) {
  for (const name of shown.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !LOCAL.has(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value && !LOCAL.has(name)) shown.setAttribute(name, value);
  }
}

function morphChildren(shown, fresh) {
  const byId = new Map();
  const unnamed = Map.groupBy([...shown.childNodes].filter((node) => !idOf(node)), (node) => node.nodeName);
  for (const child of shown.children) {
    if (idOf(child)) byId.set(idOf(child), child);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const twin = idOf(node) ? byId.get(idOf(node)) : unnamed.get(node.nodeName)?.shift();
    if (twin?.nodeName !== node.nodeName) return node;
    morph(twin, node);
    return twin;
  });

  const kept = new Set(wanted);
  for (const node of [...shown.childNodes]) {
    if (!kept.has(node)) node.remove();
  }
  // Moving an element resets it, so text gives way to elements and never the reverse.
  let next = shown.firstChild;
  for (const node of wanted) {
    while (next && next !== node && node.nodeType === Node.ELEMENT_NODE && next.nodeType !== Node.ELEMENT_NODE) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (node === next) {
      next = next.nextSibling;
    } else {
      shown.insertBefore(node, next);
    }
  }
}
