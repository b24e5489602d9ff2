fn main() -> std::process::ExitCode {
    hmmtag::cli::main(std::env::args_os()).into()
}
