//! The functions of the scripts in `web/`, which describe them. `page.js` gathers them all.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub fn canvas() -> HtmlCanvasElement;
    #[wasm_bindgen(js_name = isEmbedded)]
    pub fn is_embedded() -> bool;
    #[wasm_bindgen(js_name = isTransparent)]
    pub fn is_transparent() -> bool;
    #[wasm_bindgen(js_name = isTouch)]
    pub fn is_touch() -> bool;
    #[wasm_bindgen(js_name = wantsStillness)]
    pub fn wants_stillness() -> bool;
    #[wasm_bindgen(js_name = isContextLost)]
    pub fn is_context_lost() -> bool;
    #[wasm_bindgen(js_name = randomSeed)]
    pub fn random_seed() -> u32;
    #[wasm_bindgen(js_name = secondsOfDay)]
    pub fn seconds_of_day() -> f64;
    #[wasm_bindgen(js_name = isTwelveHour)]
    pub fn is_twelve_hour() -> bool;
    pub async fn breathe();
    pub fn listen(largest_file: f64, deliver: &Closure<dyn FnMut(String, String, Vec<u8>)>);
    #[wasm_bindgen(js_name = mayUseWebGpu)]
    pub fn may_use_webgpu() -> bool;
    #[wasm_bindgen(js_name = noteBackend)]
    pub fn note_backend(backend: &str);
    #[wasm_bindgen(js_name = showRunning)]
    pub fn show_running();
    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(text: &str);
    #[wasm_bindgen(js_name = showState)]
    pub fn show_state(title: &str, is_running: bool, has_sheet: bool);
    pub fn announce(text: &str);
    #[wasm_bindgen(js_name = toggleFullscreen)]
    pub fn toggle_fullscreen();

    // address.js
    #[wasm_bindgen(js_name = presetName)]
    pub fn preset_name() -> Option<String>;
    pub fn fragment() -> String;
    #[wasm_bindgen(js_name = ownOrigin)]
    pub fn own_origin() -> Option<String>;
    #[wasm_bindgen(js_name = setAddress)]
    pub fn set_address(preset: Option<&str>, link: Option<&str>, origin: &str, is_new: bool);

    // files.js
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
    #[wasm_bindgen(js_name = downloadScene)]
    pub fn download_scene(name: &str, text: &str);
    #[wasm_bindgen(js_name = downloadPicture)]
    pub fn download_picture();
    pub fn thumbnail() -> String;

    // storage.js
    pub fn stored(key: &str) -> Option<String>;
    #[wasm_bindgen(js_name = storedKeys)]
    pub fn stored_keys(folder: &str) -> Vec<String>;
    pub fn store(key: &str, text: Option<&str>) -> bool;
    pub fn milliseconds() -> f64;

    // share.js
    #[wasm_bindgen(js_name = copyLink)]
    pub fn copy_link(link: &str, chat_letters: usize);
    pub fn share(link: Option<&str>, embedded_link: Option<&str>, chat_letters: usize);

    // fields.js
    #[wasm_bindgen(js_name = placeField)]
    pub fn place_field(name: &str, place: &[f32], text: &str, label: &str, hint: &str);
    #[wasm_bindgen(js_name = keepFields)]
    pub fn keep_fields(names: Vec<String>, focused: Option<String>);

    // tilt.js
    #[wasm_bindgen(js_name = toggleTilt)]
    pub fn toggle_tilt();
    #[wasm_bindgen(js_name = tiltAngle)]
    pub fn tilt_angle() -> Option<f64>;
}
