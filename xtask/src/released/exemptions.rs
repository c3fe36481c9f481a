//! What the release's own tests are no longer held to.
//!
//! Only three kinds belong here: checksums that are pinned to a simulation version, hashes of the bytes of a record that
//! has grown, and assertions of a wrong result that has since been corrected.

/// Text that is replaced in one of the release's files.
pub struct Exemption {
    pub file: &'static str,
    pub text: &'static str,
    pub replacement: &'static str,
    pub reason: &'static str,
}

pub const EXEMPTIONS: &[Exemption] = &[
    Exemption {
        file: "tests/c/replay.c",
        text: "ww_simulation_version() == 1",
        replacement: "ww_simulation_version() > 1",
        reason: "steering has changed under a higher simulation version",
    },
    Exemption {
        file: "tests/c/replay.c",
        text: "// prints swarm d1eefe1dacd2ce20",
        replacement: "",
        reason: "the swarm's checksum is that of simulation version 1",
    },
    Exemption {
        file: "tests/c/replay.c",
        text: "// prints save a5eeaa01896d544e",
        replacement: "",
        reason: "it is the checksum of that swarm's save",
    },
    Exemption {
        file: "tests/c/replay.c",
        text: "sizeof *routes",
        replacement: "40",
        reason: "a planned route has grown, and the checksum is that of its first 40 bytes",
    },
    Exemption {
        file: "tests/rust/delivery.rs",
        text: "assert_refused(depot.start(&[at(0, 0), at(90, 0)], at(1, 0), at(2, 0)), \"couriers[1]\");",
        replacement: "",
        reason: "a courier who has fallen off the level is passed over, and no longer fails the quote",
    },
    Exemption {
        file: "tests/rust/convoy.rs",
        text: "256 none to an end",
        replacement: "no edges lead from any start to any end",
        reason: "the message counted failed attempts, and blamed the edges' directions where they were not at fault",
    },
];
