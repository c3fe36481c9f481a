//! Levels as text: plain rows of characters, or a Moving AI `.map`.

use super::bulk::map_rect;
use super::cell::CELL_HEIGHT;
use super::change::Change;
use super::terrain::Surface;
use crate::error::ensure;
use crate::limits::{MAX_CELLS, MAX_COORDINATE};
use crate::memory::TryGrow;
use crate::{Cell, CostFactor, Error, Result, check};

/// What each character of a map means.
///
/// By default `.` and `G` are ground, `S` is swamp (cost factor 3), `W` is water (6), and `#`, `@`, `O` and `T` are
/// walls. A letter with no meaning of its own reads as it does in the other case.
#[derive(Clone, Debug)]
pub struct Legend([Option<Option<Surface>>; 128]);

impl Default for Legend {
    fn default() -> Self {
        let mut legend = Self([None; 128]);
        for (symbols, factor) in [(".G", Some(1.0)), ("S", Some(3.0)), ("W", Some(6.0)), ("#@OT", None)] {
            let surface = factor.map(|factor| Surface { cost: CostFactor(factor), tags: 0 });
            symbols.bytes().for_each(|symbol| legend.0[usize::from(symbol)] = Some(surface));
        }
        legend
    }
}

impl Legend {
    /// Makes `symbol` a floor with this surface, or with `None` a wall.
    pub fn set(&mut self, symbol: char, surface: Option<Surface>) -> Result<()> {
        ensure!(symbol.is_ascii_graphic(), "the legend's symbol {symbol:?} is not a visible ASCII character");
        self.0[symbol as usize] = Some(surface);
        Ok(())
    }

    fn meaning(&self, symbol: char) -> Option<Option<Surface>> {
        let own = |symbol: char| self.0.get(symbol as usize).copied().flatten();
        own(symbol).or_else(|| own(symbol.to_ascii_uppercase())).or_else(|| own(symbol.to_ascii_lowercase()))
    }
}

/// A map file's bytes as text, or an error that names the first line that is not UTF-8.
pub fn decode_text(bytes: &[u8]) -> Result<&str> {
    std::str::from_utf8(bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        bad(line, "the text is not UTF-8 or ASCII; save the map in one of those".into())
    })
}

/// A line that is not blank, trimmed, and its number in the file.
type Line<'a> = (usize, &'a str);

fn bad(line: usize, cause: String) -> Error {
    Error::BadText { line, cause }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Reads a Moving AI header up to its `map` line, and gives the width and the height that it states.
fn header<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<(usize, usize)> {
    let (mut width, mut height, mut last) = (None, None, 1);
    for (number, line) in lines {
        last = number;
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let size = || match value.trim().parse::<u32>() {
            Ok(size) if size > 0 => Ok(Some(size)),
            _ => Err(bad(
                number,
                format!("the {key} is {:.20?}; it must be a whole number of cells, above 0", value.trim()),
            )),
        };
        match header_key(key) {
            Some("type") => {}
            Some("width") => width = size()?,
            Some("height") => height = size()?,
            Some(_) => {
                let missing = |what| bad(number, format!("the header does not give the map's {what}"));
                let (width, height) =
                    (width.ok_or_else(|| missing("width"))?, height.ok_or_else(|| missing("height"))?);
                check::at_most("cells in one map", u64::from(width) * u64::from(height), MAX_CELLS)?;
                return Ok((width as usize, height as usize));
            }
            None => return Err(bad(number, format!("expected type, height, width or map, but found \"{line:.20}\""))),
        }
    }
    Err(bad(last, "the text ends before the header's \"map\" line".into()))
}

fn header_key(word: &str) -> Option<&'static str> {
    ["type", "width", "height", "map"].into_iter().find(|key| word.eq_ignore_ascii_case(key))
}

/// The rows of a map, all of one width and made of known symbols.
fn rows<'a>(text: &'a str, legend: &Legend) -> Result<Vec<&'a [u8]>> {
    let mut lines = lines(text).peekable();
    let &(mut last, first) = lines.peek().ok_or_else(|| bad(1, "the map is empty".into()))?;
    let has_header = first.split_once(char::is_whitespace).is_some_and(|(word, _)| header_key(word).is_some());
    let (width, height) = if has_header { header(&mut lines).map(|(w, h)| (w, Some(h)))? } else { (first.len(), None) };

    let mut rows = Vec::new();
    for (number, row) in lines {
        last = number;
        if let Some((place, symbol)) = (1..).zip(row.chars()).find(|&(_, symbol)| legend.meaning(symbol).is_none()) {
            return Err(bad(number, format!("character {place} is {symbol:?}, which is not in the legend")));
        }
        if row.len() != width {
            return Err(bad(number, format!("the row has {} cells, but the map is {width} wide", row.len())));
        }
        if height == Some(rows.len()) {
            return Err(bad(number, format!("the map has more rows than the {} that its header states", rows.len())));
        }
        rows.try_push(row.as_bytes())?;
        check::at_most("rows in one map", rows.len() as u64, 2 * MAX_COORDINATE as u64)?;
        check::at_most("cells in one map", rows.len() as u64 * width as u64, MAX_CELLS)?;
    }
    match height {
        Some(height) if rows.len() < height => {
            Err(bad(last, format!("the map ends after {} of the {height} rows that its header states", rows.len())))
        }
        _ => Ok(rows),
    }
}

impl Change<'_> {
    pub fn load_text(&mut self, text: &str, first: Cell, legend: &Legend) -> Result<()> {
        let rows = rows(text, legend)?;
        let rect = map_rect(first, rows[0].len() as u32, rows.len() as u32)?;
        self.cover(rect, first.y, |change, column| {
            let symbol = rows[(column.z - first.z) as usize][(column.x - first.x) as usize];
            change.set_floor(column, first.y * CELL_HEIGHT, legend.meaning(symbol.into()).flatten())
        })
    }
}
