//! Changes to a picture's pixels, for sprites that are made while the game runs.

use image::{RgbaImage, imageops};

use crate::geometry::Size;

/// Makes the colour of the bottom left pixel transparent and everything else opaque.
/// With `smooth`, pixels fade by how many of their neighbours were removed.
pub fn remove_background(picture: &mut RgbaImage, smooth: bool) {
    let Some(&background) = picture.get_pixel_checked(0, picture.height().wrapping_sub(1)) else { return };
    for pixel in picture.pixels_mut() {
        pixel[3] = if pixel.0[..3] == background.0[..3] { 0 } else { u8::MAX };
    }
    if !smooth {
        return;
    }
    let cut = picture.clone();
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let around = (y.saturating_sub(1)..=y + 1).flat_map(|y| (x.saturating_sub(1)..=x + 1).map(move |x| (x, y)));
        let removed = around.filter(|&(x, y)| cut.get_pixel_checked(x, y).is_some_and(|near| near[3] == 0)).count();
        pixel[3] = pixel[3].saturating_sub(removed as u8 * 28);
    }
}

/// Cuts a strip into equally wide frames, each at least a pixel wide.
pub fn split_strip(strip: &RgbaImage, frames: u32) -> Vec<RgbaImage> {
    let frames = frames.clamp(1, strip.width().max(1));
    let width = strip.width() / frames;
    (0..frames).map(|at| imageops::crop_imm(strip, at * width, 0, width, strip.height()).to_image()).collect()
}

/// The picture at another size.
pub fn stretched(picture: &RgbaImage, size: Size) -> RgbaImage {
    imageops::resize(picture, size.width, size.height, imageops::FilterType::Nearest)
}

/// Multiplies each pixel's alpha by the brightness of the same pixel of `mask`.
pub fn multiply_alpha(picture: &mut RgbaImage, mask: &RgbaImage) {
    let mask = stretched(mask, Size::new(picture.width(), picture.height()));
    for (pixel, shade) in picture.pixels_mut().zip(mask.pixels()) {
        let brightness = shade.0[..3].iter().map(|&channel| u32::from(channel)).sum::<u32>() / 3;
        pixel[3] = (u32::from(pixel[3]) * brightness / 255) as u8;
    }
}

pub(crate) fn premultiply(picture: &mut RgbaImage) {
    for pixel in picture.pixels_mut() {
        let alpha = u32::from(pixel[3]);
        pixel.0[..3].iter_mut().for_each(|channel| *channel = (u32::from(*channel) * alpha / 255) as u8);
    }
}
