//! What Windows reads from a program's file: its icon, its title and version, and how to run it.

use std::error::Error;
use std::io::Cursor;

use editpe::constants::{CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US};
use editpe::types::{FixedFileInfo, VersionU16, VersionU32};
use editpe::{Image, VersionInfo, VersionStringTable};
use gimlet_project::{File, Options, Project};
use image::codecs::png::PngEncoder;
use image::imageops::{self, FilterType};

/// The game draws in real pixels, needs no administrator, and is told the true version of Windows.
const MANIFEST: &str = include_str!("windows.manifest");
const ICON_SIDES: [u32; 4] = [256, 48, 32, 16];

/// A copy of the player that Windows shows as the game, and starts with no console.
pub fn with_resources(player: &[u8], game: &Project) -> Result<Vec<u8>, Box<dyn Error + Send + Sync>> {
    let mut program = Image::parse(player)?;
    let mut resources = program.resource_directory().cloned().unwrap_or_default();
    resources.set_manifest(MANIFEST)?;
    resources.set_version_info(&version_info(&game.options))?;
    if let Some(file) = &game.icon {
        let set = icon(file).and_then(|icon| Ok(resources.set_main_icon(icon)?));
        set.map_err(|error| format!("`{}` is not a usable icon: {error}", file.path()))?;
    }
    program.set_resource_directory(resources)?;
    program.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(program.data().to_vec())
}

fn version_info(Options { title, version, .. }: &Options) -> VersionInfo {
    let mut numbers = version.split('.').map(|number| u32::from(number.parse::<u16>().unwrap_or(0)));
    let mut pair = || numbers.next().unwrap_or(0) << 16 | numbers.next().unwrap_or(0);
    let number = VersionU32 { major: pair(), minor: pair() };
    let strings =
        [("FileDescription", title), ("ProductName", title), ("FileVersion", version), ("ProductVersion", version)];
    VersionInfo {
        info: FixedFileInfo { file_version: number, product_version: number, ..FixedFileInfo::default() },
        strings: vec![VersionStringTable {
            key: format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}"),
            strings: strings.into_iter().map(|(name, text)| (name.to_owned(), text.clone())).collect(),
        }],
        vars: vec![VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US }],
    }
}

/// The contents of an `.ico` file: a header, an entry for each size, and then each size's picture as a PNG.
fn icon(file: &File) -> Result<Vec<u8>, Box<dyn Error + Send + Sync>> {
    let bytes = file.read()?;
    if file.extension() == "ico" {
        return Ok(bytes.to_vec());
    }
    let original = image::load_from_memory(&bytes)?.into_rgba8();
    let (mut directory, mut pictures) = (vec![0, 0, 1, 0, ICON_SIDES.len() as u8, 0], Vec::new());
    for side in ICON_SIDES {
        // Pixel art that is enlarged stays sharp.
        let filter = if side >= original.width() { FilterType::Nearest } else { FilterType::Triangle };
        let mut png = Vec::new();
        imageops::resize(&original, side, side, filter).write_with_encoder(PngEncoder::new(Cursor::new(&mut png)))?;
        let offset = 6 + 16 * ICON_SIDES.len() + pictures.len();
        // A side of 256 is written as 0. Then come no palette, one plane and 32 bits for a pixel.
        directory.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        directory.extend([png.len(), offset].into_iter().flat_map(|number| (number as u32).to_le_bytes()));
        pictures.extend(png);
    }
    Ok([directory, pictures].concat())
}
