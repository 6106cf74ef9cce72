// The worker that is picked out in one run. A pick stays; until there is one, a mouse previews it.

class Picker {
  picked = null;
  pointedAt = null;

  constructor(section, run, timeline, changed) {
    Object.assign(this, { run, timeline, changed });
    this.list = section.querySelector(".worker");
    this.counters = section.querySelector(".picked");
    const winner = run.finish?.winner;
    run.workers.forEach((_, worker) => {
      this.list.add(new Option(`Worker ${worker}${worker === winner ? " ★" : ""}`, worker));
    });
    this.list.onchange = () => this.pick(this.list.value ? Number(this.list.value) : null);
    const button = section.querySelector(".winner");
    button.append(`Worker ${winner} won`);
    button.hidden = !run.finish || run.workers.length === 1;
    button.onclick = () => this.toggle(winner);
  }

  // The worker to pick out, or null.
  get shown() {
    return this.picked ?? this.pointedAt;
  }

  pick(worker) {
    Object.assign(this, { picked: worker, pointedAt: null });
    this.list.value = worker ?? "";
    this.counters.textContent = worker === null ? "" : describeWorker(this.run, worker).join("; ");
    this.timeline.outline(worker);
    if (worker !== null) this.timeline.reveal(worker);
    this.changed();
  }

  toggle(worker) {
    this.pick(worker === this.picked ? null : worker);
  }

  // Picks the next worker, or with -1 the one before.
  step(by) {
    const from = this.picked ?? (by > 0 ? -1 : this.run.workers.length);
    this.pick(clamp(from + by, 0, this.run.workers.length - 1));
  }

  preview(worker) {
    this.pointedAt = worker;
    this.changed();
  }
}

