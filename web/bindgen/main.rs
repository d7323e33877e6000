//! `bindgen MODULE FOLDER` writes the JavaScript that loads goolamp's module. It is the one call of
//! wasm-bindgen's own program that is needed, and takes a fraction of the time to build.

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        anyhow::bail!("give the .wasm file, and a folder to write to");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.omit_default_module_path(false);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
