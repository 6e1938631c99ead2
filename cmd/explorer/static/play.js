// Play against the solver. The link holds the user's moves; the replies follow from them.

import { ask, clearErrors, report } from "./api.js";
import { heapsBoard, tokensBoard, trianglesBoard } from "./boards.js";
import { el, find, put, spell, table } from "./dom.js";
import { tableForm } from "./form.js";
import { get, go } from "./link.js";

const section = find("play", HTMLElement), turn = find("turn", HTMLFormElement), field = /** @type {HTMLInputElement} */ (turn.elements[0]);
const made = () => (get("made") ?? "").split(";").filter(Boolean);

/** What a move is typed as, and the rules. @type {Record<string, [string, string]>} */
const games = {
  heaps: ["Add to the heaps", "A move adds one of the game's vectors to the heaps, and no heap may turn negative."],
  tokens: ["Take tokens, matches", "Take m ≥ 1 matches, and from g(m − 1) to gm + p + G tokens from the top, or all if too few are left; p is the number of matches last taken. The last match may be taken only if none of the top m tokens left is black. Click the last token and the last match that you take."],
  triangles: ["Column, height", "Place a right triangle with its top just under the last one's base, in a column from x − p − G to x + g, where x and p are that one's column and height. It must stand on the board and cover no black peg. A ring marks where its right angle may go. Yours are blue, the solver's orange."],
};

/** A move is tried before it enters the link, so an illegal one costs nothing. @param {string} move */
async function attempt(move) {
  clearErrors();
  const next = [...made(), move.replaceAll(";", " ") || " "].join(";");
  await ask("play", { ...tableForm.read(), made: next });
  go({ made: next });
}

/** @param {Vector} move */
const choose = (move) => attempt(move.join(",")).catch(report);

/** @param {number} part @param {number} count */
function take(part, count) {
  const move = /^\d+,\d+$/.test(field.value) ? field.value.split(",") : ["0", "1"];
  field.value = move.with(part, String(count)).join(",");
}

/** @param {Match} m */
function hint(m) {
  const winning = m.options.find((o) => o.wins);
  if (winning) field.value = winning.move.join(",");
  put("advice", winning ? `${spell(winning.move)} wins: it leaves the P-position ${spell(winning.position)}.` : "This is a P-position: every move loses against perfect play.");
}

export async function showPlay() {
  const values = tableForm.read();
  /** @type {Match} */
  const m = await ask("play", { ...values, made: get("made") ?? "" }).catch((error) => {
    if (error.name !== "AbortError") section.hidden = true;
    throw error;
  });
  const last = m.turns.at(-1), p = last?.position ?? m.start, [spelling, rules] = games[values.play];
  put("rules", `${rules} Who cannot move loses.`);
  put("move-label", spelling);
  put("standing", last?.solver ? `The solver played ${spell(last.move)}. ` : "",
    m.winner === "you" ? "The solver cannot move: you win." : m.winner ? "You cannot move: the solver wins." : `Your move, from ${spell(p)}.`);
  put("board", values.play === "heaps" ? heapsBoard(p) : values.play === "tokens" ? tokensBoard(p, m.black ?? [], take) : trianglesBoard(m, choose));
  put("legal", el("h2", {}, "Legal moves"), ...m.options.slice(0, 500).map((o) => Object.assign(el("button", {}, spell(o.move)), { onclick: () => choose(o.move) })),
    m.options.length > 500 ? el("p", {}, `and ${m.options.length - 500} more, which can be typed`) : m.winner ? "None." : "");
  put("history", el("h2", {}, "So far"), table(["Player", "Move", "Position"],
    [["", "", spell(m.start)], ...m.turns.map((t) => [t.solver ? "solver" : "you", spell(t.move), spell(t.position)])]));
  put("advice");
  field.value = "";
  Object.assign(find("hint", HTMLButtonElement), { disabled: !!m.winner, onclick: () => hint(m) });
}

turn.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(field.value).catch(report);
});
find("undo", HTMLElement).onclick = () => go({ made: made().slice(0, -1).join(";") || null });
