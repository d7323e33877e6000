// A tiny Wayland compositor whose one client is goolamp. It is a singleton, and lasts as long as Plasma does:
// destroying a compositor with its wallpaper takes plasmashell down.

pragma Singleton
import QtQuick
import QtWayland.Compositor
import QtWayland.Compositor.XdgShell
import org.kde.plasma.plasma5support

QtObject {
    id: host

    // How many desktops show the wallpaper.
    property int users: 0
    // goolamp's windows. Each one's title says which part of the desktop it is for, as "left,top,width,height".
    property var windows: []
    readonly property string monitors: Array.from(Qt.application.screens, own => [own.virtualX, own.virtualY, own.width, own.height].join()).join(":") // qmllint disable missing-property
    // A goolamp that ends is started again after a wait, which doubles up to this while it keeps ending.
    readonly property int longestWaitMs: 64000
    readonly property int shortestWaitMs: 1000
    property double startedAt: 0

    onUsersChanged: {
        starter.interval = shortestWaitMs;
        starter.restart();
    }
    onMonitorsChanged: stop()

    function stop() {
        if (windows.length > 0)
            windows[0].surface.client.close();
    }

    function start() {
        const script = decodeURIComponent(String(Qt.resolvedUrl("../../start.sh")).replace("file://", ""));
        const quoted = `'${script.split("'").join("'\\''")}'`;
        startedAt = Date.now();
        // Mesa then hands over its frames in shared memory, so that no GPU's buffers enter plasmashell.
        runner.connectSource(`WAYLAND_DISPLAY=${compositor.socketName} MESA_VK_WSI_DEBUG=sw exec sh ${quoted} ${monitors} >/dev/null`);
    }

    readonly property Timer starter: Timer {
        onTriggered: {
            if (host.users === 0)
                host.stop();
            else if (host.runner.connectedSources.length === 0)
                host.start();
        }
    }

    readonly property DataSource runner: DataSource {
        engine: "executable"
        onNewData: source => {
            disconnectSource(source);
            const hasLasted = Date.now() - host.startedAt > host.longestWaitMs;
            host.starter.interval = hasLasted ? host.shortestWaitMs : Math.min(2 * host.starter.interval, host.longestWaitMs);
            host.starter.restart();
        }
    }

    readonly property WaylandCompositor compositor: WaylandCompositor {
        socketName: "goolamp-wallpaper"

        XdgShell {
            onToplevelCreated: (toplevel, xdgSurface) => {
                const own = { toplevel, surface: xdgSurface.surface };
                xdgSurface.surface.surfaceDestroyed.connect(() => host.windows = host.windows.filter(other => other !== own));
                host.windows = host.windows.concat([own]);
                if (host.users === 0)
                    Qt.callLater(host.stop);
            }
        }
    }
}
