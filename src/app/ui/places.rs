//! The panel's page for the desktop: where goolamp runs besides its window, and how.

use super::{buttons, view::View};
use crate::app::{
    desktop_state::{AtLogin, DesktopRequest, Pace, Preferences},
    events::Intent,
};
use egui::Ui;

/// Draws it, and adds what the user asks for to `intents`.
pub fn show(ui: &mut Ui, view: &View, intents: &mut Vec<Intent>) {
    let mut preferences = view.desktop.preferences.clone();
    buttons::card(ui, |ui| {
        intents.extend(wallpaper(ui, view).map(Intent::Desktop));
        if view.desktop.no_wallpaper.is_none() && !cfg!(target_os = "macos") {
            preferences.spans ^= titled_switch(
                ui,
                "Across all monitors",
                "One picture, and not one on each.",
                preferences.spans,
            );
        }
    });
    buttons::card(ui, |ui| widget(ui, view, intents));
    buttons::card(ui, |ui| intents.extend(screensaver(ui, view).map(Intent::Desktop)));
    buttons::card(ui, |ui| intents.extend(login(ui, view).map(Intent::Desktop)));

    buttons::heading(ui, "While it is left on");
    buttons::card(ui, |ui| power(ui, &mut preferences));
    buttons::card(ui, |ui| round(ui, view, &mut preferences));
    if preferences != view.desktop.preferences {
        intents.push(Intent::Desktop(DesktopRequest::Prefer(preferences)));
    }
}

/// A `title` with a switch, over a line of `detail`. Says whether the user has flipped it.
fn titled_switch(ui: &mut Ui, title: &str, detail: &str, is_on: bool) -> bool {
    ui.spacing_mut().item_spacing.y = 2.0;
    let (label, is_flipped) = egui::Sides::new().height(26.0).show(
        ui,
        |ui| {
            ui.add(egui::Label::new(egui::RichText::new(title).strong()).sense(egui::Sense::CLICK))
        },
        |ui| buttons::switch(ui, title, is_on),
    );
    ui.label(egui::RichText::new(detail).small().weak());
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.add_space(2.0);
    is_flipped || label.clicked()
}

/// A `title` that has no switch on this desktop, over the `reason`.
fn unavailable(ui: &mut Ui, title: &str, reason: &str) {
    ui.weak(format!("{title}: not on this desktop"));
    ui.label(egui::RichText::new(reason.replace('`', "")).small().weak());
}

fn wallpaper(ui: &mut Ui, view: &View) -> Option<DesktopRequest> {
    let desktop = &view.desktop;
    if let Some(reason) = desktop.no_wallpaper.as_ref().filter(|_| !desktop.has_wallpaper) {
        unavailable(ui, "Wallpaper", reason);
        return None;
    }
    let goes_round = desktop.preferences.goes_round;
    let is_this = desktop.wallpaper_scene.as_ref().is_some_and(|(id, _)| *id == view.origin.id)
        && !goes_round;
    let detail = match &desktop.wallpaper_scene {
        _ if !desktop.has_wallpaper => "This scene, behind your windows.".to_owned(),
        _ if goes_round => "On. It goes round your scenes.".to_owned(),
        _ if is_this => "On. It follows the changes that you make to this scene.".to_owned(),
        Some((_, title)) => format!("On. It shows {title}."),
        None => "On. It shows another scene.".to_owned(),
    };
    if titled_switch(ui, "Set as wallpaper", &detail, desktop.has_wallpaper) {
        return Some(DesktopRequest::Wallpaper(!desktop.has_wallpaper));
    }
    let can_change = desktop.has_wallpaper && !is_this;
    (can_change && ui.button("Show this scene instead").clicked())
        .then_some(DesktopRequest::Wallpaper(true))
}

fn widget(ui: &mut Ui, view: &View, intents: &mut Vec<Intent>) {
    let is_another = view.desktop.has_widget && !view.is_widget;
    let detail = match (view.is_widget, is_another) {
        (true, _) => "On. Switch it off to have a window again.",
        (_, true) => "On. One stands on your desktop.",
        _ => "Turns this window into a small ornament with no frame.",
    };
    if titled_switch(ui, "Put on the desk", detail, view.is_widget || is_another) {
        if view.is_widget && view.desktop.at_login == Some(AtLogin::Widget) {
            intents.push(Intent::Desktop(DesktopRequest::AtLogin(None)));
        }
        intents.push(if is_another {
            Intent::Desktop(DesktopRequest::StopWidget)
        } else {
            Intent::ToggleWidget
        });
    }
    match view.is_on_top {
        _ if !view.is_widget => {}
        Some(is_on) => {
            let flips = buttons::row(ui, "On top", |ui, _| buttons::switch(ui, "On top", is_on));
            intents.extend(flips.then_some(Intent::ToggleOnTop));
        }
        None => _ = ui.weak("To keep it on top, use your desktop's window menu."),
    }
}

fn screensaver(ui: &mut Ui, view: &View) -> Option<DesktopRequest> {
    let is_on = view.desktop.has_screensaver;
    if let Some(reason) = &view.desktop.no_screensaver {
        unavailable(ui, "Screensaver", reason);
        let removes = is_on && ui.button("Take goolamp out of xscreensaver").clicked();
        return removes.then_some(DesktopRequest::Screensaver(false));
    }
    let detail = if is_on {
        "On. It is in your list of screensavers."
    } else {
        "Adds this scene to your screensavers."
    };
    if titled_switch(ui, "Use as screensaver", detail, is_on) {
        return Some(DesktopRequest::Screensaver(!is_on));
    }
    (is_on && ui.button("Use this scene for it").clicked())
        .then_some(DesktopRequest::Screensaver(true))
}

fn login(ui: &mut Ui, view: &View) -> Option<DesktopRequest> {
    let desktop = &view.desktop;
    let detail = match desktop.at_login {
        Some(AtLogin::Widget) if desktop.no_wallpaper.is_some() => {
            "On. The desk lamp starts when you log in."
        }
        Some(_) => "On. When you log in, it starts:",
        None => "Brings the wallpaper or the desk lamp back each day.",
    };
    if titled_switch(ui, "Start at login", detail, desktop.at_login.is_some()) {
        let in_use = if desktop.has_wallpaper { AtLogin::Wallpaper } else { AtLogin::Widget };
        return Some(DesktopRequest::AtLogin(desktop.at_login.is_none().then_some(in_use)));
    }
    let mut what = desktop.at_login.filter(|_| desktop.no_wallpaper.is_none())?;
    let options = [("As wallpaper", AtLogin::Wallpaper), ("On the desk", AtLogin::Widget)];
    buttons::choose(ui, &options, &mut what).then_some(DesktopRequest::AtLogin(Some(what)))
}

fn power(ui: &mut Ui, preferences: &mut Preferences) {
    let paces = [("Carry on", Pace::Full), ("Slow down", Pace::Slow), ("Stop", Pace::Stop)];
    buttons::row(ui, "On battery", |ui, _| {
        buttons::choose(ui, &paces, &mut preferences.on_battery)
    });
    let [start, end] = preferences.night.to_array();
    let detail = format!("From {start}:00 to {end}:00.");
    preferences.dims_at_night ^=
        titled_switch(ui, "Dim at night", &detail, preferences.dims_at_night);
    if preferences.dims_at_night {
        for (label, hour) in ["From", "Until"].into_iter().zip(preferences.night.as_mut()) {
            buttons::row(ui, label, |ui, id| {
                ui.add(egui::Slider::new(hour, 0..=23)).labelled_by(id)
            });
        }
    }
}

fn round(ui: &mut Ui, view: &View, preferences: &mut Preferences) {
    let scenes = &view.catalog.mine;
    let detail = match scenes.is_empty() {
        true => "Keep some scenes, and the wallpaper can show them in turn.",
        false => "The wallpaper shows your own scenes in turn.",
    };
    ui.add_enabled_ui(preferences.goes_round || !scenes.is_empty(), |ui| {
        preferences.goes_round ^=
            titled_switch(ui, "Go round my scenes", detail, preferences.goes_round);
    });
    if !preferences.goes_round {
        return;
    }
    let lengths = [("1 min", 1.0), ("15 min", 15.0), ("Hour", 60.0), ("Day", 1440.0)];
    buttons::row(ui, "Each for", |ui, _| {
        buttons::choose(ui, &lengths, &mut preferences.minutes_each)
    });
    for scene in scenes {
        let mut is_in = !preferences.left_out.contains(&scene.origin.title);
        if ui.checkbox(&mut is_in, &scene.origin.title).changed() {
            preferences.left_out.retain(|name| *name != scene.origin.title);
            preferences.left_out.extend((!is_in).then(|| scene.origin.title.clone()));
        }
    }
}
