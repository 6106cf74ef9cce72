// Puts the page together: a panel for each run, the controls, and the drawing of a frame.

const recording = await readRecording(document.getElementById("recording").textContent);
const $ = (id) => document.getElementById(id);
const view = new View(recording);
const clock = new Clock(recording.frames, redraw);
const longest = Math.max(...recording.runs.map((run) => run.duration));
const panels = [...document.querySelectorAll("section")].map((section, index) => {
  const run = recording.runs[index];
  const maze = new Maze(section.querySelector(".maze"), run, view);
  const timeline = new Timeline(section.querySelector(".timeline"), run);
  section.querySelector(".missing").textContent = describeMissingSteals(run);
  return { run, maze, timeline, picker: new Picker(section, run, timeline, redraw) };
});

let frameRequest = null;

function lengthOf({ run }) {
  return $("shared").checked ? longest : run.duration;
}

function timeOf(panel) {
  return clock.position * lengthOf(panel);
}

function redraw() {
  frameRequest ??= requestAnimationFrame(drawFrame);
}

function drawFrame() {
  frameRequest = null;
  clock.tick($("speed").value);
  const share = `${(100 * clock.position).toFixed(1)}%`;
  const time = $("shared").checked ? showTime(clock.position * longest) : share;
  $("time").textContent = $("scrub").ariaValueText = time;
  $("scrub").value = clock.frame;
  $("play").textContent = clock.isPlaying ? "Pause" : "Play";
  $("fit").textContent = `Zoom ${Number(view.zoom.toFixed(view.zoom < 10 ? 1 : 0))}×`;
  document.body.classList.toggle("zoomed", view.zoom > 1);
  const shown = { steals: $("steals").checked, path: $("path").checked };
  for (const panel of panels) {
    const time = timeOf(panel);
    panel.maze.draw(time, { ...shown, picked: panel.picker.shown });
    panel.timeline.show(time, panel.maze.progress(time));
  }
}

function zoom(factor) {
  view.zoomBy(factor);
  redraw();
}

function layOut() {
  const { width, height } = panels[0].maze.canvas.getBoundingClientRect();
  view.resize(width, height);
  for (const panel of panels) {
    panel.timeline.draw(lengthOf(panel));
    panel.timeline.reveal(panel.picker.picked ?? panel.run.finish?.winner ?? 0);
  }
  redraw();
}

const stride = (event) => (event.shiftKey ? 1 : 10);
followKeys({
  " ": ($("play").onclick = () => clock.playOrPause()),
  "+": ($("zoom-in").onclick = () => zoom(ZOOM_STEP)),
  "-": ($("zoom-out").onclick = () => zoom(1 / ZOOM_STEP)),
  0: ($("fit").onclick = () => zoom(0)),
  ArrowLeft: (event) => clock.seek(clock.frame - stride(event)),
  ArrowRight: (event) => clock.seek(clock.frame + stride(event)),
  Escape: () => panels.forEach(({ picker }) => picker.pick(null)),
});
for (const panel of panels) {
  followMaze(panel, () => timeOf(panel), redraw);
  followTimeline(panel, clock);
  panel.timeline.lanes.onkeydown = (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    panel.picker.step(by);
  };
}
$("scrub").max = recording.frames;
$("scrub").oninput = () => clock.seek($("scrub").value);
$("steals").onchange = $("path").onchange = redraw;
$("shared").onchange = darkScheme.onchange = layOut;
// A tap leaves its tip, and no pointer to take it away.
onscroll = onpointerdown = () => showTip("");

$("coarse").textContent = describeCoarsening(recording);
$("shared").parentElement.hidden = panels.length === 1;
$("time").classList.toggle("simulated", recording.simulated);
document.body.style.setProperty("--columns", panels.length === 4 ? 2 : Math.min(panels.length, 3));
document.body.style.setProperty("--shape", `${recording.width} / ${recording.height}`);
layOut();
new ResizeObserver(layOut).observe(panels[0].maze.canvas);
$("controls").disabled = false;
