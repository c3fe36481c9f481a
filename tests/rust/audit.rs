//! Plants each kind of mistake in a clean level.

use wendway::*;

use crate::support::*;

fn platform(x: f32, top: f32) -> ExtraFloor {
    ExtraFloor::new(Shape::cuboid(Vec3::new(x, top / 2.0, 1.0), Vec3::new(2.0, top, 2.0)))
}

fn ladder(from: Vec3, to: Vec3) -> HelperEdge {
    HelperEdge::two_way(from, to, Price::Seconds(seconds(2.0)))
}

/// A yard with a platform, a useful ladder and a useful fence.
fn clean() -> Grid {
    let mut grid =
        level_with(GridOptions { drop_height: 3.0, ..GridOptions::default() }, &(open(12, 5) + "#.#########."));
    grid.add(platform(2.0, 1.0)).unwrap();
    grid.add(ladder(at(0, 4), at(11, 4))).unwrap();
    grid.add(Fence::between(Cell::flat(5, 3), Cell::flat(6, 3))).unwrap();
    grid
}

fn audit(grid: &Grid) -> Vec<Finding> {
    grid.audit(&AuditOptions {
        places: &[("gate", at(0, 0)), ("well", at(11, 5))],
        leap: 4.0,
        ..AuditOptions::default()
    })
    .unwrap()
}

#[track_caller]
fn only_finding(grid: &Grid, kind: FindingKind, feature: Option<FeatureId>, words: &str) -> Finding {
    let findings = audit(grid);
    assert_eq!(findings.iter().map(|finding| (finding.kind, finding.feature)).collect::<Vec<_>>(), [(kind, feature)]);
    assert!(findings[0].message.contains(words), "{}", findings[0].message);
    findings[0].clone()
}

#[track_caller]
fn assert_proposal_mends(grid: &mut Grid, finding: Finding) {
    grid.add(finding.proposal.unwrap()).unwrap();
    assert_eq!(audit(grid), []);
}

#[test]
fn a_clean_level_has_no_findings() {
    assert_eq!(audit(&clean()), []);
    assert_eq!(Grid::new(GridOptions::default()).unwrap().audit(&AuditOptions::default()), Ok(vec![]));
}

#[test]
fn a_floor_one_cell_too_high_is_named() {
    let mut grid = clean();
    let id = grid.add(platform(8.0, 2.0)).unwrap();
    let finding = only_finding(&grid, FindingKind::StrandedFloor, Some(id), "too high");
    assert_eq!((finding.floors, finding.position.y), (4, 2.0));
    assert_proposal_mends(&mut grid, finding);
}

#[test]
fn a_buried_floor_is_named() {
    let mut grid = clean();
    let id = grid.add(platform(2.0, 0.5)).unwrap();
    only_finding(&grid, FindingKind::BuriedFloor, Some(id), "buried");
}

#[test]
fn a_helper_edge_that_ends_in_the_air_is_named() {
    let mut grid = clean();
    let id = grid.add(ladder(at(11, 0), at(1, 5))).unwrap();
    grid.edit(Edit::RemoveFloor(Cell::flat(1, 5))).unwrap();
    assert_eq!(only_finding(&grid, FindingKind::DanglingHelperEdge, Some(id), "hangs in the air").position, at(1, 5));
    grid.replace(id, ladder(at(11, 0), at(1, 4).with_y(0.9))).unwrap();
    only_finding(&grid, FindingKind::FarSnap, Some(id), "moved 0.90");
    grid.replace(id, ladder(at(11, 0), at(10, 0))).unwrap();
    only_finding(&grid, FindingKind::IdleHelperEdge, Some(id), "no quicker than walking");
}

#[test]
fn a_fence_that_blocks_nothing_is_named() {
    let mut grid = clean();
    let id = grid.add(Fence::new(FencePlace::At(Vec3::new(5.5, 0.0, 4.9)))).unwrap();
    assert_eq!(
        only_finding(&grid, FindingKind::IdleFence, Some(id), "blocks nothing").position,
        Vec3::new(5.5, 0.0, 5.0)
    );
}

#[test]
fn a_pit_is_named() {
    let mut grid = clean();
    grid.edit(Edit::floor(Cell::new(5, -2, 5))).unwrap();
    let finding = only_finding(&grid, FindingKind::Pit, None, "(5.5, -2.0, 5.5) can be entered but not left");
    assert_proposal_mends(&mut grid, finding);
}

#[test]
fn an_island_is_named_and_its_proposed_edge_joins_it() {
    let mut grid = clean();
    grid.load_text("..\n..", Cell::flat(5, 7), &Legend::default()).unwrap();
    let finding = only_finding(&grid, FindingKind::Island, None, "island of 4 floors");
    assert_proposal_mends(&mut grid, finding);
    assert_time(time(&grid, at(5, 4), at(5, 8)), 4.0);
}

#[test]
fn a_finding_gives_its_places_in_the_world_and_not_in_cells() {
    let options = GridOptions { cell_size: Vec3::splat(0.3), origin: Vec3::X * 10.0, ..GridOptions::default() };
    let findings = level_with(options, "...#.").audit(&AuditOptions::default()).unwrap();
    assert!(findings[0].message.contains("1 floor at (11.35, 0.0, 0.15)"), "{}", findings[0].message);
    assert!(findings[0].message.contains("to (10.75, 0.0, 0.15), 0.6 away"), "{}", findings[0].message);
}

#[test]
fn a_place_with_no_route_is_named() {
    let mut grid = clean();
    let id = grid.add(Fence { one_way: true, ..Fence::between(Cell::flat(11, 5), Cell::flat(11, 4)) }).unwrap();
    assert!(audit(&grid)[1].message.starts_with("There is no route from \"well\" to \"gate\""));
    grid.apply(&[Edit::Remove(id), Edit::RemoveFloor(Cell::flat(11, 5))]).unwrap();
    only_finding(&grid, FindingKind::CutOffPlace, None, "\"well\" at (11.5, 0.0, 5.5) has no floor");
}
