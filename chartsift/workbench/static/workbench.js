// Keys, marks that load as a note opens, and the live Try page. Every page is drawn by the server.
"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];
const decision = document.getElementById("decision");
const trial = document.getElementById("trial");
const TYPED_IN = "textarea, select, input:not([type=radio], [type=checkbox])";
const GONE = "The workbench does not answer. If it was restarted, open the address that it printed.";

// The cookie has taken over, so the token need not stay in sight.
const address = new URL(location);
address.searchParams.delete("token");
history.replaceState(null, "", address);

// The browser may give the first focus before this script runs, or after the first key.
let lastStop = document.querySelector(".stop[autofocus]");
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".stop")) lastStop = target;
});

function move(step, selector = ".stop") {
  const stops = step > 0 ? all(".stop") : all(".stop").reverse();
  const wanted = (stop) => stop.matches(selector);
  const next = stops.slice(stops.indexOf(lastStop) + 1).find(wanted) ?? stops.find(wanted);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: decision ? "start" : "nearest" });
}

function toggleNotes() {
  const open = all("details.note").some((note) => !note.open);
  for (const note of all("details.note")) note.open = open;
}

const ACTIONS = { j: () => move(1), k: () => move(-1), e: () => move(1, ".counts > .stop"), a: toggleNotes };

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key?.toLowerCase();
  // Many keyboards need AltGr or Option for the brackets.
  const chord = event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(key));
  if (chord || event.isComposing) return;
  if (key === "enter" && decision && !event.shiftKey && !target.matches("a, button")) {
    event.preventDefault();
    if (!event.repeat) decision.requestSubmit();
  } else if (key === "escape") {
    target.blur();
  } else if (!target.matches(TYPED_IN) || (target.type === "date" && key === "c")) {
    const control = all("[data-key]").find((element) => element.dataset.key === key);
    if (!control && !Object.hasOwn(ACTIONS, key)) return;
    event.preventDefault();
    if (!control) return ACTIONS[key]();
    control.focus({ preventScroll: true });
    if (!control.matches(TYPED_IN)) control.click();
  }
});

for (const note of all("details[data-source]")) {
  const load = async () => {
    if (!note.open || note.dataset.loaded) return;
    const response = await fetch(note.dataset.source).catch(() => null);
    if (!response?.ok) return void (note.querySelector(".why").textContent = GONE);
    note.querySelector(".text").innerHTML = await response.text();
    note.dataset.loaded = "yes";
  };
  note.addEventListener("toggle", load);
  load();
}

if (decision) {
  let unsaved = document.querySelector("aside [role=alert]") !== null;
  const allowDetails = () => (document.getElementById("of-ssi").disabled = decision.elements.ssi.value !== "yes");
  allowDetails();
  decision.addEventListener("input", () => {
    unsaved = true;
    allowDetails();
  });
  decision.addEventListener("submit", () => (unsaved = false));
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

  trial.addEventListener("input", () => {
    for (const kept of all("#kept-pack")) kept.value = trial.elements.pack.value;
    clearTimeout(typing);
    typing = setTimeout(explain, 150);
  });
  watch();
}
