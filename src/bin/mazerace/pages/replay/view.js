// The part of the maze that is in sight. All the panels share one view, and its picture of the walls.

const MARGIN = 10;
const MOST_CELL_PIXELS = 48;

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

class View {
  zoom = 1;
  // Counts the changes, so that a layer can tell whether it is stale.
  version = 0;
  walls = document.createElement("canvas");

  constructor(recording) {
    this.recording = recording;
    this.centre = [recording.width / 2, recording.height / 2];
    this.halved = halve(recording.walls.image);
  }

  // Pixels across a cell.
  get scale() {
    return this.wholeScale * this.zoom;
  }

  resize(width, height) {
    this.size = [width, height];
    const [across, down] = this.size.map((side) => Math.max(1, side - 2 * MARGIN));
    this.wholeScale = Math.min(across / this.recording.width, down / this.recording.height);
    this.zoomBy(1);
  }

  toScreen(cell) {
    return cell.map((at, axis) => (at - this.centre[axis]) * this.scale + this.size[axis] / 2);
  }

  toMaze(pixel) {
    return pixel.map((at, axis) => (at - this.size[axis] / 2) / this.scale + this.centre[axis]);
  }

  // Keeps what is under the pixel `from` in its place, or moves it to `to`.
  //
  // The maze always covers the part of the screen that it has when it is whole. A zoom into any of
  // its cells keeps that true, so the bound never pulls the cell from under the pointer.
  zoomBy(factor, from = this.size.map((side) => side / 2), to = from) {
    const held = this.toMaze(from);
    this.zoom = clamp(this.zoom * factor, 1, Math.max(4, MOST_CELL_PIXELS / this.wholeScale));
    // Zooming in and out again leaves an error of rounding.
    if (this.zoom < 1 + 1e-9) this.zoom = 1;
    this.centre = [this.recording.width, this.recording.height].map((side, axis) => {
      const half = side / 2 / this.zoom;
      return clamp(held[axis] - (to[axis] - this.size[axis] / 2) / this.scale, half, side - half);
    });
    this.version++;
  }

  // Whether squares of `block` cells are smaller than the screen's pixels.
  isFine(block) {
    return block * this.scale * devicePixelRatio < 1;
  }

  // Draws an image that has a pixel for each square of `block` cells.
  place(context, image, block) {
    const [left, top] = this.toScreen([0, 0]);
    const side = block * this.scale;
    // A maze far longer than it is wide stays in sight.
    const extent = (cells) => Math.max(1, cells * this.scale);
    context.save();
    context.beginPath();
    context.rect(left, top, extent(this.recording.width), extent(this.recording.height));
    context.clip();
    context.imageSmoothingEnabled = side * devicePixelRatio < 2;
    context.imageSmoothingQuality = "medium";
    context.drawImage(image, left, top, extent(image.width * block), extent(image.height * block));
    context.restore();
  }

  drawWalls(context) {
    if (this.wallsVersion !== this.version) {
      const { image, block } = this.recording.walls;
      const isFine = this.isFine(block);
      const context = blank(this.walls, ...this.size);
      this.place(context, isFine ? this.halved : image, isFine ? 2 * block : block);
      this.wallsVersion = this.version;
    }
    context.save();
    // Walls too fine to make out would only dull the colours. Terrain shows at any scale.
    context.globalAlpha = clamp(0.1 + 0.2 * this.scale, this.recording.walls.terrain ? 0.6 : 0.25, 0.8);
    context.globalCompositeOperation = "multiply";
    context.drawImage(this.walls, 0, 0, ...this.size);
    context.restore();
  }
}

