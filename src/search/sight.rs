//! Straight lines over the floors: whether a point can travel one, and whether a whole body can.

use glam::DVec2;
use smallvec::SmallVec;

use super::pages::Pages;
use crate::level::{CELL_COST, Cost, Diagonals, Node, round_cost};
use crate::links::{Flow, Links};
use crate::space::{CELL_HEIGHT, Dir, Dirs};

/// The floors that a line may be on in one column. There are several where storeys part.
type Options = SmallVec<[Node; 4]>;

/// The steps from column to column that a line takes, a diagonal wherever it passes exactly through a corner.
struct Line {
    remaining: [u32; 2],
    /// How far off the next side is along each axis, and how far apart sides are, scaled so that they compare.
    next: DVec2,
    spacing: DVec2,
    sign: [i32; 2],
}

impl Line {
    /// `start` is measured from the corner of the first column, and `columns` is the offset of the last.
    fn new(start: DVec2, along: DVec2, columns: [i32; 2]) -> Self {
        let spacing = DVec2::new(along.y.abs(), along.x.abs());
        let gap = DVec2::select(along.cmpgt(DVec2::ZERO), 1.0 - start, start);
        Self { remaining: columns.map(i32::unsigned_abs), next: gap * spacing, spacing, sign: columns.map(i32::signum) }
    }
}

impl Iterator for Line {
    type Item = Dir;

    fn next(&mut self) -> Option<Dir> {
        let [more_x, more_z] = self.remaining.map(|remaining| remaining > 0);
        let by_x = more_x && (!more_z || self.next.x <= self.next.y);
        let by_z = more_z && (!more_x || self.next.y <= self.next.x);
        self.remaining = [self.remaining[0] - u32::from(by_x), self.remaining[1] - u32::from(by_z)];
        self.next += self.spacing * DVec2::new(f64::from(by_x), f64::from(by_z));
        Dir::from_offset(self.sign[0] * i32::from(by_x), self.sign[1] * i32::from(by_z))
    }
}

fn offset(links: &Links, from: Node, to: Node) -> [i32; 2] {
    let (from, to) = (links.column(from), links.column(to));
    [to.x - from.x, to.z - from.z]
}

/// The floor diagonally on, if both ways round by a side are open and lead to it.
pub(crate) fn across_square(links: &Links, node: Node, diagonal: Dir) -> Option<Node> {
    let [across, down] = diagonal.parts();
    let round =
        |first, second| links.step_toward(links.step_toward(node, first, Flow::Forward)?, second, Flow::Forward);
    round(across, down).filter(|&far| Some(far) == round(down, across))
}

/// Whether the line between two points, in grid space on these floors, crosses only steps that the mover can take.
pub(crate) fn sees(links: &Links, (from, start): (Node, DVec2), (to, end): (Node, DVec2)) -> bool {
    let corner = links.column(from);
    let inside = (start - DVec2::new(corner.x.into(), corner.z.into())).clamp(DVec2::ZERO, DVec2::ONE);
    let mut here = Options::from_slice(&[from]);
    let mut next = Options::new();
    for dir in Line::new(inside, end - start, offset(links, from, to)) {
        for node in here.drain(..) {
            next.extend(links.steps_toward(node, dir, Flow::Forward));
            if dir.is_diagonal() && !links.way(node).out.has(dir) {
                next.extend(across_square(links, node, dir));
            }
        }
        next.sort_unstable();
        next.dedup();
        std::mem::swap(&mut here, &mut next);
        if here.is_empty() {
            return false;
        }
    }
    here.contains(&to)
}

/// Each floor's extra cost in plain steps, of which only those above `free` count.
#[derive(Clone, Copy, Default)]
pub(crate) struct Surcharges<'a> {
    pub steps: Option<&'a Pages<u8>>,
    pub free: u8,
}

impl Surcharges<'_> {
    #[inline]
    pub fn of(self, node: Node) -> Cost {
        self.steps
            .and_then(|steps| steps.get(node))
            .filter(|&steps| steps > self.free)
            .map_or(0, |steps| Cost::from(steps) * CELL_COST)
    }

    #[inline]
    fn spare(self, sheet: usize) -> bool {
        let steps = self.steps.and_then(|steps| steps.page(sheet));
        steps.is_none_or(|steps| steps.iter().fold(0, |most, &steps| steps.max(most)) <= self.free)
    }
}

/// The cost of the straight line between two floors' middles, if the mover's whole body fits along it and the floors
/// under it keep to one slope.
pub(crate) fn body_line(links: &Links, from: Node, to: Node) -> Option<Cost> {
    body_line_over(links, from, to, Surcharges::default())
}

/// As [`body_line`], adding the surcharge of each floor that the body enters.
pub(crate) fn body_line_over(links: &Links, from: Node, to: Node, surcharges: Surcharges) -> Option<Cost> {
    plain_body_line(links, from, to, surcharges)
        .unwrap_or_else(|| any_body_line(links, from, to, surcharges, Links::factor, Swell::Stops))
}

/// As [`body_line_over`], but over any swell in the ground, which it takes to cost nothing.
pub(crate) fn rolling_line_over(links: &Links, from: Node, to: Node, surcharges: Surcharges) -> Option<Cost> {
    plain_body_line(links, from, to, surcharges)
        .unwrap_or_else(|| any_body_line(links, from, to, surcharges, Links::factor, Swell::Passes))
}

pub(crate) fn rolling_line(links: &Links, from: Node, to: Node) -> Option<Cost> {
    rolling_line_over(links, from, to, Surcharges::default())
}

/// What ground that leaves the one slope does to a line.
#[derive(Clone, Copy, PartialEq)]
enum Swell {
    Stops,
    Passes,
}

/// As [`body_line`], by the time that it takes and not by what counts in the choice of a route.
pub(crate) fn timed_body_line(links: &Links, from: Node, to: Node) -> Option<Cost> {
    if links.cost_table.has_dislikes() {
        any_body_line(links, from, to, Surcharges::default(), Links::time_factor, Swell::Stops)
    } else {
        body_line(links, from, to)
    }
}

/// How much of the line between two floors' middles lies on ground that is more disliked than the first, as the cost of so
/// much plain ground.
pub(crate) fn disliked_length(links: &Links, from: Node, to: Node) -> Option<Cost> {
    let own = links.dislike_of(from);
    let share = |links: &Links, node| f32::from(links.dislike_of(node) > own);
    any_body_line(links, from, to, Surcharges::default(), share, Swell::Passes)
}

/// Whether any of it does.
#[inline]
pub(crate) fn crosses_dislikes(links: &Links, from: Node, to: Node) -> bool {
    links.cost_table.has_dislikes() && disliked_length(links, from, to).is_some_and(|length| length > 0)
}

/// A quicker way to the answer of [`any_body_line`], which gives up at the first floor that is not plain, and crosses an
/// open sheet in one go.
#[inline]
fn plain_body_line(links: &Links, from: Node, to: Node, surcharges: Surcharges) -> Option<Option<Cost>> {
    let [dx, dz] = offset(links, from, to);
    let (across, down) = (Dir::along(0, dx >= 0), Dir::along(1, dz >= 0));
    let diagonal = Dir::from_offset(across.dx(), down.dz())?;
    let (wide, deep) = (u64::from(dx.unsigned_abs()), u64::from(dz.unsigned_abs()));
    let needed = match (dx, dz) {
        (_, 0) => Dirs::only(across),
        (0, _) => Dirs::only(down),
        _ => [across, down, diagonal].into_iter().collect(),
    };
    // With corners cut, or no diagonals at all, a diagonal step says nothing of the square that it crosses.
    if links.rules.options.diagonals != Diagonals::BothSidesOpen {
        return None;
    }
    // The line takes its nth step across at the time n * deep, and its nth step down at n * wide.
    let mut node = from;
    let mut paid = 0;
    let mut x = 0;
    let mut z = 0;
    let mut sheet = from.sheet();
    while x < wide || z < deep {
        let way = links.way(node);
        if !way.is_plain() {
            return None;
        }
        if !way.out.has_all(needed) {
            return Some(None);
        }
        let by_x = (x + 1) * deep <= (z + 1) * wide;
        let by_z = (z + 1) * wide <= (x + 1) * deep;
        let dir = match (by_x, by_z) {
            (true, true) => diagonal,
            (_, false) => across,
            (false, true) => down,
        };
        node = links.beside(node, dir);
        x += u64::from(by_x);
        z += u64::from(by_z);
        paid += surcharges.of(node);

        let enters_sheet = node.sheet() != sheet;
        sheet = node.sheet();
        if enters_sheet && links.is_open(sheet) && surcharges.spare(sheet) {
            let last = |dir: Dir, taken: u64| taken + u64::from(dir.steps_within_tile(node.slot()));
            let last_x = last(across, x).min(wide);
            let last_z = last(down, z).min(deep);
            let just_before_leaving = ((last_x + 1) * deep).min((last_z + 1) * wide).saturating_sub(1);
            let taken =
                |period: u64, last: u64| just_before_leaving.checked_div(period).map_or(last, |taken| taken.min(last));
            let (far_x, far_z) = (taken(deep, last_x), taken(wide, last_z));
            let strides = |dir: Dir, count: u64| dir.slot_stride().wrapping_mul(count as u8);
            let slot = node.slot().wrapping_add(strides(across, far_x - x)).wrapping_add(strides(down, far_z - z));
            node = Node::new(sheet as u32, slot);
            x = far_x;
            z = far_z;
        }
    }
    let cost = round_cost(links.rules.line_length(dx, dz, 0) * f64::from(links.factor(from)));
    Some((node == to).then_some(cost + paid))
}

fn any_body_line(
    links: &Links,
    from: Node,
    to: Node,
    surcharges: Surcharges,
    factor: impl Fn(&Links, Node) -> f32,
    swell: Swell,
) -> Option<Cost> {
    let [dx, dz] = offset(links, from, to);
    let mut paid = 0;
    let along = DVec2::new(dx.into(), dz.into());
    // Between the middles of four floors the body overlaps all four, so each such square must be open.
    if let Some(diagonal) = Dir::from_offset(dx.signum(), dz.signum()).filter(|dir| dir.is_diagonal()) {
        let start = DVec2::new(f64::from(dx < 0), f64::from(dz < 0));
        let mut corner = from;
        for dir in Line::new(start, along, [dx, dz]) {
            let far = across_square(links, corner, diagonal)?;
            corner = if dir.is_diagonal() { far } else { links.step_toward(corner, dir, Flow::Forward)? };
            paid += surcharges.of(corner);
        }
    }

    let rise = links.height(to) - links.height(from);
    let leeway = f64::from(CELL_HEIGHT) / 4.0 + f64::from(rise.abs()) / along.length().max(1.0);
    let mut line = Line::new(DVec2::splat(0.5), along, [dx, dz]);
    let whole = along.x.abs().max(1.0) * along.y.abs().max(1.0);
    line.spacing = line.spacing.max(DVec2::ONE);
    line.next = line.spacing / 2.0;
    // Summing what differs from the first factor keeps a line over even ground free of rounding.
    let mut node = from;
    let mut done = 0.0;
    let first = f64::from(factor(links, from));
    let mut extra = 0.0;
    loop {
        let ahead =
            DVec2::select(glam::BVec2::from(line.remaining.map(|left| left > 0)), line.next, DVec2::splat(whole));
        let share = ahead.min_element() / whole;
        let expected = f64::from(links.height(from)) + f64::from(rise) * (done + share) / 2.0;
        if swell == Swell::Stops && (f64::from(links.height(node)) - expected).abs() > leeway {
            return None;
        }
        extra += (share - done) * (f64::from(factor(links, node)) - first);
        done = share;
        let Some(dir) = line.next() else { break };
        node = if dir.is_diagonal() {
            across_square(links, node, dir)
        } else {
            links.step_toward(node, dir, Flow::Forward)
        }?;
        paid += if dx == 0 || dz == 0 { surcharges.of(node) } else { 0 };
    }
    (node == to).then(|| round_cost(links.rules.line_length(dx, dz, rise) * (first + extra)) + paid)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::Grid;
    use crate::level::Class;

    #[test]
    fn the_plain_line_agrees_with_the_general_one() {
        let mut dice = crate::dice::dice(1, 2, 3);
        let mut answered = 0;
        // The second map has open sheets, most of them free of surcharges.
        for (side, rarity) in [(22, 60), (80, 1500)] {
            let mut symbol = |x| if x == side { '\n' } else { ['#', 'S', '.'][dice.random_range(0..rarity).min(2)] };
            let grid =
                Grid::from_text(&(0..side * (side + 1)).map(|place| symbol(place % (side + 1))).collect::<String>())
                    .unwrap();
            let links = &grid.nav_graph(Class::default()).unwrap().links;
            assert_eq!((0..links.sheet_count()).any(|sheet| links.is_open(sheet)), side > 48);
            let mut steps = Pages::default();
            for node in links.floors() {
                *steps.get_mut(node, 0).unwrap() = [5, 2, 1][dice.random_range(0..rarity / 2).min(2)];
            }
            let surcharges = Surcharges { steps: Some(&steps), free: 1 };
            let floors = links.floors().collect::<Vec<_>>();
            for _ in 0..50_000 {
                let [from, to] = [0; 2].map(|_| floors[dice.random_range(0..floors.len())]);
                if let Some(answer) = plain_body_line(links, from, to, surcharges) {
                    assert_eq!(answer, any_body_line(links, from, to, surcharges, Links::factor, Swell::Stops));
                    answered += 1;
                }
            }
        }
        assert!(answered > 50_000, "{answered}");
    }
}
