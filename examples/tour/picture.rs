//! Draws a flat level from above.

use std::path::Path;

use image::{Rgb, RgbImage};
use wendway::{Cell, Grid, Vec3};

pub type Colour = [u8; 3];

pub struct Picture {
    pub image: RgbImage,
    /// Pixels to a cell.
    pub scale: f32,
}

pub fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
}

impl Picture {
    pub fn of(grid: &Grid) -> Self {
        let [_, last] = grid.bounds().unwrap_or_default();
        let (width, depth) = (last.x as u32 + 1, last.z as u32 + 1);
        let scale = (1024 / width.max(depth)).clamp(1, 16);
        let image = RgbImage::from_fn(width * scale, depth * scale, |x, y| {
            let floor = grid.floor(Cell::flat((x / scale) as i32, (y / scale) as i32));
            Rgb(match floor.map(|floor| floor.surface.map(|surface| surface.cost.get())) {
                None => [44, 48, 58],
                Some(None) => [130, 92, 60],
                Some(Some(..2.0)) => [238, 234, 224],
                Some(Some(..5.0)) => [184, 196, 140],
                Some(Some(_)) => [150, 190, 226],
            })
        });
        Self { image, scale: scale as f32 }
    }

    /// Colours the pixels within `reach` cells of `middle` whose offset from it `covers`.
    fn paint(&mut self, middle: Vec3, reach: f32, colour: Colour, covers: impl Fn(f32, f32) -> bool) {
        let scale = self.scale;
        let span = |middle: f32, size: u32| {
            ((middle - reach) * scale) as u32..(((middle + reach) * scale).ceil() as u32).min(size)
        };
        for y in span(middle.z, self.image.height()) {
            for x in span(middle.x, self.image.width()) {
                if covers((x as f32 + 0.5) / scale - middle.x, (y as f32 + 0.5) / scale - middle.z) {
                    self.image.put_pixel(x, y, Rgb(colour));
                }
            }
        }
    }

    pub fn cell(&mut self, middle: Vec3, colour: Colour) {
        self.paint(middle, 0.5, colour, |_, _| true);
    }

    pub fn disc(&mut self, middle: Vec3, radius: f32, colour: Colour) {
        let radius = radius.max(0.75 / self.scale);
        self.paint(middle, radius, colour, |x, z| x.hypot(z) <= radius);
    }

    pub fn line(&mut self, from: Vec3, to: Vec3, colour: Colour) {
        let dots = (from.distance(to) * self.scale).ceil().max(1.0);
        (0..=dots as u32).for_each(|dot| self.disc(from.lerp(to, dot as f32 / dots), 0.1, colour));
    }

    pub fn save(&self, folder: &Path, name: &str) -> image::ImageResult<()> {
        let path = folder.join(name);
        self.image.save(&path).map(|()| println!("  wrote {}", path.display()))
    }
}
