// Shows HTML that tattr.views built and escaped, and reports clicks on anything with data-put.
export default function ({ data, parentElement, setTriggerValue }) {
  const holder = parentElement.querySelector(".tattr-holder");
  if (holder.shown !== data.html) {
    holder.innerHTML = holder.shown = data.html;
  }
  // Whoever turns the page from its foot wants to go on reading at its head.
  if (holder.page !== undefined && holder.page !== data.page && holder.getBoundingClientRect().top < 0) {
    holder.style.scrollMarginTop = "4.5rem";
    holder.scrollIntoView();
  }
  holder.page = data.page;
  holder.onclick = (event) => {
    const target = event.target.closest("[data-put]");
    const isSelecting = target?.tagName !== "BUTTON" && !window.getSelection().isCollapsed;
    if (target && !isSelecting) {
      setTriggerValue("put", JSON.parse(target.dataset.put));
    }
  };
}
