// Drag a slider or a handle to and fro, one move for each of the browser's frames, knowing
// nothing of how the picture is drawn. A picture is new when the text in its SVG is.
// Returns each picture's text, the hand's turns, the pictures a second, and the seconds
// from the last move to the last picture.
(async (grip, [seconds, stride]) => {
  const output = grip.closest(".jp-OutputArea");
  const words = () =>
    [...output.querySelectorAll("svg text")].map((t) => t.textContent).join("|");
  const { x, y, width, height } = grip.getBoundingClientRect();
  const act = (what, offset) => {
    const [clientX, clientY] = [x + width / 2 + offset, y + height / 2];
    const how = {
      bubbles: true,
      cancelable: true,
      isPrimary: true,
      buttons: 1,
      clientX,
      clientY,
    };
    grip.dispatchEvent(new PointerEvent(`pointer${what}`, how));
    grip.dispatchEvent(new MouseEvent(`mouse${what}`, how));
  };
  const seen = [words()];
  let lastPicture, lastMove, moves = 0, turns = 0, offset = 0;
  const nextFrame = async () => {
    await new Promise(requestAnimationFrame);
    const now = words();
    if (now === seen.at(-1)) return;
    seen.push(now);
    lastPicture = performance.now();
  };

  act("down", 0);
  const start = performance.now();
  // The hand goes 30 strides and back. It stops at home, so every run is alike.
  while (performance.now() < start + 1000 * seconds || moves % 60) {
    if (moves && moves % 30 === 0) turns++;
    offset += moves++ % 60 < 30 ? -stride : stride;
    act("move", offset);
    lastMove = performance.now();
    await nextFrame();
  }
  const rate = (1000 * (seen.length - 1)) / (performance.now() - start);
  act("up", offset);
  while (performance.now() < Math.max(lastMove, lastPicture) + 1000) await nextFrame();
  return { seen, turns, rate, settling: Math.max(0, lastPicture - lastMove) / 1000 };
});
