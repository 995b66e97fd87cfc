//! What the built-ins declare about themselves.

use gimlet_vm::declare::Declaration;
use gimlet_vm::{EffectClass, Entry, EntryKind, HandleKind, Library, Needs, ParameterType};
use libtest_mimic::{Failed, Trial};

/// Each built-in that takes `&mut Vm` has to be checked by hand for values that a collection could free under it.
const TOO_MANY_THAT_RUN_SCRIPTS: usize = 60;

pub fn trials() -> Vec<Trial> {
    let trial = |name: &str, test: fn(&Library) -> Result<(), Failed>| {
        Trial::test(format!("declarations/{name}"), move || test(&gimlet_stdlib::library()))
    };
    vec![
        trial("few_take_the_whole_vm", few_take_the_whole_vm),
        trial("all_have_a_topic_and_needs", all_have_a_topic_and_needs),
        trial("effects_follow_from_signatures", effects_follow_from_signatures),
        trial("parameters_have_names_and_types", parameters_have_names_and_types),
        trial("needs_come_from_the_module_and_the_function", needs_come_from_the_module_and_the_function),
    ]
}

fn few_take_the_whole_vm(_: &Library) -> Result<(), Failed> {
    let standard = Declaration::all().filter(|declared| declared.module.starts_with("gimlet_stdlib"));
    let declarations = standard.filter(|declared| declared.effect == EffectClass::RunsScripts);
    let mut names: Vec<_> = declarations.map(|declared| declared.names[0]).collect();
    names.sort_unstable();
    assert!(names.contains(&"script_execute"));
    assert!(names.len() < TOO_MANY_THAT_RUN_SCRIPTS, "{} take `&mut Vm`, not `&mut Context`: {names:?}", names.len());
    Ok(())
}

fn all_have_a_topic_and_needs(library: &Library) -> Result<(), Failed> {
    let undeclared = library.entries().filter(|entry| entry.topic.is_none() || entry.needs == Needs::EVERYTHING);
    let names: Vec<_> = undeclared.map(|entry| entry.name).collect();
    assert!(names.is_empty(), "the modules of these lack a `topic!` or a `needs!`: {names:?}");
    Ok(())
}

fn effects_follow_from_signatures(library: &Library) -> Result<(), Failed> {
    use EffectClass::{ChangesState, Pure, ReadsState, RunsScripts};
    let expected = [
        ("point_distance", Pure, Pure),
        ("is_array", Pure, ReadsState),
        ("ds_list_size", ReadsState, ReadsState),
        ("ds_list_add", ChangesState, ChangesState),
        ("draw_sprite", ChangesState, ChangesState),
        ("draw_text", ChangesState, RunsScripts),
        ("instance_create_depth", RunsScripts, RunsScripts),
    ];
    for (name, own, with_conversions) in expected {
        let Entry { kind: EntryKind::Function { own_effect, .. }, effect, .. } = entry(library, name)? else {
            return Err(format!("`{name}` is not a function").into());
        };
        assert_eq!((name, own_effect, effect), (name, own, with_conversions));
    }
    assert_eq!(entry(library, "room_width")?.effect, ReadsState);
    Ok(())
}

fn parameters_have_names_and_types(library: &Library) -> Result<(), Failed> {
    use ParameterType::{Handle, Number, String, Struct};
    let expected = [
        ("layer_create", "depth, [name]", &[Number, String][..]),
        ("sprite_set_nineslice", "sprite, settings", &[Handle(HandleKind::Sprite), Struct]),
    ];
    for (name, usage, types) in expected {
        let EntryKind::Function { parameters, .. } = entry(library, name)?.kind else {
            return Err(format!("`{name}` is not a function").into());
        };
        assert_eq!(parameters.to_string(), usage);
        assert_eq!(parameters.0.iter().map(|parameter| parameter.kind).collect::<Vec<_>>(), types);
    }
    Ok(())
}

fn needs_come_from_the_module_and_the_function(library: &Library) -> Result<(), Failed> {
    let expected = [
        ("string_length", false, false),
        ("merge_colour", false, false),
        ("draw_set_colour", true, false),
        ("call_later", true, false),
        ("md5_file", false, true),
        ("buffer_load", false, true),
        ("buffer_load_async", true, true),
        ("sprite_add", true, true),
    ];
    for (name, game, files) in expected {
        assert_eq!((name, entry(library, name)?.needs), (name, Needs { game, files, network: false }));
    }
    Ok(())
}

fn entry<'a>(library: &'a Library, name: &str) -> Result<Entry<'a>, Failed> {
    library.entries().find(|entry| entry.name == name).ok_or_else(|| format!("there is no `{name}`").into())
}
