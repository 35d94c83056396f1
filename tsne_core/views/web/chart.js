// A chart that Python has described in Plotly's own terms.

class Chart extends Plot {
  load(spec) {
    this.caption(spec, spec.description);
  }

  figure(theme) {
    const { traces, layout } = structuredClone(this.spec);
    const axis = { gridcolor: theme.grid, zeroline: false, automargin: true, fixedrange: true };
    return {
      data: traces,
      layout: {
        ...this.baseLayout(theme),
        margin: { l: 8, r: 16, t: 12, b: 8 },
        legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
        dragmode: false,
        ...layout,
        xaxis: { ...axis, ...layout.xaxis },
        yaxis: { ...axis, ...layout.yaxis },
      },
    };
  }

  async paint() {
    if (!this.needsPainting()) return;
    const { data, layout } = this.figure(this.board.theme);
    await Plotly.react(this.plot, data, layout, { displayModeBar: false, staticPlot: isTouch });
  }
}
