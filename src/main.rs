//! The `goolamp` binary, and the page's module.

fn main() -> impl std::process::Termination {
    goolamp::internal::main()
}
