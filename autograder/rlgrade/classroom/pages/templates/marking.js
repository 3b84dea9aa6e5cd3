// The marking page's script. `page` has the title, the question, its worth and the sheet's columns.
//
// An entry is a mark and a comment, as typed. A draft is an entry with what it rests on: the
// version of the answer's stored mark, and as `seen`, that mark and each entry saved since. Drafts
// live in localStorage alone, so that all tabs show the same ones.
const element = (id) => document.getElementById(id);
const scripts = [...document.querySelectorAll(".script")].map((box) => {
  const stored = JSON.parse(box.dataset.stored);
  return {
    box, stored,
    fields: [box.querySelector("input"), box.querySelector("textarea")],
    key: JSON.stringify([page.title, page.question, box.dataset.id, stored.answer]),
  };
});

// A number field would not do: a browser in English drops the comma of 1,5 and leaves 15.
const numberIn = (text) => /^\+?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?$/i.test(text.trim()) ? +text.replace(",", ".") : NaN;
const isMark = (text) => !text.trim() || numberIn(text) <= +page.worth;
// Entries are compared as `rlgrade mark` compares them.
const plain = ([mark, comment]) => [isNaN(numberIn(mark)) ? mark.trim() : numberIn(mark).toFixed(2), comment.trim().split(/\s+/).join(" ")];
const areEqual = (one, other) => JSON.stringify(plain(one)) === JSON.stringify(plain(other));
const withoutRepeats = (values) => values.filter((value, i) => !i || value !== values[i - 1]);

// The drafts that the browser has refused to keep.
const unkept = new Map();
function recall(key) {
  try { return unkept.get(key) ?? JSON.parse(localStorage.getItem(key)); } catch { return null; }
}
function keep(script, draft) {
  try {
    localStorage.setItem(script.key, JSON.stringify(draft));
    unkept.delete(script.key);
  } catch {
    unkept.set(script.key, draft);
  }
}

function freshDraft({ stored }, entry = stored.entry) {
  return { version: stored.version, number: stored.number, worth: page.worth, seen: [stored.entry], entry };
}

// What a draft's mark (0) or comment (1) becomes, now that marks have been taken since it began.
// It is null if somebody else has given another one. This follows merging.py.
function mergedField({ stored }, draft, field) {
  const value = (entry) => plain(entry)[field];
  const since = stored.history.filter((each) => each.number > draft.number).map((each) => each.entry);
  const typed = value(draft.entry), taken = withoutRepeats([...since, stored.entry].map(value));
  const seen = withoutRepeats(draft.seen.map(value));
  const wasSaved = seen.at(-1) === typed;
  const before = wasSaved ? seen.slice(0, -1) : seen;
  let position = 0;
  if (taken.every((each) => (position = before.indexOf(each, position) + 1))) return draft.entry[field];
  if (typed === taken.at(-1) || typed === seen[0] || (wasSaved && taken.includes(typed))) return stored.entry[field];
  return taken.at(-1) === "" ? draft.entry[field] : null;
}

// A draft that clashes keeps its old version, so that `rlgrade mark` stops at it too.
function draftOf(script) {
  const { stored } = script, draft = recall(script.key);
  if (!draft) {
    // Release 0.2.0 kept a bare entry under the version.
    const entry = recall(JSON.stringify([page.title, page.question, script.box.dataset.id, stored.version]));
    return freshDraft(script, entry ?? stored.entry);
  }
  if (draft.version === stored.version && draft.worth === page.worth) return { ...draft, clashes: false };
  if (draft.number > stored.number) return { ...draft, clashes: false };  // this tab is out of date
  if (draft.worth !== page.worth) {
    const wasTaken = stored.history.some((each) => each.number > draft.number && areEqual(each.given, draft.entry));
    return wasTaken || areEqual(draft.entry, draft.seen[0]) ? freshDraft(script) : { ...draft, clashes: true };
  }
  const entry = [0, 1].map((field) => mergedField(script, draft, field));
  return entry.includes(null) ? { ...draft, clashes: true } : freshDraft(script, entry);
}

function edit(script, field, text) {
  const draft = draftOf(script), entry = [...draft.entry];
  entry[field] = text;
  keep(script, { ...draft, entry });
}

const isUnsaved = (draft) => !areEqual(draft.entry, draft.seen.at(-1));
const isDone = ({ fields: [mark] }) => mark.value.trim() !== "" && mark.validity.valid;
const blanks = () => scripts.filter((each) => each.box.matches(".blank") && !each.fields[0].value.trim());

function show(changed = scripts) {
  for (const script of changed) {
    const draft = draftOf(script), [mark] = script.fields;
    script.fields.forEach((field, i) => { if (field.value !== draft.entry[i]) field.value = draft.entry[i]; });
    mark.setCustomValidity(isMark(mark.value) ? "" : `A mark is a number from 0 to ${page.worth}.`);
    script.box.classList.toggle("done", isDone(script));
    script.box.classList.toggle("unsaved", isUnsaved(draft));
    script.box.classList.toggle("clashes", Boolean(draft.clashes));
    script.box.querySelector(".rescaled").textContent = draft.worth === page.worth ? "" : `Your draft was out of ${draft.worth}.`;
    if (draft.clashes) script.box.hidden = false;
  }
  const count = (kind) => document.querySelectorAll(`.script.${kind}`).length;
  element("progress").textContent = `${count("done")} of ${scripts.length} marked`;
  element("unsaved").textContent = `${count("unsaved")} not saved`;
  element("unsaved").hidden = !count("unsaved");
  element("clashes").textContent = `${count("clashes")} to decide`;
  element("clashes").hidden = !count("clashes");
  element("zero").textContent = `Give 0 to the ${blanks().length} without an answer`;
  element("zero").hidden = !blanks().length;
}

function save() {
  show();
  const wrong = scripts.find(({ fields: [mark] }) => !mark.validity.valid);
  if (wrong) { wrong.box.hidden = false; return wrong.fields[0].reportValidity(); }
  const asText = (text) => text.replace(/^(?=\s*[=+\-@])/, "'");
  const rows = [[...page.columns, "out_of", "saved_before"]];
  for (const script of scripts) {
    const draft = draftOf(script), [mark, comment] = draft.entry;
    const typed = mark.trim() && String(numberIn(mark));
    rows.push([script.box.dataset.id, page.question, draft.version, typed, asText(comment), draft.worth, JSON.stringify(draft.seen.slice(1))]);
    if (isUnsaved(draft)) keep(script, { ...draft, seen: [...draft.seen, draft.entry] });
  }
  const lines = rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",") + "\r\n");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  link.download = `${page.question}-marks.csv`;
  link.click();
  show();
}

for (const script of scripts) {
  script.fields.forEach((field, i) => { field.oninput = () => { edit(script, i, field.value); show([script]); }; });
  script.box.querySelector(".mine").onclick = () => { keep(script, freshDraft(script, draftOf(script).entry)); show([script]); };
  script.box.querySelector(".theirs").onclick = () => { keep(script, freshDraft(script)); show([script]); };
}
element("zero").onclick = () => {
  show();
  for (const script of blanks()) edit(script, 0, "0");
  show();
};
element("unmarked").onchange = (event) => {
  for (const script of scripts) script.box.hidden = event.target.checked && isDone(script) && !script.box.matches(".clashes");
};
element("clashes").onclick = () => document.querySelector(".script.clashes").scrollIntoView();
element("save").onclick = save;
addEventListener("storage", (event) => show(scripts.filter((each) => event.key === null || each.key === event.key)));
addEventListener("focus", () => show());
addEventListener("beforeunload", (event) => { if (document.querySelector(".script.unsaved")) event.preventDefault(); });
show();
