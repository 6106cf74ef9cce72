// The clock that all the panels follow. It stands on whole frames, as the slider does, so a moment
// looks the same however it was reached.

// How long the whole replay takes at 1×.
const PLAY_MILLISECONDS = 12000;

class Clock {
  // While it plays: when it last moved on, and the frame that it came to, with its fraction.
  played = null;

  // The page opens on the result.
  constructor(frames, changed) {
    Object.assign(this, { frames, frame: frames, changed });
  }

  // From 0 to 1.
  get position() {
    return this.frame / this.frames;
  }

  get isPlaying() {
    return this.played !== null;
  }

  seek(frame) {
    this.frame = clamp(Math.round(frame), 0, this.frames);
    this.played = null;
    this.changed();
  }

  playOrPause() {
    if (this.isPlaying) return this.seek(this.frame);
    if (this.frame === this.frames) this.frame = 0;
    this.played = { at: performance.now(), frame: this.frame };
    this.changed();
  }

  tick(speed) {
    if (!this.isPlaying) return;
    const at = performance.now();
    const frame = this.played.frame + ((at - this.played.at) * speed * this.frames) / PLAY_MILLISECONDS;
    if (frame >= this.frames) return this.seek(this.frames);
    this.played = { at, frame };
    this.frame = Math.floor(frame);
    this.changed();
  }
}

