// The recording that `recording.rs` wrote, unpacked.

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

