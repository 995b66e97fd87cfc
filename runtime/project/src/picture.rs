//! Pictures that are decoded only when they are wanted.

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageError, ImageReader, Limits, Rgba, RgbaImage};

use crate::{Color, File, FileError, LARGEST_PICTURE_SIDE};

/// Where a picture's pixels come from. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub enum Picture {
    /// A PNG, JPEG or GIF file.
    File(File),
    Pixels(Arc<RgbaImage>),
    /// A box of one colour. A transparent one stands in for a picture that is missing.
    Flat {
        size: [u32; 2],
        color: Color,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("`{path}` is not a picture that can be read: {cause}")]
    Broken { path: String, cause: ImageError },
    #[error("`{path}` is too large: a picture can be up to {side} pixels each way")]
    TooLarge { path: String, side: u32 },
}

impl Picture {
    /// The pixels, with straight alpha. A file is decoded anew on each call, so keep the result.
    ///
    /// In a GameMaker project, a file may be broken, or have another size than its sprite says.
    pub fn decode(&self) -> Result<Arc<RgbaImage>, PictureError> {
        match self {
            Self::File(file) => decode_picture(file, LARGEST_PICTURE_SIDE).map(Arc::new),
            Self::Pixels(pixels) => Ok(pixels.clone()),
            Self::Flat { size: [width, height], color } => {
                Ok(Arc::new(RgbaImage::from_pixel(*width, *height, Rgba(color.to_rgba()))))
            }
        }
    }
}

/// Decodes a picture file whose width and height are at most `side`.
pub fn decode_picture(file: &File, side: u32) -> Result<RgbaImage, PictureError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(side);
    limits.max_image_height = Some(side);
    let mut reader = ImageReader::new(Cursor::new(file.read()?));
    reader.limits(limits);
    let decoded = reader.with_guessed_format().map_err(ImageError::IoError).and_then(ImageReader::decode);
    let path = file.path().to_owned();
    match decoded {
        Ok(picture) => Ok(picture.into_rgba8()),
        Err(ImageError::Limits(_)) => Err(PictureError::TooLarge { path, side }),
        Err(cause) => Err(PictureError::Broken { path, cause }),
    }
}
