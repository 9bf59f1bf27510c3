rust:
  name: Rust
  debian_tool: "rustc:rustc"
  start_ms: 6
  extensions: [.rs]
  main: '\bfn\s+main\s*\('
  tools: {rustc: [rustc]}
  locate: "{tool} --print sysroot"
  compile: "{rustc} -O --edition 2021 --crate-name main -C strip=debuginfo -o {binary} {entry}"
  run: "{folder}/{binary}"
  out_of_memory: 'memory allocation of \d+ bytes failed'
  install: Install Rust, for example with `apt install rustc`.
  example: |
    //! An example.
    fn main() { println!("ok"); }
