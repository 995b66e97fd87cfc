//! An object's `#event properties` section: `name = value;` and `name:type = value;`.

use std::collections::BTreeSet;

use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::{AssetId, Object, ObjectId, Project, Variable};

use super::words;
use crate::context::{Context, part_of};
use crate::gml;

const SPRITE: &str = "sprite_index";
const MASK: &str = "mask_index";
const PARENT: &str = "parent_index";
const ASSETS: [&str; 3] = [SPRITE, MASK, PARENT];

/// What can be checked only when every object has been read.
#[derive(Default)]
pub(super) struct Pending {
    pub parent_place: Option<Span>,
    /// Names without a type that are not properties, and so must be inherited variables.
    overrides: Vec<(String, Span)>,
}

/// The part of a definition before its value.
struct Head<'a> {
    name: &'a str,
    has_type: bool,
    /// The rest of the section, from the start of the value.
    rest: &'a str,
}

pub(super) fn read(context: &Context, body: Span, object: &mut Object, pending: &mut Pending) {
    let text = context.text(body);
    let place = |rest: &str, length| part_of(body, text.len() - rest.len()..text.len() - rest.len() + length);
    let mut rest = gml::skip_blank(&text);
    while !rest.is_empty() {
        let head = read_head(rest);
        let value = head.as_ref().map_or(rest, |head| head.rest);
        let length = gml::expression_length(value, |next| read_head(next).is_some());
        match head {
            Some(head) if length > 0 => {
                define(context, &head, place(rest, head.name.len()), place(value, length), object, pending);
            }
            None if length == 0 => {}
            _ => context.report(
                Diagnostic::error("expected `name = value;` or `name:type = value;`")
                    .at(place(rest, rest.len() - value.len() + length))
                    .help("code that does anything else goes under `#event create`"),
            ),
        }
        rest = gml::skip_blank(&value[length..]);
        rest = gml::skip_blank(rest.strip_prefix(';').unwrap_or(rest));
    }
}

fn read_head(text: &str) -> Option<Head<'_>> {
    let (name, rest) = text.split_at(gml::word_length(text));
    let mut rest = rest.trim_start();
    let after_colon = rest.strip_prefix(':').map(str::trim_start);
    if let Some(kind) = after_colon {
        rest = kind[gml::word_length(kind)..].trim_start();
        // A type may have details, as in `real<0, 10>`.
        if rest.starts_with('<') {
            rest = rest.split_once('>')?.1.trim_start();
        }
    }
    let rest = rest.strip_prefix('=').filter(|value| gml::is_name(name) && !value.starts_with('='))?;
    Some(Head { name, has_type: after_colon.is_some(), rest: gml::skip_blank(rest) })
}

fn define(context: &Context, head: &Head, name_place: Span, value: Span, object: &mut Object, pending: &mut Pending) {
    if !head.has_type {
        if set_property(context, head.name, value, object) {
            pending.parent_place = pending.parent_place.or((head.name == PARENT).then_some(value));
            return;
        }
        pending.overrides.push((head.name.to_owned(), name_place));
    }
    object.variables.push(Variable { name: head.name.to_owned(), value });
}

/// Whether `name` is a property.
fn set_property(context: &Context, name: &str, value: Span, object: &mut Object) -> bool {
    match name {
        SPRITE => object.sprite = read_asset(context, value),
        MASK => object.mask = read_asset(context, value),
        PARENT => object.parent = read_asset(context, value),
        words::OBJECT_DEPTH => match context.text(value).parse() {
            Ok(depth) => object.depth = Some(depth),
            Err(_) => context.report(Diagnostic::error(format!("`{name}` is a whole number")).at(value)),
        },
        _ => {
            let switches = words::object_switches(object);
            let Some((_, switch)) = switches.into_iter().find(|(known, _)| *known == name) else { return false };
            match context.text(value).as_str() {
                "true" | "1" => *switch = true,
                "false" | "0" => *switch = false,
                _ => context.report(Diagnostic::error(format!("`{name}` is either `true` or `false`")).at(value)),
            }
        }
    }
    true
}

fn read_asset<Id: AssetId>(context: &Context, value: Span) -> Option<Id> {
    match context.text(value).as_str() {
        "-1" | "noone" => None,
        name => context.require(name, value),
    }
}

impl Pending {
    pub fn check_overrides(&self, context: &Context, project: &Project, object: ObjectId) {
        if self.overrides.is_empty() {
            return;
        }
        let variables = project.ancestors(object).flat_map(|ancestor| &project.objects[ancestor].variables);
        let inherited: BTreeSet<_> = variables.map(|variable| variable.name.as_str()).collect();
        for (name, place) in self.overrides.iter().filter(|(name, _)| !inherited.contains(name.as_str())) {
            let problem = Diagnostic::error(format!("`{name}` is not a property of an object")).at(*place);
            if let Some(meant) = ASSETS.into_iter().find(|known| known.strip_suffix("_index") == Some(name)) {
                context.report(problem.help(format!("did you mean `{meant}`?")));
                continue;
            }
            let problem = problem.help(format!("to define a variable, give it a type, as in `{name}:real = 1;`"));
            let switches = words::object_switches(&mut Object::new("")).map(|(known, _)| known);
            context.report_unknown(problem, name, ASSETS.into_iter().chain(switches).chain(inherited.iter().copied()));
        }
    }
}
