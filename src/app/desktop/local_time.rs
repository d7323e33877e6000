//! The machine's time of day, and how its user counts the hours.

use crate::player::LocalTime;
use chrono::{DateTime, Datelike, Local, NaiveTime};
use std::{sync::LazyLock, time::UNIX_EPOCH};

static IS_TWELVE_HOUR: LazyLock<bool> = LazyLock::new(is_twelve_hour);

/// The machine's clock, but with `time` as the time of day.
pub fn at(time: NaiveTime) -> LocalTime {
    LocalTime {
        instant: UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64(),
        of_day: (time - NaiveTime::MIN).as_seconds_f64(),
        is_twelve_hour: || *IS_TWELVE_HOUR,
    }
}

/// The machine's clock, in the system's time zone.
pub fn now() -> LocalTime {
    at(Local::now().time())
}

/// The moment so many `milliseconds` after 1970, such as `3 May, 14:05`. One in another year has that
/// in place of its time.
pub fn date_text(milliseconds: u64) -> String {
    let moment = DateTime::from_timestamp_millis(milliseconds as i64).unwrap_or_default();
    let moment = moment.with_timezone(&Local);
    let format = match *IS_TWELVE_HOUR {
        _ if moment.year() != Local::now().year() => "%-d %b %Y",
        true => "%-d %b, %-I:%M %P",
        false => "%-d %b, %H:%M",
    };
    moment.format(format).to_string()
}

/// GNOME has a setting of its own. Elsewhere the locale's format for times tells.
#[cfg(wayland)]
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

/// An app has no `LANG`, so the system is asked. `j` stands for the hour as the user likes it.
#[cfg(target_os = "macos")]
fn is_twelve_hour() -> bool {
    use objc2_foundation::{NSDateFormatter, NSLocale, ns_string};
    // SAFETY: both calls only read their arguments.
    let pattern = unsafe {
        let locale = NSLocale::currentLocale();
        NSDateFormatter::dateFormatFromTemplate_options_locale(ns_string!("j"), 0, Some(&locale))
    };
    pattern.is_some_and(|pattern| counts_to_twelve(&pattern.to_string()))
}

/// In a pattern of Unicode's or of Windows, `h` and `K` are the hour out of 12. Words are in quotes.
#[cfg(any(test, windows, target_os = "macos"))]
fn counts_to_twelve(pattern: &str) -> bool {
    pattern.split('\'').step_by(2).any(|letters| letters.contains(['h', 'K']))
}

/// By the user's format for times.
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
    counts_to_twelve(&String::from_utf16_lossy(&format))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_h_in_a_word_is_no_hour() {
        let patterns = ["h a", "aK時", "hh:mm tt", "HH", "HH 'Uhr'", "HH 'h' mm"];
        assert_eq!(patterns.map(counts_to_twelve), [true, true, true, false, false, false]);
    }
}
