fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // Splitting a module into chunks needs to know what refers to what.
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
}
