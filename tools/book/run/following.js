// Keeps up with the name of the notebook in front.

// The address names that notebook, so that a reload or a bookmark returns to it.
function showInAddress(path) {
  const search = `?${new URLSearchParams({ path })}`;
  if (location.search !== search) history.replaceState(history.state, "", search);
}

// A save that overlaps a rename goes to the old name, and is lost. So ask for another.
function saveAgain(context) {
  setTimeout(() => context.isDisposed || (context.model.dirty = true), 1000);
}

setInterval(() => {
  const notebook = globalThis.jupyterapp?.shell.currentWidget;
  if (!notebook?.context || !notebook.sessionContext) return;
  showInAddress(notebook.context.path);
  notebook.context.pathChanged.connect(saveAgain); // A second connection has no effect.
}, 200);
