//! The `goolamp` binary.

fn main() -> std::process::ExitCode {
    goolamp::internal::main()
}
