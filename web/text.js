// The browser as a typesetter, for src/drawing/text/browser.rs. Lengths are in ems unless they say otherwise.
// It is built into the program, and so imports nothing.

/** The pixels to an em at which text is measured. */
const EM = 100;
const GRAPHEMES = new Intl.Segmenter();
const UTF8 = new TextEncoder();

const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d", { willReadFrequently: true }));
/** A canvas breaks no lines and finds no direction, so this is laid out, unseen, to learn those. */
const galley = Object.assign(document.createElement("div"), { dir: "auto" });
Object.assign(galley.style, { position: "fixed", visibility: "hidden", whiteSpace: "pre-wrap", lineBreak: "strict" });
// Chinese, Japanese and Korean share letters that each writes in its own way.
galley.lang = pen.canvas.lang = navigator.language;

/** The built-in families, and then those in use, as CSS names them. @type {string[]} */
const builtIn = [];
let families = "";
let spacing = 0;

/** @param {string} family */
const quoted = (family) => `"${CSS.escape(family)}"`;

/** @param {string} family @param {Uint8Array} bytes */
export function addFont(family, bytes) {
  document.fonts.add(new FontFace(family, bytes.slice(), { weight: "bold" }));
  builtIn.push(quoted(family));
}

/** Puts `family` before the built-in ones, and adds `room` between letters. @param {string | undefined} family @param {number} room */
export function setType(family, room) {
  families = [...(family === undefined ? [] : [quoted(family)]), ...builtIn, "sans-serif"].join();
  spacing = room;
}

/** @param {string} line @param {string} list of families */
function widthIn(line, list) {
  pen.font = `bold ${EM}px ${list}`;
  pen.letterSpacing = `${spacing * EM}px`;
  return pen.measureText(line).width / EM;
}

/** @param {string} line */
export const measure = (line) => widthIn(line, families);

/** A family that is here changes the width of some text, whatever stands behind it. @param {string} name */
export const hasFamily = (name) => ["monospace", "serif"].some((usual) => widthIn("Wil 1", `${quoted(name)},${usual}`) !== widthIn("Wil 1", usual));

/** What `read` finds while `text` is laid out. @template T @param {string} text @param {() => T} read */
function laidOut(text, read) {
  galley.textContent = text;
  document.body.append(galley);
  const found = read();
  galley.remove();
  return found;
}

/** @param {string} text */
export const isRightToLeft = (text) => laidOut(text, () => getComputedStyle(galley).direction === "rtl");

/** The byte at which each line after the first starts, in UTF-8. @param {string} paragraph @param {number} width @param {boolean} breaksWords */
export function lineStarts(paragraph, width, breaksWords) {
  /** Lines are set so far apart that no tall letter seems to be on another. */
  const PITCH = 4;
  const overflowWrap = breaksWords ? "anywhere" : "normal";
  Object.assign(galley.style, { font: `bold ${EM}px/${PITCH} ${families}`, letterSpacing: `${spacing}em`, width: `${width}em`, overflowWrap });
  return laidOut(paragraph, () => {
    const starts = [];
    const range = new Range();
    const { top } = galley.getBoundingClientRect();
    for (const { index, segment } of GRAPHEMES.segment(paragraph)) {
      range.setStart(galley.childNodes[0], index);
      range.setEnd(galley.childNodes[0], index + segment.length);
      const row = Math.floor((range.getBoundingClientRect().bottom - top) / (PITCH * EM));
      if (row > starts.length) starts.push(UTF8.encode(paragraph.slice(0, index)).length);
    }
    return starts;
  });
}

/**
 * The RGBA bytes of `line`. All lengths are in pixels, as `Strip` describes them.
 * @param {string} line @param {Uint16Array} size @param {Float32Array} origin @param {number} em @param {number} stroke @param {number} ink
 */
export function draw(line, [width, height], [left, baseline], em, stroke, ink) {
  const color = `rgb(${ink} ${ink} ${ink})`;
  Object.assign(pen.canvas, { width, height });
  Object.assign(pen, { font: `bold ${em}px ${families}`, letterSpacing: `${spacing * em}px`, textAlign: "left" });
  Object.assign(pen, { fillStyle: color, strokeStyle: color, lineWidth: stroke, lineJoin: "round" });
  pen.direction = isRightToLeft(line) ? "rtl" : "ltr";
  if (stroke > 0) pen.strokeText(line, left, baseline);
  pen.fillText(line, left, baseline);
  return new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer);
}
