// One run's maze at a moment: the claims, the walls over them, and then the path, steals and ends.

// Claims and steals stand out for this many frames.
const FRESH_FRAMES = 12;
// The path is stroked in pieces, since one long stroke takes quadratic time.
const STROKE_PIECE = 64;

class Maze {
  claims = document.createElement("canvas");
  path = document.createElement("canvas");

  constructor(canvas, run, view) {
    Object.assign(this, { canvas, run, view });
    const { columns, rows, frames } = run.claims;
    Object.assign(this.claims, { width: columns, height: rows });
    this.image = new ImageData(columns, rows);
    this.reachedBy = new Uint32Array(recording.frames + 1);
    for (const frame of frames) if (frame) this.reachedBy[frame]++;
    for (let i = 1; i <= recording.frames; i++) this.reachedBy[i] += this.reachedBy[i - 1];
    this.steals = run.workers.flatMap(({ steals }, thief) =>
      steals.filter(([, , cell]) => cell).map(([at, , cell]) => ({ at, cell, thief })),
    );
  }

  frameAt(time) {
    // A frame's own time can come out a hair early.
    return Math.floor(Math.min(1, time / this.run.duration) * recording.frames + 1e-6);
  }

  // The share of the run's blocks that have been reached.
  progress(time) {
    return this.reachedBy[this.frameAt(time)] / Math.max(1, this.reachedBy.at(-1));
  }

  // `picked` is the worker to pick out, if any.
  draw(time, { picked, steals, path }) {
    const { view, run } = this;
    const context = blank(this.canvas, ...view.size);
    this.paintClaims(this.frameAt(time), picked);
    const { block } = run.claims;
    if (block === 1 && view.isFine(block)) view.place(context, (this.halved ??= halve(this.claims)), 2);
    else view.place(context, this.claims, block);
    view.drawWalls(context);
    if (path && run.path && time >= (run.finish?.at ?? run.duration)) {
      if (this.pathVersion !== view.version) this.paintPath();
      context.drawImage(this.path, 0, 0, ...view.size);
    }
    if (steals) this.drawSteals(context, time, picked);
    this.drawEnds(context, recording.starts, themed("start"), "white");
    this.drawEnds(context, recording.exits, themed("exit"), "#1c2230");
  }

  paintClaims(now, picked) {
    const painting = `${now} ${picked} ${darkScheme.matches}`;
    if (this.painted === painting) return;
    Object.assign(this, { painted: painting, halved: null });
    const [floor, unpicked] = ["floor", "unpicked"].map((name) => partsOf(themed(name)));
    const palette = (shade) =>
      Uint32Array.from(this.run.workers, (_, worker) =>
        pixelOf((picked ?? worker) === worker ? shade(colourOf(worker)) : unpicked),
      );
    const [settled, fresh] = [palette((colour) => colour), palette(stressed)];
    const freshFrom = now < recording.frames ? now - FRESH_FRAMES : now;
    const { frames, workers } = this.run.claims;
    const pixels = new Uint32Array(this.image.data.buffer).fill(pixelOf(floor));
    for (let i = 0; i < frames.length; i++) {
      const frame = frames[i];
      if (frame && frame <= now) pixels[i] = (frame > freshFrom ? fresh : settled)[workers[i]];
    }
    this.claims.getContext("2d").putImageData(this.image, 0, 0);
  }

  paintPath() {
    const { size, scale, version } = this.view;
    const { start, steps, hasDiagonals } = this.run.path;
    const [left, top] = this.view.toScreen([0.5, 0.5]);
    const context = blank(this.path, ...size);
    // A path that winds through most of the maze must not hide it.
    const share = ((steps.length + 1) / scale) / (recording.width * recording.height);
    const lineWidth = Math.max(0.5 * scale, clamp(0.1 / share, 0.7, 2));
    const lineCap = hasDiagonals ? "round" : "square";
    Object.assign(context, { strokeStyle: themed("path"), lineWidth, lineCap });
    context.lineJoin = "bevel";
    const near = (at, side) => at > -4 * scale - 4 && at < side + 4 * scale + 4;
    let [column, row] = start;
    let [lastX, lastY, segments] = [left + column * scale, top + row * scale, 0];
    for (let i = 0; i < steps.length; i++) {
      column += ACROSS[steps[i]];
      row += DOWN[steps[i]];
      const x = left + column * scale;
      const y = top + row * scale;
      if (Math.abs(x - lastX) + Math.abs(y - lastY) < 1.5 && i + 1 < steps.length) continue;
      if (near(x, size[0]) && near(y, size[1])) {
        context.moveTo(lastX, lastY);
        context.lineTo(x, y);
        if (++segments % STROKE_PIECE === 0) {
          context.stroke();
          context.beginPath();
        }
      }
      lastX = x;
      lastY = y;
    }
    context.stroke();
    this.pathVersion = version;
  }

  drawSteals(context, time, picked) {
    const { size, zoom, scale } = this.view;
    const steals = this.steals.filter(({ at, thief }) => at <= time && (picked ?? thief) === thief);
    // The more there are, the smaller they get.
    const crowd = picked === null ? this.steals.length : steals.length;
    const radius = clamp((0.06 * Math.min(...size) * zoom) / Math.sqrt(crowd), 0.6, 5);
    const fresh = time < this.run.duration ? (FRESH_FRAMES * this.run.duration) / recording.frames : 0;
    const [left, top] = this.view.toScreen([0.5, 0.5]);
    Object.assign(context, { fillStyle: themed("ink"), strokeStyle: themed("card"), lineWidth: 1 });
    for (const { at, cell } of steals) {
      const [x, y] = [left + cell[0] * scale, top + cell[1] * scale];
      if (x < 0 || y < 0 || x > size[0] || y > size[1]) continue;
      const reach = time - at < fresh ? 2 * radius : radius;
      if (reach < 2) {
        context.fillRect(x - 0.7 * reach, y - 0.7 * reach, 1.4 * reach, 1.4 * reach);
        continue;
      }
      context.beginPath();
      context.moveTo(x - reach, y);
      context.lineTo(x, y - reach);
      context.lineTo(x + reach, y);
      context.lineTo(x, y + reach);
      context.closePath();
      context.fill();
      context.stroke();
    }
  }

  drawEnds(context, cells, fillStyle, strokeStyle) {
    Object.assign(context, { fillStyle, strokeStyle, lineWidth: 1.5 });
    const radius = Math.max(6, 0.35 * this.view.scale);
    for (const cell of cells) {
      context.beginPath();
      context.arc(...this.view.toScreen(cell.map((at) => at + 0.5)), radius, 0, 2 * Math.PI);
      context.fill();
      context.stroke();
    }
  }

  // The cell under a pixel, if it is in the maze.
  cellAt(pixel) {
    const [x, y] = this.view.toMaze(pixel).map(Math.floor);
    return x < 0 || y < 0 || x >= recording.width || y >= recording.height ? null : [x, y];
  }

  // The frame and the worker of the claim under a pixel, if it has been made.
  claimAt(pixel, time) {
    const cell = this.cellAt(pixel);
    if (!cell) return null;
    const { block, columns, frames, workers } = this.run.claims;
    const index = Math.floor(cell[1] / block) * columns + Math.floor(cell[0] / block);
    const frame = frames[index];
    return frame && frame <= this.frameAt(time) ? { frame, worker: workers[index] } : null;
  }

  // The worker at a pixel, or else at one close by, since a click may hit a wall too fine to see.
  workerNear([x, y], time) {
    for (const reach of [0, 1, 2, 3]) {
      for (const [right, down] of [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, -1]]) {
        const claim = this.claimAt([x + reach * right, y + reach * down], time);
        if (claim) return claim.worker;
      }
    }
    return null;
  }

  // What is under a pixel, in words.
  describe(pixel, time) {
    const place = this.cellAt(pixel)?.join() ?? "";
    const claim = this.claimAt(pixel, time);
    if (!claim) return place;
    const when = showTime((claim.frame / recording.frames) * this.run.duration);
    return `${place}\n${this.run.claims.block > 1 ? "its block: " : ""}worker ${claim.worker}, by ${when}`;
  }
}

