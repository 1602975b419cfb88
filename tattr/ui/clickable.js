// Shows HTML that tattr.views.templates built, and reports clicks on anything with data-put.
export default function ({ data, parentElement, setTriggerValue }) {
  const holder = parentElement.querySelector(".tattr-holder");
  const all = (selector, within = holder) => [...within.querySelectorAll(selector)];
  const markers = () => all(".marker[data-put]");
  const words = (within) => all("[data-links]", within);

  // New HTML would drop the keyboard's focus, so this gives a function that puts it back.
  function focusKeeper() {
    const focused = document.activeElement;
    if (!holder.contains(focused)) return () => {};
    const row = all(".row").indexOf(focused.closest(".row"));
    const buttons = () => (row < 0 ? all("button:not(.row *)") : all("button", all(".row")[row] ?? holder));
    const [place, count] = [buttons().indexOf(focused), buttons().length];
    return () => {
      const same = buttons().length === count ? buttons()[place] : undefined;
      const target = same?.disabled ? same.parentElement.querySelector("button:enabled") : same;
      (target ?? buttons()[0])?.focus({ preventScroll: true });
    };
  }

  if (holder.shown !== data.html) {
    const refocus = focusKeeper();
    holder.innerHTML = holder.shown = data.html;
    // A page has dozens of markers: they share one stop of Tab, and the arrow keys go between them.
    markers().forEach((marker, place) => Object.assign(marker, { role: "link", tabIndex: place ? -1 : 0 }));
    words()[0]?.setAttribute("tabindex", 0); // and so do its linked words
    refocus();
  }
  // Whoever turns the page from its foot wants to go on reading at its head.
  if (holder.page !== undefined && holder.page !== data.page && holder.getBoundingClientRect().top < 0) {
    holder.style.scrollMarginTop = "4.5rem";
    holder.scrollIntoView();
  }
  holder.page = data.page;

  const put = (target) => setTriggerValue("put", JSON.parse(target.dataset.put));
  holder.onclick = (event) => {
    const target = event.target.closest("[data-put]");
    const isSelecting = target?.tagName !== "BUTTON" && !window.getSelection().isCollapsed;
    if (target && !isSelecting) put(target);
  };

  // A word lights up with those in its row that have one of its links.
  function light(target) {
    all(".lit").forEach((word) => word.classList.remove("lit"));
    const pointed = target?.closest("[data-links]");
    if (!pointed) return;
    const links = pointed.dataset.links.split(" ");
    for (const word of words(pointed.closest(".row"))) {
      if (word.dataset.links.split(" ").some((link) => links.includes(link))) word.classList.add("lit");
    }
  }
  holder.onpointerover = (event) => light(event.target);
  holder.onpointerleave = (event) => event.pointerType === "mouse" && light(); // a tapped word stays lit
  if (!holder.hearsFocus) {
    holder.addEventListener("focusin", (event) => light(event.target));
    holder.addEventListener("focusout", () => light());
    holder.hearsFocus = true;
  }

  // ← and → go along the markers or the words; ↑ and ↓ from a word to the next cell that has any.
  function following(target, key) {
    const along = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!target.matches("[data-links]")) return markers()[markers().indexOf(target) + along];
    if (along) return words()[words().indexOf(target) + (target.matches(":dir(rtl)") ? -along : along)];
    const cells = all("[role=cell]:has([data-links])");
    const cell = cells[cells.indexOf(target.closest("[role=cell]")) + { ArrowUp: -1, ArrowDown: 1 }[key]];
    return cell && words(cell)[0];
  }
  holder.onkeydown = (event) => {
    if (!event.target.matches(".marker[data-put], [data-links]") || event.altKey || event.metaKey) return;
    if (event.key === "Enter" && event.target.dataset.put) put(event.target);
    const next = following(event.target, event.key);
    if (next) {
      [event.target.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
      event.preventDefault();
    }
  };
}
