//! An animated picture of a scene: field values on the floors, traffic arrows, and agents coloured by group and state.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame};
use wendway::*;

use crate::ground::Ground;
use crate::picture::{Colour, Picture, blend};
use crate::scenes::{FRAME, Scene};
use crate::skirmishes::{Skirmish, radius};

const STEPS_A_FRAME: u32 = 6;
const MOST_FRAMES: usize = 150;

const GROUP_COLOURS: [Colour; 4] = [[214, 78, 62], [62, 110, 214], [70, 150, 90], [150, 90, 180]];

/// The digits, each in five rows of three bits.
const DIGITS: [u16; 10] = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

pub fn record(scene: &Scene, techniques: Techniques, path: &Path) -> crate::Outcome {
    let (mut frames, mut steps) = (Vec::new(), 0);
    scene.play(Ground::Tiles, techniques, 0, |grid, swarm, group| {
        if steps % STEPS_A_FRAME == 0 && frames.len() < MOST_FRAMES {
            frames.push(draw(scene, grid, swarm, group));
        }
        steps += 1;
    })?;
    write_gif(frames, path)
}

pub fn record_skirmish(skirmish: &Skirmish, path: &Path) -> crate::Outcome {
    let (mut battle, mut frames) = ((skirmish.cast)()?, Vec::new());
    for step in 0..(skirmish.seconds / FRAME) as u32 {
        if step == (1.0 / FRAME) as u32 {
            (skirmish.cue)(&mut battle)?;
        }
        battle.step(Seconds::new(FRAME)?)?;
        if step % STEPS_A_FRAME == 0 {
            let mut picture = Picture::of(&battle.grid);
            battle.swarm.agents(&battle.grid).for_each(|agent| draw_agent(&mut picture, &agent, radius(&agent)));
            frames.push(Ok(picture));
        }
    }
    write_gif(frames, path)
}

fn write_gif(frames: Vec<Result<Picture>>, path: &Path) -> crate::Outcome {
    let mut encoder = GifEncoder::new_with_speed(BufWriter::new(File::create(path)?), 30);
    encoder.set_repeat(Repeat::Infinite)?;
    let delay = Delay::from_saturating_duration(std::time::Duration::from_secs_f64(FRAME * f64::from(STEPS_A_FRAME)));
    for picture in frames {
        encoder.encode_frame(Frame::from_parts(DynamicImage::from(picture?.image).into_rgba8(), 0, 0, delay))?;
    }
    Ok(())
}

fn draw(scene: &Scene, grid: &Grid, swarm: &Swarm, group: GroupId) -> Result<Picture> {
    let (mut picture, cells) = (Picture::of(grid), grid.floors(&Mover::default())?);
    swarm.field_times(grid, group, &cells, |index, time| {
        // At speed 4, a plain step takes a quarter of a second.
        if let Some(steps) = time.map(|time| (4.0 * time.get()).round() as usize) {
            let middle = grid.position_of(cells[index]);
            picture.cell(middle, blend([250, 246, 226], [186, 204, 214], (steps as f32 / 60.0).min(1.0)));
            write_number(&mut picture, middle, steps.min(99));
        }
    })?;
    scene.marked('A').for_each(|target| picture.disc(target, 0.2, [200, 40, 40]));
    scene.marked('B').for_each(|target| picture.disc(target, 0.2, [40, 80, 200]));
    for TrafficArrow { position, heading, .. } in swarm.traffic(grid) {
        let (tip, aside) = (position + heading * 0.4, heading.cross(Vec3::Y) * 0.25);
        for tail in [position - heading * 0.35, position + heading * 0.1 + aside, position + heading * 0.1 - aside] {
            (0..=12).for_each(|dot| picture.disc(tail.lerp(tip, dot as f32 / 12.0), 0.0, [30, 150, 70]));
        }
    }
    swarm.agents(grid).for_each(|agent| draw_agent(&mut picture, &agent, 0.3));
    Ok(picture)
}

fn draw_agent(picture: &mut Picture, agent: &AgentView, radius: f32) {
    picture.disc(agent.position, radius, GROUP_COLOURS[agent.group.0 as usize % GROUP_COLOURS.len()]);
    let mood = match agent.state {
        AgentState::Blocked | AgentState::Waiting => [20, 20, 20],
        AgentState::Yielding | AgentState::Squeezing => [255, 220, 60],
        _ => [255, 255, 255],
    };
    picture.disc(agent.position + agent.facing * radius / 2.0, radius / 3.0, mood);
}

fn write_number(picture: &mut Picture, middle: Vec3, number: usize) {
    let [x, y] = [middle.x, middle.z].map(|coordinate| (coordinate * picture.scale) as u32);
    for (left, digit) in [(x - 4, number / 10), (x, number % 10)].into_iter().skip(usize::from(number < 10)) {
        for dot in (0..15).filter(|dot| DIGITS[digit] >> (14 - dot) & 1 != 0) {
            picture.image.put_pixel(left + dot % 3, y - 2 + dot / 3, image::Rgb([140, 146, 150]));
        }
    }
}
