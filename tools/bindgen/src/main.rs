//! `gimlet-bindgen WASM FOLDER` does the one job of the `wasm-bindgen` command that the web player needs, and builds in a
//! fraction of the time.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [wasm, folder] = arguments.as_slice() else { return Err("usage: gimlet-bindgen WASM FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("player").web(true)?.remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
