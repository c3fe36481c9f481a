//! Decides when every group's field is planned, built and put to use.
//!
//! Agents read one set of fields while the next is built in slices behind it, and the two change places at fixed times.
//! A field in use is always exact, so how far the building has got never shows, and a save needs only the recipes.
//! Groups that would build the same field read that of the first.

use rustc_hash::FxHashMap;

use super::crowd_cost::{CrowdCosts, Scene};
use super::flow_field::{FlowField, Recipe};
use super::group::{Group, Groups};
use super::group_links::GroupLinks;
use crate::grid::{Links, Node};
use crate::search::Surcharges;
use crate::swarm::agent::Flags;
use crate::swarm::ids::GroupSlot;
use crate::swarm::options::{SwarmOptions, Techniques};
use crate::{Result, Seconds};

/// A field for each group's slot, and the crowd costs that they were planned with.
#[derive(Default)]
pub(crate) struct FieldSet {
    pub fields: Vec<FlowField>,
    pub crowd_costs: CrowdCosts,
    /// For each slot, the one whose field is built and read.
    owners: Vec<GroupSlot>,
    /// While those are found: the last owner whose first target is on a floor, for each width of mover.
    owner_at: FxHashMap<(Node, i32), GroupSlot>,
}

#[derive(Default)]
pub(crate) struct Fields {
    pub current: FieldSet,
    pub next: FieldSet,
    /// Seconds since the next set was planned.
    pub age: f64,
    /// For each group's slot, while a set is planned: whether one of its agents is cut off.
    has_strays: Vec<bool>,
}

/// The part of the next set that one step builds, beside the moving of the agents.
pub(crate) struct Slice<'a> {
    current: &'a FieldSet,
    next: &'a mut FieldSet,
    share: f64,
}

impl FieldSet {
    #[inline]
    pub fn of(&self, group: GroupSlot) -> &FlowField {
        &self.fields[usize::from(self.owners[usize::from(group)])]
    }

    fn cover(&mut self, slots: usize) {
        self.fields.resize_with(slots, FlowField::default);
        self.owners.extend(self.owners.len() as GroupSlot..slots as GroupSlot);
    }

    /// Those that shared the group's field keep it.
    fn forget(&mut self, group: GroupSlot) {
        let field = std::mem::take(&mut self.fields[usize::from(group)]);
        self.owners[usize::from(group)] = group;
        let mut sharers =
            (0..=GroupSlot::MAX).zip(&mut self.owners).filter(|(slot, owner)| **owner == group && *slot != group);
        if let Some((heir, owner)) = sharers.next() {
            self.fields[usize::from(heir)] = field;
            *owner = heir;
            sharers.for_each(|(_, owner)| *owner = heir);
        }
    }

    fn share(&mut self, links: &GroupLinks) {
        self.owner_at.clear();
        let terms = |slot: GroupSlot| {
            let (links, pace) = links.in_slot(slot.into())?;
            Some((links.class, pace, &self.fields[usize::from(slot)].recipe))
        };
        for (slot, owner) in (0..).zip(&mut self.owners) {
            *owner = slot;
            let Some((class, _, recipe)) = terms(slot) else { continue };
            let Some(&(first, _)) = recipe.sources.first() else { continue };
            let known = self.owner_at.entry((first, class.size)).or_insert(slot);
            *owner = if terms(*known) == terms(slot) { *known } else { slot };
            *known = *owner;
        }
    }

    /// What stands in a route's way for good, as against agents that are passing or held up.
    #[inline]
    pub fn obstacles(&self, links: &Links, options: &SwarmOptions) -> Surcharges<'_> {
        Surcharges { steps: self.crowd_costs.of(links.class), free: options.blocked_weight.min(u8::MAX - 1) }
    }

    fn plan(&mut self, slot: usize, group: &Group, links: &Links, options: &SwarmOptions, gathers: bool) {
        let targets = if options.uses(Techniques::FIELD) { &group.targets[..] } else { &[] };
        let flees = group.options.flees;
        let has_crowd_costs = !flees && !self.crowd_costs.of(group.class).is_empty();
        self.fields[slot].replan(links, targets, Recipe { sources: Vec::new(), gathers, flees, has_crowd_costs });
    }

    fn bytes(&self) -> usize {
        self.fields.iter().map(FlowField::bytes).sum::<usize>() + self.crowd_costs.bytes()
    }
}

/// Whether building `next` would only give `current` again.
fn repeats(next: &FlowField, current: &FlowField) -> bool {
    !next.recipe.has_crowd_costs && next.recipe == current.recipe
}

impl Fields {
    pub fn cover(&mut self, groups: &Groups) {
        let slots = groups.arena.slot_count();
        self.current.cover(slots);
        self.next.cover(slots);
        self.has_strays.resize(slots, false);
    }

    pub fn forget(&mut self, group: GroupSlot) {
        self.current.forget(group);
        self.next.forget(group);
    }

    /// Leaves every group with a field that is exact, and with a recipe for the next.
    pub fn refresh(&mut self, scene: &Scene, links: &GroupLinks) -> Result<()> {
        let Scene { groups, options, .. } = *scene;
        let is_due = self.age + 1e-6 >= turn_length(options);
        if is_due {
            self.take_stock(scene)?;
        }
        for slot in 0..self.current.fields.len() {
            let (Some(group), Some((links, _))) = (groups.arena.at(slot), links.in_slot(slot)) else { continue };
            if is_due {
                if !repeats(&self.next.fields[slot], &self.current.fields[slot]) {
                    std::mem::swap(&mut self.current.fields[slot], &mut self.next.fields[slot]);
                }
                self.next.plan(slot, group, links, options, self.has_strays[slot]);
            }
            let field = &self.current.fields[slot];
            let is_wanted = options.uses(Techniques::FIELD) && !group.targets.is_empty();
            if !is_wanted || !field.is_of_use(links) || field.recipe.flees != group.options.flees {
                self.current.plan(slot, group, links, options, false);
                self.next.plan(slot, group, links, options, false);
            }
        }
        self.next.share(links);
        self.finish_current(links)
    }

    /// Notes how the crowd stands, for the set that is about to be planned.
    fn take_stock(&mut self, scene: &Scene) -> Result<()> {
        self.age = 0.0;
        std::mem::swap(&mut self.current.crowd_costs, &mut self.next.crowd_costs);
        self.next.crowd_costs.measure(scene)?;
        self.has_strays.fill(false);
        for stray in scene.agents.iter().filter(|agent| agent.is(Flags::CUT_OFF) && !agent.has_journey()) {
            self.has_strays[usize::from(stray.group)] = true;
        }
        Ok(())
    }

    /// Makes the fields in use exact for the grid as it is now.
    pub fn finish_current(&mut self, links: &GroupLinks) -> Result<()> {
        self.current.share(links);
        for (slot, field) in self.current.fields.iter_mut().enumerate() {
            if let Some((links, pace)) = links.in_slot(slot).filter(|_| usize::from(self.current.owners[slot]) == slot)
            {
                field.finish(links, pace, self.current.crowd_costs.of(links.class))?;
            }
        }
        Ok(())
    }

    /// Lets `time` pass. Gives the set that agents read meanwhile, and the building that is due.
    pub fn advance(&mut self, time: Seconds, options: &SwarmOptions) -> (&FieldSet, Slice<'_>) {
        self.age += time.0;
        let share = 1.1 * time.0 / turn_length(options).max(time.0);
        (&self.current, Slice { current: &self.current, next: &mut self.next, share })
    }

    pub fn bytes(&self) -> usize {
        self.current.bytes() + self.next.bytes()
    }
}

/// A field is read while the next is built, so each may take half of the lag.
fn turn_length(options: &SwarmOptions) -> f64 {
    options.field_lag.0 / 2.0
}

impl Slice<'_> {
    pub fn build(self, links: &GroupLinks) -> Result<()> {
        for (slot, (next, current)) in self.next.fields.iter_mut().zip(&self.current.fields).enumerate() {
            let is_needed = usize::from(self.next.owners[slot]) == slot && !repeats(next, current);
            if let Some((links, pace)) = links.in_slot(slot).filter(|_| is_needed) {
                next.build_part(links, pace, self.next.crowd_costs.of(links.class), self.share)?;
            }
        }
        Ok(())
    }
}
