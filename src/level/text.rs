//! Levels as text: plain rows of characters, or a Moving AI `.map`.

use super::bulk::map_rect;
use super::change::Change;
use super::terrain::Surface;
use crate::error::ensure;
use crate::limits::{MAX_CELLS, MAX_COORDINATE};
use crate::memory::TryGrow;
use crate::space::CELL_HEIGHT;
use crate::{Cell, CostFactor, Error, Result, check};

/// What a character lays.
#[derive(Clone, Copy, Debug)]
enum Meaning {
    Floor(Surface),
    Wall,
    Pit,
}

/// What each character of a map means.
///
/// By default `.` and `G` are ground, `#`, `@`, `O` and `T` are walls, and `_` is a pit. In plain rows `S` is swamp (cost
/// factor 3) and `W` is water (6). Under a Moving AI header they mean what that format says: `S` is ground, and nobody
/// walks into `W`. A letter with no meaning of its own reads as it does in the other case.
#[derive(Clone, Debug)]
pub struct Legend([Option<Meaning>; 128]);

impl Default for Legend {
    fn default() -> Self {
        Self([None; 128])
    }
}

impl Legend {
    /// Makes `symbol` a floor with this surface, or with `None` a wall.
    pub fn set(&mut self, symbol: char, surface: Option<Surface>) -> Result<()> {
        self.define(symbol, surface.map_or(Meaning::Wall, Meaning::Floor))
    }

    /// Makes `symbol` a pit, which nobody walks on, but which is seen and jumped across.
    pub fn set_pit(&mut self, symbol: char) -> Result<()> {
        self.define(symbol, Meaning::Pit)
    }

    fn define(&mut self, symbol: char, meaning: Meaning) -> Result<()> {
        ensure!(symbol.is_ascii_graphic(), "the legend's symbol {symbol:?} is not a visible ASCII character");
        self.0[symbol as usize] = Some(meaning);
        Ok(())
    }

    /// With the defaults for the symbols that the game has said nothing of.
    fn completed(&self, is_moving_ai: bool) -> Self {
        let floor = |factor| Meaning::Floor(Surface { cost: CostFactor(factor), tags: 0 });
        let [swamp, water] = if is_moving_ai { [floor(1.0), Meaning::Pit] } else { [floor(3.0), floor(6.0)] };
        let mut legend = self.clone();
        for (symbols, meaning) in
            [(".G", floor(1.0)), ("S", swamp), ("W", water), ("#@OT", Meaning::Wall), ("_", Meaning::Pit)]
        {
            for symbol in symbols.bytes() {
                legend.0[usize::from(symbol)].get_or_insert(meaning);
            }
        }
        legend
    }

    fn meaning(&self, symbol: char) -> Option<Meaning> {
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
    let mut width = None;
    let mut height = None;
    let mut last = 1;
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
                let width = width.ok_or_else(|| missing("width"))?;
                let height = height.ok_or_else(|| missing("height"))?;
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

fn has_header(text: &str) -> bool {
    let first_word = lines(text).next().and_then(|(_, line)| line.split_once(char::is_whitespace));
    first_word.is_some_and(|(word, _)| header_key(word).is_some())
}

/// The rows of a map, all of one width and made of known symbols.
fn rows<'a>(text: &'a str, legend: &Legend) -> Result<Vec<&'a [u8]>> {
    let mut lines = lines(text).peekable();
    let &(mut last, first) = lines.peek().ok_or_else(|| bad(1, "the map is empty".into()))?;
    let (width, height) =
        if has_header(text) { header(&mut lines).map(|(w, h)| (w, Some(h)))? } else { (first.len(), None) };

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
        let legend = legend.completed(has_header(text));
        let rows = rows(text, &legend)?;
        let rect = map_rect(first, rows[0].len() as u32, rows.len() as u32)?;
        self.cover(rect, first.y, |change, column| {
            let symbol = rows[(column.z - first.z) as usize][(column.x - first.x) as usize];
            let height = first.y * CELL_HEIGHT;
            match legend.meaning(symbol.into()) {
                Some(Meaning::Floor(surface)) => change.set_floor(column, height, Some(surface)),
                Some(Meaning::Pit) => change.set_pit(column, height),
                Some(Meaning::Wall) | None => change.set_floor(column, height, None),
            }
        })
    }
}
