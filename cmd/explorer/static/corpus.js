// The corpus: a list, and the history of one entry.

import { ask } from "./api.js";
import { el, put, table, tag } from "./dom.js";
import { filterForm, subjectForm } from "./form.js";
import { get, link } from "./link.js";

export async function showCorpus() {
  const id = get("entry");
  /** @type {Listing} */
  const { entries, more } = await ask("corpus", filterForm.read()).catch((error) => {
    if (error.name !== "AbortError") put("corpus");
    throw error;
  });
  const rows = entries.map((e) => [
    link({ entry: e.id }, e.id.slice(0, 12)), tag(e.verdict), e.title,
    Object.entries(e.bounds ?? {}).map(([name, value]) => `${name} ${JSON.stringify(value)}`).join(", "),
    e.type === "instance" ? link({ ...subjectForm.only({ kind: "corpus", id: e.id }), view: "explore" }, "Explore") : e.type,
  ]);
  const count = more ? `The newest ${rows.length} entries that match; narrow the filter for others.`
    : rows.length ? `${rows.length} ${rows.length > 1 ? "entries" : "entry"}, newest first.` : "No entry matches. heapc verify records its results here.";
  put("corpus", id ? el("pre", {}, await ask("entry", id)) : "", el("p", { role: "status" }, count),
    rows.length ? table(["Id", "Verdict", "Subject", "Bounds", "Open"], rows) : "");
}
