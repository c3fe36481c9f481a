//! The record of a sheet of uneven baked ground. `level/packed.rs` says what its groups and codes mean.

use serde::{Deserialize, Serialize};

use super::load_height;
use super::sheets::load_attributes;
use crate::Result;
use crate::level::layer::Slots;
use crate::level::packed::{Format, Group, Packed};
use crate::level::sheet::Sheet;
use crate::level::terrain::Span;
use crate::level::{SurfaceRecord, load_surface, save_surface};
use crate::memory::try_collect_all;
use crate::save::{damaged, sound};

#[derive(Serialize, Deserialize)]
pub(super) struct PackedRecord {
    /// The bits that a code has for its group, its slope and its thickness, lowest first. The rest are for its top.
    widths: [u8; 3],
    /// Heights in codes and gradients count in units of 2 to this power.
    shift: u8,
    groups: Vec<GroupRecord>,
    /// One for each slot, end to end from the lowest bit. They fill one of these for each bit of their width.
    codes: Vec<[[u8; 8]; 4]>,
}

#[derive(Serialize, Deserialize)]
struct GroupRecord {
    top: i32,
    thickness: u32,
    surface: Option<SurfaceRecord>,
    owner: u64,
    attributes: u32,
    /// Sixteenths of a unit a column, along x and z.
    gradient: [i16; 2],
}

impl PackedRecord {
    pub fn of(packed: &Packed) -> Self {
        let Format { group, slope, thickness, shift, .. } = packed.format();
        Self {
            widths: [group, slope, thickness].map(|width| width as u8),
            shift: shift as u8,
            groups: packed.groups().map(GroupRecord::of).collect(),
            codes: packed.codes().as_chunks::<4>().0.iter().map(|words| words.map(u64::to_le_bytes)).collect(),
        }
    }

    /// Gives a bare sheet its spans.
    pub fn load(self, sheet: Sheet, used: Slots) -> Result<Sheet> {
        let [group, slope, thickness] = self.widths.map(u32::from);
        let code = self.codes.len().try_into().unwrap_or(u32::MAX);
        let format = Format { code, group, slope, thickness, shift: self.shift.into() };
        let groups = try_collect_all(self.groups.into_iter().map(GroupRecord::load))?;
        let codes = self.codes.as_flattened().iter().copied().map(u64::from_le_bytes);
        let packed = Packed::checked(format, codes, &groups).ok_or_else(|| damaged("a sheet's codes make no sense"))?;
        sound(!used.is_empty(), "a packed sheet has no spans")?;
        let sheet = sheet.with_packed(used, packed);
        sheet.extent().into_iter().flatten().try_for_each(|height| load_height(height).map(drop))?;
        Ok(sheet)
    }
}

impl GroupRecord {
    fn of(Group { base, gradient }: Group) -> Self {
        Self {
            top: base.top,
            thickness: base.thickness().cast_unsigned(),
            surface: base.surface.map(save_surface),
            owner: base.owner,
            attributes: base.attributes.to_bits(),
            gradient,
        }
    }

    fn load(self) -> Result<Group> {
        let base = Span {
            bottom: self.top.saturating_sub_unsigned(self.thickness),
            top: self.top,
            surface: self.surface.map(load_surface).transpose()?,
            owner: self.owner,
            attributes: load_attributes(self.attributes)?,
        };
        Ok(Group { base, gradient: self.gradient })
    }
}
