// The controls, and the clock that all the panels follow.

// How long the whole replay takes at 1×.
const PLAY_MILLISECONDS = 12000;
const ZOOM_STEP = 2;

const $ = (id) => document.getElementById(id);
const recording = await readRecording($("recording").textContent);
const view = new View(recording);
const longest = Math.max(...recording.runs.map((run) => run.duration));
const panels = [...document.querySelectorAll("section")].map((section, index) => {
  const run = recording.runs[index];
  const maze = new Maze(section.querySelector(".maze"), run, view);
  const timeline = new Timeline(section.querySelector(".timeline"), run);
  return { run, maze, timeline, picked: null };
});

// From 0 to 1. The page opens on the result.
let position = 1;
// While it plays, when `position` was last moved on.
let playedAt = null;
let frameRequest = null;

function lengthOf({ run }) {
  return $("shared").checked ? longest : run.duration;
}

function redraw() {
  frameRequest ??= requestAnimationFrame(drawFrame);
}

function drawFrame() {
  frameRequest = null;
  if (playedAt !== null) {
    const elapsed = performance.now() - playedAt;
    position = Math.min(1, position + (elapsed * $("speed").value) / PLAY_MILLISECONDS);
    setPlaying(position < 1);
  }
  const time = $("shared").checked ? showTime(position * longest) : `${Math.floor(100 * position)}%`;
  $("time").textContent = $("scrub").ariaValueText = time;
  $("scrub").value = position * $("scrub").max;
  $("fit").textContent = `Zoom ${Number(view.zoom.toFixed(view.zoom < 10 ? 1 : 0))}×`;
  const shown = { steals: $("steals").checked, path: $("path").checked };
  for (const panel of panels) {
    const time = position * lengthOf(panel);
    panel.maze.draw(time, { ...shown, picked: panel.picked });
    panel.timeline.show(time, panel.maze.progress(time));
  }
}

function setPlaying(playing) {
  if (playing && position === 1) position = 0;
  playedAt = playing ? performance.now() : null;
  $("play").textContent = playing ? "Pause" : "Play";
  redraw();
}

function seek(to) {
  position = clamp(to, 0, 1);
  setPlaying(false);
}

function zoom(factor, pixel) {
  view.zoomBy(factor, pixel);
  redraw();
}

function layOut() {
  const { clientWidth, clientHeight } = panels[0].maze.canvas;
  view.resize(clientWidth, clientHeight);
  for (const panel of panels) panel.timeline.draw(lengthOf(panel));
  redraw();
}

function showTip(text, event) {
  const tip = Object.assign($("tip"), { textContent: text, hidden: !text });
  if (!text) return;
  tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)}px`;
  tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 4)}px`;
}

const pixelAt = (event) => [event.offsetX, event.offsetY];

function followMaze(panel) {
  const { canvas } = panel.maze;
  let grip;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    grip = pixelAt(event);
  };
  canvas.onpointermove = (event) => {
    const pixel = pixelAt(event);
    if (event.isPrimary && canvas.hasPointerCapture(event.pointerId)) {
      view.pan(pixel.map((at, axis) => at - grip[axis]));
      grip = pixel;
      redraw();
    }
    showTip(panel.maze.describe(pixel, position * lengthOf(panel)), event);
  };
  canvas.onpointerleave = () => showTip("");
  canvas.ondblclick = (event) => zoom(ZOOM_STEP, pixelAt(event));
  canvas.onwheel = (event) => {
    // With the whole maze in sight, scrolling down is left to the page.
    if (view.zoom === 1 && event.deltaY >= 0) return;
    event.preventDefault();
    zoom(ZOOM_STEP ** (-clamp(event.deltaY, -120, 120) / 240), pixelAt(event));
  };
}

function followTimeline(panel) {
  const { timeline } = panel;
  timeline.canvas.onpointerdown = timeline.canvas.onpointermove = (event) => {
    const { position, worker } = timeline.at(pixelAt(event));
    const seeks = event.buttons === 1;
    if (seeks) seek(position);
    panel.picked = seeks ? null : worker;
    showTip(timeline.describe(worker), event);
    redraw();
  };
  timeline.canvas.onpointerleave = () => {
    panel.picked = null;
    showTip("");
    redraw();
  };
}

const keys = {
  " ": ($("play").onclick = () => setPlaying(playedAt === null)),
  "+": ($("zoom-in").onclick = () => zoom(ZOOM_STEP)),
  "-": ($("zoom-out").onclick = () => zoom(1 / ZOOM_STEP)),
  0: ($("fit").onclick = () => zoom(0)),
  ArrowLeft: () => seek(position - 0.01),
  ArrowRight: () => seek(position + 0.01),
};
onkeydown = (event) => {
  const action = keys[event.key];
  const users = event.key === " " ? "button, select, summary, [type=checkbox]" : "select, #scrub";
  const isTaken = /^( |Arrow)/.test(event.key) && event.target.matches(users);
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
$("scrub").oninput = () => seek($("scrub").value / $("scrub").max);
$("steals").onchange = $("path").onchange = redraw;
$("shared").onchange = layOut;
panels.forEach(followMaze);
panels.forEach(followTimeline);

const { block } = recording.runs[0].claims;
if (block > 1) $("coarse").textContent = `, coloured in blocks of ${block} × ${block}`;
$("shared").parentElement.hidden = panels.length === 1;
$("time").classList.toggle("simulated", recording.simulated);
const columns = panels.length === 4 ? 2 : Math.min(panels.length, 3);
document.body.style.setProperty("--columns", columns);
document.body.style.setProperty("--maze-height", `min(100vh - 400px, ${100 / columns}vw - 50px)`);
layOut();
new ResizeObserver(layOut).observe(panels[0].maze.canvas);
$("controls").disabled = false;
