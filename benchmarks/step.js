// Press an arrow key on a slider, and time the picture that follows, knowing nothing
// of how it is drawn. The picture is finished at the last change to an SVG, or the last
// image decoded, before `quiet` milliseconds of stillness.
// Returns the seconds until then, and until the browser's next frame after that.
(async (handle, [key, quiet]) => {
  const output = handle.closest(".jp-OutputArea");
  const times = {};
  let timer, finish;
  const finished = new Promise((resolve, reject) => {
    finish = resolve;
    timer = setTimeout(() => reject(new Error("the picture did not change")), 10000);
  });
  const changed = () => {
    times.ready = performance.now();
    if (!quiet) return clearTimeout(timer), finish();
    requestAnimationFrame(() => setTimeout(() => (times.frame = performance.now())));
    clearTimeout(timer);
    timer = setTimeout(finish, quiet);
  };
  const observer = new MutationObserver((records) => {
    let drawn = false;
    for (const { target, addedNodes } of records) {
      drawn ||= Boolean(target.ownerSVGElement ?? target.parentNode?.ownerSVGElement);
      for (const node of addedNodes) {
        const find = (tag) => (node.matches?.(tag) ? node : node.querySelector?.(tag));
        find("img")?.decode().then(changed);
        drawn ||= Boolean(find("svg"));
      }
    }
    if (drawn) changed();
  });
  observer.observe(output, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  const start = performance.now();
  handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  await finished;
  observer.disconnect();
  return [(times.ready - start) / 1000, (times.frame - start) / 1000];
});
