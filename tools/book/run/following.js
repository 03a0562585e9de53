// Names the notebook in front in the address, so that a reload or a bookmark returns to it.

setInterval(() => {
  const notebook = globalThis.jupyterapp?.shell.currentWidget;
  if (!notebook?.context || !notebook.sessionContext) return;
  const search = `?${new URLSearchParams({ path: notebook.context.path })}`;
  if (location.search !== search) history.replaceState(history.state, "", search);
}, 200);
