// Shows HTML that tattr.views.templates built, and reports clicks on anything with data-put.
export default function ({ data, parentElement, setTriggerValue }) {
  const holder = parentElement.querySelector(".tattr-holder");
  const all = (selector, within = holder) => [...within.querySelectorAll(selector)];
  const markers = () => all(".marker[data-put]");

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
  holder.onkeydown = (event) => {
    const place = markers().indexOf(event.target);
    if (place < 0 || event.altKey || event.metaKey) return;
    if (event.key === "Enter") put(event.target);
    const next = markers()[place + { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
    if (next) {
      [event.target.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
      event.preventDefault();
    }
  };
}
