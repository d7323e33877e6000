// One desktop's wallpaper: the part of one of goolamp's windows that belongs on this screen.

import QtQuick
import QtQuick.Window
import QtWayland.Compositor
import org.kde.plasma.plasmoid
import org.kde.taskmanager
import "."

WallpaperItem {
    id: root

    readonly property rect area: Qt.rect(Screen.virtualX, Screen.virtualY, Screen.width, Screen.height)
    readonly property var shown: Host.windows.find(own => {
        const place = placeOf(own);
        return place.left <= area.x && area.x < place.right && place.top <= area.y && area.y < place.bottom;
    })
    readonly property rect place: shown ? placeOf(shown) : area

    function placeOf(own) {
        const [x, y, width, height] = own.toplevel.title.split(",").map(Number);
        return Qt.rect(x || 0, y || 0, width || 0, height || 0);
    }

    clip: true
    Component.onCompleted: Host.users++
    // A window whose output has gone is never asked for another frame, so goolamp starts afresh.
    Component.onDestruction: {
        Host.users--;
        Host.stop();
    }

    Rectangle {
        anchors.fill: parent
        color: "black"
    }

    // This must come before the output, so that the two are destroyed in a safe order.
    WaylandQuickItem {
        x: root.place.x - root.area.x
        y: root.place.y - root.area.y
        width: root.place.width
        height: root.place.height
        // goolamp is asked for no frames while no view has its surface.
        surface: root.shown && covering.count === 0 ? root.shown.surface : null
        output: display
        inputEventsEnabled: false
        touchEventsEnabled: false
        focusOnClick: false
        enabled: false
    }

    WaylandOutput {
        id: display
        compositor: Host.compositor
        window: root.Window.window
        sizeFollowsWindow: true
    }

    VirtualDesktopInfo {
        id: desktops
    }

    TasksModel {
        id: covering
        groupMode: TasksModel.GroupDisabled
        screenGeometry: root.area
        virtualDesktop: desktops.currentDesktop
        filterByScreen: true
        filterByVirtualDesktop: true
        filterHidden: true
        filterMinimized: true
        filterNotMaximized: true
    }
}
