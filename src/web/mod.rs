//! The back end of the web page: the answers to its requests, and a server that carries them.
//!
//! `bindings/wasm` carries the same requests to a worker in the browser.

pub mod api;
#[cfg(feature = "web")]
mod server;

#[cfg(feature = "web")]
pub use server::{Records, Settings, serve};
