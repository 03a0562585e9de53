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

// A finger that lands on a slider may be about to scroll the page. So the slider counts as
// moved only once the finger has gone sideways, or has been lifted.
function whenMoved(slider, act) {
  let touch = null;
  const confirm = () => {
    const changed = touch && slider.value !== touch.value;
    touch = null;
    if (changed) act();
  };
  slider.onpointerdown = ({ pointerType, clientX }) => {
    touch = pointerType === "touch" ? { x: clientX, value: slider.value } : null;
  };
  slider.onpointermove = ({ clientX }) =>
    touch && Math.abs(clientX - touch.x) > 20 && confirm();
  slider.onpointerup = confirm;
  slider.onpointercancel = () => touch && (slider.value = touch.value);
  slider.onkeydown = () => void (touch = null);
  slider.oninput = () => touch || act();
}

function bringToLife(root) {
  const { folder, samples, places, first } = JSON.parse(root.dataset.book);
  const all = (selector, within = root) => [...within.querySelectorAll(selector)];
  const sliders = all("input"), values = all(".value"), [another] = all("[data-sample]");
  const [picture] = all(".picture"), [caption] = all(".numbers"), [limit] = all(".limit span");
  const panels = all(".panel").map((panel) => [all("path", panel), all("text", panel)]);
  let turn = 0, chosen = 0, sample = 0, moved = false;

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
      const [name, track] = value.parentNode.children, now = frame.values[i];
      if (track.matches("input")) track.ariaValueText = now;
      else if (moved && value.textContent !== now) {
        limit.textContent = `Here the sliders work only with ${name.textContent} at ${now}.`;
      }
      value.textContent = now;
    });
    picture.ariaLabel = caption.textContent = frame.caption;
  }

  async function pick(name, index) {
    const mine = ++turn;
    picture.dataset.state = "waiting";
    const frames = await load(`${folder}/${name}`).catch(() => null);
    if (mine !== turn) return; // the hand has moved on
    picture.dataset.state = frames ? "" : "failed";
    if (frames) show(frames[index]);
    else picture.ariaLabel = caption.textContent = "That picture did not load.";
  }

  const line = (moving) => sliders.map((s) => (s === moving ? "x" : s.value)).join("-");
  const fetchAhead = () => sliders.forEach((s) => load(`${folder}/${line(s)}`).catch(() => {}));

  function goTo(number) {
    [chosen, sample, moved] = [number, 0, false];
    sliders.forEach((slider, i) => (slider.value = places[number][i]));
    limit.textContent = "";
  }

  for (const slider of sliders) {
    whenMoved(slider, () => {
      moved = true;
      pick(line(slider), slider.value);
    });
    slider.onchange = fetchAhead;
  }
  for (const button of all("button")) {
    button.onclick = () => {
      if (button === another && moved) {
        limit.textContent = "Here there are no new samples once a slider has moved.";
        return;
      }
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
