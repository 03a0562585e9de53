// Makes any reload safe and up to date. It runs before JupyterLite does.

// The settings and the original notebooks change with a new build, but keep their addresses.
const CHANGING = /\/(jupyter-lite\.json|all\.json|files\/)/;
const plainFetch = fetch;
globalThis.fetch = (url, options) =>
  plainFetch(url, CHANGING.test(url) ? { ...options, cache: "no-cache" } : options);

// Python reaches the files through a service worker. A hard reload bypasses that, and would
// send Python's requests for files to the host. An ordinary reload brings it back.
navigator.serviceWorker?.getRegistration().then((registration) => {
  const bypassed = registration?.active && !navigator.serviceWorker.controller;
  const tried = sessionStorage.getItem("reloaded");
  sessionStorage.setItem("reloaded", bypassed ? "yes" : "");
  if (bypassed && !tried) location.reload();
}, () => {});
