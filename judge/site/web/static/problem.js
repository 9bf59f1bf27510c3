// A problem's page: the editor with its draft, sending the files, and following the result.
"use strict";

const byId = (id) => document.getElementById(id);
const start = JSON.parse(byId("start").textContent);
const form = byId("work");
const DRAFT_KEY = JSON.stringify(["draft", start.owner, start.problem]);
const LANGUAGE_KEY = JSON.stringify(["language", start.owner]);

// Asking for a result starts quickly and slows down, since in a rush asking often would only slow everyone.
const FIRST_PAUSE_MS = 100;
const FIRST_SEARCH_PAUSE_MS = 200;
const PAUSE_GROWTH = 1.3;
const LONGEST_RUNNING_PAUSE_MS = 600;
const PAUSE_FOR_EACH_PLACE_MS = 40; // in the queue
const MOST_PLACES = 100;
const LONGEST_PAUSE_MS = 8000;
const REPEAT_MS = 3000; // a verdict can come between the two halves of a double click

// The draft has the files for each language, and those that were last put aside by a replacement.
let draft = stored(DRAFT_KEY) ?? firstDraft();
let openFile = null;
let findings = []; // of the result that is shown, each with the text that it is about
let following = 0; // the submission whose result is shown
const requests = new Map(); // for each purpose, the latest: its work, its key, and when its verdict was seen

const editor = createEditor({
  parent: byId("editor"),
  nonce: form.dataset.nonce,
  onChange(file, text) {
    file.text = text;
    save();
  },
  onRun: () => byId("run-samples")?.click(),
});

// ---- The draft ----

function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function firstDraft() {
  const offered = (id) => start.languages.find((language) => language.id === id);
  const withStarter = start.languages.filter((language) => language.hasStarter);
  const usual = offered(stored(LANGUAGE_KEY)) ?? offered("python") ?? start.languages[0];
  const language = usual.hasStarter ? usual : (withStarter[0] ?? usual);
  const first = { language: language.id, files: {}, aside: {}, input: start.input };
  if (start.attempt) {
    first.language = start.attempt.language;
    first.files[first.language] = structuredClone(start.attempt.files);
  }
  return first;
}

function starter() {
  return structuredClone(start.languages.find((language) => language.id === draft.language).files);
}

function files() {
  return (draft.files[draft.language] ??= starter());
}

function save() {
  try {
    localStorage.setItem(DRAFT_KEY, JSON.stringify(draft));
    byId("saved").textContent = "Draft saved in this browser";
    window.onbeforeunload = null;
  } catch {
    byId("saved").textContent = "This browser cannot save your draft. Keep a copy.";
    window.onbeforeunload = (event) => event.preventDefault();
  }
}

function replaceFiles(others) {
  if (JSON.stringify(others) === JSON.stringify(files())) return show();
  const hasWork = JSON.stringify(files()) !== JSON.stringify(starter());
  if (hasWork) draft.aside[draft.language] = files();
  draft.files[draft.language] = others;
  save();
  show();
}

// ---- Showing it ----

function show(name = openFile?.name) {
  if (!start.languages.some((language) => language.id === draft.language)) draft.language = start.languages[0].id;
  openFile = files().find((file) => file.name === name) ?? files()[0];
  editor.open(openFile);
  editor.mark(findings.filter((finding) => finding.file === openFile.name && finding.source === openFile.text));
  byId("language").value = draft.language;
  byId("bring-back").hidden = !draft.aside[draft.language];
  byId("remove-file").hidden = files().length < 2;
  byId("files").replaceChildren(...files().map(tab));
  if (byId("input") && byId("input").value !== draft.input) byId("input").value = draft.input;
}

function tab(file) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: file.name });
  button.setAttribute("aria-pressed", file === openFile);
  button.onclick = () => {
    show(file.name);
    editor.focus();
  };
  return button;
}

function askForName(question, suggestion) {
  const name = prompt(question, suggestion)?.trim();
  return name && !files().some((file) => file.name === name) ? name : null;
}

function tell(message, signIn = false) {
  const notice = byId("refusal");
  notice.hidden = !message;
  notice.textContent = message;
  if (signIn) {
    const href = `/sign-in?next=${encodeURIComponent(location.pathname)}`;
    notice.append(" Your draft is kept. ", Object.assign(document.createElement("a"), { href, textContent: "Sign in" }));
  }
}

// ---- Sending ----

// The same work goes again under the same key, so that a second click or a lost receipt costs no attempt.
function requestFor(purpose, work) {
  const latest = requests.get(purpose);
  const isOver = latest?.judgedAt !== undefined && performance.now() - latest.judgedAt > REPEAT_MS;
  if (latest?.work !== work || isOver) {
    requests.set(purpose, { work, key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
  }
  return requests.get(purpose);
}

function noteVerdict(id) {
  for (const request of requests.values()) {
    if (request.id === id) request.judgedAt ??= performance.now();
  }
}

async function send(purpose) {
  const chosen = [...byId("upload").files];
  const sent = chosen.length ? [] : structuredClone(files());
  const body = new FormData();
  body.append("purpose", purpose);
  body.append("input", draft.input);
  if (!chosen.length) body.append("language", draft.language);
  try {
    for (const file of chosen) body.append("file", new Blob([await file.arrayBuffer()]), file.name);
  } catch {
    return tell("A file has changed since you chose it. Choose it again.");
  }
  for (const file of sent) {
    body.append("path", file.name);
    body.append("file", new Blob([file.text]), "file");
  }
  const uploads = chosen.map((file) => [file.name, file.lastModified]);
  const input = purpose === "own-input" ? draft.input : "";
  const request = requestFor(purpose, JSON.stringify([body.get("language"), input, sent, uploads]));
  const headers = {
    Accept: "application/json",
    "Idempotency-Key": request.key,
    "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "",
  };
  tell("");
  try {
    const reply = await fetch(form.action, { method: "POST", body, headers });
    const answer = await reply.json();
    if (!reply.ok) return tell(answer.error, reply.status === 401);
    request.id = answer.id;
    follow(answer.id, sent, true);
  } catch {
    tell("No receipt came, so this may not have been submitted. Send it again: it will count only once.");
  }
}

async function follow(id, sent, isNew) {
  following = id;
  let html = "";
  let wasSearching = false;
  let scrolledTo = null;
  for (let pause = FIRST_PAUSE_MS; following === id; ) {
    let progress = null;
    try {
      const reply = await fetch(`/attempts/${id}/progress`, { headers: { Accept: "application/json" } });
      if (reply.status === 401 || reply.status === 404) return tell((await reply.json()).error, reply.status === 401);
      if (reply.ok) progress = await reply.json();
    } catch {
      // The site may be restarting. The submission is on its disk.
    }
    if (following !== id) return;
    if (progress && progress.result !== html) {
      byId("result").innerHTML = progress.result;
      byId("announcement").textContent = byId("result").querySelector(".outcome").textContent;
      // On a phone the result grows below the screen. It is followed, until the student scrolls or types.
      const isWaiting = scrollY === scrolledTo && !document.activeElement.matches(".cm-content, textarea");
      if (isNew && (!html || (isWaiting && matchMedia("(max-width: 44rem)").matches))) {
        byId("result").scrollIntoView({ block: "nearest" });
        scrolledTo = scrollY;
      }
      html = progress.result;
      if (progress.attempts) byId("own-attempts").innerHTML = progress.attempts;
      mark(progress.findings, sent);
    }
    if (progress?.status === "done") noteVerdict(id);
    if (progress?.status === "done" && !progress.searching) return;
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (progress?.searching && !wasSearching) pause = FIRST_SEARCH_PAUSE_MS;
    wasSearching = progress?.searching;
    pause = Math.min(PAUSE_GROWTH * pause, longestPause(progress));
  }
}

function longestPause(progress) {
  if (!progress || progress.searching) return LONGEST_PAUSE_MS;
  return LONGEST_RUNNING_PAUSE_MS + PAUSE_FOR_EACH_PLACE_MS * Math.min(progress.place, MOST_PLACES);
}

function mark(found, sent) {
  findings = found.map((finding) => ({ ...finding, source: sent.find((file) => file.name === finding.file)?.text }));
  const faulty = files().find((file) => file.name === findings[0]?.file && file.text === findings[0].source);
  const isTyping = byId("editor").contains(document.activeElement);
  show(faulty && !isTyping ? faulty.name : openFile.name);
}

function forgetUpload() {
  byId("upload").value = "";
  byId("upload").onchange();
}

// ---- The controls ----

form.onsubmit = async (event) => {
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  await send(event.submitter.value);
  form.ariaBusy = "false";
};
byId("language").onchange = (event) => {
  draft.language = event.target.value;
  save();
  show();
  localStorage.setItem(LANGUAGE_KEY, JSON.stringify(draft.language));
};
byId("input")?.addEventListener("input", (event) => {
  draft.input = event.target.value;
  save();
});
byId("upload").onchange = () => {
  const names = [...byId("upload").files].map((file) => file.name);
  byId("uploading").hidden = !names.length;
  byId("upload-names").textContent = names.join(", ");
};
byId("forget-upload").onclick = forgetUpload;
byId("upload").onclick = forgetUpload; // or choosing the same file again would be no change
byId("add-file").onclick = () => {
  const name = askForName("The new file's name", "");
  if (!name) return;
  files().push({ name, text: "" });
  save();
  show(name);
  editor.focus();
};
byId("rename-file").onclick = () => {
  const name = askForName("The file's new name", openFile.name);
  if (!name) return;
  files()[files().indexOf(openFile)] = { name, text: openFile.text };
  save();
  show(name);
};
byId("remove-file").onclick = () => replaceFiles(structuredClone(files().filter((file) => file !== openFile)));
byId("start-again").onclick = () => replaceFiles(starter());
byId("bring-back").onclick = () => {
  const aside = draft.aside[draft.language];
  delete draft.aside[draft.language];
  replaceFiles(aside);
};
// Another tab has typed in the same draft.
addEventListener("storage", (event) => {
  if (event.key !== DRAFT_KEY || !event.newValue) return;
  draft = JSON.parse(event.newValue);
  show();
});

byId("source").remove();
for (const part of document.querySelectorAll("[data-needs-script]")) part.hidden = false;
show();
if (start.opensAttempt && start.attempt) {
  draft.language = start.attempt.language;
  replaceFiles(structuredClone(start.attempt.files));
  history.replaceState(null, "", location.pathname);
}
if (form.dataset.latest) {
  const id = Number(start.opensAttempt && start.attempt ? start.attempt.id : form.dataset.latest);
  follow(id, start.attempt?.id === id ? start.attempt.files : [], false);
}
