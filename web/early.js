// Runs before the page first paints, so that a site's decoration never flashes the page's own colours.
{
  const flags = new URLSearchParams(location.search);
  const root = document.documentElement;
  const isEmbedded = flags.has("embed");
  root.toggleAttribute("data-embed", isEmbedded);
  root.toggleAttribute("data-passive", isEmbedded && flags.has("passive"));

  // Only a preset has a picture, and a picture would hide the site behind a transparent one.
  const preset = /^\w+/.exec(flags.get("scene") || "goo")?.[0].toLowerCase();
  const isPreset = !location.hash.startsWith("#eN") && !flags.has("kept");
  if (preset && isPreset && !(isEmbedded && flags.has("transparent"))) {
    root.style.setProperty("--poster", `url(posters/${preset}.webp)`);
  }
}
