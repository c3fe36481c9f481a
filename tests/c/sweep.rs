//! Calls every function of the header with each kind of bad argument, one at a time. `world.h` has the good arguments.

use std::fmt::Write;
use std::fs;

use wendway_bindings::header::{Declaration, Variable};

use crate::{HEADER, build, scratch, start, succeed};

/// A statement that spoils an argument, and whether the call must then be refused rather than merely survive.
type Spoiler = (String, bool);

/// Pointers whose documented meaning when null is a default, or an output that is not wanted.
const OPTIONAL: [&str; 15] = [
    "options",
    "layout",
    "handling",
    "rules",
    "mover",
    "spawn",
    "placement",
    "out_id",
    "out_ids",
    "out_done",
    "out_dropped",
    "out_heading",
    "out_text",
    "out_bytes",
    "out_kind",
];

/// Structs with fields that count only when another says so. A bad value in one that is not used does no harm.
const HAVE_UNUSED_FIELDS: [&str; 10] = [
    "WwBakeRequest",
    "WwBakeOptions",
    "WwFence",
    "WwExtraFloor",
    "WwArea",
    "WwFieldQuery",
    "WwPoint",
    "WwEdge",
    "WwConvoyRequest",
    "WwEdit",
];

/// Arrays that need more than one item. `world.h` has a good one of each name.
const LONG_ARRAYS: [&str; 6] = ["vertices", "indices", "corner_counts", "corners", "heights", "holes"];

/// Integers that are flags or enums.
const CHOICES: [&str; 8] =
    ["footing", "is_any_angle", "is_two_sided", "one_way", "is_paused", "is_holding", "is_driven", "leg"];

fn spoil_value(place: &str, kind: &str, structs: &[Declaration]) -> Vec<Spoiler> {
    let each = |values: &[&str], is_refused| {
        values.iter().map(|value| (format!("{place} = {value}"), is_refused)).collect::<Vec<_>>()
    };
    match kind {
        "float" | "double" => {
            [each(&["NAN", "INFINITY", "-INFINITY"], true), each(&["-1", "0", "1e-38f", "3e38f"], false)].concat()
        }
        "int32_t" => each(&["INT32_MIN", "INT32_MAX"], false),
        "uint32_t" => each(&["0", "77", "UINT32_MAX"], false),
        "uint64_t" => each(&["0", "UINT64_MAX"], false),
        "WwId" => each(&["0", "UINT64_MAX", "(WwId)1 << 62"], false),
        _ if kind.ends_with('*') => each(&["NULL"], false),
        _ => {
            let record =
                structs.iter().find(|record| record.name == kind).unwrap_or_else(|| panic!("what is a {kind}?"));
            if record.is_handle() {
                let others = structs.iter().filter(|other| other.is_handle() && other.name != kind);
                let ids = ["0".into(), "UINT64_MAX".into(), "stale".into()]
                    .into_iter()
                    .chain(others.map(|other| format!("the{}.id", other.name)));
                return ids.map(|id: String| (format!("{place}.id = {id}"), true)).collect();
            }
            let spoil_field = |field: &Variable| spoil_member(&format!("{place}.{}", field.name), field, structs);
            record.members.iter().flat_map(spoil_field).collect()
        }
    }
}

/// The library cannot know that an array is shorter than its count says, so those are only made too small.
fn spoil_member(place: &str, Variable { kind, name, .. }: &Variable, structs: &[Declaration]) -> Vec<Spoiler> {
    if name == "size" || name.ends_with("stride") {
        ["0", "3", "UINT32_MAX"].map(|size| (format!("{place} = {size}"), false)).into()
    } else if kind == "uint32_t"
        && (name.ends_with("count") || ["length", "capacity", "width", "depth"].contains(&&name[..]))
    {
        ["0", "1"].map(|count| (format!("{place} = {count}"), false)).into()
    } else if CHOICES.contains(&&name[..]) {
        vec![(format!("{place} = 77"), true)]
    } else {
        spoil_value(place, kind, structs)
    }
}

/// The declaration of a good argument, and the ways to spoil it.
fn argument(function: &Declaration, index: usize, structs: &[Declaration]) -> (String, Vec<Spoiler>) {
    let parameter @ Variable { kind, name, .. } = &function.members[index];
    let (place, title) = (format!("a{index}"), &function.name);
    let good = |kind: &str| match kind {
        "WwId" | "uint32_t" | "uint64_t" | "float" | "double" => {
            format!("({kind})good_number(\"{title}\", \"{name}\")")
        }
        "WwSnapshot" => format!("good_snapshot(\"{title}\")"),
        _ => format!("the{kind}"),
    };
    let Some(item) = kind.strip_suffix('*').map(|item| item.trim_start_matches("const ")) else {
        let record = || function.members[index - 1].kind.trim_end_matches('*');
        let value = match (&name[..], &kind[..]) {
            ("size" | "stride", _) => format!("sizeof({})", record()),
            ("to", "WwCell") => "cell(3, 1)".into(),
            ("to", "WwVec3") => "at(3, 0)".into(),
            ("x_axis" | "y_axis" | "z_axis", _) => format!("{{.{} = 1}}", &name[..1]),
            _ => good(kind),
        };
        return (format!("{kind} {place} = {value};"), spoil_member(&place, parameter, structs));
    };
    let may_be_null = !title.ends_with("_init")
        && (OPTIONAL.contains(&&name[..])
            || kind.contains("WwBakeRequest")
            || title.contains("nearest") && name == "out_seconds");
    let mut spoilers = vec![(format!("{place} = NULL"), !may_be_null)];
    if !kind.starts_with("const") {
        let is_sized = structs.iter().any(|record| record.name == item && record.members[0].name == "size");
        spoilers.extend(
            ["0", "UINT32_MAX"]
                .map(|size| (format!("s{index}[0].size = {size}"), !title.ends_with("_init")))
                .into_iter()
                .filter(|_| is_sized),
        );
        let size = if is_sized { format!("s{index}[0].size = sizeof({item});") } else { String::new() };
        return (format!("static {item} s{index}[ROOM]; {size} {kind} {place} = s{index};"), spoilers);
    }
    if LONG_ARRAYS.contains(&&name[..]) {
        return (format!("{kind} {place} = {};", name.to_uppercase()), spoilers);
    }
    if item == "char" || item == "uint8_t" {
        return (format!("{kind} {place} = ({kind})good_bytes(\"{title}\");"), spoilers);
    }

    // A helper edge's gravity counts only in a launch.
    let is_used = |it: &str| !(HAVE_UNUSED_FIELDS.contains(&item) || item == "WwHelperEdge" && it.contains(".gravity"));
    let inner = spoil_value(&format!("s{index}"), item, structs).into_iter().map(|(statement, is_refused)| {
        let is_refused = is_refused && is_used(&statement);
        (statement, is_refused)
    });
    spoilers.extend(inner);
    (format!("{item} s{index} = {}; {kind} {place} = &s{index};", good(item)), spoilers)
}

#[test]
fn every_function_survives_every_bad_argument_and_a_refusal_changes_nothing() {
    let structs = &HEADER.structs;
    let mut program = String::from("#include \"world.h\"\n");
    let mut cases = String::new();
    for function in HEADER.functions.iter().filter(|function| function.result == "WwStatus") {
        let (declarations, spoilers): (Vec<_>, Vec<_>) =
            (0..function.members.len()).map(|index| argument(function, index, structs)).unzip();
        let (name, spoilers) = (&function.name, spoilers.concat());
        writeln!(program, "static void sweep_{name}(int which) {{\n{}\nconst char *how = NULL; int is_refused = 0;\nswitch (which) {{", declarations.join("\n")).unwrap();
        for (number, (statement, is_refused)) in (1..).zip(&spoilers) {
            writeln!(
                program,
                "case {number}: {statement}; how = \"{statement}\"; is_refused = {}; break;",
                u8::from(*is_refused)
            )
            .unwrap();
        }
        let arguments: Vec<String> = (0..function.members.len()).map(|index| format!("a{index}")).collect();
        writeln!(program, "}}\njudge({name}({}), \"{name}\", how, is_refused);\n}}", arguments.join(", ")).unwrap();
        writeln!(cases, "sweep(sweep_{name}, {});", spoilers.len()).unwrap();
    }
    fs::write(scratch("sweep.c"), format!("{program}int main(void) {{\n{cases}return finish();\n}}\n")).unwrap();
    let calls: usize = succeed(&mut start(&build(scratch("sweep.c"), "sweep"))).trim().parse().unwrap();
    assert!(calls > 6000, "{calls}");
}
