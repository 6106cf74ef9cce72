"""Ways to see what a page shows."""

from base64 import b64encode

# The colours of a replay's first three workers, and of its path.
WORKERS = [[86, 170, 240], [250, 170, 60], [80, 200, 150]]
PATH = [209, 0, 44]

PIXELS = """async (canvas, colours) => {
  await new Promise(requestAnimationFrame);
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  return colours.map((colour) => {
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
      count += colour.every((part, j) => Math.abs(data[i + j] - part) < 12);
    }
    return count;
  });
}"""

# The mean of a PNG's channels.
BRIGHTNESS = """async (base64) => {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const copy = new OffscreenCanvas(image.width, image.height).getContext("2d");
  copy.drawImage(image, 0, 0);
  const { data } = copy.getImageData(0, 0, image.width, image.height);
  return data.reduce((sum, part, i) => sum + (i % 4 < 3 ? part : 0), 0) / (0.75 * data.length);
}"""


def pixels(page, colours, panel=0):
    """How many pixels of a replay's maze have each colour."""
    return page.locator(".maze").nth(panel).evaluate(PIXELS, colours)


def workers_shown(page):
    return [worker for worker, count in enumerate(pixels(page, WORKERS)) if count]


def picture(page, panel=0):
    script = "canvas => new Promise(requestAnimationFrame).then(() => canvas.toDataURL())"
    return page.locator(".maze").nth(panel).evaluate(script)


def brightness(element):
    """From 0 for an element that shows black to 255 for one that shows white."""
    return element.page.evaluate(BRIGHTNESS, b64encode(element.screenshot()).decode())
