// A board as one SVG or PNG file, dark on white whatever the page's theme.

const PRINT_THEME = { ink: "#1a1c23", paper: "#ffffff", font: "sans-serif", grid: "#88888833" };
const CAPTION_HEIGHT = 90;

async function boardAsSvg(plots, columns) {
  const [width, height] = [plots[0].width, plots[0].height + CAPTION_HEIGHT];
  const parts = [];
  for (const [index, plot] of plots.entries()) {
    const { data, layout } = plot.figure(PRINT_THEME);
    const text = `${escaped(plot.spec.title)}<br><b>${escaped(plot.spec.headline).replaceAll("\n", "<br>")}</b>`;
    layout.title = { text, font: { size: 19 }, y: 1, yanchor: "top", pad: { t: 24 } };
    Object.assign(layout, { height, paper_bgcolor: "white", margin: { ...layout.margin, t: CAPTION_HEIGHT } });
    const svg = await Plotly.toImage({ data, layout }, { format: "svg", width, height, imageDataOnly: true });
    const [x, y] = [(index % columns) * width, Math.floor(index / columns) * height];
    parts.push(`<g transform="translate(${x},${y})">${svg}</g>`);
  }
  const size = `width="${columns * width}" height="${Math.ceil(plots.length / columns) * height}"`;
  return new Blob([`<svg xmlns="http://www.w3.org/2000/svg" ${size}>${parts.join("")}</svg>`], { type: "image/svg+xml" });
}

async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(3 * image.width, 3 * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

async function download(plots, columns, format) {
  const svg = await boardAsSvg(plots, columns);
  const href = URL.createObjectURL(format === "svg" ? svg : await asPng(svg));
  Object.assign(document.createElement("a"), { href, download: `tsne-pitfalls.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
