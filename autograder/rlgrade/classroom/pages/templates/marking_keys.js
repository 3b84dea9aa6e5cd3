// Marking by keyboard. A key acts on the answer that has the focus, or had it last.
let current = null;
for (const script of scripts) script.box.addEventListener("focusin", () => { current = script; });

// With a rubric, digits tick items. Without one, they are the mark.
function settleOn(script) {
  if (page.items.length) return script.box.focus({ preventScroll: true });
  script.mark.focus({ preventScroll: true });
  script.mark.select();
}

function goTo(script) {
  if (!script) return;
  script.box.hidden = false;
  settleOn(script);
  script.box.scrollIntoView();
}

// The answers in sight that follow the current one, or that come before it, the nearest first.
const inSight = (some) => some.filter((each) => !each.box.hidden);
const after = () => inSight(scripts.slice(scripts.indexOf(current) + 1));
const before = () => inSight(scripts.slice(0, Math.max(scripts.indexOf(current), 0))).reverse();

const KEYS = {
  j: () => goTo(after()[0] ?? current),
  k: () => goTo(before()[0]),
  n: () => {
    const next = [...after(), ...inSight(scripts)].find((each) => !isDone(each));
    if (next) goTo(next); else element("save").focus();
  },
  q: () => element("ask")?.click(),
  m: () => { current?.mark.focus(); current?.mark.select(); },
  c: () => current?.comment.focus(),
  p: () => current?.box.querySelectorAll(".plot").forEach((plot) => plot.toggleAttribute("open")),
  f: () => {
    if (!current) return;
    const earning = page.items.filter(([, value], i) => value > 0 && !current.ticks[i].closest(".gone"));
    // Items that come to more than full marks are alternatives, of which the marker must choose.
    const areAllDue = Math.abs(earning.reduce((sum, [, value]) => sum + value, 0) - page.worth) < 0.005;
    edit(current, ITEMS, areAllDue ? earning.map(([item]) => item) : []);
    edit(current, MARK, areAllDue ? "" : page.worth);
    show([current]);
    current.mark.scrollIntoView({ block: "nearest" });
  },
};

// What a key does where it is pressed, or nothing if it is the browser's.
function actionOf({ key, target, ctrlKey, metaKey, altKey, isComposing }) {
  if (altKey || isComposing || element("question").open) return null;
  if (ctrlKey || metaKey) return { s: save, Enter: KEYS.j }[key];
  if (key === "Escape" && current) return () => settleOn(current);
  if (target.matches("#reuse button")) {
    const neighbour = { ArrowDown: target.nextSibling, ArrowUp: target.previousSibling ?? current.comment }[key];
    return neighbour && (() => neighbour.focus());
  }
  if (target.matches("textarea")) {
    const isAtEnd = target.selectionStart === target.value.length, first = element("reuse").firstChild;
    return key === "ArrowDown" && isAtEnd && first && (() => first.focus());
  }
  if (key === "Enter" && target.matches(".script, .mark")) {
    return current.mark.validity.valid ? KEYS.j : () => current.mark.reportValidity();
  }
  if (/^[1-9]$/.test(key) && !target.matches(".mark, select")) return () => current?.ticks[key - 1]?.click();
  return KEYS[key];
}

addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});
// A link may name an answer, even one outside this marker's share.
goTo(scripts.find((each) => `#${each.box.id}` === location.hash));
