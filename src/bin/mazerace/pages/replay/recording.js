// The recording that `recording.rs` wrote, unpacked, and the words and colours for what is in it.

const INK = "#1c2230";
// None is red, which is the path's.
const FIRST_COLOURS = [
  [86, 170, 240], [250, 170, 60], [80, 200, 150], [190, 140, 235],
  [225, 215, 70], [245, 150, 195], [90, 215, 225], [185, 155, 120],
];

async function unpack(base64, Numbers) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Numbers(await new Response(stream).arrayBuffer());
}

// The columns and the rows that a step of each heading moves by.
const ACROSS = [1, 1, 0, -1, -1, -1, 0, 1];
const DOWN = [0, 1, 1, 1, 0, -1, -1, -1];

async function unpackPath({ start, headings }) {
  const steps = await unpack(headings, Uint8Array);
  return { start, steps, hasDiagonals: steps.some((heading) => heading % 2) };
}

async function readRecording(text) {
  const recording = JSON.parse(text);
  recording.walls.image = new Image();
  recording.walls.image.src = `data:image/png;base64,${recording.walls.png}`;
  await recording.walls.image.decode();
  for (const run of recording.runs) {
    run.claims.frames = await unpack(run.claims.frames, Uint16Array);
    run.claims.workers = await unpack(run.claims.workers, Uint16Array);
    run.path &&= await unpackPath(run.path);
  }
  return recording;
}

// Red, green and blue. Later workers step round the hues by the golden ratio, so neighbours differ.
function colourOf(worker) {
  if (worker < FIRST_COLOURS.length) return FIRST_COLOURS[worker];
  const hue = 0.6 + 5.1 * ((worker * 0.618034) % 1);
  const light = 155 + 15 * (worker % 3);
  return [0, 2.1, 4.2].map((peak) => Math.round(light + 70 * Math.cos(hue - peak)));
}

function showTime(nanoseconds) {
  const units = [[1e9, "s"], [1e6, "ms"]];
  const [size, unit] = units.find(([size]) => nanoseconds >= size) ?? [1e3, "µs"];
  const time = nanoseconds / size;
  const label = recording.simulated ? " simulated" : "";
  return `${time.toFixed(time < 10 ? 2 : 1)} ${unit}${label}`;
}

function showCount(count) {
  return count.toLocaleString("en");
}

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

// Clears a canvas, and gives it a pixel for each of the screen's. The context counts CSS pixels.
function blank(canvas, width, height) {
  canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

