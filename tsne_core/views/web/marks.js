// A panel's marks as Plotly's shapes and annotations.

// A label, shifted so that it stays inside the frame and clear of those in `taken`.
function labelOf(mark, theme, { width, height }, view, taken) {
  const size = width < 240 || height < 200 ? 11 : width < 320 ? 14 : width < 700 ? 16 : 22;
  const [wide, tall] = [0.56 * size * mark.text.length + 8, 1.3 * size + 5];
  const x = ((mark.at[0] - view.x[0]) / (view.x[1] - view.x[0])) * width;
  const y = ((mark.at[1] - view.y[0]) / (view.y[1] - view.y[0])) * height;
  const within = (value, half, limit) => Math.max(half, Math.min(value, limit - half));
  const places = [0, 1, -1, 2].map((rows) => ({
    x: within(x, wide / 2, width),
    y: within(y + (mark.above ? tall / 2 + 5 : 0) + rows * tall, tall / 2, height),
    wide,
  }));
  const isClear = (place) => taken.every(
    (other) => Math.abs(other.x - place.x) >= (other.wide + wide) / 2 - 2 || Math.abs(other.y - place.y) >= tall - 2);
  const place = places.find(isClear) ?? places[0];
  taken.push(place);
  return {
    x: mark.at[0], y: mark.at[1], xshift: place.x - x, yshift: place.y - y, showarrow: false,
    text: `<b>${escaped(mark.text)}</b>`, font: { size }, bgcolor: `${theme.paper}cc`,
    bordercolor: mark.colour ?? undefined, borderpad: 1, borderwidth: 1.5,
  };
}

function annotationsOf(marks, theme, frame, view) {
  const [shapes, annotations, taken] = [[], [], []];
  const between = ([x0, y0], [x1, y1]) => ({ x0, y0, x1, y1 });
  for (const mark of marks) {
    const color = mark.colour ?? theme.ink;
    if (mark.kind === "label") {
      annotations.push(labelOf(mark, theme, frame, view, taken));
    } else if (mark.kind === "circle") {
      const [low, high] = [-1, 1].map((side) => mark.centre.map((value) => value + side * mark.radius));
      shapes.push({ type: "circle", ...between(low, high), line: { color, width: 2 } });
    } else if (mark.kind === "box") {
      shapes.push({ type: "rect", ...between(mark.low, mark.high), line: { color, width: 1 } });
    } else if (mark.style === "arrow") {
      annotations.push({
        x: mark.end[0], y: mark.end[1], ax: mark.start[0], ay: mark.start[1], axref: "x", ayref: "y",
        text: "", arrowcolor: color, arrowwidth: 3, arrowhead: 2,
      });
    } else {
      shapes.push({ type: "line", ...between(mark.start, mark.end), line: { color, width: 2.5, dash: mark.style } });
    }
  }
  return { shapes, annotations };
}
