// Starts goolamp, hides its windows, and shows them in every background. Each window's title says which part of
// the desktop it is for, as "left,top,width,height". All else is goolamp's own business.

import Clutter from "gi://Clutter";
import Gio from "gi://Gio";
import GLib from "gi://GLib";
import Meta from "gi://Meta";
import { BackgroundManager } from "resource:///org/gnome/shell/ui/background.js";
import * as Main from "resource:///org/gnome/shell/ui/main.js";

const SIGTERM = 15;
/** A goolamp that ends is started again after a wait, which doubles up to this many seconds while it keeps ending. */
const LONGEST_WAIT = 64;

/** Shows the part of a window that belongs on one monitor, at whatever size its background has. */
class View {
  /** @param {any} background @param {number} monitor */
  constructor(background, monitor) {
    this.monitor = monitor;
    this.clone = new Clutter.Clone({ visible: false });
    this.frame = new Clutter.Actor({ clip_to_allocation: true, width: 1, height: 1 });
    this.frame.add_child(this.clone);
    // This asks for no room, since that would stretch the overview.
    this.holder = new Clutter.Actor({ width: 0, height: 0 });
    this.holder.add_child(this.frame);
    background.add_child(this.holder);
    this.background = background;
  }

  /** @param {any[]} windows @param {boolean} isSeen */
  update(windows, isSeen) {
    const monitor = Main.layoutManager.monitors[this.monitor];
    const placed = windows.map((window) => ({ window, place: window.title.split(",").map(Number) }));
    const holdsMonitor = (/** @type {number[]} */ [x, y, width, height]) =>
      monitor && x <= monitor.x && monitor.x < x + width && y <= monitor.y && monitor.y < y + height;
    const own = placed.find(({ place }) => holdsMonitor(place));
    // The shell asks a window for no frames while no clone of it shows.
    this.clone.set({ source: own?.window.get_compositor_private() ?? null, visible: isSeen && Boolean(own) });
    if (!own) return;
    const [x, y, width, height] = own.place;
    this.clone.set({ x: x - monitor.x, y: y - monitor.y, width, height });
    this.frame.set({ width: monitor.width, height: monitor.height });
    this.fit();
  }

  fit() {
    const box = this.background.get_allocation_box();
    if (box.get_width() > 0) this.frame.set_scale(box.get_width() / this.frame.width, box.get_height() / this.frame.height);
  }
}

/** Whether a window hides all of the monitor with this number. @param {number} monitor */
function isCovered(monitor) {
  const hides = (/** @type {any} */ window) =>
    window.get_monitor() === monitor &&
    window.showing_on_its_workspace() &&
    !window.skip_taskbar &&
    (window.fullscreen || (window.maximized_horizontally && window.maximized_vertically));
  return !Main.overview.visible && global.workspace_manager.get_active_workspace().list_windows().some(hides);
}

export default class Wallpaper {
  /** @type {any} */ client;
  /** @type {any} */ process;
  /** @type {any} */ makeBackground;

  /** @param {{path: string}} metadata */
  constructor({ path }) {
    this.path = path;
    /** @type {any[]} */ this.windows = [];
    /** @type {Set<View>} */ this.views = new Set();
    /** @type {Set<number>} */ this.timers = new Set();
    this.wait = 1;
  }

  /** The shell disables it while the screen is locked, so it then costs nothing. */
  enable() {
    const wallpaper = this;
    const make = (this.makeBackground = BackgroundManager.prototype._createBackgroundActor);
    BackgroundManager.prototype._createBackgroundActor = function () {
      const background = make.call(this);
      wallpaper.addView(background, this._monitorIndex);
      return background;
    };
    Main.layoutManager._updateBackgrounds();

    const update = () => this.update();
    global.window_manager.connectObject("map", (/** @type {any} */ _, /** @type {any} */ actor) => this.adopt(actor.meta_window), this);
    for (const signal of ["size-changed", "minimize", "unminimize", "destroy", "switch-workspace"]) {
      global.window_manager.connectObject(signal, () => this.after(0, update), this);
    }
    global.display.connectObject("restacked", update, "window-entered-monitor", update, this);
    Main.overview.connectObject("showing", update, "hidden", update, this);
    Main.layoutManager.connectObject("monitors-changed", () => this.process?.send_signal(SIGTERM), this);
    this.start();
  }

  disable() {
    BackgroundManager.prototype._createBackgroundActor = this.makeBackground;
    for (const source of [global.window_manager, global.display, Main.overview, Main.layoutManager]) source.disconnectObject(this);
    for (const timer of this.timers) GLib.source_remove(timer);
    this.timers.clear();
    for (const view of this.views) {
      view.background.disconnectObject(this);
      view.holder.destroy();
    }
    this.views.clear();
    this.process?.send_signal(SIGTERM);
    this.process = this.client = null;
    this.windows = [];
  }

  /** @param {number} seconds @param {() => void} work */
  after(seconds, work) {
    const timer = GLib.timeout_add(GLib.PRIORITY_DEFAULT_IDLE, 1000 * seconds, () => {
      this.timers.delete(timer);
      work();
      return GLib.SOURCE_REMOVE;
    });
    this.timers.add(timer);
  }

  start() {
    const monitors = Main.layoutManager.monitors.map((/** @type {any} */ own) => [own.x, own.y, own.width, own.height].join());
    const launcher = new Gio.SubprocessLauncher({});
    // The context came with GNOME 44.
    this.client = Meta.WaylandClient.new(...[global.context, launcher].slice(-Meta.WaylandClient.new.length));
    const process = (this.process = this.client.spawnv(global.display, ["sh", `${this.path}/start.sh`, monitors.join(":")]));
    const started = Date.now();
    process.wait_async(null, () => {
      if (process !== this.process) return;
      this.process = null;
      this.wait = Date.now() - started > 1000 * LONGEST_WAIT ? 1 : Math.min(2 * this.wait, LONGEST_WAIT);
      this.after(this.wait, () => this.start());
    });
  }

  /** @param {any} window */
  adopt(window) {
    if (window.get_client_type() !== Meta.WindowClientType.WAYLAND || !this.client?.owns_window(window)) return;
    window.get_compositor_private().remove_all_transitions();
    window.connect("unmanaging", () => {
      this.windows = this.windows.filter((own) => own !== window);
      this.update();
    });
    // In any other order, or any sooner, it can stay over everything.
    this.after(0, () => {
      if (!window.get_compositor_private()) return;
      Main.wm.skipNextEffect(window.get_compositor_private());
      window.minimize();
      this.client.hide_from_window_list(window);
      this.windows.push(window);
      this.update();
    });
  }

  /** @param {any} background @param {number} monitor */
  addView(background, monitor) {
    const view = new View(background, monitor);
    this.views.add(view);
    background.connectObject("notify::allocation", () => view.fit(), "destroy", () => this.views.delete(view), this);
    view.update(this.windows, !isCovered(monitor));
  }

  update() {
    for (const view of this.views) view.update(this.windows, !isCovered(view.monitor));
  }
}
