//! The container that every save comes in, as `docs/saving.md` describes it.
//!
//! Each object has a `save.rs` that turns it into *records*: plain structs that are the format, and so never change. A
//! later format adds a section that is optional, or a new version of one that the reader tells from the old. Loading
//! trusts nothing: every value is checked as if the game had passed it in.

mod many;
#[cfg(test)]
mod tests;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

pub(crate) use self::many::Many;
use crate::memory::TryGrow;
use crate::{Error, Result};

const MAGIC: [u8; 4] = *b"WNDW";

/// The newest format that this library reads, and the one that it writes.
pub const SAVE_VERSION: u32 = 6;

/// The magic number, the kind, the version and the whole length.
const HEADER: usize = 20;
const CHECKSUM: usize = 8;

/// What a checksum's bytes start with. It is fixed, so that a new format of save changes no checksum.
const CHECKSUM_PREFIX: &[u8; HEADER] = b"WNDWSWRM\x01\0\0\0\0\0\0\0\0\0\0\0";

type Tag = [u8; 4];

/// The checksum of a system's grid or graph. The save within a snapshot needs none.
pub(crate) type Owner = Option<u64>;

/// What a save holds: its tag, and its name in messages.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Kind(Tag, &'static str);

impl Kind {
    pub const GRID: Self = Self(*b"GRID", "a grid");
    pub const GRAPH: Self = Self(*b"GRPH", "a graph");
    pub const SWARM: Self = Self(*b"SWRM", "a swarm");
    pub const WALKERS: Self = Self(*b"WALK", "walkers");
    pub const DELIVERIES: Self = Self(*b"DLVR", "deliveries");
    pub const DESIRE_PATHS: Self = Self(*b"DSIR", "desire paths");
    pub const CONVOY_PLANNER: Self = Self(*b"CNVY", "a convoy planner");
    pub const REGION: Self = Self(*b"REGN", "a region");
    pub const FOLLOWER: Self = Self(*b"FLWR", "a follower");
    pub const PAWNS: Self = Self(*b"PAWN", "pawns");
    pub const ROOMS: Self = Self(*b"ROOM", "rooms");
    const ALL: [Self; 11] = [
        Self::PAWNS,
        Self::ROOMS,
        Self::REGION,
        Self::GRID,
        Self::GRAPH,
        Self::SWARM,
        Self::WALKERS,
        Self::DELIVERIES,
        Self::DESIRE_PATHS,
        Self::CONVOY_PLANNER,
        Self::FOLLOWER,
    ];
}

pub(crate) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::BadSave(format!("the save is damaged: {cause}"))
}

/// Refuses a save unless `holds`.
pub(crate) fn sound(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(otherwise)) }
}

/// A count that must have room to go on rising.
pub(crate) fn load_count(count: u64) -> Result<u64> {
    sound(count < 1 << 62, "a count is too high").map(|()| count)
}

/// The item that an enum's number stands for.
pub(crate) fn numbered<T: Copy>(number: u8, items: &[T]) -> Result<T> {
    items.get(usize::from(number)).copied().ok_or_else(|| damaged(format_args!("{number} is no known kind")))
}

/// The inverse of [`numbered`].
pub(crate) fn number_of<T: PartialEq>(item: T, items: &[T]) -> u8 {
    items.iter().position(|listed| *listed == item).expect("every kind is listed") as u8
}

pub(crate) struct Writer {
    bytes: Vec<u8>,
    /// Where the open section's records begin, or 0.
    section: usize,
    is_for_checksum: bool,
    failure: Option<Error>,
}

impl Writer {
    pub fn new(kind: Kind) -> Self {
        let header = [&MAGIC[..], &kind.0, &SAVE_VERSION.to_le_bytes(), &[0; 8]].concat();
        Self { bytes: header, section: 0, is_for_checksum: false, failure: None }
    }

    /// For an object whose checksum is the [`hash`](Self::hash) of its records. No version counts in that.
    pub fn for_checksum() -> Self {
        Self { bytes: CHECKSUM_PREFIX.into(), section: 0, is_for_checksum: true, failure: None }
    }

    /// A system's save starts with the checksum of its grid or graph.
    pub fn owned(kind: Kind, owner: Owner) -> Self {
        let mut writer = Self::new(kind);
        writer.section(b"OWNR").put(&owner.unwrap_or_default().to_le_bytes());
        writer
    }

    /// Begins a section that has only ever had one version.
    pub fn section(&mut self, tag: &Tag) -> &mut Self {
        self.versioned_section(tag, 1)
    }

    pub fn versioned_section(&mut self, tag: &Tag, version: u32) -> &mut Self {
        let version = if self.is_for_checksum { 1 } else { version };
        self.close_section();
        self.put(&(tag, version.to_le_bytes(), [0u8; 8]));
        self.section = self.bytes.len();
        self
    }

    fn close_section(&mut self) {
        if self.section > 0 && self.failure.is_none() {
            let length = (self.bytes.len() - self.section) as u64;
            self.bytes[self.section - 8..self.section].copy_from_slice(&length.to_le_bytes());
        }
    }

    #[inline(never)]
    pub fn put(&mut self, record: &impl Serialize) -> &mut Self {
        if self.failure.is_none() && postcard::serialize_with_flavor(record, Growing(&mut self.bytes)).is_err() {
            self.failure = Some(Error::OutOfMemory(self.bytes.len()));
        }
        self
    }

    pub fn list<T: Serialize>(&mut self, records: impl ExactSizeIterator<Item = T>) -> &mut Self {
        self.put(&(records.len() as u64));
        records.for_each(|record| _ = self.put(&record));
        self
    }

    pub fn hash(&self) -> u64 {
        xxh3_64(&self.bytes)
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.close_section();
        let length = (self.bytes.len() + CHECKSUM) as u64;
        self.bytes[HEADER - 8..HEADER].copy_from_slice(&length.to_le_bytes());
        self.put(&self.hash().to_le_bytes());
        self.failure.map_or(Ok(self.bytes), Err)
    }
}

/// Lets postcard append to a buffer without aborting when memory runs out.
struct Growing<'a>(&'a mut Vec<u8>);

impl postcard::ser_flavors::Flavor for Growing<'_> {
    type Output = ();

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.try_reserve(bytes.len()).map_err(|_| postcard::Error::SerializeBufferFull)?;
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

pub(crate) struct Reader<'a> {
    /// What is left of the open section, and the sections after it.
    section: &'a [u8],
    rest: &'a [u8],
}

/// Checks the container and runs `read` on it. Whatever that refuses is reported as damage.
pub(crate) fn read<T>(bytes: &[u8], kind: Kind, read: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
    let mut reader = Reader { section: &[], rest: open(bytes, kind).map_err(Error::BadSave)? };
    let object = read(&mut reader).map_err(|error| match error {
        Error::BadSave(_) | Error::OutOfMemory(_) => error,
        _ => damaged(error),
    })?;
    sound(reader.section.is_empty() && reader.rest.is_empty(), "it has bytes that belong to nothing").map(|()| object)
}

/// The sections of a save that is whole, of this kind, and not too new.
fn open(bytes: &[u8], kind: Kind) -> Result<&[u8], String> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(4)]) {
        return Err("these bytes are not a Wendway save".into());
    }
    let ((_, tag, version, length), _) = postcard::take_from_bytes::<(Tag, Tag, [u8; 4], [u8; 8])>(bytes)
        .map_err(|_| format!("the save is cut short: it has only {} bytes", bytes.len()))?;
    let (version, length) = (u32::from_le_bytes(version), u64::from_le_bytes(length));
    if version > SAVE_VERSION {
        return Err(format!(
            "the save has format {version}, from a newer library; this one reads up to {SAVE_VERSION}"
        ));
    }
    if length > bytes.len() as u64 {
        return Err(format!("the save is cut short: it has {} of {length} bytes", bytes.len()));
    }
    if length < bytes.len() as u64 {
        return Err(format!("the save is {length} bytes long, but {} were given", bytes.len()));
    }
    let (body, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
    if body.len() < HEADER || checksum != xxh3_64(body).to_le_bytes() {
        return Err("the save is damaged: its checksum does not match".into());
    }
    match Kind::ALL.iter().find(|known| known.0 == tag) {
        Some(&found) if found == kind => Ok(&body[HEADER..]),
        found => Err(format!(
            "the save holds {}, not {}",
            found.map_or("an unknown kind of object", |found| found.1),
            kind.1
        )),
    }
}

impl Reader<'_> {
    /// Opens a section that has only ever had one version.
    pub fn section(&mut self, tag: &Tag) -> Result<&mut Self> {
        self.versioned_section(tag, 1)?;
        Ok(self)
    }

    /// Opens a section that every save has, and gives its version, which is at most `newest`.
    pub fn versioned_section(&mut self, tag: &Tag, newest: u32) -> Result<u32> {
        self.optional_section(tag, newest)?
            .ok_or_else(|| damaged(format_args!("its section {} is missing", tag.escape_ascii())))
    }

    /// Opens a section and gives its version, if it comes next. An older save may lack it.
    pub fn optional_section(&mut self, tag: &Tag, newest: u32) -> Result<Option<u32>> {
        if !self.rest.starts_with(tag) {
            return Ok(None);
        }
        let name = tag.escape_ascii();
        let malformed = || damaged(format_args!("its section {name} is malformed"));
        let ((_, version, length), rest) =
            postcard::take_from_bytes::<(Tag, [u8; 4], [u8; 8])>(self.rest).map_err(|_| malformed())?;
        let version = u32::from_le_bytes(version);
        if version > newest {
            return Err(Error::BadSave(format!(
                "the save's section {name} has version {version}, from a newer library; this one reads up to {newest}"
            )));
        }
        let length =
            usize::try_from(u64::from_le_bytes(length)).ok().filter(|_| self.section.is_empty() && version > 0);
        (self.section, self.rest) = length.and_then(|length| rest.split_at_checked(length)).ok_or_else(malformed)?;
        Ok(Some(version))
    }

    /// A reader of its own for a later section, if there is one.
    pub fn look_ahead(&self, tag: &Tag, newest: u32) -> Result<Option<Self>> {
        let mut ahead = Self { section: &[], rest: self.rest };
        while let Some(next) = ahead.rest.first_chunk() {
            if next == tag {
                return ahead.optional_section(tag, newest).map(|_| Some(ahead));
            }
            ahead.optional_section(next, u32::MAX)?;
            ahead.skip_section();
        }
        Ok(None)
    }

    /// Leaves the rest of the open section unread.
    pub fn skip_section(&mut self) {
        self.section = &[];
    }

    /// Refuses the open section unless all of it has been read.
    pub fn finish_section(self) -> Result<()> {
        sound(self.section.is_empty(), "it has bytes that belong to nothing")
    }

    /// Refuses a save that was made on another grid or graph, which is called `name`.
    pub fn check_owner(&mut self, name: &str, owner: Owner) -> Result<()> {
        if self.section(b"OWNR")?.take::<[u8; 8]>()? == owner.unwrap_or_default().to_le_bytes() {
            return Ok(());
        }
        Err(Error::BadSave(format!(
            "the {name} is not as it was when this save was made; load or rebuild the {name} first"
        )))
    }

    #[inline(never)]
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<T> {
        let (record, rest) = postcard::take_from_bytes(self.section).map_err(|_| damaged("a record cannot be read"))?;
        self.section = rest;
        Ok(record)
    }

    /// Reads a list. Memory grows only with the records that are really there, whatever count the save claims.
    pub fn list<T: DeserializeOwned, U>(&mut self, mut convert: impl FnMut(T) -> Result<U>) -> Result<Vec<U>> {
        let mut items = Vec::new();
        for _ in 0..self.take::<u64>()? {
            items.try_push(convert(self.take()?)?)?;
        }
        Ok(items)
    }

    pub fn each<T: DeserializeOwned>(&mut self, mut visit: impl FnMut(T) -> Result<()>) -> Result<()> {
        (0..self.take::<u64>()?).try_for_each(|_| visit(self.take()?))
    }
}
