// A board: its plots, what links them, and the tools under them.

class Board {
  constructor(element) {
    this.element = make("div", "tp-board", element);
    this.grid = make("div", "tp-grid", this.element);
    this.legend = make("div", "tp-legend", this.element);
    this.tools = make("div", "tp-tools", this.element);
    this.player = new Player(this.tools, () => this.scatters().forEach((plot) => plot.spec.frames && plot.paintDots()));
    this.dragTools = make("div", "tp-buttons", this.tools);
    this.modeButtons = {};
    for (const [mode, text] of [["lasso", "Lasso"], ["zoom", "Zoom"]]) {
      this.modeButtons[mode] = button(this.dragTools, text, () => this.chooseMode(this.mode === mode ? false : mode));
    }
    button(this.dragTools, "Reset", () => this.reset());
    this.downloads = make("div", "tp-buttons", this.tools);
    for (const format of ["png", "svg"]) {
      const save = () => download(this.plots, this.spec.columns ?? this.plots.length, format);
      button(this.downloads, format.toUpperCase(), save).title = `Download the figure as ${format.toUpperCase()}`;
    }
    this.readout = make("div", "tp-readout", this.element);
    // On a phone, a finger on a plot has to scroll the page until a tool is chosen.
    Object.assign(this, { plots: [], hovered: null, selected: null, mode: isTouch ? false : "lasso" });
    this.painting = Promise.resolve();
    this.resizes = new ResizeObserver(() => this.paint());
    this.resizes.observe(this.grid);
  }

  get dragmode() {
    return this.spec.linked && this.mode;
  }

  scatters() {
    return this.plots.filter((plot) => plot instanceof Scatter);
  }

  show(spec, callbacks) {
    this.callbacks = callbacks;
    const text = JSON.stringify(spec);
    // Queued, so that an older picture can never finish after a newer one.
    if (text !== this.text) this.painting = this.painting.finally(() => this.load(JSON.parse(text)));
    this.text = text;
    return this.paint();
  }

  load(spec) {
    this.spec = spec;
    this.neighbours = unpack(spec.neighbours);
    this.images = unpack(spec.images);
    this.player.load(spec.frame_labels, spec.first_frame);
    const columns = spec.columns ?? spec.panels.length;
    this.element.style.setProperty("--columns", columns);
    this.element.style.setProperty("--rows", Math.ceil(spec.panels.length / columns));
    this.element.style.setProperty("--height", `${spec.height}px`);
    this.element.classList.toggle("tp-small", columns > 3);
    const kinds = spec.panels.map((panel) => (panel.kind === "chart" ? Chart : Scatter));
    const firstUnfit = this.plots.findIndex((plot, i) => plot.constructor !== kinds[i]);
    if (firstUnfit >= 0) this.plots.splice(firstUnfit).forEach((plot) => plot.remove());
    spec.panels.forEach((panel, i) => (this.plots[i] ??= new kinds[i](this)).load(panel));
    const count = spec.linked ? this.scatters()[0]?.count : 0;
    if (this.selected?.length !== count) this.selected = null;
    this.hovered = null;
    this.dragTools.hidden = this.readout.hidden = !spec.linked;
    this.downloads.hidden = !spec.downloadable;
    this.showLegend(spec.panels.find((panel) => panel.legend));
    this.showReadout();
  }

  paint() {
    return (this.painting = this.painting.finally(() => {
      if (!this.spec || !this.element.isConnected) return;
      this.theme = themeOf(this.element);
      for (const [mode, each] of Object.entries(this.modeButtons)) each.setAttribute("aria-pressed", mode === this.mode);
      return Promise.all(this.plots.map((plot) => plot.paint()));
    }));
  }

  chooseMode(mode) {
    this.mode = mode;
    this.paint();
  }

  reset() {
    for (const plot of this.scatters()) plot.zoom = plot.look = null;
    this.select(null);
  }

  focus() {
    return this.hovered ?? this.spec.focus;
  }

  neighboursOf(row) {
    const k = this.spec.neighbours?.shape[1];
    return k ? [...this.neighbours.subarray(k * row, k * (row + 1))] : [];
  }

  hover(row) {
    if (!this.spec.linked || row === this.hovered) return;
    this.hovered = row;
    this.scatters().forEach((plot) => plot.paintFocus());
    this.showReadout();
  }

  pick(row) {
    this.hover(row);
    if (row !== null) this.callbacks.onPick?.(row);
  }

  select(selected) {
    this.selected = selected;
    this.callbacks.onLasso?.([...(selected ?? []).keys()].filter((row) => selected[row]));
    this.showReadout();
    this.paint();
  }

  showLegend(panel) {
    this.legend.replaceChildren();
    if (!panel) return;
    make("span", "", this.legend, panel.legend[0]);
    make("span", "tp-ramp", this.legend).style.background = `linear-gradient(to right, ${panel.palette})`;
    make("span", "", this.legend, panel.legend[1]);
  }

  showImage(row, parent, className) {
    const [, height, width] = this.spec.images.shape;
    const picture = new ImageData(width, height);
    this.images.subarray(row * width * height, (row + 1) * width * height).forEach((ink, i) => {
      picture.data.set([255 - ink, 255 - ink, 255 - ink, 255], 4 * i);
    });
    Object.assign(make("canvas", className, parent), { width, height }).getContext("2d").putImageData(picture, 0, 0);
  }

  // In words and images: the hovered point, and which of its true neighbours the last plot keeps.
  showReadout() {
    const row = this.focus();
    this.readout.replaceChildren();
    if (row === null) {
      const hint = `${isTouch ? "Tap" : "Point at"} a dot to ${this.neighbours ? "see its true neighbours" : "find it in each plot"}.`;
      const count = this.selected?.reduce((sum, each) => sum + each, 0);
      make("span", "", this.readout, count ? `${count} points selected.` : hint);
      return;
    }
    const scored = this.scatters().filter((plot) => plot.kept);
    const neighbours = this.neighboursOf(row);
    if (this.images) {
      const strip = make("span", "tp-images", this.readout);
      this.showImage(row, strip, "tp-own");
      neighbours.forEach((other, rank) => this.showImage(other, strip, scored.at(-1)?.isKept(row, rank) ? "tp-kept" : "tp-lost"));
    }
    const counts = scored.map((plot) => `${plot.spec.title} keeps ${neighbours.filter((_, rank) => plot.isKept(row, rank)).length}`);
    const summary = `: of its ${neighbours.length} true neighbours, ${counts.join(", ")}. Solid is kept, dashed is lost.`;
    make("span", "", this.readout, `Point ${row}${scored.length ? summary : ""}`);
  }

  remove() {
    this.player.pause();
    this.resizes.disconnect();
    this.plots.splice(0).forEach((plot) => plot.remove());
    this.element.remove();
  }
}

const boards = new WeakMap();
make("style", "", document.head, STYLE);
window.Pitfalls = {
  // Draws a board in `element`, or updates the one that is there. Resolves once it is painted.
  show(element, spec, callbacks = {}) {
    if (!boards.has(element)) boards.set(element, new Board(element));
    return boards.get(element).show(spec, callbacks);
  },
  remove(element) {
    boards.get(element)?.remove();
    boards.delete(element);
  },
};
