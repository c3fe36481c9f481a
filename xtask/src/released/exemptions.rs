//! What the release's own tests are no longer held to.
//!
//! Only two kinds belong here: checksums that are pinned to a simulation version, and assertions of a wrong result that
//! has since been corrected.

/// Text that is replaced in one of the release's files.
pub struct Exemption {
    pub file: &'static str,
    pub text: &'static str,
    pub replacement: &'static str,
    pub reason: &'static str,
}

pub const EXEMPTIONS: &[Exemption] = &[];
