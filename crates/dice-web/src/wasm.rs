//! What JavaScript sees of the crate, and what the crate needs of JavaScript.

use std::io;

use wasm_bindgen::prelude::*;

use crate::{Browser, Desk};

#[wasm_bindgen(js_namespace = browser)]
extern "C" {
    #[wasm_bindgen(catch)]
    fn read(input: usize, offset: f64, buffer: &mut [u8]) -> Result<usize, JsValue>;
    fn progress(share: f64);
}

struct Worker;

impl Browser for Worker {
    fn read(&self, input: usize, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        read(input, offset as f64, buffer)
            .map_err(|_| io::Error::other("it has been moved or changed; choose it again"))
    }

    fn progress(&self, share: f64) {
        progress(share);
    }
}

/// A [`Desk`], for JavaScript.
#[wasm_bindgen]
pub struct Engine(Desk);

#[wasm_bindgen]
impl Engine {
    /// See [`Desk::new`].
    #[wasm_bindgen(constructor)]
    pub fn new(memory_bytes: u32) -> Self {
        Self(Desk::new(memory_bytes.into()))
    }

    /// See [`Desk::ask`].
    pub fn ask(&mut self, message: &str) -> Result<String, JsError> {
        Ok(self.0.ask(message, &Worker)?)
    }

    /// See [`Desk::download`].
    pub fn download(&self, format: &str) -> Result<Vec<u8>, JsError> {
        Ok(self.0.download(format)?)
    }
}

/// The bundler writes this to `generated/types.ts`.
#[wasm_bindgen]
pub fn typescript() -> String {
    crate::typescript()
}
