//! The machine's time of day, and how its user counts the hours.

use crate::player::LocalTime;
use jiff::{Timestamp, Zoned, civil::Time, tz::TimeZone};
use std::sync::LazyLock;

static IS_TWELVE_HOUR: LazyLock<bool> = LazyLock::new(is_twelve_hour);

/// The machine's clock, but with `time` as the time of day.
pub fn at(time: Time) -> LocalTime {
    LocalTime {
        instant: Timestamp::now().as_duration().as_secs_f64(),
        of_day: time.duration_since(Time::midnight()).as_secs_f64(),
        is_twelve_hour: *IS_TWELVE_HOUR,
    }
}

/// The machine's clock, in the system's time zone.
pub fn now() -> LocalTime {
    at(Zoned::now().time())
}

/// The moment so many `milliseconds` after 1970, such as `3 May, 14:05`. One in another year has that
/// in place of its time.
pub fn date_text(milliseconds: u64) -> String {
    let moment = Timestamp::from_millisecond(milliseconds as i64).unwrap_or_default();
    let moment = moment.to_zoned(TimeZone::system());
    let format = match *IS_TWELVE_HOUR {
        _ if moment.year() != Zoned::now().year() => "%-d %b %Y",
        true => "%-d %b, %-I:%M %P",
        false => "%-d %b, %H:%M",
    };
    moment.strftime(format).to_string()
}

/// GNOME has a setting of its own. Elsewhere the locale's format for times tells.
#[cfg(unix)]
fn is_twelve_hour() -> bool {
    let mut ask_gnome = std::process::Command::new("gsettings");
    ask_gnome.args(["get", "org.gnome.desktop.interface", "clock-format"]);
    if let Some(Ok(answer)) = super::session::is("gnome").then(|| ask_gnome.output()) {
        return answer.stdout.starts_with(b"'12h");
    }
    // SAFETY: the locale is this thread's only until the format has been copied, and is then freed.
    let format = unsafe {
        let locale = libc::newlocale(libc::LC_TIME_MASK, c"".as_ptr(), std::ptr::null_mut());
        if locale.is_null() {
            return false;
        }
        let before = libc::uselocale(locale);
        let format =
            std::ffi::CStr::from_ptr(libc::nl_langinfo(libc::T_FMT)).to_string_lossy().into_owned();
        libc::uselocale(before);
        libc::freelocale(locale);
        format
    };
    ["%I", "%l", "%r"].iter().any(|twelve| format.contains(twelve))
}

/// In the user's format for times, `h` is the hour out of 12 and `H` out of 24.
#[cfg(windows)]
fn is_twelve_hour() -> bool {
    use windows_sys::Win32::Globalization::{GetLocaleInfoEx, LOCALE_SSHORTTIME};
    let mut format = [0_u16; 80];
    // SAFETY: the buffer is as long as is said, and a null name means the user's own locale.
    unsafe {
        GetLocaleInfoEx(
            std::ptr::null(),
            LOCALE_SSHORTTIME,
            format.as_mut_ptr(),
            format.len() as i32,
        )
    };
    format.contains(&b'h'.into())
}
