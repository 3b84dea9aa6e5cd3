// The marking page's drafts, and the sheet that it saves. `page` has the title, the question, its
// worth, its rubric's items and the sheet's columns.
//
// An entry is a mark and a comment, as typed, and the items that are ticked. A draft is an entry
// with what it rests on: the version of the answer's stored mark, and as `seen`, that mark and each
// entry saved since. Drafts live in localStorage alone, so that all tabs show the same ones.
const MARK = 0, COMMENT = 1, ITEMS = 2;

// A number field would not do: a browser in English drops the comma of 1,5 and leaves 15.
const numberIn = (text) => /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?$/i.test(text.trim()) ? +text.replace(",", ".") : NaN;
const isSameItem = (one, other) => one.toLowerCase() === other.toLowerCase();
const has = (entry, item) => entry[ITEMS].some((each) => isSameItem(each, item));

// An entry's points and its comment, in the form in which `rlgrade mark` compares them.
function plain([mark, comment, items]) {
  const points = isNaN(numberIn(mark)) ? mark.trim() : numberIn(mark).toFixed(2);
  return [[points, ...items.map((each) => each.toLowerCase()).sort()].join("\n"), comment.trim().split(/\s+/).join(" ")];
}
const areEqual = (one, other) => JSON.stringify(plain(one)) === JSON.stringify(plain(other));
const withoutRepeats = (values) => values.filter((value, i) => !i || value !== values[i - 1]);

// The points to which ticked items are added.
const startOfItems = () => page.startsFull ? +page.worth : 0;

// What an entry comes to. It is null without a mark, and NaN if the typed points are none.
function totalOf(entry) {
  const worth = +page.worth, typed = entry[MARK].trim(), added = typed ? numberIn(typed) : 0;
  if (!(added <= worth && added >= (entry[ITEMS].length ? -worth : 0))) return NaN;
  if (!entry[ITEMS].length) return typed ? added : null;
  const ticked = page.items.filter(([item]) => has(entry, item));
  const sum = ticked.reduce((sum, [, value]) => sum + value, added + startOfItems());
  return +Math.min(Math.max(sum, 0), worth).toFixed(2);
}

// What the browser has refused to keep.
const unkept = new Map();
function recall(key) {
  try { return unkept.get(key) ?? JSON.parse(localStorage.getItem(key)); } catch { return null; }
}
function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unkept.delete(key);
  } catch {
    unkept.set(key, value);
  }
}

// Up to release 0.3.0, an entry had no items.
const withItems = ([mark, comment, items = []]) => [mark, comment, items];

function freshDraft({ stored }, entry = stored.entry) {
  return { version: stored.version, number: stored.number, worth: page.worth, seen: [stored.entry], entry };
}

// The entry whose points (MARK) or comment (COMMENT) a draft takes, now that marks have been taken
// since it began. It is null if somebody else has given another one. This follows merging.py.
function mergedField({ stored }, draft, field) {
  const value = (entry) => plain(entry)[field];
  const since = stored.history.filter((each) => each.number > draft.number).map((each) => each.entry);
  const typed = value(draft.entry), taken = withoutRepeats([...since, stored.entry].map(value));
  const seen = withoutRepeats(draft.seen.map(value));
  const wasSaved = seen.at(-1) === typed;
  const before = wasSaved ? seen.slice(0, -1) : seen;
  let position = 0;
  if (taken.every((each) => (position = before.indexOf(each, position) + 1))) return draft.entry;
  if (typed === taken.at(-1) || typed === seen[0] || (wasSaved && taken.includes(typed))) return stored.entry;
  return taken.at(-1) === "" ? draft.entry : null;
}

// A draft that clashes keeps its old version, so that `rlgrade mark` stops at it too.
function draftOf(script) {
  const { stored } = script, kept = recall(script.key);
  if (!kept) {
    // Release 0.2.0 kept a bare entry under the version.
    const entry = recall(JSON.stringify([page.title, page.question, script.id, stored.version]));
    return freshDraft(script, withItems(entry ?? stored.entry));
  }
  const draft = { ...kept, entry: withItems(kept.entry), seen: kept.seen.map(withItems), clashes: false };
  if (draft.version === stored.version && draft.worth === page.worth) return draft;
  if (draft.number > stored.number) return draft;  // this tab is out of date
  if (draft.worth !== page.worth) {
    const wasTaken = stored.history.some((each) => each.number > draft.number && areEqual(each.given, draft.entry));
    return wasTaken || areEqual(draft.entry, draft.seen[0]) ? freshDraft(script) : { ...draft, clashes: true };
  }
  const [points, words] = [MARK, COMMENT].map((field) => mergedField(script, draft, field));
  return points && words ? freshDraft(script, [points[MARK], words[COMMENT], points[ITEMS]]) : { ...draft, clashes: true };
}

const isUnsaved = (draft) => !areEqual(draft.entry, draft.seen.at(-1));

// The text of a sheet with these answers' drafts, which then count as saved.
function sheetOf(scripts) {
  const asText = (text) => text.replace(/^(?=\s*[=+\-@])/, "'");
  const rows = [[...page.columns, "out_of", "saved_before"]];
  for (const script of scripts) {
    const draft = draftOf(script), [mark, comment] = draft.entry;
    const typed = mark.trim() && String(numberIn(mark));
    const ticks = page.items.map(([item]) => has(draft.entry, item) ? "x" : "");
    rows.push([script.id, page.question, draft.version, typed, asText(comment), ...ticks, draft.worth, JSON.stringify(draft.seen.slice(1))]);
    if (isUnsaved(draft)) keep(script.key, { ...draft, seen: [...draft.seen, draft.entry] });
  }
  return "\ufeff" + rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",") + "\r\n").join("");
}
