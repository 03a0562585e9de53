// The browser's end of live.py. It reports sliders, pointer and keys to Python, and shows
// the frames that come back. It knows nothing of fits.

const FRAME = 16; // ms between a screen's frames
const MOST = 16; // requests that may be on their way at once
const LATE = 80; // ms of extra delay that mean a queue is forming
const LOST = 3000; // ms after which we stop waiting for an answer
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const presenting = () => document.body.dataset.jpDeckMode === "presenting";
const unique = () => Math.random().toString(36);

// Sends requests without waiting for each answer, but no faster than they are answered.
function courier(model) {
  const waiting = [], flying = [];
  let room = MOST, quickest = Infinity, timer;

  function send(atOnce) {
    clearTimeout(timer);
    while (waiting.length) {
      const gap = flying.length < room ? 1.1 * model.get("frame").cost : LOST;
      const wait = flying.length && flying.at(-1).sent + gap - performance.now();
      if (wait > 0 && !atOnce) {
        timer = setTimeout(send, wait);
        return;
      }
      const request = { ...waiting.shift(), id: unique() };
      flying.push({ ...request, sent: performance.now(), alone: !flying.length });
      model.send(request);
    }
  }

  return {
    flush: () => send(true),
    isIdle: () => !flying.length,
    isAbout: (slider) => [...waiting, ...flying].some((request) => request.slider === slider),
    // A request that is still waiting gives way to a later one of the same `grab`.
    post(request) {
      if (request.grab && waiting.at(-1)?.grab === request.grab) waiting.pop();
      waiting.push(request);
      send();
    },
    answered(id) {
      const done = flying.splice(0, flying.findIndex((request) => request.id === id) + 1).pop();
      if (!done) return;
      const trip = Math.max(0, performance.now() - done.sent - model.get("frame").cost);
      quickest = done.alone ? trip : Math.min(quickest, trip);
      room += trip > quickest + LATE ? -1 : 1;
      room = Math.max(1, Math.min(room, MOST, 1 + Math.ceil(1.3 * quickest / FRAME)));
      send();
    },
  };
}

// A slider's own messages go one to a round trip, and would arrive behind newer ones.
// So the courier takes them over, and each frame brings the sliders' values back.
async function carrySliders(model, mail) {
  const ids = model.get("slider_ids");
  const sliders = await Promise.all(ids.map((id) => model.widget_manager.get_model(id)));
  let following = false, known = [];
  sliders.forEach((slider, i) => {
    slider.save_changes = () => {
      if (!following) mail.post({ slider: i, value: slider.get("value"), grab: ids[i] });
    };
  });
  model.on("change", () => {
    mail.answered(model.get("answered"));
    following = true;
    const { values } = model.get("frame");
    values.forEach((value, i) => {
      if (value !== known[i] && !mail.isAbout(i)) sliders[i].set_state({ value });
    });
    known = values;
    following = false;
  });
}

function showFrames(model, el, mail) {
  el.innerHTML = '<div class="linefit-layers" role="group" aria-label="picture"></div><p> </p>';
  const [layers, caption] = el.children, listing = document.createElement("pre");
  listing.append("");
  const put = (node, name, value) => {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  };
  const say = ({ firstChild }, words) => {
    if (firstChild.data !== words) firstChild.data = words;
  };
  let drawn, paths, texts;
  function show() {
    if (drawn !== model.get("layers")) {
      layers.innerHTML = drawn = model.get("layers");
      [paths, texts] = ["path", "text"].map((tag) => layers.querySelectorAll(tag));
    }
    const frame = model.get("frame");
    frame.paths.forEach((d, i) => put(paths[i], "d", d));
    frame.texts.forEach(([x, y, words], i) => {
      put(texts[i], "x", x);
      put(texts[i], "y", y);
      say(texts[i], words);
    });
    say(caption, frame.refusal || frame.caption);
    say(listing, frame.code);
    if (frame.code && !listing.parentNode) el.append(listing);
  }
  // Answers come in bunches. One that would replace a picture not yet painted waits its
  // turn, unless it is the last.
  let painting = false, held = false;
  function offer() {
    held = painting && !mail.isIdle();
    if (!held) show();
    if (painting) return;
    painting = true;
    requestAnimationFrame(() => setTimeout(painted));
  }
  function painted() {
    painting = false;
    if (held) offer();
  }
  model.on("change", offer);
  show();
}

function reportHandles(el, mail) {
  el.addEventListener("pointerdown", (down) => {
    const grip = down.target, handle = Number(grip.dataset.grip);
    if (Number.isNaN(handle) || down.button || !down.isPrimary) return;
    const toPicture = el.querySelector("svg").getScreenCTM().inverse();
    const place = ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
      return [x, y];
    };
    const drag = { handle, grab: unique(), from: place(down) }, held = new AbortController();
    const on = (type, act) =>
      addEventListener(type, (e) => e.pointerId === down.pointerId && act(e), held);
    on("pointermove", (event) => mail.post({ ...drag, to: place(event) }));
    for (const type of ["pointerup", "pointercancel"]) on(type, () => held.abort());
    if (grip.hasAttribute("tabindex")) grip.focus({ preventScroll: true });
    el.querySelector("p").ariaLive = "off";
  });
  // A finger on a handle drags it. Anywhere else, it scrolls the page.
  const keep = (event) => event.target.dataset.grip && event.preventDefault();
  el.addEventListener("touchstart", keep, { passive: false });
  el.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    el.querySelector("p").ariaLive = "polite";
    mail.post({ handle: Number(event.target.dataset.grip), arrow });
  });
}

function tendControls(explorer, mail) {
  explorer.querySelectorAll(".widget-slider").forEach((slider, i) => {
    const [name, handle, readout] = ["label", ".noUi-handle", ".widget-readout"]
      .map((part) => slider.querySelector(part));
    handle.ariaLabel = name.textContent;
    Object.assign(readout, { role: "textbox", ariaLabel: `${name.textContent}, as a number` });
    slider.querySelector(".noUi-target").noUiSlider.on("update", () => {
      handle.ariaValueText = readout.textContent;
    });
    // Python reads what was typed. Finding the box empty, the slider keeps its value.
    let edited = false;
    const finish = (event) => {
      if (!edited || (event.key && event.key !== "Enter")) return;
      mail.post({ slider: i, text: readout.textContent });
      readout.textContent = "";
      edited = false;
    };
    readout.addEventListener("input", () => (edited = true));
    for (const type of ["keydown", "blur"]) slider.addEventListener(type, finish, true);
  });
  // The last move of a drag goes at once, and a button acts after all that came before it.
  explorer.addEventListener("pointerdown", () => {
    addEventListener("pointerup", mail.flush, { once: true });
  });
  explorer.addEventListener("click", mail.flush, true);

  // The notebook must not take a control's keys. In slides, it would take the focus too.
  explorer.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const moving = ARROWS[key] && target.matches(".noUi-handle, [data-grip]");
    const working = target.isContentEditable || ["Tab", "Shift", "Enter"].includes(key);
    if (moving || (working && presenting())) event.stopPropagation();
  });
  // In slides, selecting this cell would hide the text beneath it.
  explorer.tabIndex = -1;
  for (const type of ["mousedown", "focusin", "dblclick"]) {
    explorer.addEventListener(type, (event) => presenting() && event.stopPropagation());
  }
  // There, a remote's keys turn the page, whichever control has the focus.
  explorer.addEventListener("keydown", (event) => {
    if (!presenting() || !event.key.startsWith("Page")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.dispatchEvent(new KeyboardEvent("keydown", event));
  }, true);
}

export default () => {
  let mail;
  return {
    initialize: ({ model }) => carrySliders(model, mail = courier(model)),
    render({ model, el }) {
      showFrames(model, el, mail);
      reportHandles(el, mail);
      // We are put among the controls only after this returns.
      const timer = setInterval(() => {
        const explorer = el.closest(".linefit-explorer");
        if (!explorer) return;
        clearInterval(timer);
        tendControls(explorer, mail);
      }, FRAME);
      return () => clearInterval(timer);
    },
  };
};
