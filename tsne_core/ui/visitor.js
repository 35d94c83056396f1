// A random token that outlasts a reload, so that a visitor keeps their one vote, or their room.

export default function ({ data, setStateValue }) {
  const random = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => (byte % 16).toString(16));
  const token = localStorage.getItem("tsne-pitfalls-visitor") ?? [...random(), ...random()].join("");
  localStorage.setItem("tsne-pitfalls-visitor", token);
  if (!data.known) setStateValue("token", token);
}
