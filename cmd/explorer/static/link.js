// The part of the address after # is the page's whole state, so every view has a link.

import { el } from "./dom.js";

/** A value of null removes its key. @typedef {Record<string, string | null>} Changes */

const state = () => new URLSearchParams(location.hash.slice(1));

/** @param {string} key */
export const get = (key) => state().get(key);

/** @param {string} key */
export function getNumber(key) {
  const n = parseFloat(get(key) ?? "");
  return Number.isFinite(n) ? n : undefined;
}

/** @param {Changes} changes */
function address(changes) {
  const next = state();
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) next.delete(key);
    else next.set(key, value);
  }
  return "#" + next.toString().replaceAll("%2C", ",");
}

/** Changes the address, and neither the page nor the history. @param {Changes} changes */
export function note(changes) {
  history.replaceState(null, "", address(changes));
}

/** Goes to another view. @param {Changes} changes */
export function go(changes) {
  if (address(changes) !== address({})) history.pushState(null, "", address(changes));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * Points a link at the view as it is when the link is used, with some changes.
 * @param {HTMLAnchorElement} a
 * @param {Changes} changes
 */
export function aim(a, changes) {
  a.href = address(changes);
  a.onpointerdown = a.onclick = () => { a.href = address(changes); };
  return a;
}

/** @param {Changes} changes @param {string} text */
export const link = (changes, text) => aim(el("a", {}, text), changes);
