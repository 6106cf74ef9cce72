// Times, workers and what the recording leaves out, in words.

function showBareTime(nanoseconds) {
  const units = [[1e9, "s"], [1e6, "ms"]];
  const [size, unit] = units.find(([size]) => nanoseconds >= size) ?? [1e3, "µs"];
  const time = nanoseconds / size;
  return `${time.toFixed(time < 10 ? 2 : 1)} ${unit}`;
}

function showTime(nanoseconds) {
  return showBareTime(nanoseconds) + (recording.simulated ? " simulated" : "");
}

function showCount(count) {
  return count.toLocaleString("en");
}

// A line for each kind of counter.
function describeWorker(run, worker) {
  const { counters } = run.workers[worker];
  return [
    `Worker ${worker}${run.finish?.winner === worker ? ", the winner" : ""}`,
    `cells ${showCount(counters.cells)}, tasks ${showCount(counters.tasks)}`,
    `steals won ${showCount(counters.steals_won)} of ${showCount(counters.steals_tried)}`,
    `busy ${showTime(1e6 * counters.busy_ms)}, idle ${showTime(1e6 * counters.idle_ms)}`,
  ];
}

// Says so if some steals have no tick on a timeline, or no mark on the maze.
function describeMissingSteals({ workers }) {
  const won = workers.reduce((sum, { counters }) => sum + counters.steals_won, 0);
  const kept = workers.flatMap(({ steals }) => steals);
  const placed = kept.filter(([, , cell]) => cell).length;
  const sentences = [];
  if (kept.length < won) {
    sentences.push(`Steals are thinned: ${showCount(kept.length)} of ${showCount(won)} are shown.`);
  }
  if (placed === 0 && kept.length > 0) {
    sentences.push("The maze marks no steal, since no thief's first cell was recorded.");
  } else if (placed < kept.length) {
    const share = `${showCount(placed)} of ${showCount(kept.length)} steals`;
    sentences.push(`The maze marks ${share}: for the rest, no first cell was recorded.`);
  }
  return sentences.join(" ");
}

function describeCoarsening({ runs, starts, exits, ends }) {
  const { block } = runs[0].claims;
  const marked = starts.length + exits.length;
  return [
    block > 1 ? `, coloured in blocks of ${block} × ${block}` : "",
    marked < ends ? `, with ${showCount(marked)} of ${showCount(ends)} starts and exits marked` : "",
  ].join("");
}

