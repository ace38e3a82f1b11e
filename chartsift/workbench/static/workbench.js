// Keys, drafts, marks that load as a note opens, and the live Try page. Every page is drawn by the server.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const decision = document.getElementById("decision");
const trial = document.getElementById("trial");
const CHOICE = "[type=radio], [type=checkbox]";
const TYPED_IN = `textarea, select, input:not(${CHOICE})`;
const GONE = "The workbench does not answer. If it was restarted, open the address that it printed.";

// What is typed may tell of a patient, so it is kept only in the storage that goes with this tab.
const drafts = {
  read: (name) => JSON.parse(sessionStorage.getItem(name)),
  keep: (name, value) => sessionStorage.setItem(name, JSON.stringify(value)),
  drop: (name) => sessionStorage.removeItem(name),
};
// Consent to replace a colleague's decision is given afresh each time.
const fieldsOf = (form) => all("[name]:not([type=hidden], [name=replaces])", form);
const typedInto = (form) =>
  Object.fromEntries(fieldsOf(form).filter((field) => field.checked || !field.matches(CHOICE)).map((field) => [field.name, field.value]));

function fill(form, values) {
  for (const field of fieldsOf(form)) {
    if (field.matches(CHOICE)) field.checked = values[field.name] === field.value;
    else if (!field.options || [...field.options].some(({ value }) => value === values[field.name])) field.value = values[field.name] ?? "";
  }
}

// The cookie has taken over, so the token need not stay in sight.
const address = new URL(location);
if (address.searchParams.has("saved")) drafts.drop(drafts.read("sent"));
drafts.drop("sent");
for (const name of ["token", "saved"]) address.searchParams.delete(name);
history.replaceState(null, "", address);

// The browser may give the first focus before this script runs, or after the first key.
let lastStop = document.querySelector(".stop[autofocus]");
let lastWords = null;
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".stop")) [lastStop, lastWords] = [target, null];
});

function move(step) {
  const stops = step > 0 ? all(".stop") : all(".stop").reverse();
  const next = stops[stops.indexOf(lastStop) + 1] ?? stops[0];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: decision ? "start" : "nearest" });
}

// A note's marks are replaced as it loads, so words are remembered by their note and their class.
const wordsIn = (note) =>
  [...new Set(all("mark.evidence", note).flatMap((mark) => [...mark.classList]))]
    .filter((name) => name.startsWith("at-"))
    .map((name) => ({ note, name }));

function showWords(words) {
  const mark = words.note.querySelector(`.${words.name}`);
  [lastStop, lastWords] = [words.note.querySelector(".stop"), words];
  words.note.open = true;
  mark?.closest(".fold")?.setAttribute("open", "");
  mark?.setAttribute("tabindex", "-1");
  mark?.focus({ preventScroll: true });
  (mark ?? words.note).scrollIntoView({ block: "center" });
}

function nextEvidence() {
  const notes = all("details.note");
  const every = notes.flatMap(wordsIn);
  const from = notes.indexOf(lastStop?.parentElement);
  const next = lastWords
    ? every[every.findIndex(({ note, name }) => note === lastWords.note && name === lastWords.name) + 1]
    : every.find(({ note }) => notes.indexOf(note) >= from);
  if (every.length) showWords(next ?? every[0]);
}

function toggleNotes() {
  const open = all("details.note").some((note) => !note.open);
  for (const note of all("details.note")) note.open = open;
}

const ACTIONS = { j: () => move(1), k: () => move(-1), e: nextEvidence, a: toggleNotes };

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key?.toLowerCase();
  // Many keyboards need AltGr or Option for the brackets.
  const chord = event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(key));
  if (chord || event.isComposing) return;
  if (key === "enter" && decision && !event.shiftKey && !target.matches("a, button, summary")) {
    event.preventDefault();
    if (!event.repeat) decision.requestSubmit();
  } else if (key === "escape") {
    target.blur();
  } else if (key === " " && decision && lastStop && target.matches("body, mark")) {
    event.preventDefault();
    lastStop.click();
  } else if (!target.matches(TYPED_IN) || (target.type === "date" && /^[a-z]$/.test(key))) {
    const controls = all("[data-key]").filter((element) => element.dataset.key === key);
    const control = controls.find((element) => !element.checked) ?? controls[0];
    if (!control && !Object.hasOwn(ACTIONS, key)) return;
    event.preventDefault();
    if (!control) return ACTIONS[key]();
    if (control.matches(TYPED_IN)) return control.focus();
    // A choice never keeps the focus, or the arrows and Space would change it.
    target.blur();
    control.click();
  }
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-words]");
  const note = link && all("details.note").find(({ dataset }) => dataset.note === link.dataset.of);
  if (!note) return;
  event.preventDefault();
  showWords({ note, name: `at-${link.dataset.words}` });
});

for (const note of all("details[data-source]")) {
  const load = async () => {
    if (!note.open || note.dataset.loaded) return;
    note.dataset.loaded = "yes";
    const response = await fetch(note.dataset.source).catch(() => null);
    if (!response?.ok) {
      delete note.dataset.loaded;
      return void (note.querySelector(".why").textContent = GONE);
    }
    const marked = await response.text();
    const hadFocus = note.querySelector("mark:focus");
    note.querySelector(".text").innerHTML = marked;
    if (hadFocus) showWords(lastWords);
  };
  note.addEventListener("toggle", load);
  // A long stay may have dozens of open notes, and each is read again only as it comes near.
  new IntersectionObserver(([seen]) => seen.isIntersecting && load(), { rootMargin: "100%" }).observe(note);
}

if (decision) {
  const { draft } = decision.dataset;
  const say = (words, kind) => {
    document.querySelector("aside .said")?.remove();
    const notice = Object.assign(document.createElement("p"), { className: `notice said ${kind}`, textContent: words });
    notice.setAttribute("role", "alert");
    decision.before(notice);
    return notice;
  };
  let unsaved = document.getElementById("problem") !== null;
  if (!unsaved && drafts.read(draft)) {
    fill(decision, drafts.read(draft));
    say("This is what you typed before. It is not saved yet.", "caution");
  }

  decision.addEventListener("input", ({ target }) => {
    // The site follows the depth, unless the reviewer has put in another.
    const site = decision.elements.specific_site;
    if (target.name === "depth" && all("[data-site]").some(({ dataset }) => dataset.site === site.value)) site.value = target.dataset.site;
    unsaved = true;
    drafts.keep(draft, typedInto(decision));
  });
  decision.addEventListener("pointerup", ({ target }) => target.closest(".choice") && setTimeout(() => document.activeElement.blur()));
  decision.addEventListener("submit", async (event) => {
    // A form that is sent to a stopped server would give way to the browser's error page.
    event.preventDefault();
    const answer = await fetch(document.querySelector("script[src]").src, { method: "HEAD" }).catch(() => null);
    if (!answer?.ok) return say(`Not saved. ${GONE} What you typed is kept in this tab.`, "alert").scrollIntoView({ block: "center" });
    unsaved = false;
    drafts.keep("sent", draft);
    decision.submit();
  });
  for (const link of all("[data-keeps-draft]")) link.addEventListener("click", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
}

if (trial) {
  const result = () => document.getElementById("result");
  let latest = 0;
  let typing;

  const explain = async () => {
    const mine = ++latest;
    const body = new URLSearchParams(new FormData(trial));
    const response = await fetch(trial.action, { method: "POST", body }).catch(() => null);
    const page = new DOMParser().parseFromString((await response?.text()) ?? GONE, "text/html");
    if (mine !== latest) return;
    if (response?.ok) result().replaceWith(page.getElementById("result"));
    else result().textContent = (page.querySelector("[role=alert]") ?? page.body).textContent;
  };

  const watch = async () => {
    try {
      const response = await fetch(`${trial.dataset.versionAt}?pack=${encodeURIComponent(trial.elements.pack.value)}`);
      if ((await response.json()).version !== result().dataset.version) await explain();
    } catch {
      result().textContent = GONE;
      delete result().dataset.version;
    }
    setTimeout(watch, 500);
  };

  // A note that was opened by its id gives way only to one's own edits of it.
  const draft = drafts.read("try");
  if (draft && [draft.note, ""].includes(trial.dataset.note)) {
    const hasProblem = document.getElementById("problem") !== null;
    fill(trial, draft.values);
    if (!hasProblem) explain();
  }
  trial.addEventListener("input", () => {
    drafts.keep("try", { note: trial.dataset.note, values: typedInto(trial) });
    for (const kept of all("#kept-pack")) kept.value = trial.elements.pack.value;
    clearTimeout(typing);
    typing = setTimeout(explain, 150);
  });
  watch();
}
