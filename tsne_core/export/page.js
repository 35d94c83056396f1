// Guess, reveal and the one control of an exported page.

const find = (id) => document.getElementById(id);
const data = JSON.parse(find("data").textContent);
const guessText = (slug) => document.querySelector(`[data-guess="${slug}"]`).textContent;
let guess = "";

function reveal() {
  const stop = data.stops[find("control").value];
  document.body.className = "is-revealed";
  Pitfalls.show(find("board"), stop.board);
  find("value").textContent = stop.label;
  find("control").setAttribute("aria-valuetext", stop.label);
  find("caption").innerHTML = stop.caption; // rendered from our own Markdown
  if (!stop.answer) return;
  find("figures").replaceChildren(...stop.figures.map(([name, value]) => {
    const figure = document.createElement("div");
    figure.append(name, Object.assign(document.createElement("b"), { textContent: value }));
    return figure;
  }));
  const remark = guess === stop.answer ? "That was your guess." : guess && `You guessed “${guessText(guess)}”.`;
  find("answer").textContent = `Answer: ${guessText(stop.answer)}. ${remark}`;
}

for (const button of document.querySelectorAll("[data-guess]")) {
  button.onclick = () => {
    guess = button.dataset.guess;
    reveal();
    find("control").focus({ preventScroll: true });
  };
}
find("control").oninput = reveal;
if (data.puzzle) Pitfalls.show(find("board"), data.puzzle);
else reveal();
