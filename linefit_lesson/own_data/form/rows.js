// Shows the list of rows that Python wrote, and reports which row's button is pressed.
export default {
  render({ model, el }) {
    const show = () => {
      const focused = el.contains(document.activeElement) && document.activeElement.dataset.row;
      const scrolled = [...el.querySelectorAll(".linefit-scroll")].map((box) => box.scrollTop);
      el.innerHTML = model.get("value");
      el.querySelectorAll(".linefit-scroll").forEach((box, i) => box.scrollTop = scrolled[i]);
      if (focused) el.querySelector(`[data-row="${focused}"]`)?.focus({ preventScroll: true });
    };
    el.addEventListener("click", ({ target }) => {
      if (target.dataset.row) model.send({ row: Number(target.dataset.row) });
    });
    // The notebook would take these keys for its own commands.
    el.dataset.lmSuppressShortcuts = "true";
    model.on("change:value", show);
    show();
  },
};
