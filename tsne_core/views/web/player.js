// Play, pause and scrub through a board's frames.

const FRAMES_PER_SECOND = 4; // of recorded frames; the browser draws the positions between them

class Player {
  constructor(parent, repaint) {
    this.repaint = repaint;
    this.element = make("div", "tp-player", parent);
    this.toggle = button(this.element, "Play", () => (this.animation ? this.pause() : this.play()));
    this.scrubber = Object.assign(make("input", "", this.element), { type: "range", min: 0, step: "any" });
    this.scrubber.setAttribute("aria-label", "Frame");
    this.scrubber.oninput = () => {
      this.pause();
      this.goTo(this.scrubber.valueAsNumber);
    };
    this.label = make("span", "tp-frame-label", this.element);
    this.time = null; // null while the panels show their own points
  }

  load(labels, firstFrame) {
    this.pause();
    this.labels = labels;
    this.home = (firstFrame + labels.length) % labels.length;
    this.element.hidden = !labels.length;
    this.scrubber.max = labels.length - 1;
    this.time = null;
    if (labels.length) this.showTime(this.home);
  }

  showTime(time) {
    this.scrubber.value = time;
    this.label.textContent = this.labels[Math.round(time)];
    this.scrubber.setAttribute("aria-valuetext", this.label.textContent);
  }

  goTo(time) {
    this.time = Math.abs(time - this.home) < 0.01 ? null : time;
    this.showTime(time);
    this.repaint();
  }

  play() {
    const last = this.labels.length - 1;
    const from = this.time === null || this.time >= last ? 0 : this.time;
    const began = performance.now();
    const step = () => {
      const time = Math.min(from + ((performance.now() - began) / 1000) * FRAMES_PER_SECOND, last);
      this.goTo(time);
      if (time < last) this.animation = requestAnimationFrame(step);
      else this.pause();
    };
    this.toggle.textContent = "Pause";
    step();
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = null;
    this.toggle.textContent = "Play";
  }
}
