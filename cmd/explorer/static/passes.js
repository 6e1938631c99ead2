// The compiler's passes, each beside the one before.

import { ask } from "./api.js";
import { el, put } from "./dom.js";
import { subjectForm } from "./form.js";
import { get, link } from "./link.js";

const meanings = new Map([
  ["source", "What the game is to compute."],
  ["network", "A network of NOR gates. s[a,b] is the signal s, a columns to the left and b periods earlier."],
  ["minimise", "The same network with fewer gates, where it can do with fewer."],
  ["modular", "Signal j becomes the rows y with y mod k = j, and each of its reads a move."],
  ["gadget", "One match in further heaps keeps the residue, so that one set of moves serves everywhere."],
  ["dynamic", "The start becomes the colours of the tokens."],
]);

/** @type {{key: string, passes: Pass[]} | undefined} */
let known;

/** @param {Pass} pass */
const column = (pass) => el("div", {}, el("h2", {}, `After ${pass.name}`), el("p", { class: "note" }, meanings.get(pass.name) ?? ""),
  el("pre", {}, pass.text), pass.cut ? el("p", {}, "Cut short here. heapc compile --dump prints all of it.") : "");

export async function showPasses() {
  const subject = subjectForm.read(), key = JSON.stringify(subject);
  if (known?.key !== key) {
    put("passes");
    known = { key, passes: await ask("passes", { subject }) };
  }
  const { passes } = known, now = Math.max(0, passes.findIndex((p) => p.name === get("pass")));
  const links = passes.map((p, i) => Object.assign(link({ pass: p.name }, `${i + 1}. ${p.name}`), { ariaCurrent: i === now ? "step" : null }));
  put("passes", el("nav", { "aria-label": "Passes" }, ...links, now + 1 < passes.length ? link({ pass: passes[now + 1].name }, "Next →") : ""),
    el("div", { class: "panels" }, ...passes.slice(Math.max(0, now - 1), now + 1).map(column)));
}
