//! Texture groups. Pictures are read when they are first drawn, so every group counts as loaded from the start.

use gimlet_graphics::{FontId, Graphics, SpriteId, TextureId, TilesetId};
use gimlet_project::{Asset, AssetId, Project};
use gimlet_vm::{Context, EffectClass, FromValue, Value, builtin, constants};

use super::textures::Texture;
use crate::arguments::{Handled, Result};

gimlet_vm::topic!("Textures");

const UNLOADED: i32 = 0;
const LOADED: i32 = 2;
const FETCHED: i32 = 3;

constants! {
    texturegroup_status_unloaded = UNLOADED, texturegroup_status_loading = 1,
    texturegroup_status_loaded = LOADED, texturegroup_status_fetched = FETCHED,
}

pub struct TextureGroups(Vec<Group>);

struct Group {
    name: String,
    assets: Vec<Asset>,
    is_fetched: bool,
}

impl TextureGroups {
    pub fn of(game: &Project) -> Self {
        let groups = game.texture_groups.iter();
        Self(
            groups
                .map(|(name, assets)| Group { name: name.clone(), assets: assets.clone(), is_fetched: false })
                .collect(),
        )
    }

    fn find(&mut self, name: &str) -> Option<&mut Group> {
        self.0.iter_mut().find(|group| group.name == name)
    }

    fn handles<I: AssetId + Handled>(&mut self, name: &str) -> Vec<Value> {
        self.find(name).map_or_else(Vec::new, |group| group.ids::<I>().map(I::handle).collect())
    }
}

impl Group {
    fn ids<I: AssetId>(&self) -> impl Iterator<Item = I> {
        self.assets.iter().filter_map(|asset| asset.id())
    }

    /// Puts its pictures on the graphics card, and gives the pages that they are on.
    fn fetch(&mut self, graphics: &mut Graphics) -> Result<Vec<TextureId>> {
        let frames =
            |id| (0..graphics.sprites.get(id).map_or(0, |sprite| sprite.frames().len())).map(move |at| (id, at));
        let mut textures: Vec<_> = self.ids().flat_map(frames).map(|(id, frame)| Texture::Frame(id, frame)).collect();
        textures.extend(self.ids().map(Texture::Tileset));
        textures.extend(self.ids().filter(|&id| graphics.fonts.contains(id)).map(Some).map(Texture::Font));
        let mut pages = Vec::new();
        for texture in textures {
            pages.extend(texture.region(graphics)?.map(|region| region.texture).filter(|page| !pages.contains(page)));
        }
        self.is_fetched = true;
        Ok(pages)
    }

    fn flush(&mut self, graphics: &mut Graphics) {
        release_sprites(graphics, self.ids());
        self.is_fetched = false;
    }
}

/// Shared pages stay: only the textures that sprites have to themselves are freed, until they are next drawn.
fn release_sprites(graphics: &mut Graphics, sprites: impl IntoIterator<Item = SpriteId>) {
    for sprite in sprites.into_iter().filter_map(|id| graphics.sprites.get(id).ok()) {
        sprite.release(&mut graphics.canvas);
    }
}

/// A texture, or the name of a group.
enum TextureOrGroup<'a> {
    Texture(Texture),
    Group(&'a str),
}

impl<'a> FromValue<'a> for TextureOrGroup<'a> {
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(vm: &mut Context, value: &'a Value) -> gimlet_vm::Result<Self> {
        value.as_str().map_or_else(|| Texture::from_value(vm, value).map(Self::Texture), |name| Ok(Self::Group(name)))
    }
}

/// The names of all texture groups.
#[builtin]
fn texturegroup_get_names(TextureGroups(groups): &TextureGroups) -> Vec<String> {
    groups.iter().map(|group| group.name.clone()).collect()
}

/// Whether there is a texture group of this name.
#[builtin]
fn texturegroup_exists(groups: &mut TextureGroups, name: &str) -> bool {
    groups.find(name).is_some()
}

/// The sprites of a texture group.
#[builtin]
fn texturegroup_get_sprites(groups: &mut TextureGroups, name: &str) -> Vec<Value> {
    groups.handles::<SpriteId>(name)
}

/// The fonts of a texture group.
#[builtin]
fn texturegroup_get_fonts(groups: &mut TextureGroups, name: &str) -> Vec<Value> {
    groups.handles::<FontId>(name)
}

/// The tile sets of a texture group.
#[builtin]
fn texturegroup_get_tilesets(groups: &mut TextureGroups, name: &str) -> Vec<Value> {
    groups.handles::<TilesetId>(name)
}

/// The texture pages that a group's pictures are on. Asking puts them there.
#[builtin]
fn texturegroup_get_textures(graphics: &mut Graphics, groups: &mut TextureGroups, name: &str) -> Result<Vec<Texture>> {
    let pages = groups.find(name).map(|group| group.fetch(graphics)).transpose()?;
    Ok(pages.into_iter().flatten().map(Texture::Page).collect())
}

/// Whether a texture group is only loaded or has been fetched too, as a `texturegroup_status_` constant.
#[builtin]
fn texturegroup_get_status(groups: &mut TextureGroups, name: &str) -> i32 {
    groups.find(name).map_or(UNLOADED, |group| if group.is_fetched { FETCHED } else { LOADED })
}

/// Puts a texture group on the graphics card, unless `prefetch` is false. Returns 0, or -1 if there is no such group.
#[builtin]
fn texturegroup_load(
    graphics: &mut Graphics,
    groups: &mut TextureGroups,
    name: &str,
    prefetch: Option<bool>,
) -> Result<i32> {
    let Some(group) = groups.find(name) else { return Ok(-1) };
    if prefetch.unwrap_or(true) {
        group.fetch(graphics)?;
    }
    Ok(0)
}

/// Puts a texture, or the texture group of that name, on the graphics card now.
#[builtin]
fn texture_prefetch(graphics: &mut Graphics, groups: &mut TextureGroups, texture: TextureOrGroup) -> Result {
    match texture {
        TextureOrGroup::Texture(texture) => texture.region(graphics).map(drop),
        TextureOrGroup::Group(name) => texturegroup_load(graphics, groups, name, None).map(drop),
    }
}

/// Whether a texture, or the texture group of that name, can be drawn, which any that exists can.
#[builtin]
fn texture_is_ready(graphics: &mut Graphics, groups: &mut TextureGroups, texture: TextureOrGroup) -> bool {
    match texture {
        TextureOrGroup::Texture(texture) => texture.region(graphics).is_ok_and(|region| region.is_some()),
        TextureOrGroup::Group(name) => texturegroup_exists(groups, name),
    }
}

/// Frees the textures that the sprites of a group have to themselves, until they are next drawn.
#[builtin]
fn texturegroup_unload(graphics: &mut Graphics, groups: &mut TextureGroups, name: &str) {
    if let Some(group) = groups.find(name) {
        group.flush(graphics);
    }
}

/// Frees a sprite's own textures, or those of the texture group of that name, until they are next drawn.
#[builtin]
fn texture_flush(graphics: &mut Graphics, groups: &mut TextureGroups, texture: TextureOrGroup) {
    match texture {
        TextureOrGroup::Group(name) => texturegroup_unload(graphics, groups, name),
        TextureOrGroup::Texture(Texture::Frame(sprite, _)) => release_sprites(graphics, [sprite]),
        // Anything else is shared, or holds pixels that exist nowhere else.
        TextureOrGroup::Texture(_) => {}
    }
}

/// Frees all the textures that sprites have to themselves, until they are next drawn.
#[builtin]
fn draw_texture_flush(graphics: &mut Graphics, TextureGroups(groups): &mut TextureGroups) {
    release_sprites(graphics, graphics.sprites.ids());
    groups.iter_mut().for_each(|group| group.is_fetched = false);
}
