// Tells the student whether Python is loading, is ready, or has failed.

const WORDS = {
  loading: "Python is loading. You can read meanwhile. The first visit fetches about 45 MB.",
  slow: "Python has not loaded. A slow connection needs some minutes. Otherwise, reload.",
  ready:
    "Python is ready. Choose Run ▸ Run All Cells. Your work is saved in this browser only.",
  blind: "Python is ready, but it cannot see your files, so notebook 09 cannot read them. " +
    "Reload the page. It needs an https address, and a window that is not private.",
  failed: "Python could not load. Check the connection, and reload the page.",
  disk: "Python cannot run from a folder. Open the lesson by its web address.",
};
// Importing the lesson proves that it all arrived, and saves that wait at the first cell.
const PROBE = `__import__("linefit_lesson.explorers"); print(__import__("os").getcwd())`;
const SLOW = 60_000, GLANCE = 15_000; // ms

const bar = document.createElement("div");
bar.id = "python-status";
bar.hidden = true;
bar.innerHTML = '<span role="status"></span> <a href="../../index.html">The book</a>' +
  "<button>Close</button>";
bar.querySelector("button").onclick = () => (bar.hidden = true);
document.body.append(bar);

let timer;
function say(state) {
  clearTimeout(timer);
  bar.dataset.state = state;
  bar.firstChild.textContent = WORDS[state];
  bar.hidden = false;
  if (state === "loading") timer = setTimeout(say, SLOW, "slow");
  if (state === "ready") timer = setTimeout(() => (bar.hidden = true), GLANCE);
}

const probed = new WeakSet();
async function probe(kernel) {
  probed.add(kernel);
  say("loading");
  let folder = "";
  const request = kernel.requestExecute({ code: PROBE, silent: true });
  request.onIOPub = ({ content }) => void (folder += content.text ?? "");
  try {
    const { content } = await request.done;
    if (content.status !== "ok") say("failed");
    else say(folder.includes("/drive") ? "ready" : "blind");
  } catch { // The student has restarted this Python, or closed its notebook.
    probed.delete(kernel);
    bar.hidden = true;
  }
}

setInterval(() => {
  const notebook = globalThis.jupyterapp?.shell.currentWidget;
  const kernel = notebook?.sessionContext?.session?.kernel;
  if (kernel?.connectionStatus === "connected" && !probed.has(kernel)) probe(kernel);
}, 200);

// A Python that fails to start never answers. It only rejects a promise, with a string.
addEventListener("unhandledrejection", ({ reason }) => {
  if (typeof reason === "string" && !reason.endsWith("was disposed")) say("failed");
});
if (location.protocol === "file:") say("disk");
