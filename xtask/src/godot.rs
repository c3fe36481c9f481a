//! The Godot addon: its tests, benchmarks and screenshots, all in the real engine.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::bindings;
use crate::dist::godot_addon;
use crate::platforms::UNIVERSAL;
use crate::tools::{self, copy_tree};

const CARGO: [&str; 4] = ["--manifest-path", "godot/Cargo.toml", "--target-dir", "target/godot"];
const DEMOS: [&str; 10] =
    ["character", "platformer", "chase", "delivery", "swarm", "orders", "skirmish", "desire", "walkers", "convoy"];
const TUTORIALS: [&str; 2] = ["horde", "delivery"];

pub fn editor(shell: &Shell) -> Result<PathBuf> {
    let from_script = || cmd!(shell, "../shared/tools/get-godot").read().context("set GODOT to a Godot 4 editor");
    Ok(shell.var("GODOT").or_else(|_| from_script())?.into())
}

/// A project that has the packaged addon, with the extension for this machine.
struct Project<'a> {
    shell: &'a Shell,
    godot: PathBuf,
    folder: xshell::TempDir,
}

impl<'a> Project<'a> {
    fn new(shell: &'a Shell, profile: &str, parts: &[&str]) -> Result<Self> {
        let sources = Path::new("godot");
        let godot = editor(shell)?;
        cmd!(shell, "cargo build --profile {profile} {CARGO...}").run()?;
        let folder = shell.create_temp_dir()?;
        let platform = match std::env::consts::OS {
            "macos" => UNIVERSAL.name.into(),
            system => format!("{system}-{}", std::env::consts::ARCH.replace("aarch64", "arm64")),
        };
        let library = format!(
            "target/godot/{profile}/{}wendway_godot{}",
            std::env::consts::DLL_PREFIX,
            std::env::consts::DLL_SUFFIX
        );
        let (path, archive) = (folder.path(), godot_addon(shell, &[(&platform, library.into())], folder.path())?);
        cmd!(shell, "unzip -q {archive} -d {path}").run()?;
        shell.remove_path(archive)?;
        shell.write_file(path.join("project.godot"), "config_version=5\n")?;
        for part in parts {
            copy_tree(shell, sources.join(part), if *part == "demo" { path.into() } else { path.join(part) })?;
        }
        // Without this, the first import of a project with an extension aborts as it exits.
        shell.write_file(path.join(".godot/extension_list.cfg"), "res://addons/wendway/wendway.gdextension\n")?;
        Ok(Self { shell, godot, folder })
    }

    /// Gives a tutorial's finished scene the script on its page. Gives the scene's path, and that script.
    fn follow_tutorial(&self, name: &str) -> Result<(String, String)> {
        let script = tools::samples(self.shell, &[&format!("docs/tutorial-{name}.md")], "gdscript")?.remove(0);
        self.shell.write_file(self.folder.path().join("game.gd"), &script)?;
        Ok((format!("res://tutorials/{name}.tscn"), script))
    }

    fn godot(&self) -> Cmd<'a> {
        let (godot, path) = (&self.godot, self.folder.path());
        cmd!(self.shell, "timeout 900 {godot} --path {path}").env("WENDWAY_DATA", tools::data(self.shell))
    }
}

/// Godot's exit code says nothing of script errors or leaks. A test that expects an error announces it first.
fn run_cleanly(command: Cmd) -> Result<String> {
    let output = command.ignore_status().output()?;
    let (text, errors) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    print!("{text}");
    let mut expected: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix("expecting: ")).collect();
    for error in errors.lines().filter(|line| line.contains("ERROR") || line.contains("leaked")) {
        expected.remove(
            expected
                .iter()
                .position(|words| error.contains(words))
                .with_context(|| format!("Godot reported {error}\n\n{errors}"))?,
        );
    }
    ensure!(expected.is_empty(), "these errors never came: {expected:?}\n\n{errors}");
    ensure!(output.status.success(), "Godot ended with {}\n\n{errors}", output.status);
    Ok(text.into_owned())
}

pub fn test(shell: &Shell, profile: &str) -> Result<()> {
    let listing = Project::new(shell, profile, &["tests"])?
        .godot()
        .args(["--headless", "--script", "tests/interface.gd"])
        .read()?;
    let facts: Vec<&str> = listing.lines().filter_map(|line| line.strip_prefix("fact: ")).collect();
    bindings::hold_interface(shell, "godot", &facts.join("\n"))?;
    crate::godot_csharp::test(shell)?;
    run_suites(shell, profile)?;
    let said = run_in_the_editor(&Project::new(shell, profile, &["tests"])?, "tests/editor_tools.tscn")?;
    ensure!(said.contains("the editor's tools: "), "the test of the editor's tools did not finish");
    the_tutorials_play(shell, profile)?;
    the_samples_run_from_an_empty_project_and_an_exported_game(shell, profile)
}

/// Opens a scene whose script ends the run.
fn run_in_the_editor(project: &Project, scene: &str) -> Result<String> {
    run_cleanly(project.godot().args(["--headless", "--import", "--quiet"]))?;
    run_cleanly(project.godot().args(["--headless", "--editor", "--quit-after", "20000"]).arg(format!("res://{scene}")))
}

/// Runs the tests in a game and in the editor.
fn run_suites(shell: &Shell, profile: &str) -> Result<()> {
    let project = Project::new(shell, profile, &["demo", "tests"])?;
    run_cleanly(project.godot().args(["--headless", "--import", "--quiet"]))?;
    run_cleanly(project.godot().args(["--headless", "--fixed-fps", "60", "--script", "tests/run.gd"]))?;
    let editor = run_cleanly(project.godot().args([
        "--headless",
        "--editor",
        "--quit-after",
        "600",
        "res://tests/editor.tscn",
    ]))?;
    ensure!(
        editor.contains("quicker") && editor.contains("and draws 1"),
        "the editor showed no warning or drew nothing"
    );
    Ok(())
}

fn the_samples_run_from_an_empty_project_and_an_exported_game(shell: &Shell, profile: &str) -> Result<()> {
    let project = Project::new(shell, profile, &[])?;
    let (path, template) = (project.folder.path(), project.godot.with_file_name("godot-template-release"));
    let template = shell.var_os("GODOT_TEMPLATE").map_or(template, PathBuf::from);
    shell.write_file(
        path.join("project.godot"),
        "config_version=5\n[application]\nrun/main_scene=\"res://main.tscn\"\nrun/flush_stdout_on_print=true\n",
    )?;
    shell.copy_file("godot/tests/sample_host.tscn.txt", path.join("main.tscn"))?;
    let preset = "[preset.0]\nname=\"game\"\nplatform=\"Linux\"\nrunnable=true\nexport_filter=\"all_resources\"\ninclude_filter=\"\"\nexclude_filter=\"\"\n";
    shell.write_file(
        path.join("export_presets.cfg"),
        format!("{preset}[preset.0.options]\ncustom_template/release={template:?}\n"),
    )?;
    let (game, play) = (shell.create_temp_dir()?, ["--headless", "--fixed-fps", "60", "--quit-after", "400"]);
    let samples = tools::samples(shell, &tools::manual(shell)?, "gdscript")?;
    for (number, sample) in samples.iter().enumerate() {
        shell.write_file(path.join("sample.gd"), sample)?;
        let mut outputs = vec![run_cleanly(project.godot().args(play))?];
        if number == 0 {
            run_cleanly(
                project
                    .godot()
                    .args(["--headless", "--quiet", "--export-release", "game"])
                    .arg(game.path().join("game")),
            )?;
            outputs.push(run_cleanly(shell.cmd(game.path().join("game")).args(play))?);
        }
        outputs.iter().try_for_each(|output| tools::hold_to_promises(sample, "# prints ", output))?;
    }
    Ok(())
}

fn the_tutorials_play(shell: &Shell, profile: &str) -> Result<()> {
    let project = Project::new(shell, profile, &["tutorials"])?;
    for name in TUTORIALS {
        let (scene, script) = project.follow_tutorial(name)?;
        let output =
            run_cleanly(project.godot().args(["--headless", "--fixed-fps", "60", "--quit-after", "1200", &scene]))?;
        tools::hold_to_promises(&script, "# prints ", &output)?;
    }
    Ok(())
}

pub fn compare(shell: &Shell) -> Result<()> {
    println!("\n## gdscript\n");
    let project = Project::new(shell, "release", &["benches"])?;
    for script in ["benches/compare.gd", "benches/levels.gd", "benches/following.gd"] {
        run_cleanly(project.godot().args(["--headless", "--fixed-fps", "60", "--script", script]))?;
    }
    run_in_the_editor(&project, "benches/editor_frames.tscn").map(drop)
}

pub fn screenshots(shell: &Shell) -> Result<()> {
    let project = Project::new(shell, "release", &["demo", "tests", "tutorials"])?;
    run_cleanly(project.godot().args(["--headless", "--import", "--quiet"]))?;
    let (godot, path) = (&project.godot, project.folder.path());
    let shoot = |scene: &str, name: String| {
        let picture = shell.current_dir().join(format!("docs/pictures/{name}.png"));
        let options =
            "--rendering-method gl_compatibility --audio-driver Dummy --fixed-fps 30 --script tests/screenshot.gd"
                .split(' ');
        cmd!(shell, "xvfb-run -a {godot} --path {path} {options...} -- {scene} {picture}").run()
    };
    for demo in DEMOS {
        shoot(&format!("res://{demo}.tscn"), format!("godot-{demo}"))?;
    }
    for name in TUTORIALS {
        shoot(&project.follow_tutorial(name)?.0, format!("tutorial-{name}"))?;
    }
    let editor =
        "--rendering-method gl_compatibility --audio-driver Dummy --editor res://tests/editor_picture.tscn".split(' ');
    let command = cmd!(shell, "xvfb-run -a -s '-screen 0 1500x860x24' {godot} --path {path} {editor...}");
    Ok(command.env("WENDWAY_PICTURES", shell.current_dir().join("docs/pictures")).run()?)
}

pub fn lint(shell: &Shell) -> Result<()> {
    cmd!(
        shell,
        "cargo fmt --manifest-path godot/Cargo.toml --package wendway-godot --package wendway-godot-dimension --check"
    )
    .run()?;
    // `cargo clippy` would go through the bindings again for minutes; its driver can use those built for the tests.
    cmd!(shell, "cargo rustc --profile quick {CARGO...} --crate-type rlib -- -D warnings")
        .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
        .run()?;
    let tools = tools::python(shell, &["gdtoolkit"])?;
    let _inside = shell.push_dir("godot");
    cmd!(shell, "{tools}/gdformat --line-length 120 --check addons demo tests benches ../benches/scripts").run()?;
    Ok(cmd!(shell, "{tools}/gdlint addons demo tests benches ../benches/scripts").run()?)
}
