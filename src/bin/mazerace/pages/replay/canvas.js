// What the pictures need of a canvas.

// Clears a canvas, and gives it a pixel for each of the screen's. The context counts CSS pixels.
function blank(canvas, width, height) {
  canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

// Averaged in squares of 2×2, a maze's lattice cannot beat against the screen's pixels.
function halve(image) {
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side / 2));
  // With an odd side, the squares would drift across the lattice.
  const even = new OffscreenCanvas(2 * width, 2 * height);
  even.getContext("2d").drawImage(image, 0, 0);
  const halved = new OffscreenCanvas(width, height);
  halved.getContext("2d").drawImage(even, 0, 0, width, height);
  return halved;
}

// Where an event is on a canvas. Its own `offsetX` is rounded, and a pixel can be many cells.
function pixelAt(canvas, { clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

