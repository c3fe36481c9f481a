//! The swarm node.

use super::agent_in_swarm::report_bodies;
use super::*;
use crate::extent::{WendwayExtent, extents_of, lasting_extent_of};
use crate::handling::{WendwayHandling, handling_of, team_of};
use crate::horde::Horde;

/// A horde that chases a node without entering walls or each other. It steps in every physics frame, and can draw
/// itself into a MultiMesh. Where a call takes a group, 0 is the swarm's own.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwaySwarmND)]
pub struct SwarmClass {
    /// The grid. With none it takes the one above it, or else the nearest in the scene.
    #[export]
    grid_path: NodePath,
    /// The node that its own group chases. With none, `set_targets` says.
    #[export]
    target_path: NodePath,
    /// The size of that node, and how near the agents come. With one, they surround it.
    #[export]
    target_extent: Option<Gd<WendwayExtent>>,
    /// A MultiMeshInstance to fill. Each instance's custom data is the agent's state, its speed, its own value and
    /// its group's slot.
    #[export]
    multimesh_path: NodePath,
    /// The radius of new agents, or 0 for that of their group's mover. At most half a cell, unless that mover is larger. It
    /// is cut to that of a body.
    #[export]
    radius: f32,
    /// The speed of new agents and of new groups' movers, in world units a second, or 0 for each mover's own.
    #[export]
    speed: f32,
    /// How its own group behaves.
    #[export]
    group: Option<Gd<WendwayGroup>>,
    /// Which techniques are on.
    #[export(flags = (DirectChase = 1, Sidestep = 2, Field = 4, Traffic = 8, CrowdWeight = 16, Uncrowd = 32, RightOfWay = 64))]
    #[init(val = ww::SwarmOptions::default().techniques.bits())]
    techniques: u32,
    /// Every random draw follows from this.
    #[export]
    seed: i64,
    /// Whether agents may pass through each other where yielding fails.
    #[export]
    #[init(val = ww::SwarmOptions::default().squeeze_after.is_some())]
    allows_squeezes: bool,
    /// How many seconds a field may lag behind a moving target.
    #[export]
    #[init(val = ww::SwarmOptions::default().field_lag.get())]
    field_lag: f64,
    /// How many seconds an agent is blocked before it sidesteps.
    #[export]
    #[init(val = ww::SwarmOptions::default().sidestep_after.get())]
    sidestep_after: f64,
    /// How many before it backs off.
    #[export]
    #[init(val = ww::SwarmOptions::default().uncrowd_after.get())]
    uncrowd_after: f64,
    /// How many before it squeezes past, if that is allowed.
    #[export]
    #[init(val = ww::SwarmOptions::default().squeeze_after.map_or(0.0, Seconds::get))]
    squeeze_after: f64,
    /// How many seconds a traffic stamp lasts unused.
    #[export]
    #[init(val = ww::SwarmOptions::default().stamp_lapses_after.get())]
    stamp_lapses_after: f64,
    /// How many an agent waits at a stamp before its own side gets a turn.
    #[export]
    #[init(val = ww::SwarmOptions::default().stamp_turns_after.get())]
    stamp_turns_after: f64,
    /// How many plain steps more a floor costs with an agent on it.
    #[export]
    #[init(val = ww::SwarmOptions::default().occupied_weight)]
    occupied_weight: u8,
    /// How many it costs instead when that agent is blocked or at rest.
    #[export]
    #[init(val = ww::SwarmOptions::default().blocked_weight)]
    blocked_weight: u8,
    /// How many routes to agents' own destinations one step plans.
    #[export]
    #[init(val = ww::SwarmOptions::default().routes_per_step)]
    routes_per_step: u32,
    /// How many threads step it, or 0 for none of its own. The result is the same. The web has none.
    #[export]
    thread_count: u32,
    /// Whether it steps by itself.
    #[export]
    #[init(val = true)]
    auto_step: bool,
    /// Whether it draws the traffic stamps.
    #[export]
    debug_draw: bool,

    horde: Option<Arc<Shared<Horde>>>,
    /// The node whose grid that is on.
    grid: Option<InstanceId>,
    tenancy: Tenancy,
    workers: (u32, ww::Workers),
    buffer: PackedFloat32Array,
    last_failure: Option<ww::Error>,
    overlay: Overlay,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for SwarmClass {
    fn physics_process(&mut self, delta: f64) {
        if self.auto_step && !is_editor() && (self.horde.is_some() || !self.awaits_its_grid()) {
            self.step(delta);
        }
    }

    fn process(&mut self, _delta: f64) {
        let (Some(horde), node) = (self.horde.clone(), self.to_gd().upcast()) else { return };
        let share = if self.auto_step { Engine::singleton().get_physics_interpolation_fraction() } else { 1.0 };
        let mut lines = Lines::default();
        drop(horde.write(|horde| {
            horde.swarm.with_owner(|swarm, grid| {
                let length = 0.4 * grid.options().cell_size.x;
                for arrow in swarm.traffic(grid).filter(|_| self.debug_draw) {
                    lines.arrow(
                        arrow.position - arrow.heading * length,
                        arrow.position + arrow.heading * length,
                        overlay::FLOOR,
                    );
                }
                self.fill_multimesh(swarm, grid, (share as f32).clamp(0.0, 1.0))
            })
        }));
        draw(&mut self.overlay, node, lines);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(grid_for(&self.base(), &self.grid_path).err())
    }
}

impl SwarmClass {
    fn awaits_its_grid(&self) -> bool {
        self.grid_node().is_ok_and(|mut grid| grid.bind_mut().is_at_its_first_bake())
    }

    pub fn grid_node(&self) -> ww::Result<Gd<GridClass>> {
        grid_for(&self.base(), &self.grid_path)
    }

    pub fn horde(&mut self) -> ww::Result<Arc<Shared<Horde>>> {
        if let Some(horde) = &self.horde {
            horde.write(|horde| self.tenancy.follow(&mut horde.swarm, ww::Swarm::move_to))?;
        }
        let has_grid =
            |horde: &Arc<Shared<Horde>>| horde.read(|horde| ww::Result::<_>::Ok(horde.swarm.has_owner())) == Ok(true);
        let is_in_the_tree = self.grid.and_then(crate::survey::node_in_the_tree).is_some();
        let next_level =
            || grid_for(&self.base(), &self.grid_path).ok().filter(|next| Some(next.instance_id()) != self.grid);
        if let Some(horde) =
            self.horde.clone().filter(|horde| has_grid(horde) && (is_in_the_tree || next_level().is_none()))
        {
            return Ok(horde);
        }
        let mut node = grid_for(&self.base(), &self.grid_path)?;
        node.bind_mut().baked_once()?;
        self.grid = Some(node.instance_id());
        let (grid, mut swarm) = (grid_of(&self.base(), &self.grid_path)?, ww::Swarm::new(Default::default())?);
        self.tenancy = tenancy_of(&self.base(), &self.grid_path)?;
        let group = grid.read(|grid| swarm.add_group(grid, group_of(grid, &self.group, self.speed, UNIT)?))?;
        Ok(self
            .horde
            .insert(Shared::new(Horde { swarm: Bound::new(swarm, &grid), group, roll: Default::default() }))
            .clone())
    }

    fn with_group<T>(
        &mut self,
        group: i64,
        call: impl FnOnce(&mut ww::Swarm, &ww::Grid, ww::GroupId) -> ww::Result<T>,
    ) -> ww::Result<T> {
        self.horde()?.write(|horde| {
            let group = if group == 0 { horde.group } else { ww::GroupId(group as u64) };
            horde.swarm.with_owner(|swarm, grid| call(swarm, grid, group))
        })
    }

    fn in_group<T>(
        &mut self,
        group: i64,
        call: impl FnOnce(&mut ww::Swarm, &ww::Grid, ww::GroupId) -> ww::Result<T>,
    ) -> Option<T> {
        let answer = self.with_group(group, call);
        self.or_report(answer)
    }

    fn with<T>(&mut self, call: impl FnOnce(&mut ww::Swarm, &ww::Grid) -> ww::Result<T>) -> Option<T> {
        self.in_group(0, |swarm, grid, _| call(swarm, grid))
    }

    fn put_back(&mut self, load: impl FnOnce(&mut ww::Swarm, &ww::Grid) -> ww::Result<()>) -> bool {
        let loaded = self.horde().and_then(|horde| {
            horde.write(|Horde { swarm, roll, .. }| {
                swarm.with_owner(load).map(|()| roll.hear_of_a_restore(&swarm.object))
            })
        });
        self.or_report(loaded).is_some()
    }

    fn order(
        &mut self,
        order: Option<Gd<OrderClass>>,
        give: impl FnOnce(&mut ww::Swarm, &ww::Grid, &ww::OrderOptions) -> ww::Result<ww::OrderId>,
    ) -> i64 {
        self.with(|swarm, grid| OrderClass::read(order, |options| give(swarm, grid, options)))
            .map_or(0, |id| id.0 as i64)
    }

    fn each<T, List: FromIterator<T> + Default>(&mut self, read: fn(ww::AgentView) -> T) -> List {
        self.with(|swarm, grid| Ok(swarm.agents(grid).map(read).collect())).unwrap_or_default()
    }

    fn advance(&mut self, seconds: f64) -> ww::Result<Vec<ww::SwarmEvent>> {
        if self.workers.0 != self.thread_count {
            self.workers = (self.thread_count, crate::task::workers(self.thread_count)?);
        }
        let options = ww::SwarmOptions {
            seed: self.seed as u64,
            techniques: ww::Techniques::from_bits_truncate(self.techniques),
            sidestep_after: Seconds::new(self.sidestep_after)?,
            uncrowd_after: Seconds::new(self.uncrowd_after)?,
            squeeze_after: Some(Seconds::new(self.squeeze_after)?).filter(|_| self.allows_squeezes),
            stamp_lapses_after: Seconds::new(self.stamp_lapses_after)?,
            stamp_turns_after: Seconds::new(self.stamp_turns_after)?,
            field_lag: Seconds::new(self.field_lag)?,
            occupied_weight: self.occupied_weight,
            blocked_weight: self.blocked_weight,
            routes_per_step: self.routes_per_step,
        };
        let target = (!self.target_path.is_empty())
            .then(|| at_path::<Spatial>(&self.base(), &self.target_path).map(|node| position_of(&node)));
        self.horde()?.write(|Horde { swarm, group, roll }| {
            swarm.with_owner(|swarm, grid| {
                swarm.set_options(options)?;
                swarm.set_group_options(
                    *group,
                    ww::GroupOptions {
                        mover: swarm.group_options(*group)?.mover,
                        ..group_of(grid, &self.group, self.speed, UNIT)?
                    },
                )?;
                if let Some(target) = target {
                    swarm.set_sized_targets(
                        grid,
                        *group,
                        target.as_slice(),
                        &[lasting_extent_of(&self.target_extent, grid)?],
                    )?;
                }
                report_bodies(roll, swarm, grid);
                swarm.step_on(&self.workers.1, grid, Seconds::new(seconds)?)?;
                Ok(swarm.events().drain().collect())
            })
        })
    }

    fn fill_multimesh(&mut self, swarm: &ww::Swarm, grid: &ww::Grid, share: f32) -> ww::Result<()> {
        let Some(mut instance) = at_path::<MultiMeshNode>(&self.base(), &self.multimesh_path) else { return Ok(()) };
        let Some(mut multimesh) = instance.get_multimesh() else { return Ok(()) };
        // The buffer is of a moment between two steps already, and its states must stay whole numbers.
        instance.set_physics_interpolation_mode(godot::classes::node::PhysicsInterpolationMode::OFF);
        let count = swarm.agent_count() as i32;
        let is_laid_out = |multimesh: &MultiMesh| {
            multimesh.get_transform_format() == TRANSFORM_FORMAT
                && multimesh.is_using_custom_data()
                && !multimesh.is_using_colors()
        };
        if multimesh.get_instance_count() < count || !is_laid_out(&multimesh) {
            multimesh.set_instance_count(0);
            multimesh.set_transform_format(TRANSFORM_FORMAT);
            multimesh.set_use_colors(false);
            multimesh.set_use_custom_data(true);
            multimesh.set_instance_count(count + count / 4 + 1);
        }
        self.buffer.resize(multimesh.get_instance_count() as usize * (TRANSFORM_FLOATS + 4));
        let to_local = instance.get_global_transform().affine_inverse();
        swarm.write_agents(
            &self.workers.1,
            grid,
            share,
            (self.buffer.as_mut_slice(), TRANSFORM_FLOATS + 4),
            |floats, agent| {
                floats[..TRANSFORM_FLOATS].copy_from_slice(&instance_transform(to_local, agent.position, agent.facing));
                let custom = [
                    agent.state as u8 as f32,
                    agent.velocity.length(),
                    agent.user_data as i64 as f32,
                    agent.group.0 as u32 as f32,
                ];
                floats[TRANSFORM_FLOATS..].copy_from_slice(&custom);
            },
        )?;
        multimesh.set_buffer(&self.buffer);
        multimesh.set_visible_instance_count(count);
        Ok(())
    }
}

#[godot_api]
impl SwarmClass {
    /// It has no target within range.
    #[constant]
    const IDLE: i32 = ww::AgentState::Idle as i32;
    /// It is under way.
    #[constant]
    const MOVING: i32 = ww::AgentState::Moving as i32;
    /// A wall or another agent holds it up.
    #[constant]
    const BLOCKED: i32 = ww::AgentState::Blocked as i32;
    /// It has reached its target or destination.
    #[constant]
    const ARRIVED: i32 = ww::AgentState::Arrived as i32;
    /// It is on a helper edge.
    #[constant]
    const RIDING: i32 = ww::AgentState::Riding as i32;
    /// No route leads there.
    #[constant]
    const NO_ROUTE: i32 = ww::AgentState::NoRoute as i32;
    /// There is no floor under it.
    #[constant]
    const OFF_GRID: i32 = ww::AgentState::OffGrid as i32;
    /// It stands behind another that is at rest.
    #[constant]
    const SETTLED: i32 = ww::AgentState::Settled as i32;
    /// It is making way for another.
    #[constant]
    const YIELDING: i32 = ww::AgentState::Yielding as i32;
    /// It waits at a traffic stamp.
    #[constant]
    const WAITING: i32 = ww::AgentState::Waiting as i32;
    /// It is passing through other agents.
    #[constant]
    const SQUEEZING: i32 = ww::AgentState::Squeezing as i32;
    /// It waits for a vehicle, for room on a helper edge, or for its turn at a leap.
    #[constant]
    const QUEUEING: i32 = ww::AgentState::Queueing as i32;
    /// It waits for its route, or for its field.
    #[constant]
    const PLANNING: i32 = ww::AgentState::Planning as i32;
    /// The game has paused it, or given it a speed of 0.
    #[constant]
    const PAUSED: i32 = ww::AgentState::Paused as i32;
    /// It holds its position.
    #[constant]
    const HOLDING: i32 = ww::AgentState::Holding as i32;
    /// It waits for the game to remove a breakable blocker or fence.
    #[constant]
    const BREAKING: i32 = ww::AgentState::Breaking as i32;
    /// It is in a jump or a drop.
    #[constant]
    const LEAPING: i32 = ww::AgentState::Leaping as i32;
    /// It is on a ladder.
    #[constant]
    const CLIMBING: i32 = ww::AgentState::Climbing as i32;
    /// It waits, as the ground under it or on its way is not loaded.
    #[constant]
    const UNLOADED: i32 = ww::AgentState::Unloaded as i32;

    /// It is under way, or has nowhere to go.
    #[constant]
    const ARRIVAL_PENDING: i32 = ww::Arrival::Pending as i32;
    /// It is within its stop distance of its target or destination.
    #[constant]
    const ARRIVAL_AT_GOAL: i32 = ww::Arrival::AtGoal as i32;
    /// It has stopped short, because others are in the way, there is no route, or nobody can stand there.
    #[constant]
    const ARRIVAL_AS_NEAR_AS_POSSIBLE: i32 = ww::Arrival::AsNearAsPossible as i32;

    /// An agent came within the stop distance of its target or destination.
    #[signal]
    fn arrived(agent: i64);
    /// It found that no route leads there.
    #[signal]
    fn unreachable(agent: i64);
    /// A target came within its group's aggro range, or into sight.
    #[signal]
    fn noticed(agent: i64);
    /// No target is within that range any more.
    #[signal]
    fn lost(agent: i64);
    /// It got on a helper edge.
    #[signal]
    fn ride_started(agent: i64, helper_edge: i64);
    /// It got off.
    #[signal]
    fn ride_ended(agent: i64, helper_edge: i64);
    /// It began a jump, a drop or a climb. `gait` is one of a route's `GAIT_` constants, and `launch` its velocity.
    #[signal]
    fn leap_started(agent: i64, gait: i64, launch: Point);
    /// It came to the end of one.
    #[signal]
    fn leap_ended(agent: i64);
    /// It began to squeeze past others.
    #[signal]
    fn squeezed(agent: i64);
    /// The game drives it, and it has made no headway for two seconds.
    #[signal]
    fn stuck(agent: i64);
    /// It arrived at the target with this place in its group's list.
    #[signal]
    fn target_reached(agent: i64, target: i64);
    /// It found that no route leads to that target.
    #[signal]
    fn target_unreachable(agent: i64, target: i64);
    /// It noticed that target.
    #[signal]
    fn target_noticed(agent: i64, target: i64);
    /// It lost that target.
    #[signal]
    fn target_lost(agent: i64, target: i64);
    /// It has stopped before this breakable blocker or fence, and goes on when the game removes it.
    #[signal]
    fn breaking(agent: i64, feature: i64);
    /// It has carried out an order.
    #[signal]
    fn order_done(agent: i64, order: i64);
    /// It cannot carry out an order, as the place is cut off or the one that it follows is gone.
    #[signal]
    fn order_failed(agent: i64, order: i64);

    /// Moves every agent, and emits the signals. An error that stays the same is reported once.
    #[func]
    fn step(&mut self, seconds: f64) {
        let events = self.advance(seconds);
        if std::mem::replace(&mut self.last_failure, events.as_ref().err().cloned()) != self.last_failure {
            self.or_report(events.as_ref().map_err(Clone::clone));
        }
        let signals = |event| {
            [
                crate::signals::of_swarm(event, |vector| outward(vector).to_variant()),
                crate::signals::of_swarm_target(event),
            ]
        };
        for (signal, arguments) in events.iter().flatten().flat_map(signals).flatten() {
            self.base_mut().emit_signal(signal, &arguments);
        }
    }

    /// Adds another group, and gives its id, or 0.
    #[func]
    fn add_group(&mut self, behaviour: Option<Gd<WendwayGroup>>) -> i64 {
        let speed = self.speed;
        self.with(|swarm, grid| swarm.add_group(grid, group_of(grid, &behaviour, speed, UNIT)?))
            .map_or(0, |group| group.0 as i64)
    }

    /// Changes how an added group behaves, all but its mover.
    #[func]
    fn set_group_behaviour(&mut self, group: i64, behaviour: Option<Gd<WendwayGroup>>) -> bool {
        let speed = self.speed;
        self.in_group(group, |swarm, grid, group| {
            let options = group_of(grid, &behaviour, speed, UNIT)?;
            swarm.set_group_options(group, ww::GroupOptions { mover: swarm.group_options(group)?.mover, ..options })
        })
        .is_some()
    }

    /// Removes an added group and its agents.
    #[func]
    fn remove_group(&mut self, group: i64) -> bool {
        self.with(|swarm, _| swarm.remove_group(ww::GroupId(group as u64))).is_some()
    }

    /// Says what a group chases or flees; each agent minds the nearest.
    #[func]
    fn set_targets(&mut self, targets: Points, #[opt(default = 0)] group: i64) -> bool {
        self.in_group(group, |swarm, grid, group| swarm.set_targets(grid, group, &all_inward(&targets))).is_some()
    }

    /// As `set_targets`, with one `WendwayExtent` for all of them or one for each. Agents surround a target.
    #[func]
    fn set_sized_targets(&mut self, targets: Points, extents: AnyArray, #[opt(default = 0)] group: i64) -> bool {
        let set = self.in_group(group, |swarm, grid, group| {
            swarm.set_sized_targets(grid, group, &all_inward(&targets), &extents_of(&extents)?)
        });
        set.is_some()
    }

    /// Adds an agent at each position and gives their ids. If one cannot be placed, none is added.
    #[func]
    fn add_agents(&mut self, positions: Points, #[opt(default = 0)] group: i64) -> PackedInt64Array {
        let (radius, speed) = (self.radius, own_speed(self.speed));
        let added = self.in_group(group, |swarm, grid, group| {
            let radius = own_radius(grid, &swarm.group_options(group)?.mover, radius);
            swarm.add_agents(
                grid,
                &ww::AgentOptions { radius, speed: speed?, ..ww::AgentOptions::new(group) },
                &all_inward(&positions),
            )
        });
        added.iter().flatten().map(|id| id.0 as i64).collect()
    }

    /// Removes agents. Here and below, if one id or value is bad, nothing changes.
    #[func]
    fn remove_agents(&mut self, agents: PackedInt64Array) -> bool {
        self.with(|swarm, _| swarm.remove_agents(&ids(&agents, ww::AgentId))).is_some()
    }

    /// Gives each agent a new speed.
    #[func]
    fn set_speeds(&mut self, agents: PackedInt64Array, speeds: PackedFloat32Array) -> bool {
        self.with(|swarm, _| swarm.set_speeds(&ids(&agents, ww::AgentId), speeds.as_slice())).is_some()
    }

    /// Gives agents the speed of their group's mover again.
    #[func]
    fn clear_speeds(&mut self, agents: PackedInt64Array) -> bool {
        self.with(|swarm, _| swarm.clear_speeds(&ids(&agents, ww::AgentId))).is_some()
    }

    /// Gives each agent a value of the game's own.
    #[func]
    fn set_user_data(&mut self, agents: PackedInt64Array, values: PackedInt64Array) -> bool {
        self.with(|swarm, _| swarm.set_user_data(&ids(&agents, ww::AgentId), &ids(&values, |value| value))).is_some()
    }

    /// Pauses agents or lets them go on.
    #[func]
    fn set_paused(&mut self, agents: PackedInt64Array, is_paused: bool) -> bool {
        self.with(|swarm, _| swarm.set_paused(&ids(&agents, ww::AgentId), is_paused)).is_some()
    }

    /// Has agents hold their positions, or lets them go on. Nothing moves one that does, and routes go round it.
    #[func]
    fn set_holding(&mut self, agents: PackedInt64Array, is_holding: bool) -> bool {
        self.with(|swarm, _| swarm.set_holding(&ids(&agents, ww::AgentId), is_holding)).is_some()
    }

    /// Gives all of these agents one acceleration, turn rate, mass, team and stop distance; with null, the defaults.
    #[func]
    fn set_handling(&mut self, agents: PackedInt64Array, handling: Option<Gd<WendwayHandling>>) -> bool {
        self.with(|swarm, _| swarm.set_handling(&ids(&agents, ww::AgentId), handling_of(&handling))).is_some()
    }

    /// A copy of an agent's handling.
    #[func]
    fn get_handling(&mut self, agent: i64) -> Option<Gd<WendwayHandling>> {
        self.with(|swarm, _| swarm.handling(ww::AgentId(agent as u64))).map(WendwayHandling::of)
    }

    /// Says whom a team's agents may push, and squeeze through. Each mask has bit `n` for team `n`; -1 is all teams.
    #[func]
    fn set_team_rules(&mut self, team: i64, pushes: i64, squeezes_through: i64) -> bool {
        let rules = ww::TeamRules::default().with_pushes(pushes as u32).with_squeezes_through(squeezes_through as u32);
        self.with(|swarm, _| swarm.set_team_rules(team_of(team), rules)).is_some()
    }

    /// A team's masks, `pushes` and `squeezes_through`.
    #[func]
    fn get_team_rules(&mut self, team: i64) -> VarDictionary {
        let Some(rules) = self.with(|swarm, _| swarm.team_rules(team_of(team))) else { return record([]) };
        record([("pushes", rules.pushes.to_variant()), ("squeezes_through", rules.squeezes_through.to_variant())])
    }

    /// Knocks agents back. Each gains its impulse over its mass as a velocity, and slides as far as that would take it in a
    /// quarter of a second, unless a wall or fence stops it.
    #[func]
    fn add_impulses(&mut self, agents: PackedInt64Array, impulses: Points) -> bool {
        self.with(|swarm, grid| swarm.add_impulses(grid, &ids(&agents, ww::AgentId), &all_inward(&impulses))).is_some()
    }

    /// Hands agents to the game's physics, which calls `set_positions` and reads `get_velocities`; or takes them back.
    #[func]
    fn set_driven(&mut self, agents: PackedInt64Array, is_driven: bool) -> bool {
        self.with(|swarm, _| swarm.set_driven(&ids(&agents, ww::AgentId), is_driven)).is_some()
    }

    /// Moves agents to another group.
    #[func]
    fn move_to_group(&mut self, agents: PackedInt64Array, group: i64) -> bool {
        self.in_group(group, |swarm, grid, group| swarm.set_group(grid, &ids(&agents, ww::AgentId), group)).is_some()
    }

    /// Says where driven agents really are, or teleports others.
    #[func]
    fn set_positions(&mut self, agents: PackedInt64Array, positions: Points) -> bool {
        self.with(|swarm, grid| swarm.set_positions(grid, &ids(&agents, ww::AgentId), &all_inward(&positions)))
            .is_some()
    }

    /// Sends each agent to a destination of its own.
    #[func]
    fn set_destinations(&mut self, agents: PackedInt64Array, destinations: Points) -> bool {
        self.with(|swarm, grid| swarm.set_destinations(grid, &ids(&agents, ww::AgentId), &all_inward(&destinations)))
            .is_some()
    }

    /// As `set_destinations`, with one `WendwayExtent` for all of them or one for each. Agents surround a destination.
    #[func]
    fn set_sized_destinations(&mut self, agents: PackedInt64Array, destinations: Points, extents: AnyArray) -> bool {
        let (agents, destinations) = (ids(&agents, ww::AgentId), all_inward(&destinations));
        self.with(|swarm, grid| swarm.set_sized_destinations(grid, &agents, &destinations, &extents_of(&extents)?))
            .is_some()
    }

    /// Orders agents of any groups and sizes to a place, and gives the order's id, or 0. With null, they form a block.
    #[func]
    pub fn order_move(&mut self, agents: PackedInt64Array, place: Point, order: Option<Gd<OrderClass>>) -> i64 {
        self.order(order, |swarm, grid, options| {
            swarm.order_move(grid, &ids(&agents, ww::AgentId), inward(place), options)
        })
    }

    /// Orders agents round these places for good. With one place, the other is where they set out from.
    #[func]
    pub fn order_patrol(&mut self, agents: PackedInt64Array, places: Points, order: Option<Gd<OrderClass>>) -> i64 {
        self.order(order, |swarm, grid, options| {
            swarm.order_patrol(grid, &ids(&agents, ww::AgentId), &all_inward(&places), options)
        })
    }

    /// Orders agents to keep by another. A line or a block goes behind it, and the other formations lie round it. That
    /// fails when it is removed.
    #[func]
    pub fn order_follow(&mut self, agents: PackedInt64Array, leader: i64, order: Option<Gd<OrderClass>>) -> i64 {
        let leader = ww::AgentId(leader as u64);
        self.order(order, |swarm, grid, options| swarm.order_follow(grid, &ids(&agents, ww::AgentId), leader, options))
    }

    /// An agent's `order`, its `slot`, how many more are `queued`, and whether it `is_done` or `is_interrupted`. Empty if
    /// it has none.
    #[func]
    fn get_order(&mut self, agent: i64) -> VarDictionary {
        let Some(order) = self.with(|swarm, grid| swarm.order_of(grid, ww::AgentId(agent as u64))).flatten() else {
            return record([]);
        };
        record([
            ("order", (order.order.0 as i64).to_variant()),
            ("slot", outward(order.slot).to_variant()),
            ("queued", order.queued.to_variant()),
            ("is_done", order.is_done.to_variant()),
            ("is_interrupted", order.is_interrupted.to_variant()),
        ])
    }

    /// Sends agents back to their groups' targets. That ends their orders too.
    #[func]
    fn clear_destinations(&mut self, agents: PackedInt64Array) -> bool {
        self.with(|swarm, _| swarm.clear_destinations(&ids(&agents, ww::AgentId))).is_some()
    }

    /// Puts agents that are on a helper edge down at its far end.
    #[func]
    fn end_rides(&mut self, agents: PackedInt64Array) -> bool {
        self.with(|swarm, _| swarm.end_rides(&ids(&agents, ww::AgentId))).is_some()
    }

    /// Replaces the bodies of the game's own, such as the player's, that push agents aside.
    #[func]
    fn set_discs(&mut self, positions: Points, radii: PackedFloat32Array) -> bool {
        let discs: Vec<ww::Disc> = all_inward(&positions)
            .into_iter()
            .zip(radii.to_vec())
            .map(|(position, radius)| ww::Disc { position, radius })
            .collect();
        self.with(|swarm, grid| {
            if positions.len() == radii.len() {
                swarm.set_discs(grid, &discs)
            } else {
                mistake("each disc needs one radius")
            }
        })
        .is_some()
    }

    /// How many agents there are.
    #[func]
    fn get_agent_count(&mut self) -> i64 {
        self.with(|swarm, _| Ok(swarm.agent_count() as i64)).unwrap_or(0)
    }

    /// Every agent's id. The lists below, and the MultiMesh, are in the same order.
    #[func]
    pub fn get_agents(&mut self) -> PackedInt64Array {
        self.each(|agent| agent.id.0 as i64)
    }

    /// Every agent's position.
    #[func]
    fn get_positions(&mut self) -> Points {
        self.each(|agent| outward(agent.position))
    }

    /// Every agent's velocity; for one that the game drives, the velocity that it wants.
    #[func]
    fn get_velocities(&mut self) -> Points {
        self.each(|agent| outward(agent.velocity))
    }

    /// The direction that each agent looks in.
    #[func]
    fn get_facings(&mut self) -> Points {
        self.each(|agent| outward(agent.facing))
    }

    /// Every agent's state, such as `MOVING`.
    #[func]
    fn get_states(&mut self) -> PackedInt32Array {
        self.each(|agent| agent.state as i32)
    }

    /// One agent's `position`, `velocity`, `facing`, `state`, `group` and `user_data`.
    #[func]
    fn get_agent(&mut self, agent: i64) -> VarDictionary {
        let Some(agent) = self.with(|swarm, grid| swarm.agent(grid, ww::AgentId(agent as u64))) else {
            return record([]);
        };
        let [position, velocity, facing] =
            [agent.position, agent.velocity, agent.facing].map(|vector| outward(vector).to_variant());
        let [state, group, user_data] =
            [agent.state as u64, agent.group.0, agent.user_data].map(|number| (number as i64).to_variant());
        record([
            ("position", position),
            ("velocity", velocity),
            ("facing", facing),
            ("state", state),
            ("group", group),
            ("user_data", user_data),
        ])
    }

    /// One agent's `arrival`, such as `ARRIVAL_AT_GOAL`; the `target` that it is bound for, or -1; and its route's
    /// `next_corner` and `seconds_left`, which with no route are null and -1; and the `breakable` that it waits before, or 0.
    #[func]
    fn get_progress(&mut self, agent: i64) -> VarDictionary {
        let Some(progress) = self.with(|swarm, grid| swarm.progress(grid, ww::AgentId(agent as u64))) else {
            return record([]);
        };
        record([
            ("arrival", (progress.arrival as i32).to_variant()),
            ("target", progress.target.map_or(-1, i64::from).to_variant()),
            ("next_corner", progress.next_corner.map_or_else(Variant::nil, |corner| outward(corner).to_variant())),
            ("seconds_left", progress.time_left.map_or(NO_TIME, Seconds::get).to_variant()),
            ("breakable", progress.breakable.map_or(0, |id| id.0 as i64).to_variant()),
        ])
    }

    /// The corners that an agent has yet to pass, ending at its goal.
    #[func]
    fn get_route_ahead(&mut self, agent: i64) -> Points {
        let corners = self.with(|swarm, grid| swarm.route_ahead(grid, ww::AgentId(agent as u64)));
        corners.into_iter().flatten().map(outward).collect()
    }

    /// The agents within a radius, nearest first.
    #[func]
    fn get_agents_near(&mut self, center: Point, radius: f32) -> PackedInt64Array {
        self.with(|swarm, grid| {
            Ok(swarm.agents_near(grid, inward(center), radius)?.iter().map(|agent| agent.id.0 as i64).collect())
        })
        .unwrap_or_default()
    }

    /// A group's field at these cells: the seconds to a target with crowd weights included, or -1.
    #[func]
    fn field_times(&mut self, cells: Array<CellId>, #[opt(default = 0)] group: i64) -> PackedFloat64Array {
        let (cells, mut times): (Vec<ww::Cell>, _) = (cells.iter_shared().map(cell_in).collect(), Vec::new());
        self.in_group(group, |swarm, grid, group| {
            swarm.field_times(grid, group, &cells, |_, time| times.push(time.map_or(NO_TIME, Seconds::get)))
        });
        times.into()
    }

    /// The swarm as bytes.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        self.with(|swarm, grid| swarm.save(grid)).unwrap_or_default().into()
    }

    /// Puts it back as it was saved. The grid must be as it was then. Each agent node becomes the agent that was saved where
    /// its body is, or else the one with its id, or else the nearest.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        self.put_back(|swarm, grid| ww::Swarm::load(grid, bytes.as_slice()).map(|loaded| *swarm = loaded))
    }

    /// How often a step has put work off for want of memory. From the first time, it may be out of step with a replay.
    #[func]
    fn get_setback_count(&mut self) -> i64 {
        self.with(|swarm, _| Ok(swarm.stats().setbacks as i64)).unwrap_or(0)
    }

    /// Notes how it is now.
    #[func]
    fn take_snapshot(&mut self, snapshot: SnapshotRef) -> bool {
        self.with(|swarm, grid| with_snapshot(snapshot, |snapshot| swarm.take_snapshot(grid, snapshot))).is_some()
    }

    /// Puts it back as it was in a snapshot. Roll the grid back first, if it has been edited.
    #[func]
    fn roll_back(&mut self, snapshot: SnapshotRef) -> bool {
        self.put_back(|swarm, grid| with_snapshot(snapshot, |snapshot| swarm.roll_back(grid, snapshot)))
    }

    /// A hash of its state. Two games that differ here have gone out of step.
    #[func]
    fn checksum(&mut self) -> i64 {
        self.with(|swarm, _| Ok(swarm.checksum() as i64)).unwrap_or(0)
    }
}
