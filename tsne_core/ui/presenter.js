// Arrow keys and a clicker press the Back and Next buttons, wherever the focus is.

const BUTTON_FOR = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", Escape: "exit" };

function keyPressed(event) {
  const name = BUTTON_FOR[event.key];
  const isAdjusting = event.key.startsWith("Arrow")
    ? event.target.matches("input, .tp-solid")
    : event.key === "Escape" && document.querySelector('[aria-expanded="true"]:is(button, input):focus, [role="dialog"]');
  if (!name || isAdjusting || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) document.querySelector(`.st-key-${name} button`)?.click();
}

// A slider keeps the focus after a drag, and would then swallow the arrow keys.
function pointerReleased() {
  setTimeout(() => document.activeElement.matches("input[type=range], .tp-solid") && document.activeElement.blur());
}

export default function ({ parentElement }) {
  parentElement.listening?.abort();
  const { signal } = (parentElement.listening = new AbortController());
  addEventListener("keydown", keyPressed, { capture: true, signal });
  addEventListener("pointerup", pointerReleased, { capture: true, signal });
  return () => parentElement.listening.abort();
}
