// The workers' colours, and those that the style sheet gives for a light or a dark page.

// None is red, which is the path's.
const FIRST_COLOURS = [
  [86, 170, 240], [250, 170, 60], [80, 200, 150], [190, 140, 235],
  [225, 215, 70], [245, 150, 195], [90, 215, 225], [185, 155, 120],
];

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

// Red, green and blue. Later workers step round the hues by the golden ratio, so neighbours differ.
function colourOf(worker) {
  if (worker < FIRST_COLOURS.length) return FIRST_COLOURS[worker];
  const hue = 0.6 + 5.1 * ((worker * 0.618034) % 1);
  const light = 155 + 15 * (worker % 3);
  return [0, 2.1, 4.2].map((peak) => Math.round(light + 70 * Math.cos(hue - peak)));
}

// The same colour, standing out further from the page.
function stressed(colour) {
  return colour.map((part) => (darkScheme.matches ? 0.45 * part + 140 : 1.2 * part - 105));
}

// A colour of the style sheet, as `#rrggbb`.
function themed(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

function partsOf(hex) {
  return hex.match(/\w\w/g).map((part) => parseInt(part, 16));
}

// A colour as a word of an `ImageData`.
function pixelOf([red, green, blue]) {
  return new Uint32Array(Uint8ClampedArray.of(red, green, blue, 255).buffer)[0];
}

