//! Older OpenGL, and more than one monitor.

use crate::{
    desktop::{Desktop, Display, eventually},
    goolamp, output_of,
};
use std::fs;

#[test]
fn every_preset_draws_on_gl_es_3_and_gl_3_3_and_4_1_as_on_vulkan() {
    for name in goolamp::Scene::presets() {
        let render = || {
            goolamp(&format!(
                "render {name} -o - --size 96x54 --at 0.3 --now 10:09:00 --set goo.random=9"
            ))
        };
        let expected = output_of(&mut render());
        // wgpu takes OpenGL ES where there is no OpenGL 3.3.
        for (desktop, shading) in [("3.1", "140"), ("3.3", "330"), ("4.1", "410")] {
            let mut command = render();
            command.env("WGPU_BACKEND", "gl").env("MESA_GLES_VERSION_OVERRIDE", "3.0");
            command
                .env("MESA_GL_VERSION_OVERRIDE", desktop)
                .env("MESA_GLSL_VERSION_OVERRIDE", shading);
            // No card of that age has this, and wgpu takes it to mean that GLSL has `layout(binding)`.
            command.env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader");
            if desktop == "3.1" {
                command.env_remove("MESA_GLSL_VERSION_OVERRIDE");
            }
            let apart = output_of(&mut command)
                .iter()
                .zip(&expected)
                .filter(|(a, b)| a.abs_diff(**b) > 3)
                .count();
            assert!(apart < 60, "{name} on {desktop}: {apart}");
        }
    }
}

/// The window's left, top, right and bottom, on monitors of 1024x768 and 800x600 side by side.
fn window_on_two_monitors(arguments: &str, last_window: &str) -> [i32; 4] {
    let desktop = Desktop::open_on(Display::with_two_monitors(), arguments, |command, home| {
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        fs::create_dir_all(home.join(".config/goolamp")).unwrap();
        fs::write(home.join(".config/goolamp/last.toml"), "[goo]").unwrap();
        fs::write(home.join(".config/goolamp/window.json"), last_window).unwrap();
    });
    eventually("the window has its size", || {
        let bounds @ [left, _, right, _] = desktop.display.bounds_of(&desktop.window);
        (arguments.contains("fullscreen") == (right - left > 400)).then_some(bounds)
    })
}

#[test]
fn monitor_picks_each_monitor_and_resume_never_opens_off_screen() {
    let window = |arguments: &str| {
        window_on_two_monitors(&format!("classic --size 320x180 {arguments}"), "")
    };
    assert!(window("--monitor 0")[2] < 1024 && window("--monitor 1")[0] >= 1024);
    assert_eq!(window("--monitor 0 --fullscreen"), [0, 0, 1024, 768]);
    assert_eq!(window("--monitor 1 --fullscreen"), [1024, 0, 1824, 600]);
    // On the second monitor; in the corner that no monitor covers; and on one that has gone.
    for position in ["[1200, 100]", "[1500, 590]", "[5000, 90]"] {
        let last =
            format!(r#"{{"size": [320, 180], "position": {position}, "fullscreen": false}}"#);
        let [left, top, right, bottom] = window_on_two_monitors("--resume", &last);
        // The window manager's frame shifts it a little.
        assert!(
            left >= 1024 && top >= 0 && right <= 1824 + 5 && bottom <= 600 + 30,
            "{position}: {right}, {bottom}"
        );
    }
}
