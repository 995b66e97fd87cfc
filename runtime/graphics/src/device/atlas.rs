//! Packs pictures into shared textures as they are first drawn, so that most drawing needs no change of texture.

use etagere::{AtlasAllocator, size2};
use image::{RgbaImage, imageops};

use super::{Canvas, Mipmaps, TextureFormat};
use crate::error::{GraphicsError, Result};
use crate::geometry::{Area, Point, Rect, Size};
use crate::registry::TextureId;

const PAGE: Size = Size::new(2048, 2048);
/// Each picture's edge pixels are repeated this far, so that filtering never reaches a neighbour.
const BORDER: u32 = 2;
/// The white patch in the top left corner of every page.
const WHITE: Size = Size::new(4, 4);
pub(super) const WHITE_UV: Point = [2.0 / PAGE.width as f32, 2.0 / PAGE.height as f32];

/// The part of a texture that holds one picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub texture: TextureId,
    /// In texture coordinates, from 0 to 1.
    pub uv: Rect,
    pub size: Size,
}

impl Region {
    pub(crate) fn whole(texture: TextureId, size: Size) -> Self {
        Self { texture, uv: Rect::UNIT, size }
    }

    /// The region of a part that is given in the picture's pixels.
    pub fn cropped(self, part: Rect) -> Self {
        Self { uv: self.part(part), size: Area::rounded(part).size, ..self }
    }

    /// The texture coordinates of a part that is given in the picture's pixels.
    pub(crate) fn part(&self, part: Rect) -> Rect {
        let (width, height) = (self.size.width as f32, self.size.height as f32);
        let [left, top] = self.uv.at([part.left / width, part.top / height]);
        let [right, bottom] = self.uv.at([part.right / width, part.bottom / height]);
        Rect { left, top, right, bottom }
    }
}

#[derive(Default)]
pub(super) struct Atlas {
    pages: Vec<Page>,
}

struct Page {
    texture: TextureId,
    allocator: AtlasAllocator,
    mipmaps: Mipmaps,
}

impl Atlas {
    pub fn has_page(&self, texture: TextureId) -> bool {
        self.pages.iter().any(|page| page.texture == texture)
    }

    fn allocate(&mut self, size: Size, mipmaps: Mipmaps) -> Option<(TextureId, Area)> {
        self.pages.iter_mut().rev().filter(|page| page.mipmaps == mipmaps).find_map(|page| {
            let corner = page.allocator.allocate(size2(size.width as i32, size.height as i32))?.rectangle.min;
            Some((page.texture, Area::new(corner.x, corner.y, size)))
        })
    }
}

impl Canvas {
    /// Puts a picture on a shared page for good, or on a texture of its own if it is large.
    /// With no renderer there need be no `pixels`.
    pub(crate) fn place_shared(&mut self, size: Size, pixels: Option<&RgbaImage>, mipmaps: Mipmaps) -> Result<Region> {
        let padded = Size::new(size.width.saturating_add(2 * BORDER), size.height.saturating_add(2 * BORDER));
        if padded.width > PAGE.width / 2 || padded.height > PAGE.height / 2 || size.is_empty() {
            return self.place_alone(size, pixels, mipmaps);
        }
        let (texture, area) = loop {
            match self.atlas.allocate(padded, mipmaps) {
                Some(place) => break place,
                None => self.add_page(mipmaps)?,
            }
        };
        if let Some(pixels) = pixels {
            self.write_texture(texture, area, &with_border(pixels));
        }
        let inner = Area::new(area.x + BORDER as i32, area.y + BORDER as i32, size);
        Ok(Region { texture, uv: Region::whole(texture, PAGE).part(inner.into()), size })
    }

    /// Puts a picture on a texture of its own.
    pub(crate) fn place_alone(&mut self, size: Size, pixels: Option<&RgbaImage>, mipmaps: Mipmaps) -> Result<Region> {
        let (texture, stored) = self.create_texture_up_to(size)?;
        self.allow_mipmaps(texture, mipmaps)?;
        match pixels {
            Some(pixels) if stored == size => self.write_texture(texture, size.into(), pixels),
            Some(pixels) => {
                let Size { width, height } = size;
                self.warn(format!("a picture of {width} x {height} pixels is too large for this graphics card, and is drawn with less detail"));
                self.write_texture(texture, stored.into(), &imageops::thumbnail(pixels, stored.width, stored.height));
            }
            None => {}
        }
        Ok(Region::whole(texture, size))
    }

    /// Halves the longer side until the driver accepts it. Every driver can make a page, so it stops at that size.
    fn create_texture_up_to(&mut self, mut size: Size) -> Result<(TextureId, Size)> {
        loop {
            match self.create_texture(size, TextureFormat::Rgba8) {
                Err(GraphicsError::Driver(_)) if size.width.max(size.height) > PAGE.width => {
                    let longer = if size.width > size.height { &mut size.width } else { &mut size.height };
                    *longer = longer.div_ceil(2);
                }
                created => return created.map(|texture| (texture, size)),
            }
        }
    }

    /// The pixel of its texture at which a region starts.
    pub fn corner_of(&self, region: &Region) -> Result<Point> {
        Ok(Rect::from(self.texture_size(region.texture)?).at([region.uv.left, region.uv.top]).map(f32::round))
    }

    /// Gives back a picture's texture unless it is shared, and says whether it did.
    pub(crate) fn release(&mut self, region: Region) -> bool {
        let is_own = !self.atlas.has_page(region.texture);
        if is_own {
            self.delete_texture(region.texture);
        }
        is_own
    }

    fn add_page(&mut self, mipmaps: Mipmaps) -> Result<()> {
        let texture = self.create_texture(PAGE, TextureFormat::Rgba8)?;
        self.allow_mipmaps(texture, mipmaps)?;
        let mut allocator = AtlasAllocator::new(size2(PAGE.width as i32, PAGE.height as i32));
        // The first allocation of an empty page is its top left corner.
        allocator.allocate(size2(WHITE.width as i32, WHITE.height as i32));
        self.write_texture(texture, WHITE.into(), &vec![u8::MAX; WHITE.pixels() * 4]);
        self.atlas.pages.push(Page { texture, allocator, mipmaps });
        Ok(())
    }
}

fn with_border(picture: &RgbaImage) -> Vec<u8> {
    let (width, height) = (picture.width() as usize, picture.height());
    let mut padded = Vec::new();
    for y in 0..height + 2 * BORDER {
        let row = &picture.as_raw()[y.saturating_sub(BORDER).min(height - 1) as usize * width * 4..][..width * 4];
        (0..BORDER).for_each(|_| padded.extend_from_slice(&row[..4]));
        padded.extend_from_slice(row);
        (0..BORDER).for_each(|_| padded.extend_from_slice(&row[row.len() - 4..]));
    }
    padded
}
