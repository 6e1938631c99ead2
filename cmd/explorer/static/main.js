// Shows the view that the link names.

import { callOffAll, clearErrors, report } from "./api.js";
import { showCorpus } from "./corpus.js";
import { el, put } from "./dom.js";
import { showExplore } from "./explore.js";
import { subjectForm } from "./form.js";
import { aim, get, link } from "./link.js";
import { showPasses } from "./passes.js";
import { showPlay } from "./play.js";

const views = new Map([["explore", showExplore], ["passes", showPasses], ["corpus", showCorpus], ["play", showPlay]]);

/** @type {[string, Fields][]} */
const examples = [
  ["Rule 110 from one cell", {}],
  ["The same, 10,000 steps", { steps: "10000", x: "-5000", t: "5000", zoom: "0.03125" }],
  ["Rule 30, as an invariant game", { rule: "30", to: "invariant" }],
  ["Gliders that collide", { kind: "gliders", zoom: "2", x: "60" }],
  ["The 4-state busy beaver", { kind: "machine" }],
  ["A game that is wrong at the edge", {
    word: "", right: "1", to: "own", origin: "0,0", per_step: "1,4",
    moves: "M0 = {(0,-2), (0,-1)}\nM1 = {(0,-1)}\nM2 = {(-2,-1), (-1,-1), (0,-1)}\nM3 = {(-1,-3), (0,-3)}",
  }],
];

function show() {
  const asked = get("view") ?? "", view = views.has(asked) ? asked : "explore";
  callOffAll();
  clearErrors();
  document.title = `heapc: ${view}`;
  for (const part of document.querySelectorAll("[data-in]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-in")?.split(" ").includes(view));
  }
  for (const a of document.querySelectorAll("a")) {
    if (a.dataset.view) aim(a, { view: a.dataset.view }).ariaCurrent = a.dataset.view === view ? "page" : null;
  }
  put("examples", ...examples.map(([name, values]) => el("li", {}, link(subjectForm.only(values), name))));
  views.get(view)?.().catch(report);
}

addEventListener("hashchange", show);
show();
