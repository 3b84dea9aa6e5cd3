// What the marking page shows, and what its controls do. Each script's `draft` is the one on show.
const element = (id) => document.getElementById(id);
const scripts = [...document.querySelectorAll(".script")].map((box) => {
  const stored = JSON.parse(box.dataset.stored), id = box.dataset.id;
  return {
    box, id, stored,
    mark: box.querySelector(".mark"),
    comment: box.querySelector("textarea"),
    ticks: [...box.querySelectorAll(".item input")],
    key: JSON.stringify([page.title, page.question, id, stored.answer]),
  };
});
const partKey = JSON.stringify([page.title, page.question]);
const isDone = ({ draft }) => Number.isFinite(totalOf(draft.entry));

// This marker's share. The answers are dealt in turn, so that each part has large and small groups.
function share() {
  const [part, parts] = element("part").value.split("-of-");
  return scripts.filter((_, i) => i % parts === part - 1);
}
const blanks = () => share().filter((each) => each.box.matches(".blank") && totalOf(each.draft.entry) === null);

function edit(script, field, value) {
  const draft = draftOf(script), entry = [...draft.entry];
  entry[field] = value;
  keep(script.key, { ...draft, entry });
}

function tick(script, item, isTicked) {
  const others = draftOf(script).entry[ITEMS].filter((each) => !isSameItem(each, item));
  edit(script, ITEMS, isTicked ? [...others, item] : others);
}

// Typed points are a whole mark without items, and are added to the items otherwise. So the first
// tick and the last convert them, and a mark moves by the item's value alone.
const asAddedPoints = (mark) => String(+(mark - startOfItems()).toFixed(2));
const asWholeMark = (added) => String(+Math.min(Math.max(startOfItems() + added, 0), page.worth).toFixed(2));

function faultOf(entry) {
  const total = totalOf(entry), least = entry[ITEMS].length ? -page.worth : 0;
  if (Number.isNaN(total)) return `A mark is a number from ${least} to ${page.worth}.`;
  return page.isCode && total === null && entry[COMMENT].trim() ? "A comment on code needs a mark." : "";
}

function showScript(script) {
  const { box, mark, comment } = script, draft = script.draft = draftOf(script), { entry } = draft;
  if (mark.value !== entry[MARK]) mark.value = entry[MARK];
  if (comment.value !== entry[COMMENT]) comment.value = entry[COMMENT];
  for (const each of script.ticks) each.checked = has(entry, each.value);
  mark.setCustomValidity(faultOf(entry));
  mark.previousElementSibling.textContent = entry[ITEMS].length ? "Add points" : "Mark";
  box.querySelector(".total").textContent = isDone(script) ? totalOf(entry) : "–";
  box.querySelector(".said")?.toggleAttribute("hidden", entry[COMMENT] !== script.stored.entry[COMMENT]);
  box.querySelector(".rescaled").textContent = draft.worth === page.worth ? "" : `Your draft was out of ${draft.worth}.`;
  box.classList.toggle("done", isDone(script));
  box.classList.toggle("unsaved", isUnsaved(draft));
  box.classList.toggle("clashes", Boolean(draft.clashes));
  if (draft.clashes) box.hidden = false;
}

function show(changed = scripts) {
  changed.forEach(showScript);
  const say = (id, count, text) => Object.assign(element(id), { hidden: !count, textContent: text });
  const count = (kind) => scripts.filter((each) => each.box.classList.contains(kind)).length;
  const mine = share(), unsaved = count("unsaved"), clashes = count("clashes"), empty = blanks().length;
  say("progress", 1, `${mine.filter(isDone).length} of ${mine.length} marked`);
  say("unsaved", unsaved, `${unsaved} not saved`);
  say("clashes", clashes, `${clashes} to decide`);
  say("zero", empty, `Give 0 to the ${empty} without an answer`);
  for (const notice of document.querySelectorAll(".former")) {
    const holders = mine.filter((each) => has(each.draft.entry, notice.dataset.item)).length;
    notice.hidden = !holders;
    notice.querySelector("b").textContent = `${holders} answer(s)`;
  }
}

// An answer stays in sight while it is being marked, so this runs only when the choice changes.
function applyFilter() {
  const mine = new Set(share()), wanted = element("filter").value;
  const fits = (script) => wanted === "all" || (wanted === "unmarked" ? !isDone(script) : has(script.draft.entry, page.items[wanted][0]));
  for (const script of scripts) script.box.hidden = !(script.draft.clashes || (mine.has(script) && fits(script)));
}

// Lists the commonest comments on other answers that have all the words typed so far.
function offerComments(script) {
  const typed = script.comment.value.trim(), words = typed.toLowerCase().split(/\s+/), counts = new Map();
  for (const { draft } of scripts) {
    const text = draft.entry[COMMENT].trim();
    if (text && text !== typed && words.every((word) => text.toLowerCase().includes(word))) counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  const buttons = [...counts].sort((one, other) => other[1] - one[1]).slice(0, 5).map(([text, count]) => {
    const button = Object.assign(document.createElement("button"), { textContent: text, title: `Used ${count} time(s): ${text}`, tabIndex: -1 });
    button.onclick = () => { edit(script, COMMENT, text); show([script]); script.comment.focus(); offerComments(script); };
    return button;
  });
  element("reuse").replaceChildren(...buttons);
  element("reuse").hidden = false;
  script.comment.after(element("reuse"));
}

function save() {
  show();
  const wrong = scripts.find(({ mark }) => !mark.validity.valid);
  if (wrong) { wrong.box.hidden = false; return wrong.mark.reportValidity(); }
  const part = element("part").value, link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([sheetOf(scripts)], { type: "text/csv" }));
  link.download = `${page.question}-marks${part === "1-of-1" ? "" : `-${part}`}.csv`;
  link.click();
  show();
}

for (const script of scripts) {
  const { box, mark, comment } = script, changed = () => show([script]);
  mark.oninput = () => { edit(script, MARK, mark.value); changed(); };
  comment.oninput = () => { edit(script, COMMENT, comment.value); changed(); offerComments(script); };
  comment.onfocus = () => offerComments(script);
  for (const each of script.ticks) each.onchange = () => {
    const hadItems = draftOf(script).entry[ITEMS].length > 0;
    tick(script, each.value, each.checked);
    const [typed, , items] = draftOf(script).entry, points = numberIn(typed);
    if (!hadItems && !isNaN(points)) edit(script, MARK, asAddedPoints(points));
    if (!items.length && !isNaN(points)) edit(script, MARK, asWholeMark(points));
    changed();
    each.scrollIntoView({ block: "nearest" });  // a key must not tick what is out of sight
  };
  box.querySelector(".mine").onclick = () => { keep(script.key, freshDraft(script, draftOf(script).entry)); changed(); };
  box.querySelector(".theirs").onclick = () => { keep(script.key, freshDraft(script)); changed(); };
}
for (const notice of document.querySelectorAll(".former")) {
  notice.querySelector("button").onclick = () => {
    const old = notice.dataset.item, replacement = notice.querySelector("select").value;
    for (const script of share().filter((each) => has(draftOf(each).entry, old))) {
      tick(script, old, false);
      if (replacement) tick(script, replacement, true);
      const [added, , left] = draftOf(script).entry;
      if (!left.length) edit(script, MARK, asWholeMark(numberIn(added) || 0));
    }
    show();
  };
}
element("zero").onclick = () => {
  show();
  for (const script of blanks()) edit(script, MARK, "0");
  show();
};
element("ask")?.addEventListener("click", () => {
  element("question").firstChild.replaceChildren(...element("task").cloneNode(true).childNodes);
  element("question").showModal();
});
element("part").onchange = () => { keep(partKey, element("part").value); show([]); applyFilter(); };
element("filter").onchange = applyFilter;
element("clashes").onclick = () => goTo(scripts.find((each) => each.draft.clashes));
element("save").onclick = save;
addEventListener("storage", (event) => show(scripts.filter((each) => event.key === null || each.key === event.key)));
addEventListener("focus", () => show());
addEventListener("beforeunload", (event) => { if (document.querySelector(".script.unsaved")) event.preventDefault(); });
element("part").value = recall(partKey) ?? "1-of-1";
show();
applyFilter();
document.body.classList.add("ready");
