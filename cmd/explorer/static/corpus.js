// The corpus: a list, and the history of one entry.

import { ask } from "./api.js";
import { el, put, table, tag } from "./dom.js";
import { filterForm, subjectForm } from "./form.js";
import { get, link } from "./link.js";

/** A refuted entry is checked as far as it was then, so that the refutation shows. @param {Listing["entries"][0]} e @returns {Fields} */
function subjectOf(e) {
  const steps = e.verdict === "refuted" ? e.bounds?.steps : undefined;
  return { kind: "corpus", id: e.id, ...(steps === undefined ? {} : { steps: String(steps) }) };
}

export async function showCorpus() {
  const id = get("entry");
  /** @type {Listing} */
  const { entries, more } = await ask("corpus", filterForm.read()).catch((error) => {
    if (error.name !== "AbortError") put("corpus");
    throw error;
  });
  const rows = entries.map((e) => [
    link({ entry: e.id }, e.id.slice(0, 12)), tag(e.verdict), e.title, e.game ?? "",
    Object.entries(e.bounds ?? {}).map(([name, value]) => `${name} ${JSON.stringify(value)}`).join(", "),
    e.type === "instance" ? link({ ...subjectForm.only(subjectOf(e)), view: "explore" }, "Explore") : e.type,
  ]);
  const count = more ? `The newest ${rows.length} entries that match; narrow the filter for others.`
    : rows.length ? `${rows.length} ${rows.length > 1 ? "entries" : "entry"}, newest first.` : "No entry matches. heapc verify records its results here.";
  put("corpus", id ? el("pre", {}, await ask("entry", id)) : "", el("p", { role: "status" }, count),
    rows.length ? table(["Id", "Verdict", "Subject", "Game", "Bounds", "Open"], rows) : "");
}
