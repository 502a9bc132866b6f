//! The build script. It makes what is built into the programs: the manual, and on Windows the icon and version.

mod manual;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=docs");
    println!("cargo::rerun-if-changed=packaging/windows/knights-tour.ico");

    fs::write(Path::new(&env::var("OUT_DIR")?).join("manual.html"), manual::html()?)?;

    if env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        // Windows shows the description as the program's name. A plain apostrophe would gain a backslash.
        const NAME: &str = "Knight’s Tour";
        winresource::WindowsResource::new()
            .set("ProductName", NAME)
            .set("FileDescription", NAME)
            .set_icon("packaging/windows/knights-tour.ico")
            .compile()?;
    }
    Ok(())
}
