// Keeps the part of a page that has `data-live` up to date. The attribute says how many seconds to wait.
"use strict";

async function refresh() {
  const part = document.querySelector("[data-live]");
  if (!part) return;
  await new Promise((resolve) => setTimeout(resolve, 1000 * part.dataset.live));
  try {
    const reply = document.hidden ? null : await fetch(location.href, { redirect: "error" });
    const page = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html");
    const fresh = page && page.getElementById(part.id);
    // Replacing it would take away what someone is typing or selecting.
    const isInUse = part.querySelector("input:focus, textarea:focus") || !getSelection().isCollapsed;
    if (fresh && !isInUse && !fresh.isEqualNode(part)) replace(part, fresh);
  } catch {
    // The site may be restarting.
  }
  refresh();
}

function replace(part, fresh) {
  const controls = (within) => [...within.querySelectorAll("a, button, summary, [tabindex]")];
  const focused = controls(part).indexOf(document.activeElement);
  const folds = fresh.querySelectorAll("details");
  const oldFolds = part.querySelectorAll("details");
  if (folds.length === oldFolds.length) oldFolds.forEach((fold, place) => (folds[place].open = fold.open));
  part.replaceWith(fresh);
  controls(fresh)[focused]?.focus({ preventScroll: true });
}

refresh();
