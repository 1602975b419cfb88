// Streamlit changes an address in two steps, the page and its parameters, and Back would stop between them.
// So whatever follows from one act of the user's is one entry in the browser's history.
export default function () {
  if (Object.hasOwn(history, "pushState")) return;
  let hasActed = false;
  for (const act of ["click", "keydown", "change", "drop"]) addEventListener(act, () => (hasActed = true), true);
  history.pushState = (...entry) => {
    History.prototype[hasActed ? "pushState" : "replaceState"].apply(history, entry);
    hasActed = false;
  };
}
