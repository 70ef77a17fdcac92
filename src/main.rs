fn main() -> std::process::ExitCode {
    vedette::main()
}
