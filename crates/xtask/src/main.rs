//! Build steps that need Rust: `xtask WASM OUT_DIR` writes the JS bindings of a compiled wasm, the
//! TypeScript types, the wire's encoders and decoders, the JSON Schemas and the editor's vocabulary.
//! `xtask WASM` arranges the finished wasm for gzip, in place.

mod arrange;
mod rewrite;
mod schemas;
mod typescript;
mod wire;

use anyhow::{Result, bail};
use std::fs;
use std::path::Path;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [wasm] => Ok(fs::write(wasm, arrange::arrange(&fs::read(wasm)?)?)?),
        [wasm, out] => generate(wasm, Path::new(out)),
        _ => bail!("usage: xtask WASM [OUT_DIR]"),
    }
}

fn generate(wasm: &str, out: &Path) -> Result<()> {
    fs::create_dir_all(out.join("schema"))?;

    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.omit_default_module_path(true).typescript(true).out_name("bindings");
    let mut bindings = bindgen.generate_output()?;
    rewrite::silence_panics(bindings.wasm_mut());
    rewrite::blank_panic_places(bindings.wasm_mut());
    rewrite::free_by_address(bindings.wasm_mut());
    rewrite::unroll_small_copies(bindings.wasm_mut())?;
    bindings.emit(out)?;
    for (name, schema) in schemas::files() {
        fs::write(out.join(format!("schema/{name}.json")), serde_json::to_string_pretty(&schema)? + "\n")?;
    }
    fs::write(out.join("types.ts"), typescript::declarations(&schemas::inputs(), &schemas::outputs())?)?;
    fs::write(out.join("wire.ts"), wire::calls())?;
    fs::write(out.join("methods.ts"), wire::methods())?;
    fs::write(out.join("changes.ts"), wire::changes())?;
    fs::write(out.join("wire-constants.ts"), wire::constants())?;
    fs::write(
        out.join("vocabulary.json"),
        serde_json::to_string_pretty(&hitwire_rules::vocabulary())? + "\n",
    )?;
    Ok(())
}
