// Small tools for the other files. All of them are joined into one script, in one scope.

const ARRAYS = {
  uint8: Uint8Array, int16: Int16Array, uint16: Uint16Array, uint32: Uint32Array, float32: Float32Array,
};
const KEPT_COLOUR = "#1b9e77";
const LOST_COLOUR = "#e7298a";
const isTouch = matchMedia("(hover: none)").matches;

function unpack(packed) {
  if (!packed) return null;
  const text = atob(packed.data);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new ARRAYS[packed.dtype](bytes.buffer);
}

// Text only ever enters the page as a text node, so a user's label cannot become markup.
function make(tag, className, parent, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

function button(parent, text, action) {
  return Object.assign(make("button", "tp-button", parent, text), { type: "button", onclick: action });
}

// Plotly reads tags in its text.
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function themeOf(element) {
  const { color: ink, fontFamily: font } = getComputedStyle(element);
  const isDark = Number(ink.match(/[\d.]+/)[0]) > 128;
  return { ink, font, paper: isDark ? "#181715" : "#ffffff", grid: "#88888833" };
}

// What every plot has: a title, a headline in large type, and a frame for Plotly to draw in.
class Plot {
  constructor(board) {
    this.board = board;
    this.element = make("figure", "tp-panel", board.grid);
    const caption = make("figcaption", "", this.element);
    this.title = make("span", "tp-title", caption);
    this.headline = make("span", "tp-headline", caption);
    this.frame = make("div", "tp-frame", this.element);
    this.frame.setAttribute("role", "img");
    this.plot = make("div", "tp-layer", this.frame);
  }

  caption(spec, description) {
    this.spec = spec;
    this.title.textContent = spec.title;
    this.headline.textContent = spec.headline;
    this.frame.setAttribute("aria-label", [spec.title, description, spec.headline].filter(Boolean).join(". "));
  }

  // Reads the frame's size, and says whether anything that is drawn in it has changed.
  needsPainting() {
    this.width = this.frame.clientWidth;
    this.height = this.frame.clientHeight;
    const look = JSON.stringify([this.spec, this.width, this.height, this.board.theme]);
    return this.width > 0 && look !== this.look && Boolean((this.look = look));
  }

  baseLayout(theme) {
    const clear = "rgba(0,0,0,0)";
    const font = { color: theme.ink, family: theme.font, size: 14 };
    return { width: this.width, height: this.height, paper_bgcolor: clear, plot_bgcolor: clear, font };
  }

  remove() {
    Plotly.purge(this.plot);
    this.element.remove();
  }
}
