//! What a game can ask about its extensions. With no extension of the name, the answer is `undefined`.

use std::rc::Rc;

use gimlet_project::{Extension, Project};
use gimlet_vm::{Heap, IntoValue, Result, Value, builtin};

gimlet_vm::topic!("Extensions");

/// Tells whether the game has an extension.
#[builtin]
fn extension_exists(project: &Rc<Project>, extension: &str) -> bool {
    named(project, extension).is_some()
}

/// Gives an extension's version, such as `"1.2.0"`.
#[builtin]
fn extension_get_version(project: &Rc<Project>, extension: &str) -> Option<String> {
    Some(named(project, extension)?.version.clone())
}

/// Gives how many options an extension has.
#[builtin]
fn extension_get_option_count(project: &Rc<Project>, extension: &str) -> Option<usize> {
    Some(named(project, extension)?.options.len())
}

/// Gives an array of the names of an extension's options.
#[builtin]
fn extension_get_option_names(project: &Rc<Project>, extension: &str) -> Option<Vec<String>> {
    Some(named(project, extension)?.options.iter().map(|(name, _)| name.clone()).collect())
}

/// Gives the value of one of an extension's options.
#[builtin]
fn extension_get_option_value(project: &Rc<Project>, heap: &mut Heap, extension: &str, option: &str) -> Result<Value> {
    let found =
        named(project, extension).and_then(|extension| extension.options.iter().find(|(name, _)| name == option));
    found.map_or(Ok(Value::UNDEFINED), |(_, text)| setting(heap, text))
}

/// Gives a struct of an extension's options.
#[builtin]
fn extension_get_options(project: &Rc<Project>, heap: &mut Heap, extension: &str) -> Result<Value> {
    let Some(extension) = named(project, extension) else { return Ok(Value::UNDEFINED) };
    let options = extension.options.iter().map(|(name, text)| Ok((name.as_str(), setting(heap, text)?)));
    let options = options.collect::<Result<Vec<_>>>()?;
    heap.struct_of(&options).map(Value::from)
}

fn named<'a>(project: &'a Project, name: &str) -> Option<&'a Extension> {
    project.extensions.iter().find(|extension| extension.name == name)
}

/// The value of a setting that a project file holds as text.
pub(crate) fn setting(heap: &mut Heap, text: &str) -> Result<Value> {
    match (text.to_ascii_lowercase().parse::<bool>(), text.parse::<f64>()) {
        (Ok(truth), _) => Ok(truth.into()),
        (_, Ok(number)) => Ok(number.into()),
        _ => text.to_owned().into_value(heap),
    }
}
