//! Which part of a vertex each attribute of a shader receives.

use gimlet_graphics::device::{Element, Usage};

pub struct Attribute {
    pub location: u32,
    /// The usage that its name stands for, and which of the elements with that usage. None for any other name.
    meaning: Option<(Usage, usize)>,
}

impl Attribute {
    /// The numbers that end the `declared` names only put them in order: `in_Colour2` after `in_Colour` is the second.
    pub fn new(name: &str, declared: &[String], location: u32) -> Self {
        let meaning = usage_and_number(name).map(|(usage, number)| {
            let others = declared.iter().filter_map(|other| usage_and_number(other));
            (usage, others.filter(|other| other.0 == usage && other.1 < number).count())
        });
        Self { location, meaning }
    }

    /// What it reads when the vertices have nothing for it.
    pub fn fallback(&self) -> [f32; 4] {
        if let Some((Usage::Colour, _)) = self.meaning { [1.0; 4] } else { [0.0, 0.0, 0.0, 1.0] }
    }

    fn named_element<'a>(&self, elements: &'a [Element]) -> Option<&'a Element> {
        let (usage, nth) = self.meaning?;
        elements.iter().filter(|element| element.usage == usage).nth(nth)
    }
}

/// Pairs attributes with elements: by name where the name says, and the others with what is left, in order.
pub fn pair<'a>(
    attributes: &'a [Attribute],
    elements: &'a [Element],
) -> impl Iterator<Item = (&'a Attribute, Option<&'a Element>)> {
    let is_free = |element: &&Element| attributes.iter().all(|other| other.named_element(elements) != Some(element));
    let mut free = elements.iter().filter(is_free);
    attributes.iter().map(move |attribute| match attribute.meaning {
        Some(_) => (attribute, attribute.named_element(elements)),
        None => (attribute, free.next()),
    })
}

fn usage_and_number(name: &str) -> Option<(Usage, u32)> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let usage = match stem.to_lowercase().as_str() {
        "in_position" => Usage::Position,
        "in_colour" | "in_color" => Usage::Colour,
        "in_normal" => Usage::Normal,
        "in_texturecoord" | "in_texcoord" => Usage::TexCoord,
        "in_blendweight" | "in_weight" => Usage::BlendWeight,
        "in_blendindices" => Usage::BlendIndices,
        "in_psize" => Usage::PointSize,
        "in_tangent" => Usage::Tangent,
        "in_binormal" => Usage::Binormal,
        _ => return None,
    };
    Some((usage, name[stem.len()..].parse().unwrap_or(0)))
}
