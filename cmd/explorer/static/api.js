// Questions to the server. A new one calls off the last of its kind, and the server stops that work.

import { el, find, put } from "./dom.js";

class Refusal extends Error {
  /** @param {string} message @param {string} [field] */
  constructor(message, field) {
    super(message);
    this.field = field;
  }
}

/** @type {Map<string, AbortController>} */
const pending = new Map();

function showBusy() {
  put("busy", pending.size ? "working…" : "");
  document.body.dataset.busy = String(pending.size > 0);
}

export function callOffAll() {
  for (const controller of pending.values()) controller.abort();
}

/**
 * Resolves to the answer's JSON value, or to its bytes in an ArrayBuffer.
 * @param {string} name
 * @param {unknown} question
 * @returns {Promise<any>}
 */
export async function ask(name, question) {
  pending.get(name)?.abort();
  const controller = new AbortController();
  pending.set(name, controller);
  showBusy();
  try {
    const response = await fetch(`api/${name}`, {
      method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question), signal: controller.signal,
    });
    const answer = await (response.headers.get("Content-Type") === "application/json" ? response.json() : response.arrayBuffer());
    controller.signal.throwIfAborted();
    if (!response.ok) throw new Refusal(answer.error ?? response.statusText, answer.field);
    return answer;
  } catch (error) {
    throw error instanceof TypeError ? new Refusal("The explorer does not answer. Is heapc serve still running?") : error;
  } finally {
    if (pending.get(name) === controller) pending.delete(name);
    showBusy();
  }
}

export function clearErrors() {
  put("problem");
  for (const message of document.querySelectorAll("label + .error")) message.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

/** Shows an error beside the field that caused it, or else above the view. @param {unknown} error */
export function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  clearErrors();
  const message = error instanceof Error ? error.message : String(error);
  const field = error instanceof Refusal && error.field ? document.getElementsByName(error.field)[0] : undefined;
  if (!field?.offsetParent) {
    find("problem", HTMLElement).append(message);
    return;
  }
  field.closest("label")?.after(el("span", { id: "field-error", class: "error", role: "alert" }, message));
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", "field-error");
  field.focus();
}
