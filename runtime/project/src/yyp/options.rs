//! The main options, and those for Windows, which is the platform that nearly every project is set up for.

use super::json::{self, Node};
use crate::context::Context;
use crate::{Legacy, Options, Project, limits};

pub(super) fn read(context: &Context, project: &mut Project) {
    let Project { name, options, configurations, .. } = project;
    if let Some(file) = context.files.find("options/main/options_main.yy") {
        json::read(context, &file, |root| read_main(|key| configured(root, configurations, "option", key), options));
    }
    if let Some(file) = context.files.find("options/windows/options_windows.yy") {
        json::read(context, &file, |root| {
            read_windows(|key| configured(root, configurations, "option_windows", key), name, options);
        });
    }
}

/// An option's value in the nearest configuration that sets it.
fn configured<'a>(root: Node<'a>, configurations: &[String], prefix: &str, key: &str) -> Node<'a> {
    let key = format!("{prefix}_{key}");
    let mut values = configurations.iter().map(|name| root.get("ConfigValues").get(name).get(&key));
    values.find(|value| value.exists()).unwrap_or(root.get(&key))
}

fn read_main<'a>(option: impl Fn(&str) -> Node<'a>, options: &mut Options) {
    let speed = option("game_speed").number();
    if limits::GAME_SPEED.contains(&speed) {
        options.speed = speed;
    }
    // A project from before a switch existed was written for the old behaviour.
    let switch = |key| option(key).flag_or(true);
    options.legacy = Legacy {
        collision_compatibility: switch("collision_compatibility"),
        copy_on_write_arrays: switch("copy_on_write_enabled"),
        other_behaviour: switch("legacy_other_behaviour"),
        number_conversion: switch("legacy_number_conversion"),
        json_parsing: switch("legacy_json_parsing"),
        audio_errors: switch("audio_error_behaviour"),
        primitive_drawing: switch("legacy_primitive_drawing"),
        instance_change: switch("allow_instance_change"),
    };
}

fn read_windows<'a>(option: impl Fn(&str) -> Node<'a>, project_name: &str, options: &mut Options) {
    let title = option("display_name").text();
    if !title.is_empty() && !title.contains("with GameMaker") {
        options.title = title.replace("${project_name}", project_name);
    }
    let version = option("version").text();
    if !version.is_empty() {
        options.version = version.to_owned();
    }
    options.interpolate_pixels = option("interpolate_pixels").flag();
    options.start_fullscreen = option("start_fullscreen").flag();
    options.resizable_window = option("resize_window").flag();
    options.borderless_window = option("borderless").flag();
    options.show_cursor = option("display_cursor").flag_or(true);
    options.keep_aspect_ratio = option("scale").integer() == 0;
}
