//! Whether the machine is on its battery, and whether anybody can see its screen. Where the platform
//! does not tell, it is on the mains and in sight.

#[cfg(wayland)]
pub use freedesktop::Power;

#[cfg(wayland)]
mod freedesktop {
    use crate::app::desktop::session;
    use x11rb::{
        protocol::dpms::{ConnectionExt, DPMSMode},
        rust_connection::RustConnection,
    };
    use zbus::{blocking::Connection, zvariant::OwnedValue};

    /// A flag on the system bus: its service, its object, its interface and its name.
    type Property = [&'static str; 4];

    const ON_BATTERY: Property = [
        "org.freedesktop.UPower",
        "/org/freedesktop/UPower",
        "org.freedesktop.UPower",
        "OnBattery",
    ];
    const LOCKED: Property = [
        "org.freedesktop.login1",
        "/org/freedesktop/login1/session/auto",
        "org.freedesktop.login1.Session",
        "LockedHint",
    ];

    /// The ways to ask.
    pub struct Power {
        bus: Option<Connection>,
        /// A Wayland compositor asks for no frames while a monitor is off, so only X11 must be asked.
        x11: Option<RustConnection>,
    }

    impl Power {
        /// Connects to whatever there is.
        pub fn connect() -> Self {
            let x11 = (!session::is_wayland()).then(|| x11rb::connect(None).ok()).flatten();
            Self { bus: Connection::system().ok(), x11: x11.map(|(connection, _)| connection) }
        }

        fn flag(&self, [service, object, interface, name]: Property) -> Option<bool> {
            let properties = Some("org.freedesktop.DBus.Properties");
            let bus = self.bus.as_ref()?;
            let reply =
                bus.call_method(Some(service), object, properties, "Get", &(interface, name));
            reply.ok()?.body().deserialize::<OwnedValue>().ok()?.try_into().ok()
        }

        /// Whether it runs on its battery.
        pub fn is_on_battery(&self) -> bool {
            self.flag(ON_BATTERY) == Some(true)
        }

        /// Whether the screen is locked or off.
        pub fn is_unseen(&self) -> bool {
            let monitors = self.x11.as_ref().and_then(|x11| x11.dpms_info().ok()?.reply().ok());
            monitors.is_some_and(|info| info.state && info.power_level != DPMSMode::ON)
                || self.flag(LOCKED) == Some(true)
        }
    }
}

/// The ways to ask.
#[cfg(any(windows, target_os = "macos"))]
pub struct Power;

#[cfg(any(windows, target_os = "macos"))]
impl Power {
    /// There is nothing to connect to.
    pub fn connect() -> Self {
        Self
    }

    /// Whether it runs on its battery.
    #[cfg(windows)]
    pub fn is_on_battery(&self) -> bool {
        use windows_sys::Win32::System::Power::{GetSystemPowerStatus, SYSTEM_POWER_STATUS};
        const OFFLINE: u8 = 0;
        let mut status = SYSTEM_POWER_STATUS::default();
        // SAFETY: it only fills in the struct that it is given.
        unsafe { GetSystemPowerStatus(&mut status) != 0 && status.ACLineStatus == OFFLINE }
    }

    /// macOS is not asked.
    #[cfg(target_os = "macos")]
    pub fn is_on_battery(&self) -> bool {
        false
    }

    /// Neither is asked. macOS says that a window is hidden, which stops a wallpaper too.
    pub fn is_unseen(&self) -> bool {
        false
    }
}
