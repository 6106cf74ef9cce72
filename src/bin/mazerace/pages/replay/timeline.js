// One run's timelines: a lane for each worker. They are drawn once, and a veil covers the future.

// Pixels for the workers' numbers, and for the star of a late win.
const GUTTER = 32;
const END_ROOM = 8;

class Timeline {
  constructor(element, run) {
    Object.assign(this, { element, run, canvas: element.querySelector("canvas") });
    this.lanes = element.querySelector(".lanes");
  }

  // `length` is the time at the right edge.
  draw(length) {
    const { canvas, element } = this;
    const { workers, finish, duration } = this.run;
    const room = parseFloat(getComputedStyle(this.lanes).maxHeight);
    const lane = clamp(Math.floor(room / workers.length), 2, 22);
    canvas.style.height = `${lane * workers.length}px`;
    const width = canvas.clientWidth;
    Object.assign(this, { length, lane, width: width - GUTTER - END_ROOM });
    element.style.setProperty("--lane", `${lane}px`);
    element.querySelector(".end").textContent = showTime(length);

    const context = blank(canvas, width, lane * workers.length);
    const bar = lane - Math.floor(lane / 4);
    const labelled = 2 ** Math.max(0, Math.ceil(Math.log2(12 / lane)));
    const ticks = workers.reduce((sum, { steals }) => sum + steals.length, 0) / workers.length;
    const [ink, idle] = ["ink", "idle"].map(themed);
    Object.assign(context, { font: "11px system-ui", textAlign: "right", textBaseline: "middle" });
    workers.forEach(({ spans, steals }, worker) => {
      const top = worker * lane;
      const fill = (from, to, least, height) =>
        context.fillRect(this.x(from), top, Math.max(least, this.x(to) - this.x(from)), height);
      context.fillStyle = idle;
      fill(0, duration, 0, bar);
      context.fillStyle = `rgb(${colourOf(worker)})`;
      for (const [from, to] of spans) fill(from, to, 0.25, bar);
      context.fillStyle = ink;
      for (const [at] of steals) fill(at, at, ticks > 50 || lane < 6 ? 0.5 : 1, Math.ceil(bar / 2));
      if (worker % labelled === 0) context.fillText(worker, GUTTER - 5, top + Math.max(6, bar / 2));
    });
    if (finish) {
      const middle = clamp(finish.winner * lane + bar / 2, 7, lane * workers.length - 7);
      const star = ["★", this.x(finish.at), middle];
      Object.assign(context, { font: "16px system-ui", textAlign: "center", lineJoin: "round" });
      Object.assign(context, { fillStyle: themed("path"), strokeStyle: themed("card"), lineWidth: 3 });
      context.strokeText(...star);
      context.fillText(...star);
    }
  }

  // Scrolls to a worker's lane, unless it is well in sight.
  reveal(worker) {
    const { scrollTop, clientHeight } = this.lanes;
    const fromMiddle = (worker + 0.5) * this.lane - scrollTop - clientHeight / 2;
    if (Math.abs(fromMiddle) > clientHeight / 2 - 10) this.lanes.scrollTop += fromMiddle;
  }

  // Frames a worker's lane, or with null none.
  outline(worker) {
    const outline = this.element.querySelector(".outline");
    outline.hidden = worker === null;
    outline.style.setProperty("--worker", worker);
  }

  x(time) {
    return GUTTER + (time / this.length) * this.width;
  }

  show(time, progress) {
    this.element.querySelector(".future").style.left = `${this.x(time)}px`;
    this.element.querySelector(".progress").textContent =
      time < this.run.duration
        ? `${Math.floor(100 * progress)}% of its search`
        : `Ended at ${showBareTime(this.run.duration)}`;
  }

  // The share of the way along, and the worker, at a pixel.
  at([x, y]) {
    const worker = clamp(Math.floor(y / this.lane), 0, this.run.workers.length - 1);
    return { position: clamp((x - GUTTER) / this.width, 0, 1), worker };
  }
}

