// One run's timelines: a lane for each worker. They are drawn once, and a veil covers the future.

// Pixels for the workers' numbers, and for the star of a late win.
const GUTTER = 32;
const END_ROOM = 8;

class Timeline {
  constructor(element, run) {
    Object.assign(this, { element, run, canvas: element.querySelector("canvas") });
  }

  // `length` is the time at the right edge.
  draw(length) {
    const { canvas, element } = this;
    const { workers, finish, duration } = this.run;
    const room = parseFloat(getComputedStyle(element.querySelector(".lanes")).maxHeight);
    const lane = clamp(Math.floor(room / workers.length), 2, 22);
    canvas.style.height = `${lane * workers.length}px`;
    const width = canvas.clientWidth;
    Object.assign(this, { length, lane, width: width - GUTTER - END_ROOM });
    element.querySelector(".end").textContent = showTime(length);

    const context = blank(canvas, width, lane * workers.length);
    const bar = lane - Math.floor(lane / 4);
    const labelled = 2 ** Math.max(0, Math.ceil(Math.log2(12 / lane)));
    const ticks = workers.reduce((sum, { steals }) => sum + steals.length, 0) / workers.length;
    Object.assign(context, { font: "11px system-ui", textAlign: "right", textBaseline: "middle" });
    workers.forEach(({ spans, steals }, worker) => {
      const top = worker * lane;
      const fill = (from, to, least, height) =>
        context.fillRect(this.x(from), top, Math.max(least, this.x(to) - this.x(from)), height);
      context.fillStyle = "#eef0f4";
      fill(0, duration, 0, bar);
      context.fillStyle = `rgb(${colourOf(worker)})`;
      for (const [from, to] of spans) fill(from, to, 0.25, bar);
      context.fillStyle = INK;
      for (const [at] of steals) fill(at, at, ticks > 50 || lane < 6 ? 0.5 : 1, Math.ceil(bar / 2));
      if (worker % labelled === 0) context.fillText(worker, GUTTER - 5, top + Math.max(6, bar / 2));
    });
    if (finish) {
      Object.assign(context, { font: "15px system-ui", textAlign: "center", fillStyle: "#d1002c" });
      context.fillText("★", this.x(finish.at), Math.max(6, finish.winner * lane + bar / 2));
    }
  }

  x(time) {
    return GUTTER + (time / this.length) * this.width;
  }

  show(time, progress) {
    this.element.querySelector(".future").style.left = `${this.x(time)}px`;
    this.element.querySelector(".progress").textContent =
      time < this.run.duration
        ? `${Math.floor(100 * progress)}% of its search`
        : `Ended at ${showTime(this.run.duration)}`;
  }

  // The share of the way along, and the worker, at a pixel.
  at([x, y]) {
    const worker = clamp(Math.floor(y / this.lane), 0, this.run.workers.length - 1);
    return { position: clamp((x - GUTTER) / this.width, 0, 1), worker };
  }

  describe(worker) {
    const counters = this.run.workers[worker].counters;
    return [
      `Worker ${worker}${this.run.finish?.winner === worker ? ", the winner" : ""}`,
      `cells ${showCount(counters.cells)}, tasks ${showCount(counters.tasks)}`,
      `steals won ${showCount(counters.steals_won)} of ${showCount(counters.steals_tried)}`,
      `busy ${showTime(1e6 * counters.busy_ms)}, idle ${showTime(1e6 * counters.idle_ms)}`,
    ].join("\n");
  }
}

