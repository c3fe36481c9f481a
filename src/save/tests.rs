//! A format that grows: a later release widens a record of the section `BODY`, and adds the section `MASS` after it.

use super::*;

fn old_save() -> Vec<u8> {
    let mut writer = Writer::new(Kind::SWARM);
    writer.section(b"BODY").put(&0.5f32);
    writer.section(b"LAST").put(&7u8);
    writer.finish().unwrap()
}

fn new_save(body_version: u32) -> Vec<u8> {
    let mut writer = Writer::new(Kind::SWARM);
    writer.versioned_section(b"BODY", body_version).put(&0.5f64);
    writer.section(b"MASS").put(&80u32);
    writer.section(b"LAST").put(&7u8);
    writer.finish().unwrap()
}

fn load_as_new(save: &[u8]) -> Result<(f64, u32, u8)> {
    read(save, Kind::SWARM, |reader| {
        let radius = match reader.versioned_section(b"BODY", 2)? {
            1 => reader.take::<f32>()?.into(),
            _ => reader.take()?,
        };
        let mass = if reader.optional_section(b"MASS", 1)?.is_some() { reader.take()? } else { 1 };
        Ok((radius, mass, reader.section(b"LAST")?.take()?))
    })
}

#[test]
fn a_release_that_adds_a_section_and_a_version_reads_old_saves_and_new() {
    assert_eq!(load_as_new(&old_save()), Ok((0.5, 1, 7)));
    assert_eq!(load_as_new(&new_save(2)), Ok((0.5, 80, 7)));
}

#[test]
fn a_section_from_a_newer_library_is_refused_by_name() {
    let error = load_as_new(&new_save(3)).unwrap_err().to_string();
    assert!(error.contains("section BODY has version 3, from a newer library"), "{error}");
}

#[test]
fn no_version_counts_in_a_checksum() {
    let checksum = |version| Writer::for_checksum().versioned_section(b"BODY", version).put(&0.5f32).hash();
    assert_eq!(checksum(1), checksum(2));
}
