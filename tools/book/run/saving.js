// Saves each changed document every three seconds. JupyterLab's own autosave is turned off:
// it waits ten times as long as its last save took, which is too long on a busy computer.

const PAUSE = 3000; // ms
const pause = () => new Promise((done) => setTimeout(done, PAUSE));

// A save that overlapped a rename would go to the old name, so the two take turns.
let last = Promise.resolve();
function inTurn(job) {
  const result = last.then(job);
  last = result.catch(() => {});
  return result;
}

function saveIfChanged(context) {
  const isOpen = context?.isReady && !context.isDisposed;
  if (isOpen && context.canSave && context.model.dirty) return context.save();
}

async function keepSaving() {
  while (!globalThis.jupyterapp) await pause();
  const { shell, serviceManager: { contents } } = globalThis.jupyterapp;
  const rename = contents.rename.bind(contents);
  contents.rename = (...paths) => inTurn(() => rename(...paths));
  while (true) {
    for (const { context } of [...shell.widgets("main")]) {
      // JupyterLab itself tells the student if a save fails.
      await inTurn(() => saveIfChanged(context)).catch(() => {});
    }
    await pause();
  }
}

keepSaving();
