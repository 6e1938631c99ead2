// Why a position is P or N, and the trail from a wrong cell to its gate.

import { el, put, spell, table, tag } from "./dom.js";
import { tableForm } from "./form.js";
import { link } from "./link.js";

/** @param {Place | null} p */
const placeName = (p) => p ? `${p.name}, cell ${p.cell}, step ${p.step}` : "";

/** @param {Solved[]} positions */
const positionTable = (positions) => table(["Move", "Position", "Outcome", "Stands for"], positions.map((p) =>
  [p.move ? spell(p.move) : "", link({ at: p.position.join(",") }, spell(p.position)), tag(p.outcome), placeName(p.place)]));

/** @param {Inspection} found @param {Summary} summary */
export function showInspection(found, summary) {
  const [first] = found.options, at = found.position.join(",");
  const why = !first ? "It has no move, so the player to move has lost."
    : first.outcome === "P" ? `The player to move wins, by going to the P-position ${spell(first.position)}.`
    : "Every option is N, so the player to move loses.";
  const parts = [el("h2", {}, `${spell(found.position)} is `, tag(found.outcome)), el("p", { class: "note" }, placeName(found.place)), el("p", {}, why)];
  if (found.claimed) {
    const agrees = found.claimed === found.outcome, run = summary.embedding.runs ? "the run of cells that ends there" : "which";
    parts.push(el("p", agrees ? {} : { class: "error" },
      `The source has ${found.value} there, ${summary.embedding.runs ? "and " : ""}${run} asks for ${found.claimed}: the game ${agrees ? "agrees" : "is wrong"}.`));
  }
  if (first) parts.push(positionTable(found.options));
  if (found.more) parts.push(el("p", { class: "note" }, `Only ${found.options.length} options are listed, those that are P first.`));
  if (found.off_board) parts.push(el("p", { class: "note" }, `Not legal here, since a heap would turn negative: ${found.off_board.map(spell).join(" ")}`));
  /** @type {Fields | undefined} */
  const game = summary.sets ? { sets: summary.sets, heaps: at } : summary.tokens && { ...summary.tokens, play: "tokens", start: at };
  if (game) parts.push(el("p", {}, link({ ...tableForm.only(game), view: "play" }, "Play from this position")));
  put("inspector", ...parts);
}

/** @param {Trail} trail @param {Fields} subject */
export function showTrail(trail, subject) {
  const parts = [el("h2", {}, "From the wrong cell back"), el("p", {}, trail.finding), positionTable(trail.positions)];
  if (trail.repaired && subject.to === "own") parts.push(el("p", {}, link({ moves: trail.repaired, trace: null }, "Show the game with that change")));
  put("trail", ...parts);
}
