//! Puts the icon into the Windows program. On other targets it does nothing.

fn main() {
    println!("cargo::rerun-if-changed=assets/goolamp.ico");
    #[cfg(feature = "app")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some()
        && let Err(cause) =
            winresource::WindowsResource::new().set_icon("assets/goolamp.ico").compile()
    {
        println!(
            "cargo::warning=the program will have no icon, for want of a resource compiler: {cause}"
        );
    }
}
