//! What the page offers the program. `web/src/page.ts` puts these together, and `worker.ts` those that a worker has.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = vedette)]
extern "C" {
    pub fn size(path: &str) -> Option<f64>;
    pub fn read(path: &str, start: f64, most: f64) -> Option<Vec<u8>>;
    pub fn written(path: &str) -> Option<f64>;
    pub fn list(folder: &str) -> Vec<String>;
    pub fn write(path: &str, bytes: &[u8]);
    pub fn remove(path: &str);
    pub fn claim(path: &str) -> bool;
    pub fn release(path: &str);

    pub fn pause() -> Promise;
    pub fn begin(name: &str, input: &str, hear: &Function) -> u32;
    pub fn cancel(job: u32);
    pub fn report(progress: &str);
    #[wasm_bindgen(catch)]
    pub fn fetch(url: &str, start: f64, most: f64) -> Result<Fetched, JsValue>;

    pub fn pick(endings: &str);
    #[wasm_bindgen(js_name = takePicked)]
    pub fn take_picked() -> Option<String>;
    #[wasm_bindgen(js_name = takeDropped)]
    pub fn take_dropped() -> Option<String>;
    #[wasm_bindgen(js_name = takeShared)]
    pub fn take_shared() -> Option<String>;
    #[wasm_bindgen(js_name = blankPage)]
    pub fn blank_page() -> String;
    pub fn address() -> Option<String>;
    #[wasm_bindgen(js_name = backUp)]
    pub fn back_up();
    pub fn restore();
    #[wasm_bindgen(js_name = onWake)]
    pub fn on_wake(wake: &Function);
    #[wasm_bindgen(js_name = setTyping)]
    pub fn set_typing(is_typing: bool);
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub fn is_touch_screen() -> bool;
    pub fn shown();
    pub fn crashed(cause: &str);
    #[wasm_bindgen(js_name = encodeVideo)]
    pub fn encode_video(ending: &str, width: u32, height: u32, fps: u32, sound: &[u8]) -> Video;
}

#[wasm_bindgen]
extern "C" {
    pub type Fetched;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Fetched) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    pub fn status(this: &Fetched) -> u16;
    #[wasm_bindgen(method, getter)]
    pub fn total(this: &Fetched) -> f64;

    pub type Video;
    #[wasm_bindgen(method)]
    pub fn frame(this: &Video, rgba: &[u8]);
    #[wasm_bindgen(method)]
    pub fn repeat(this: &Video);
    #[wasm_bindgen(method)]
    pub fn finish(this: &Video);
    #[wasm_bindgen(method)]
    pub fn close(this: &Video);
    #[wasm_bindgen(method, js_name = isBusy)]
    pub fn is_busy(this: &Video) -> bool;
    #[wasm_bindgen(method, catch)]
    pub fn file(this: &Video) -> Result<Option<Vec<u8>>, JsValue>;
}

pub fn why(error: JsValue) -> String {
    js_sys::Error::from(error).message().into()
}
