//! Tests through the C ABI: C programs, built with the system's compiler against the committed header.
#![cfg(all(feature = "ffi", unix))]

mod abi;
mod hosts;
mod sweep;
mod wrappers;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use wendway_bindings::header::Header;
use wendway_bindings::{chapters, interface};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const WARNINGS: [&str; 5] = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"];

const HEADER_TEXT: &str = include_str!("../../include/wendway.h");
static HEADER: LazyLock<Header> = LazyLock::new(|| Header::parse(HEADER_TEXT));

fn hold_interface(name: &str, facts: &str) {
    let record = Path::new(ROOT).join(format!("tests/interfaces/{name}.txt"));
    if let Err(error) = interface::hold(&record, facts, std::env::var_os("WENDWAY_BLESS").is_some()) {
        panic!("{error}");
    }
}

fn library_folder() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().to_owned()
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn compiler(name: &str, standard: &str) -> Command {
    let mut command = Command::new(name);
    command.current_dir(ROOT).args([standard, "-Iinclude"]).args(WARNINGS);
    command
}

/// Builds a program against the shared library. Tests run at once, so each gives its program a name of its own.
fn build(source: impl AsRef<Path>, name: &str) -> PathBuf {
    let (program, folder) = (scratch(name), library_folder());
    let is_cpp = source.as_ref().extension().is_some_and(|kind| kind == "cpp");
    let (name_of_compiler, standard, flags) =
        if is_cpp { ("c++", "-std=c++17", &["-fno-exceptions", "-fno-rtti"][..]) } else { ("cc", "-std=c99", &[][..]) };
    let link = [format!("-L{}", folder.display()), format!("-Wl,-rpath,{}", folder.display())];
    succeed(
        compiler(name_of_compiler, standard)
            .args(flags)
            .arg("-Itests/c")
            .arg(source.as_ref())
            .arg("-o")
            .arg(&program)
            .args(link)
            .args(["-lwendway", "-lm", "-pthread"]),
    );
    program
}

/// Cargo's search path would put an older build of the library before the one that the program was linked to.
fn start(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_remove("LD_LIBRARY_PATH");
    command
}

fn run_on(program: &Path, map: &Path, input: &str) -> Output {
    let trips = program.with_extension("trips");
    fs::write(&trips, input).unwrap();
    start(program).arg(map).stdin(fs::File::open(trips).unwrap()).output().unwrap()
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { files_in(&path, extension) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn moving_ai_maps() -> Vec<PathBuf> {
    let data = std::env::var_os("WENDWAY_DATA").map_or_else(|| Path::new(ROOT).join("../shared/data"), PathBuf::from);
    let maps = files_in(&data.join("movingai"), "map");
    assert!(!maps.is_empty());
    maps
}

#[test]
fn the_committed_header_is_the_generated_one() {
    let flat = include_str!(concat!(env!("OUT_DIR"), "/wendway.h"));
    let generated = chapters::arrange(flat, &Path::new(ROOT).join("src/ffi")).unwrap();
    let path = Path::new(ROOT).join("include/wendway.h");
    if std::env::var_os("WENDWAY_BLESS").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == generated, "run `cargo xtask header`");
}

#[test]
fn all_of_an_objects_functions_are_in_one_chapter_of_the_header() {
    for handle in HEADER.handles() {
        let prefix = wendway_bindings::function_prefix(handle);
        let has_some = |chapter: &&str| functions_in(chapter).iter().any(|name| name.starts_with(&prefix));
        assert_eq!(HEADER_TEXT.split("\n\n// ====").filter(has_some).count(), 1, "{prefix}");
    }
}

#[test]
fn the_header_is_clean_c99_and_cpp_with_no_hidden_padding() {
    succeed(compiler("cc", "-std=c99").args(["-Wpadded", "-fsyntax-only", "-xc", "include/wendway.h"]));
    succeed(compiler("c++", "-std=c++11").args(["-fsyntax-only", "-xc++", "include/wendway.h"]));
}

fn functions_in(source: &str) -> BTreeSet<&str> {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| word.starts_with("ww_")).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn the_library_exports_what_the_header_declares_and_nothing_else() {
    let symbols =
        succeed(Command::new("nm").args(["-D", "--defined-only", "-j"]).arg(library_folder().join("libwendway.so")));
    assert_eq!(symbols.lines().collect::<BTreeSet<_>>(), functions_in(HEADER_TEXT));
}

#[test]
fn every_function_works_from_c() {
    let tests = ["api", "systems", "horde", "saving", "scenery", "scouting", "lasting", "following", "turns"]
        .map(|name| build(format!("tests/c/{name}.c"), name));
    tests.iter().for_each(|program| drop(succeed(&mut start(program))));
    let examples = files_in(&Path::new(ROOT).join("examples/c"), "c").into_iter().enumerate();
    let programs = examples.map(|(number, source)| build(source, &format!("example{number}"))).chain(tests);
    let imports = succeed(Command::new("nm").arg("-u").args(programs)).replace("_ww_", "ww_");
    let (declared, called) = (functions_in(HEADER_TEXT), functions_in(&imports));
    assert_eq!(declared.difference(&called).collect::<Vec<_>>(), [&""; 0]);
}

/// Runs a program, and holds it to its `// prints` comments.
fn assert_prints_as_promised(source: &Path, name: &str) {
    let text = fs::read_to_string(Path::new(ROOT).join(source)).unwrap();
    let output = succeed(&mut start(&build(source, name)));
    let promised: Vec<&str> =
        text.lines().filter_map(|line| line.split_once("// prints ")).map(|(_, line)| line).collect();
    assert!(!promised.is_empty(), "{name} printed {output}");
    assert!(promised.iter().all(|promised| output.lines().any(|line| line == *promised)), "{name} printed {output}");
}

#[test]
fn each_systems_example_prints_what_it_says() {
    for name in ["delivery", "orders", "desire", "waypoints", "convoy"] {
        assert_prints_as_promised(Path::new(&format!("examples/c/{name}.c")), name);
    }
}

#[test]
fn a_recorded_game_of_all_five_systems_gives_the_same_checksums() {
    assert_prints_as_promised(Path::new("tests/c/replay.c"), "replay");
}

#[test]
fn the_swarm_example_clears_a_map_and_names_bad_arguments() {
    let (program, map) = (build("examples/c/swarm.c", "swarm"), scratch("swarm.map"));
    fs::write(&map, "type octile\nheight 3\nwidth 9\nmap\n...@...@.\n.......@@\n...@.....\n").unwrap();
    let output = succeed(start(&program).arg(&map).args(["6", "1"]));
    assert!(
        output
            .lines()
            .last()
            .is_some_and(|line| line.starts_with("arrived 6 of 6 in ") && line.ends_with(" ns an agent-step"))
    );
    let output = start(&program).arg(&map).args(["-6", "1"]).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("AGENTS must be"));
}

#[test]
fn bad_input_gets_a_status_and_a_message_and_changes_nothing() {
    let program = scratch("bad_input");
    let library = library_folder().join("libwendway.a");
    succeed(compiler("cc", "-std=c99").arg("tests/c/bad_input.c").arg(library).arg("-o").arg(&program).args([
        "-lm",
        "-lpthread",
        "-ldl",
    ]));
    succeed(&mut start(&program));
}

#[test]
fn the_c_and_cpp_samples_in_the_docs_run() {
    let pages = files_in(&Path::new(ROOT).join("docs"), "md").into_iter().chain([Path::new(ROOT).join("README.md")]);
    let text: String = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
    for language in ["c", "cpp"] {
        let samples: Vec<&str> =
            text.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
        assert!(!samples.is_empty());
        for sample in samples {
            let source = scratch(&format!("sample.{language}"));
            fs::write(&source, sample).unwrap();
            assert_prints_as_promised(&source, "sample");
        }
    }
}

#[test]
fn the_examples_read_files_as_users_save_them_and_name_what_is_wrong() {
    let (program, map) = (build("examples/c/shortest_time.c", "saved"), scratch("saved.map"));
    fs::write(&map, "\u{feff}TYPE octile\r\nHeight\t2\r\nwidth 4\r\n\r\nmap\r\n..t.\r\n..@. \r\n\r\n").unwrap();
    let output = run_on(&program, &map, "\u{feff}0 0\t1 1\r\n\r\n0 0 3 0\r\n0 0 2 0\r\n1 1 1 1");
    assert_eq!(String::from_utf8_lossy(&output.stdout), "1.41421\nunreachable\nunreachable\n0.00000\n");
    assert_eq!(run_on(&program, &map, "0 0 9 0\n").stdout, b"unreachable\n");
    let output = run_on(&program, &map, "0 0 1 1\n0 0 1\n");
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 2: expected four"), "{output:?}");
    assert!(
        succeed(start(&build("examples/c/audit.c", "saved_audit")).arg(&map)).ends_with("would join it.\n1 islands\n")
    );
}

#[test]
#[ignore = "needs the Moving AI maps: see docs/contributing.md"]
fn every_moving_ai_scenario_matches_its_published_length() {
    let program = build("examples/c/shortest_time.c", "scenarios");
    for map in moving_ai_maps() {
        let scenarios = fs::read_to_string(map.with_extension("map.scen")).unwrap();
        let rows: Vec<Vec<&str>> = scenarios
            .lines()
            .skip(1)
            .map(|line| line.split_whitespace().collect())
            .filter(|row: &Vec<_>| !row.is_empty())
            .collect();
        let output = run_on(&program, &map, &rows.iter().map(|row| row[4..8].join(" ") + "\n").collect::<String>());
        let answers = String::from_utf8(output.stdout).unwrap();
        assert_eq!(answers.lines().count(), rows.len());
        for (row, answer) in rows.iter().zip(answers.lines()) {
            let published: f64 = row[8].parse().unwrap();
            assert!(
                answer.parse().is_ok_and(|time: f64| (time - published).abs() <= (published * 1e-5).max(0.01)),
                "{row:?} gave {answer}"
            );
        }
    }
}

#[test]
#[ignore = "needs the Moving AI maps: see docs/contributing.md"]
fn the_audit_counts_the_islands_that_a_flood_fill_does() {
    let program = build("examples/c/audit.c", "islands");
    for map in moving_ai_maps() {
        let text = fs::read_to_string(&map).unwrap();
        let cells = text
            .lines()
            .skip(4)
            .zip(0..)
            .flat_map(|(row, z)| row.bytes().zip(0..).map(move |(symbol, x)| (symbol, (x, z))));
        let mut dry: BTreeSet<(i32, i32)> = cells.filter(|&(symbol, _)| symbol == b'.').map(|(_, cell)| cell).collect();
        let mut regions = 0;
        while let Some(first) = dry.pop_first() {
            let mut wet = vec![first];
            while let Some((x, z)) = wet.pop() {
                wet.extend(
                    [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)].into_iter().filter(|cell| dry.remove(cell)),
                );
            }
            regions += 1;
        }
        assert_eq!(succeed(start(&program).arg(&map)).lines().last().unwrap(), format!("{} islands", regions - 1));
    }
}
