// Two canvases with one camera. Only what is in sight is asked for; until it
// comes, the last picture moves with the camera.

import { ask, report } from "./api.js";
import { find, put } from "./dom.js";
import { getNumber, note } from "./link.js";
import { axes, bitmap, hatching, margin, outline } from "./paint.js";

const leastZoom = 1 / 64, mostZoom = 32, mostPixels = 1 << 22;

/** @param {number} n @param {number} least @param {number} most */
const clamp = (n, least, most) => Math.max(least, Math.min(most, n));

/** @typedef {{cell: number, step: number, gate: number}} Spot gate is −1 for a whole step */
/** @typedef {{subject: Fields, summary: Summary, track: number, gates: number}} Scene gates is 0 unless their rows show */

export class Viewport {
  /** @type {Scene | undefined} */ scene;
  /** @type {{frame: Frame, planes: OffscreenCanvas[]} | undefined} */ picture;
  /** The selected position and then its options. @type {(Spot | null)[]} */ marks = [];
  canvases = ["source", "game"].map((id) => find(id, HTMLCanvasElement));
  x = 0; // the cell and the step in the middle
  t = 0;
  zoom = 4; // pixels for a cell: a power of two
  timer = 0;

  /** @param {(spot: Spot) => void} select */
  constructor(select) {
    this.select = select;
    for (const canvas of this.canvases) this.listen(canvas);
    new ResizeObserver(() => this.moved()).observe(this.canvases[0]);
  }

  /** Takes the camera from the link, or else looks at a spot. @param {Scene} scene @param {Spot & {zoom: number}} home */
  show(scene, home) {
    if (scene.summary !== this.scene?.summary || scene.track !== this.scene.track || scene.gates !== this.scene.gates) this.picture = undefined;
    this.scene = scene;
    this.x = getNumber("x") ?? home.cell;
    this.t = getNumber("t") ?? home.step;
    this.zoom = 2 ** Math.round(Math.log2(clamp(getNumber("zoom") ?? home.zoom, leastZoom, mostZoom)));
    this.moved(0);
  }

  get view() {
    const width = Math.max(1, this.canvases[0].clientWidth - margin.left), height = Math.max(1, this.canvases[0].clientHeight - margin.top);
    const cell = this.zoom, step = this.zoom * (this.scene?.gates || 1);
    return { width, height, cell, step, left: this.x - width / 2 / cell, top: this.t - height / 2 / step };
  }

  get camera() {
    return { x: String(this.x), t: String(this.t), zoom: String(this.zoom) };
  }

  /** Keeps the camera over the board, draws, and asks for a picture once it rests. */
  moved(delay = 90) {
    if (!this.scene || !this.canvases[0].clientWidth) return;
    const { max_cell, max_steps } = this.scene.summary;
    this.zoom = clamp(this.zoom, this.scene.gates ? 1 : leastZoom, mostZoom);
    const half = this.view.height / 2 / this.view.step;
    this.x = +clamp(this.x, 1 - max_cell, max_cell - 1).toFixed(2); // as the link has it
    this.t = +clamp(this.t, half, max_steps - half).toFixed(4);
    this.draw();
    document.body.dataset.moving = "true";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      document.body.dataset.moving = "false";
      this.fetch().catch(report);
    }, delay);
  }

  /** As moved, for a move that the user made. */
  steered() {
    put("problem");
    this.moved();
    clearTimeout(this.noting);
    const address = location.hash;
    this.noting = setTimeout(() => location.hash === address && note(this.camera), 80);
  }

  async fetch() {
    if (!this.scene || !this.canvases[0].clientWidth) return;
    const scene = this.scene, { view } = this, { max_cell, max_steps } = scene.summary, scale = Math.max(1, 1 / this.zoom);
    /** @param {number} from @param {number} length @param {number} least @param {number} most */
    const span = (from, length, least, most) => {
      const first = Math.floor(Math.max(from, least) / scale);
      return [first * scale, Math.ceil(Math.min(from + length, most) / scale) - first];
    };
    const [cell, columns] = span(view.left, view.width / view.cell, -max_cell, max_cell);
    const [step, allRows] = span(view.top, view.height / view.step, 0, max_steps);
    const rows = Math.min(allRows, Math.floor(mostPixels / columns / (scene.gates || 1)));
    const frame = { cell, step, columns, rows, scale, track: scene.track, gates: scene.gates > 0 };
    this.wanted = frame;
    if (JSON.stringify(frame) === JSON.stringify(this.picture?.frame)) return;
    const pixels = new Uint8Array(await ask("picture", { subject: scene.subject, question: frame }));
    if (scene !== this.scene || frame !== this.wanted) return;
    this.picture = { frame, planes: [pixels.subarray(0, columns * rows), pixels.subarray(columns * rows)].map((p) => bitmap(p, columns)) };
    this.draw();
  }

  draw() {
    const { view } = this, gates = this.scene?.gates ?? 0;
    /** @param {number} cell @param {number} step @param {number} cells @param {number} steps @returns {[number, number, number, number]} */
    const box = (cell, step, cells, steps) => [
      Math.round(margin.left + (cell - view.left) * view.cell), Math.round(margin.top + (step - view.top) * view.step), cells * view.cell, steps * view.step];
    this.canvases.forEach((canvas, side) => {
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = canvas.clientHeight * devicePixelRatio;
      const pen = canvas.getContext("2d");
      if (!pen) return;
      pen.scale(devicePixelRatio, devicePixelRatio);
      pen.imageSmoothingEnabled = false;
      if (this.picture) {
        const { frame, planes } = this.picture;
        const place = box(frame.cell, frame.step, frame.columns * frame.scale, frame.rows * frame.scale);
        pen.fillStyle = pen.createPattern(hatching, "repeat") ?? "";
        pen.fillRect(...place);
        pen.drawImage(planes[side], ...place);
      }
      pen.fillStyle = "#858d99";
      for (let step = Math.ceil(view.top); gates && view.step >= 12 && (step - view.top) * view.step < view.height; step++) {
        pen.fillRect(0, box(0, step, 0, 0)[1], canvas.clientWidth, 1);
      }
      for (const [i, spot] of [...this.marks.entries()].reverse()) {
        const inRow = spot && side === 1 && gates > 0 && spot.gate >= 0;
        if (spot && (i === 0 || side === 1)) outline(pen, box(spot.cell, spot.step + (inRow ? spot.gate / gates : 0), 1, inRow ? 1 / gates : 1), i > 0);
      }
      axes(pen, view);
    });
  }

  /** Marks a position and its options, and if asked brings it into sight. @param {(Spot | null)[]} marks @param {boolean} follow */
  mark(marks, follow) {
    this.marks = marks;
    const [spot] = marks;
    if (follow && spot && !this.inSight(spot)) {
      [this.x, this.t] = [spot.cell + 0.5, spot.step + this.depth(spot)];
      this.steered();
    }
    this.draw();
  }

  /** How far down its step the middle of a spot is. @param {Spot} spot */
  depth(spot) {
    return this.scene?.gates && spot.gate >= 0 ? (spot.gate + 0.5) / this.scene.gates : 0.5;
  }

  /** @param {Spot} spot */
  inSight(spot) {
    const { view } = this;
    return Math.abs(spot.cell + 0.5 - this.x) * view.cell < view.width / 2 && Math.abs(spot.step + this.depth(spot) - this.t) * view.step < view.height / 2;
  }

  /** Zooms about a point, given in pixels from the middle. @param {number} factor */
  magnify(factor, dx = 0, dy = 0) {
    const before = this.view;
    this.zoom = clamp(this.zoom * factor, this.scene?.gates ? 1 : leastZoom, mostZoom);
    this.x += dx / before.cell - dx / this.view.cell;
    this.t += dy / before.step - dy / this.view.step;
    this.steered();
  }

  /** @param {number} dx @param {number} dy pixels */
  pan(dx, dy) {
    this.x += dx / this.view.cell;
    this.t += dy / this.view.step;
    this.steered();
  }

  /** Selects what lies at a cell and a step that need not be whole. @param {HTMLCanvasElement} canvas @param {number} x @param {number} t */
  pick(canvas, x, t) {
    const gates = canvas.id === "game" ? this.scene?.gates : 0;
    if (t >= 0) this.select({ cell: Math.floor(x), step: Math.floor(t), gate: gates ? Math.floor(t % 1 * gates) : -1 });
  }

  /** @param {HTMLCanvasElement} canvas */
  listen(canvas) {
    /** @param {MouseEvent} e */
    const fromMiddle = (e) => [e.offsetX - margin.left - this.view.width / 2, e.offsetY - margin.top - this.view.height / 2];
    let last = { clientX: 0, clientY: 0 }, dragged = false, wheel = 0;
    canvas.onpointerdown = (e) => {
      canvas.setPointerCapture(e.pointerId);
      [last, dragged] = [e, false];
    };
    canvas.onpointermove = (e) => {
      const dx = last.clientX - e.clientX, dy = last.clientY - e.clientY;
      if (!canvas.hasPointerCapture(e.pointerId) || !dragged && Math.hypot(dx, dy) < 4) return;
      [last, dragged] = [e, true];
      this.pan(dx, dy);
    };
    canvas.onclick = (e) => {
      const [dx, dy] = fromMiddle(e);
      if (!dragged && e.offsetX >= margin.left && e.offsetY >= margin.top) this.pick(canvas, this.x + dx / this.view.cell, this.t + dy / this.view.step);
    };
    canvas.addEventListener("wheel", (e) => {
      e.preventDefault();
      wheel += e.deltaMode ? 50 * e.deltaY : e.deltaY;
      if (Math.abs(wheel) < 50) return;
      this.magnify(wheel < 0 ? 2 : 0.5, ...fromMiddle(e));
      wheel = 0;
    }, { passive: false });
    canvas.onkeydown = (e) => {
      if (!e.ctrlKey && !e.metaKey && !e.altKey && this.press(canvas, e)) e.preventDefault();
    };
  }

  /** Reports whether the key has a use. @param {HTMLCanvasElement} canvas @param {KeyboardEvent} e */
  press(canvas, e) {
    const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[e.key];
    const factor = { "+": 2, "=": 2, "-": 0.5 }[e.key], [spot] = this.marks;
    if (factor) this.magnify(factor);
    else if (arrow && e.shiftKey) this.pan(arrow[0] * this.view.width / 4, arrow[1] * this.view.height / 4);
    else if (arrow && spot && this.inSight(spot)) {
      const rows = canvas.id === "game" && this.scene?.gates || 1;
      this.pick(canvas, spot.cell + arrow[0], spot.step + this.depth(spot) + arrow[1] / rows);
    } else if (arrow || e.key === "Enter") this.pick(canvas, this.x, this.t);
    else return false;
    return true;
  }
}
