// Picks among the frames that frames.py rendered. It computes nothing of the lesson.

// Frames come as scripts, which load from a folder on a disk as well as from any host.
const files = new Map();
globalThis.linefitFrames = (frames) => document.currentScript.deliver(frames);

function load(path) {
  if (!files.has(path)) {
    const ask = (deliver, refuse) => {
      const onerror = () => refuse(files.delete(path));
      const script = Object.assign(document.createElement("script"), { deliver, onerror });
      script.src = `${path}.js`;
      document.head.append(script);
    };
    files.set(path, new Promise(ask));
  }
  return files.get(path);
}

function bringToLife(root) {
  const { folder, samples, places, first } = JSON.parse(root.dataset.book);
  const all = (selector, within = root) => [...within.querySelectorAll(selector)];
  const sliders = all("input"), values = all(".value"), [another] = all("[data-sample]");
  const [picture] = all(".picture"), [caption] = all(".numbers");
  const panels = all(".panel").map((panel) => [all("path", panel), all("text", panel)]);
  let turn = 0, chosen = 0, sample = 0;

  function show(frame) {
    for (const [paths, texts] of panels) {
      paths.forEach((path, i) => path.setAttribute("d", frame.paths[i]));
      frame.texts.forEach(([x, y, words], i) => {
        texts[i].setAttribute("x", x);
        texts[i].setAttribute("y", y);
        texts[i].textContent = words;
      });
    }
    values.forEach((value, i) => {
      value.textContent = frame.values[i];
      value.previousSibling.setAttribute("aria-valuetext", frame.values[i]);
    });
    picture.ariaLabel = caption.textContent = frame.caption;
  }

  async function pick(name, index) {
    const mine = ++turn;
    const frames = await load(`${folder}/${name}`).catch(() => null);
    if (mine !== turn) return; // the hand has moved on
    if (frames) show(frames[index]);
    else {caption.textContent =
        "That picture did not load. Check the connection, and try again.";}
  }

  const line = (moving) => sliders.map((s) => (s === moving ? "x" : s.value)).join("-");
  const fetchAhead = () => sliders.forEach((s) => load(`${folder}/${line(s)}`).catch(() => {}));

  function goTo(number) {
    [chosen, sample] = [number, 0];
    sliders.forEach((slider, i) => (slider.value = places[number][i]));
    if (another) another.disabled = false;
  }

  for (const slider of sliders) {
    slider.oninput = () => {
      if (another) another.disabled = true; // only the buttons have other samples
      pick(line(slider), slider.value);
    };
    slider.onchange = fetchAhead;
  }
  for (const button of all("button")) {
    button.onclick = () => {
      if (button === another) sample = (sample + 1) % samples;
      else goTo(button.dataset.case);
      pick(`case-${chosen}-${sample}`, 0).then(fetchAhead);
    };
  }
  goTo(0);
  show(first);
  fetchAhead();
}

document.querySelectorAll(".explorer").forEach(bringToLife);

// A handout has its answers.
addEventListener("beforeprint", () => {
  const shut = document.querySelectorAll("article details:not([open], .hide)");
  shut.forEach((fold) => (fold.open = true));
  const restore = () => shut.forEach((fold) => (fold.open = false));
  addEventListener("afterprint", restore, { once: true });
});
