// A form whose fields are kept in the link. A field at its default is left out.

import { find } from "./dom.js";
import { get, go } from "./link.js";

export class LinkedForm {
  /**
   * @param {string} id
   * @param {import("./link.js").Changes} stale what else a submission changes
   */
  constructor(id, stale) {
    this.form = find(id, HTMLFormElement);
    this.stale = stale;
    this.fields = /** @type {HTMLInputElement[]} */ ([...this.form.querySelectorAll("[name]")]);
    /** @type {Fields} */
    this.defaults = Object.fromEntries(this.fields.map((f) => [f.name, f.value]));
    this.shown = "";
    this.form.addEventListener("change", () => this.reveal());
    this.form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.form.requestSubmit();
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const changed = this.fields.filter((f) => !f.closest("[hidden]") && f.value !== this.defaults[f.name]);
      go(this.only(Object.fromEntries(changed.map((f) => [f.name, f.value]))));
    });
  }

  /** The changes that set these fields, and the others to their defaults. @param {Fields} values */
  only(values) {
    return { ...this.stale, ...Object.fromEntries(this.fields.map((f) => [f.name, null])), ...values };
  }

  /** The values in the link. The form shows them if they are new, and else keeps what is being typed. */
  read() {
    const values = Object.fromEntries(this.fields.map((f) => [f.name, get(f.name) ?? this.defaults[f.name]]));
    if (this.shown !== JSON.stringify(values)) {
      this.shown = JSON.stringify(values);
      for (const f of this.fields) f.value = values[f.name];
      this.reveal();
    }
    return values;
  }

  /** data-if="kind=a,b" shows an element while the field kind is a or b. */
  reveal() {
    for (const part of this.form.querySelectorAll("[data-if]")) {
      const [name, values] = (part.getAttribute("data-if") ?? "").split("=");
      part.toggleAttribute("hidden", !values.split(",").includes(this.fields.find((f) => f.name === name)?.value ?? ""));
    }
  }
}

export const subjectForm = new LinkedForm("subject", { x: null, t: null, zoom: null, at: null, track: null, gates: null, trace: null, pass: null });
export const filterForm = new LinkedForm("filter", { entry: null });
export const tableForm = new LinkedForm("table", { made: null });
