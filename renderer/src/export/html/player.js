const { reel, stage, picture, revealed, caption, back, play, forward, scrub, link, speed, simplify, fullscreen } =
  Object.fromEntries([...document.querySelectorAll("[id]")].map(element => [element.id, element]));
const pen = picture.getContext("2d");
const views = [], glyphs = [], planes = [];
let film;

// Reading what the renderer prepared.

const text = atob(reel.textContent), packed = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
const unpacked = new Response(packed).body.pipeThrough(new DecompressionStream("gzip"));
const bytes = new Uint8Array(await new Response(unpacked).arrayBuffer());
let cursor = 0;
const take = count => bytes.subarray(cursor, cursor += count);
const readers = {
  film: settings => film = settings,
  view: () => views.push({ frames: [], hotspots: [] }),
  glyph: path => glyphs.push(new Path2D(path)),
  hotspot: hotspot => views.at(-1).hotspots.push(hotspot),
  frame(step, caption, background, parts) {
    const { frames } = views.at(-1);
    const items = parts.flatMap(part => Array.isArray(part) ? frames.at(-1).items.slice(...part) : part);
    frames.push({ step, caption, background, items });
  },
  plane(number, plane) {
    const pixels = () => take(plane.width * plane.height);
    const layer = () => ({ ink: pixels(), low: pixels(), high: pixels() });
    planes[number] = { ...plane, base: pixels(), layers: Array.from({ length: plane.layers }, layer) };
  },
};
for (const decoder = new TextDecoder(); cursor < bytes.length;) {
  const [kind, ...values] = JSON.parse(decoder.decode(take(bytes.indexOf(10, cursor) + 1 - cursor)));
  readers[kind](...values);
}

// Drawing.

const slate = document.createElement("canvas");

function drawPlane(item) {
  const { width, height, palette, times, base, layers } = planes[item.plane];
  const now = times.indexOf(item.time), inks = base.slice(), image = new ImageData(width, height);
  for (const { ink, low, high } of layers) {
    for (let i = 0; i < inks.length; i++) if ((high[i] << 8 | low[i]) <= now) inks[i] = ink[i];
  }
  const opaque = Uint8Array.from({ length: 1024 }, (_, i) => i % 4 == 3 ? 255 : palette[i - (i >> 2)]);
  const colours = new Uint32Array(opaque.buffer), pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < inks.length; i++) pixels[i] = colours[inks[i]];
  Object.assign(slate, { width, height }).getContext("2d").putImageData(image, 0, 0);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(slate, item.x, item.y);
}

function outline(item) {
  const path = new Path2D(item.path), scale = item.size / film.em;
  for (const [glyph, x, y] of item.glyphs ?? []) {
    path.addPath(glyphs[glyph], { a: scale, d: scale, e: item.x + x * scale, f: item.y + y * scale });
  }
  return path;
}

function drawItem(item) {
  if ("plane" in item) return drawPlane(item);
  item.outline ??= outline(item);
  if (item.fill) {
    pen.fillStyle = item.fill;
    pen.fill(item.outline);
  }
  if (item.stroke) {
    [pen.strokeStyle, pen.lineWidth] = item.stroke;
    pen.setLineDash(item.stroke[2] ?? []);
    pen.stroke(item.outline);
  }
}

// What is on show.

const { frames } = views[0], last = frames.length - 1;
const state = { frame: 0, view: 0, chosen: null, blank: false, timer: null };
const present = ({ frames: [from, to] }) => from <= state.frame && state.frame < to;

function draw() {
  const frame = views[state.view].frames[state.frame];
  const fit = Math.min(stage.clientWidth / film.width, stage.clientHeight / film.height);
  picture.style.width = `${film.width * fit}px`;
  picture.width = Math.round(film.width * fit * devicePixelRatio);
  picture.height = Math.round(film.height * fit * devicePixelRatio);
  pen.scale(picture.width / film.width, picture.height / film.height);
  pen.lineCap = pen.lineJoin = "round";
  pen.fillStyle = frame.background;
  pen.fillRect(0, 0, film.width, film.height);
  const chosen = state.chosen && present(state.chosen) ? state.chosen : null;
  if (!state.blank) [...frame.items, ...chosen?.overlay ?? []].forEach(drawItem);
  revealed.hidden = !chosen;
  revealed.textContent = chosen?.label;
  picture.setAttribute("aria-label", frame.caption);
  if (caption.textContent != frame.caption) caption.textContent = frame.caption;
  scrub.value = state.frame;
  link.textContent = `Step ${frame.step}`;
  link.href = address();
  play.setAttribute("aria-pressed", state.timer != null);
  simplify.setAttribute("aria-pressed", state.view == 1);
}

/** The first frame, other than an in-between one, that is at or past a step. */
function frameOf(step) {
  const frame = frames.findIndex((frame, i) => i % film.stride == 0 && frame.step >= step);
  return frame < 0 ? last : frame;
}

/** `#step=7`; `#step=7.2` is two frames further into that step. */
function address() {
  const { step } = frames[state.frame], further = Math.ceil((state.frame - frameOf(step)) / film.stride);
  return `#step=${step}${further > 0 ? `.${further}` : ""}${state.view ? "&tree=simplified" : ""}`;
}

function show(changes) {
  Object.assign(state, { blank: false }, changes);
  state.frame = Math.max(0, Math.min(last, state.frame));
  draw();
}

// Browsers limit how often the address may change, so it waits until the frame rests.
let resting;
function go(changes) {
  clearTimeout(state.timer);
  show({ timer: null, ...changes });
  clearTimeout(resting);
  resting = setTimeout(() => history.replaceState(null, "", address()), 150);
}

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const [step, further] = (asked.get("step") ?? "").split(".").map(part => parseInt(part) || 0);
  const view = asked.get("tree") == "simplified" ? views.length - 1 : 0;
  clearTimeout(resting);
  clearTimeout(state.timer);
  show({ frame: frameOf(step) + (further ?? 0) * film.stride, view, chosen: null, timer: null });
}

/** Plays on to the frame `end`, keeping to the clock even if that skips frames. */
function playTo(end) {
  clearTimeout(state.timer);
  let [due, then] = [state.frame + 1, performance.now()];
  (function tick() {
    const now = performance.now();
    due += (now - then) / 1000 * film.fps * speed.value;
    then = now;
    if (due >= end) return go({ frame: end });
    state.timer = setTimeout(tick, 10);
    if (Math.floor(due) != state.frame) show({ frame: Math.floor(due) });
  })();
}

// Controls.

const nextOwn = () => Math.ceil(state.frame / film.stride) * film.stride;
forward.onclick = () => {
  state.frame = nextOwn();
  playTo(Math.min(last, state.frame + film.stride));
};
back.onclick = () => go({ frame: nextOwn() - film.stride });
play.onclick = () => {
  if (state.timer != null) return go({ frame: nextOwn() });
  if (state.frame == last) state.frame = -1;
  playTo(last);
};
scrub.oninput = () => go({ frame: Number(scrub.value) });
simplify.onclick = () => go({ view: (state.view + 1) % views.length, chosen: null });
fullscreen.onclick = () => document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

function hotspotAt({ offsetX, offsetY }) {
  const [x, y] = [offsetX, offsetY].map(offset => offset * film.width / picture.clientWidth);
  const away = ({ area: [left, top, w, h] }) => Math.max(Math.abs((x - left) / w - 0.5), Math.abs((y - top) / h - 0.5));
  return views[state.view].hotspots.filter(it => present(it) && away(it) <= 0.5).sort((a, b) => away(a) - away(b))[0];
}
picture.onpointermove = event => {
  const hotspot = hotspotAt(event);
  picture.style.cursor = hotspot ? "pointer" : "";
  picture.title = hotspot?.label ?? "";
};
picture.onclick = event => {
  const hotspot = hotspotAt(event);
  show({ chosen: hotspot == state.chosen ? null : hotspot });
};

// Presenters' clickers send Page Up and Page Down, and B or a full stop to blank the screen.
const blank = () => go({ blank: !state.blank });
const keys = {
  arrowright: forward.onclick, arrowdown: forward.onclick, pagedown: forward.onclick,
  arrowleft: back.onclick, arrowup: back.onclick, pageup: back.onclick,
  home: () => go({ frame: 0 }), end: () => go({ frame: last }), escape: () => show({ chosen: null }),
  " ": play.onclick, s: simplify.onclick, f: fullscreen.onclick, b: blank, ".": blank,
};
addEventListener("keydown", event => {
  const action = keys[event.key.toLowerCase()];
  const choosingSpeed = event.target == speed && ["ArrowUp", "ArrowDown"].includes(event.key);
  if (!action || choosingSpeed || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
addEventListener("hashchange", followAddress);
new ResizeObserver(draw).observe(stage);

const paper = frames[0].background;
document.documentElement.style.setProperty("--paper", paper);
document.documentElement.classList.toggle("dark", parseInt(paper.slice(3, 5), 16) < 128);
link.style.minWidth = `${5 + String(frames[last].step).length}ch`;
scrub.max = last;
simplify.hidden = views.length < 2;
fullscreen.hidden = !document.fullscreenEnabled;
followAddress();
