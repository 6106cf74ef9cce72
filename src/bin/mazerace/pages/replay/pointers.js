// What a mouse and fingers do on a maze and on a timeline.

// A press that strays further than this many pixels is a drag, and no click.
const SLOP = 6;
const ZOOM_STEP = 2;

const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

// Shows some words beside an event, or with none hides them.
function showTip(text, event) {
  const tip = Object.assign(document.getElementById("tip"), { textContent: text, hidden: !text });
  if (!text) return;
  const { clientWidth, clientHeight } = document.documentElement;
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, clientWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${Math.min(event.clientY + 16, clientHeight - tip.offsetHeight - 4)}px`;
}

// `time` gives the panel's moment.
function followMaze({ maze, picker }, time, changed) {
  const { canvas, view } = maze;
  // The pixel of each pointer that is down.
  const grips = new Map();
  let pressedAt, isClick, pickedBefore, hovered;

  // The middle of the first two grips, and how far apart they are.
  const hold = () => {
    const [first, second = first] = grips.values();
    return { middle: first.map((at, axis) => (at + second[axis]) / 2), spread: distance(first, second) };
  };
  const zoom = (factor, event) => {
    const pixel = pixelAt(canvas, event);
    // Only pointer events have fractions of a pixel.
    view.zoomBy(factor, hovered && distance(hovered, pixel) < 1.5 ? hovered : pixel);
    changed();
  };

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressedAt = pixelAt(canvas, event);
    grips.set(event.pointerId, pressedAt);
    isClick = grips.size === 1;
  };
  canvas.onpointermove = (event) => {
    hovered = pixelAt(canvas, event);
    if (grips.has(event.pointerId)) {
      const before = hold();
      grips.set(event.pointerId, hovered);
      const { middle, spread } = hold();
      view.zoomBy(before.spread && spread ? spread / before.spread : 1, before.middle, middle);
      isClick &&= distance(pressedAt, hovered) <= SLOP;
      changed();
    }
    if (event.pointerType !== "touch") showTip(maze.describe(hovered, time()), event);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => grips.delete(event.pointerId);
  canvas.onpointerleave = () => showTip("");
  // One finger may scroll the page, but two are a pinch.
  const keepPinch = (event) => event.targetTouches.length > 1 && event.cancelable && event.preventDefault();
  canvas.addEventListener("touchmove", keepPinch, { passive: false });

  canvas.onclick = (event) => {
    if (!isClick) return;
    if (event.detail % 2 === 1) {
      pickedBefore = picker.picked;
      picker.toggle(maze.workerNear(pressedAt, time()));
    } else {
      // A double click zooms, and takes back what its first click picked.
      picker.pick(pickedBefore ?? null);
      zoom(ZOOM_STEP, event);
    }
    showTip(maze.describe(pressedAt, time()), event);
  };
  canvas.onwheel = (event) => {
    // With the whole maze in sight, scrolling down is left to the page.
    if (view.zoom === 1 && event.deltaY >= 0) return;
    event.preventDefault();
    // A pinch on a touchpad comes as small turns of the wheel, with Ctrl.
    const turn = clamp(event.deltaY * (event.ctrlKey ? 4 : 1), -120, 120);
    zoom(ZOOM_STEP ** (-turn / 240), event);
  };
}

// A click picks a worker, and a drag along the lanes moves the clock. One across them scrolls.
function followTimeline({ run, timeline, picker }, clock) {
  const { canvas } = timeline;
  let press = null;

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    press = { screen: [event.clientX, event.clientY], pixel: pixelAt(canvas, event), seeks: false };
  };
  canvas.onpointermove = (event) => {
    const { position, worker } = timeline.at(pixelAt(canvas, event));
    if (press && event.isPrimary && canvas.hasPointerCapture(event.pointerId)) {
      const along = Math.abs(event.clientX - press.screen[0]);
      press.seeks ||= along > Math.max(SLOP, Math.abs(event.clientY - press.screen[1]));
      if (!press.seeks) return;
      clock.seek(position * clock.frames);
      picker.preview(null);
      showTip("");
    } else if (event.pointerType !== "touch") {
      picker.preview(worker);
      showTip(describeWorker(run, worker).join("\n"), event);
    }
  };
  canvas.onclick = () => {
    if (press && !press.seeks) picker.toggle(timeline.at(press.pixel).worker);
  };
  canvas.onpointerleave = () => {
    picker.preview(null);
    showTip("");
  };
}

