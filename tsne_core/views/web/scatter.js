// A picture of points. Plotly provides the axes, annotations, zoom and lasso. The dots are painted
// on a canvas under it: that is several times faster than SVG, and a page has few WebGL contexts.

class Scatter extends Plot {
  constructor(board) {
    super(board);
    this.dots = this.frame.insertBefore(make("canvas", "tp-layer", this.frame), this.plot);
    this.overlay = make("canvas", "tp-layer tp-overlay", this.frame);
    this.turn = { yaw: 0.6, pitch: 0.4 };
    this.frame.onpointermove = (event) => this.pointerMoved(event);
    this.frame.onpointerleave = (event) => event.pointerType === "mouse" && board.hover(null);
    this.frame.onpointerdown = (event) => (this.pressed = event);
    // Plotly covers the page during a drag, so the release does not land on the frame.
    this.released = (event) => this.pointerReleased(event);
    addEventListener("pointerup", this.released, true);
    this.frame.onkeydown = (event) => this.keyPressed(event);
  }

  load(spec) {
    const [count, axes] = spec.points.shape;
    if (count !== this.count) this.zoom = null;
    Object.assign(this, { count, isSolid: axes === 3, frames: null });
    const keys = this.isSolid ? "The arrow keys turn it" : this.board.spec.linked && "Up and down arrows step through them";
    this.caption(spec, [`A scatter plot of ${count} points`, keys].filter(Boolean).join(". "));
    this.points = unpack(spec.points);
    this.codes = unpack(spec.codes);
    this.kept = unpack(spec.kept);
    this.ties = unpack(spec.ties);
    this.element.dataset.plot = spec.method;
    if (this.element.dataset.run !== spec.key) delete this.element.dataset.run;
    this.frame.classList.toggle("tp-solid", this.isSolid);
    if (keys) this.frame.tabIndex = 0;
    else this.frame.removeAttribute("tabindex");
  }

  // The points as x, y pairs: turned if they have three axes, or part-way through the frames.
  positions() {
    const { points, count } = this;
    const time = this.spec.frames ? this.board.player.time : null;
    if (time !== null) {
      this.frames ??= unpack(this.spec.frames);
      const [before, after] = [Math.floor(time), Math.ceil(time)].map((frame) => frame * 2 * count);
      const late = time % 1;
      return points.map((_, i) => (this.frames[before + i] * (1 - late) + this.frames[after + i] * late) / 2 ** 14);
    }
    if (!this.isSolid) return points;
    const { yaw, pitch } = this.turn;
    const flat = new Float32Array(2 * count);
    for (let i = 0; i < count; i++) {
      const [x, y, z] = points.subarray(3 * i, 3 * i + 3);
      flat[2 * i] = x * Math.cos(yaw) + z * Math.sin(yaw);
      flat[2 * i + 1] = y * Math.cos(pitch) - (z * Math.cos(yaw) - x * Math.sin(yaw)) * Math.sin(pitch);
    }
    return flat;
  }

  // The visible window, with equal scales on both axes.
  view() {
    if (this.zoom) return this.zoom;
    const [wide, tall] = this.isSolid ? [1.15, 1.15] : this.spec.extent;
    const room = this.spec.marks.some((mark) => mark.above) ? 64 : 24;
    const scale = Math.min((this.width - 24) / wide, (this.height - room) / tall);
    return { x: [-this.width / scale, this.width / scale], y: [-this.height / scale, this.height / scale] };
  }

  dotRadius() {
    return Math.max(1, Math.min(4.5, 0.24 * Math.sqrt((this.width * this.height) / this.count)));
  }

  figure(theme, { withDots = true } = {}) {
    const flat = this.positions();
    const [x, y] = [0, 1].map((axis) => flat.filter((_, i) => i % 2 === axis));
    const trace = { type: "scatter", x, y, mode: "none", hoverinfo: "skip" };
    if (withDots) {
      const color = Array.from(this.codes, (code) => this.spec.palette[code]);
      Object.assign(trace, { mode: "markers", marker: { color, size: 2 * this.dotRadius(), opacity: 0.8 } });
    }
    const view = this.view();
    const isMoving = withDots && this.spec.frames && this.board.player.time !== null;
    return {
      data: [trace],
      layout: {
        ...this.baseLayout(theme),
        ...annotationsOf(isMoving ? [] : this.spec.marks, theme, this, view),
        margin: { l: 0, r: 0, t: 0, b: 0 },
        xaxis: { visible: false, range: [...view.x] },
        yaxis: { visible: false, range: [...view.y], scaleanchor: "x" },
        dragmode: this.isSolid ? false : this.board.dragmode,
        hovermode: false,
      },
    };
  }

  async paint() {
    this.spec.dragmode = this.board.dragmode;
    if (this.needsPainting()) await this.react();
    if (!this.width) return;
    this.paintDots();
    this.element.dataset.run = this.spec.key;
  }

  async react() {
    const { data, layout } = this.figure(this.board.theme, { withDots: false });
    const config = { displayModeBar: false, doubleClick: false, showTips: false, staticPlot: !layout.dragmode };
    await Plotly.react(this.plot, data, layout, config);
    this.plot.removeAllListeners();
    this.plot.on("plotly_selected", (event) => event?.lassoPoints && this.lassoed(event.lassoPoints));
    this.plot.on("plotly_relayout", (change) => {
      if (!("xaxis.range[0]" in change || "yaxis.range[0]" in change)) return;
      this.zoom = { x: [...this.plot.layout.xaxis.range], y: [...this.plot.layout.yaxis.range] };
      this.look = null; // the labels have to find new places
      this.board.paint();
    });
  }

  cleared(canvas) {
    const [width, height] = [this.width, this.height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    return pen;
  }

  paintDots() {
    const { x, y } = this.view();
    this.pixels = this.positions().map((value, i) =>
      i % 2 ? ((y[1] - value) / (y[1] - y[0])) * this.height : ((value - x[0]) / (x[1] - x[0])) * this.width);
    // The annotations describe the final picture, not a frame on the way to it.
    this.plot.style.visibility = this.spec.frames && this.board.player.time !== null ? "hidden" : "";
    const { pixels, codes } = this;
    const selected = this.board.selected;
    const radius = this.dotRadius();
    const pen = this.cleared(this.dots);
    if (this.ties) this.paintTies(pen);
    for (let i = 0, code = -1; i < this.count; i++) {
      if (codes[i] !== code) pen.fillStyle = this.spec.palette[(code = codes[i])];
      pen.globalAlpha = selected && !selected[i] ? 0.1 : 0.8;
      if (radius <= 1.2) {
        pen.fillRect(pixels[2 * i] - radius, pixels[2 * i + 1] - radius, 2 * radius, 2 * radius);
      } else {
        pen.beginPath();
        pen.arc(pixels[2 * i], pixels[2 * i + 1], radius, 0, 7);
        pen.fill();
      }
    }
    this.paintFocus();
  }

  paintTies(pen) {
    const perPoint = this.spec.ties.shape[1];
    pen.globalAlpha = 0.6;
    this.ties.forEach((other, place) => {
      const row = Math.floor(place / perPoint);
      pen.strokeStyle = this.spec.palette[this.codes[row]];
      pen.beginPath();
      pen.moveTo(...this.pixelOf(row));
      pen.lineTo(...this.pixelOf(other));
      pen.stroke();
    });
  }

  pixelOf(row) {
    return this.pixels.subarray(2 * row, 2 * row + 2);
  }

  isKept(row, rank) {
    return Boolean((this.kept[row] >> rank) & 1);
  }

  // A ring on the hovered point, and lines to its true neighbours.
  paintFocus() {
    if (!this.pixels) return;
    const row = this.board.focus();
    if (row === null && !this.hasFocus) return;
    const pen = this.cleared(this.overlay);
    if (!(this.hasFocus = row !== null && row < this.count)) return;
    const ring = (i, radius) => {
      pen.setLineDash([]);
      pen.beginPath();
      pen.arc(...this.pixelOf(i), radius, 0, 7);
      pen.stroke();
    };
    pen.lineWidth = 2;
    (this.kept ? this.board.neighboursOf(row) : []).forEach((other, rank) => {
      pen.strokeStyle = this.isKept(row, rank) ? KEPT_COLOUR : LOST_COLOUR;
      pen.setLineDash(this.isKept(row, rank) ? [] : [5, 4]);
      pen.beginPath();
      pen.moveTo(...this.pixelOf(row));
      pen.lineTo(...this.pixelOf(other));
      pen.stroke();
      ring(other, 4);
    });
    Object.assign(pen, { strokeStyle: this.board.theme.ink, lineWidth: 3 });
    ring(row, 8);
  }

  rowUnder(event) {
    const box = this.frame.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    let [row, least] = [null, 30 ** 2];
    for (let i = 0; this.pixels && i < this.count; i++) {
      const squared = (this.pixels[2 * i] - x) ** 2 + (this.pixels[2 * i + 1] - y) ** 2;
      if (squared < least) [row, least] = [i, squared];
    }
    return row;
  }

  pointerMoved(event) {
    if (this.isSolid && this.pressed) this.turnBy(event.movementX / 100, event.movementY / 100);
    else if (!event.buttons) this.board.hover(this.rowUnder(event));
  }

  pointerReleased(event) {
    const pressed = this.pressed;
    this.pressed = null;
    if (pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) < 5) {
      this.board.pick(this.rowUnder(event));
    }
  }

  keyPressed(event) {
    const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
    if (event.key === "Enter") this.board.pick(this.board.focus());
    else if (this.isSolid && across !== undefined) this.turnBy(across / 8, down / 8);
    else if (down) this.board.hover(((this.board.focus() ?? -1) + down + this.count) % this.count);
    else return;
    event.preventDefault();
  }

  turnBy(yaw, pitch) {
    this.turn = { yaw: this.turn.yaw + yaw, pitch: this.turn.pitch + pitch };
    this.paintDots();
  }

  // A point is inside the lasso if a ray from it crosses the outline an odd number of times.
  lassoed({ x, y }) {
    const flat = this.positions();
    const inside = new Uint8Array(this.count);
    for (let a = 0, b = x.length - 1; a < x.length; b = a++) {
      for (let i = 0; i < this.count; i++) {
        if (y[a] > flat[2 * i + 1] === y[b] > flat[2 * i + 1]) continue;
        if (flat[2 * i] < x[a] + ((x[b] - x[a]) * (flat[2 * i + 1] - y[a])) / (y[b] - y[a])) inside[i] ^= 1;
      }
    }
    this.look = null; // repainting removes Plotly's outline
    setTimeout(() => this.board.select(inside.includes(1) ? inside : null));
  }

  remove() {
    removeEventListener("pointerup", this.released, true);
    super.remove();
  }
}
