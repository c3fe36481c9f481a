//! The playground: a static page over the build for the web.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Map, Value, json};
use wendway_bindings::header::{Declaration, Header};
use xshell::{Shell, cmd};

use crate::platforms::WEB;
use crate::{bindings, tools, web};

pub fn serve(shell: &Shell) -> Result<()> {
    WEB.build_c_library(shell)?;
    let site = build(shell)?;
    Ok(cmd!(shell, "python3 -m http.server 8000 --bind 127.0.0.1 --directory {site}").run()?)
}

/// Drives it in Chromium. The library must have been built.
pub fn test(shell: &Shell) -> Result<()> {
    let (site, pictures) = (build(shell)?, shell.create_dir("target/web/screenshots")?);
    let _inside = shell.push_dir("playground");
    install_tools(shell)?;
    Ok(cmd!(shell, "node tests/drive.js {site} {pictures}").run()?)
}

pub fn lint(shell: &Shell) -> Result<()> {
    let _inside = shell.push_dir("playground");
    install_tools(shell)?;
    cmd!(shell, "npx prettier --check .").run()?;
    Ok(cmd!(shell, "npx eslint").run()?)
}

fn install_tools(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "npm install --silent --no-audit --no-fund").run()?)
}

fn build(shell: &Shell) -> Result<PathBuf> {
    let (site, header) = (shell.create_dir("target/playground")?, bindings::header(shell)?);
    tools::copy_tree(shell, "playground/page", &site)?;
    shell.copy_file("examples/tour/level.txt", &site)?;
    shell.write_file(site.join("header.json"), describe(&header).to_string())?;
    let exports: String = header.functions.iter().map(|function| format!(",_{}", function.name)).collect();
    let module = ["--no-entry", "-sEXPORT_ES6", "-sENVIRONMENT=web", "-sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString"];
    let link = web::compiler(shell, &WEB)?.args(module).arg(format!("-sEXPORTED_FUNCTIONS=_calloc,_free{exports}"));
    link.arg("-o").arg(site.join("wendway.js")).quiet().run()?;
    Ok(site)
}

/// What the page needs to call the C API.
fn describe(header: &Header) -> Value {
    let members = |of: &Declaration| -> Value {
        of.members.iter().map(|member| json!({"name": member.name, "type": member.kind})).collect()
    };
    let record = |record: &Declaration| {
        let init = header.init_of(record).map(|init| &init.name);
        (record.name.clone(), json!({"fields": members(record), "isHandle": record.is_handle(), "init": init}))
    };
    let constants: Map<_, _> =
        header.constants.iter().map(|constant| (constant.name.clone(), json!(constant.value))).collect();
    let structs: Map<_, _> = header.structs.iter().map(record).collect();
    let functions: Map<_, _> =
        header.functions.iter().map(|function| (function.name.clone(), members(function))).collect();
    json!({"constants": constants, "structs": structs, "functions": functions})
}
