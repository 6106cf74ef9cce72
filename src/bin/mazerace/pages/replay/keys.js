// The keyboard's shortcuts, and which keys a control with the focus keeps for itself.

const KEPT_BY = {
  " ": "button, select, summary, [type=checkbox]",
  ArrowLeft: "select, pre",
  ArrowRight: "select, pre",
};

// `actions` has a function of the event for each key.
function followKeys(actions) {
  // A control that was clicked has the focus too, but its user did not mean to type at it.
  let wasClicked = false;
  addEventListener("pointerdown", () => (wasClicked = true));
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Tab") wasClicked = false;
    if (!actions[key] || event.ctrlKey || event.metaKey || event.altKey) return;
    // An open list keeps every key.
    if (target.matches("option")) return;
    if (KEPT_BY[key] && target.matches(KEPT_BY[key])) {
      if (!wasClicked) return;
      target.blur();
    }
    event.preventDefault();
    actions[key](event);
  });
}

