// Runs before the page first paints, so that a site's decoration never flashes the page's own colours.
{
  const flags = new URLSearchParams(location.search);
  const root = document.documentElement;
  const isEmbedded = flags.has("embed");
  root.toggleAttribute("data-embed", isEmbedded);
  root.toggleAttribute("data-passive", isEmbedded && flags.has("passive"));

  /** @param {string} preset */
  const posterOf = (preset) => `url(posters/${preset}.webp)`;

  /** A link has no picture. A lamp borrows that of its kind, and any other scene shows its own background. */
  async function showLink() {
    const packed = atob(location.hash.slice(1).replace(/[^\w-].*/, "").replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([Uint8Array.from(packed, (byte) => byte.charCodeAt(0))]).stream();
    // The settings come before any pictures, so the first piece will do, however large the rest is.
    const { value } = await stream.pipeThrough(new DecompressionStream("deflate")).getReader().read();
    const scene = new TextDecoder().decode(value);
    const colors = /background = .*/.exec(scene)?.[0].match(/#[\da-f]{3,6}/gi);
    if (scene.includes("lamp3d")) {
      root.style.setProperty("--poster", posterOf(scene.includes('"tank"') ? "tank" : "lamp3d"));
      root.toggleAttribute("data-other-colors", true);
    } else if (colors) {
      root.style.setProperty("--poster", `linear-gradient(${colors[0]}, ${colors.at(-1)})`);
    }
  }

  // A picture would hide the site behind a transparent one.
  if (!flags.has("kept") && !(isEmbedded && flags.has("transparent"))) {
    const preset = /^\w[\w-]*/.exec(flags.get("scene") || "goo")?.[0].toLowerCase() ?? "goo";
    root.style.setProperty("--poster", posterOf(preset));
    // The program says what is wrong with a link that cannot be read.
    if (/^#e[\w-]/.test(location.hash)) showLink().catch(() => undefined);
  }
}
