// Hands a board to the plot script, loading that first if need be.

function addScript(properties) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { ...properties, onload, onerror }));
  });
}

// Where Streamlit's own files came from: right under any base path and behind any proxy.
function appRoot() {
  const entries = performance.getEntriesByType("resource");
  return entries.find((entry) => entry.name.includes("/static/js/")).name.split("static/js/")[0];
}

export default function ({ parentElement, data, setStateValue, setTriggerValue }) {
  const element = parentElement.querySelector(".tp-mount");
  const callbacks = {
    onPick: data.picks ? (row) => setTriggerValue("picked", row) : null,
    onLasso: data.lassoes ? (rows) => setStateValue("lassoed", rows) : null,
  };
  const draw = () => {
    element.style.minHeight = "";
    return window.Pitfalls.show(element, element.latest, callbacks);
  };
  element.latest = data.board;
  const load = () => (window.pitfallsLoading ??= addScript({ src: appRoot() + data.script_path }));
  if (!data.board) {
    load().catch(() => {}); // the first real board deals with a failure
  } else if (window.Pitfalls) {
    draw();
  } else if (data.script) {
    addScript({ textContent: data.script });
    draw();
  } else {
    element.style.minHeight = `${data.board.height + 60}px`;
    // A host may not serve our route. Then the script comes over the page's own connection.
    load().then(draw, () => setTriggerValue("needs_script", true));
  }
  return () => window.Pitfalls?.remove(element);
}
