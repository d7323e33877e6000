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
    pub fn milliseconds() -> f64;
    #[wasm_bindgen(js_name = dateText)]
    pub fn date_text(milliseconds: f64) -> String;
    #[wasm_bindgen(js_name = isHidden)]
    pub fn is_hidden() -> bool;
    pub fn deliver(kind: &str);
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
    pub fn parameter(name: &str) -> Option<String>;
    pub fn fragment() -> String;
    #[wasm_bindgen(js_name = notedPose)]
    pub fn noted_pose() -> Option<String>;
    #[wasm_bindgen(js_name = notePose)]
    pub fn note_pose(pose: &str);
    #[wasm_bindgen(js_name = setAddress)]
    pub fn set_address(parameter: Option<&str>, pose: &str, is_new: bool);

    // files.js
    #[wasm_bindgen(js_name = downloadScene)]
    pub fn download_scene(name: &str, text: &str);
    #[wasm_bindgen(js_name = downloadPicture)]
    pub fn download_picture(name: &str);

    // storage.js
    pub fn sitting() -> u32;
    #[wasm_bindgen(js_name = beginTurn, catch)]
    pub async fn begin_turn() -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = endTurn, catch)]
    pub async fn end_turn() -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = stampOf, catch)]
    pub async fn stamp_of(path: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = listFolder, catch)]
    pub async fn list_folder(folder: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = readFile, catch)]
    pub async fn read_file(path: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = writeFile, catch)]
    pub async fn write_file(path: &str, bytes: Vec<u8>) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = renameFile, catch)]
    pub async fn rename_file(from: &str, to: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = removeFile, catch)]
    pub async fn remove_file(path: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = takeInLocalStorage, catch)]
    pub async fn take_in_local_storage() -> Result<(), JsValue>;
    pub fn nudge();
    pub async fn nudged(milliseconds: Option<f64>);

    // share.js
    #[wasm_bindgen(js_name = copyLink)]
    pub fn copy_link(link: &str, chat_letters: usize);
    pub fn share(link: Option<&str>, embedded_link: Option<&str>, chat_letters: usize);

    // fields.js
    #[wasm_bindgen(js_name = placeField)]
    pub fn place_field(name: &str, place: &[f32], text: &str, label: &str, hint: &str);
    #[wasm_bindgen(js_name = keepFields)]
    pub fn keep_fields(names: Vec<String>, focused: Option<String>, start: usize, end: usize);

    // hotspots.js
    #[wasm_bindgen(js_name = placeHotspots)]
    pub fn place_hotspots(numbers: &[f32]);
    #[wasm_bindgen(js_name = unlessDone)]
    pub fn unless_done(kind: u8);

    // tilt.js
    #[wasm_bindgen(js_name = tiltAngle)]
    pub fn tilt_angle() -> Option<f64>;
}
