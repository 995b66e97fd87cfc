//! The main options, and those for Windows, which is the platform that nearly every project is set up for.

use gimlet_project::{Dialect, GameMakerVersion, Identity, Legacy, Options, Project};

use super::json::{self, Node};
use crate::context::Context;
use crate::limits;

/// The main options that turn an older rule on or off.
const LEGACY_SWITCHES: &[(&str, Legacy)] = &[
    ("collision_compatibility", Legacy::CollisionCompatibility),
    ("copy_on_write_enabled", Legacy::CopyOnWriteArrays),
    ("legacy_other_behaviour", Legacy::OtherBehaviour),
    ("legacy_number_conversion", Legacy::NumberConversion),
    ("legacy_json_parsing", Legacy::JsonParsing),
    ("audio_error_behaviour", Legacy::AudioErrors),
    ("legacy_primitive_drawing", Legacy::PrimitiveDrawing),
    ("allow_instance_change", Legacy::InstanceChange),
];

/// The first version that saved this format.
const OLDEST_VERSION: GameMakerVersion = GameMakerVersion::new(2, 3);

/// `saved_by` is the version of GameMaker that the `.yyp` file names.
pub(super) fn read(context: &Context, saved_by: Option<GameMakerVersion>, project: &mut Project) {
    project.icon = context.files.find("options/windows/icons/icon.ico");
    let Project { options, dialect, configurations, .. } = project;
    let mut guid = String::new();
    *dialect = saved_by.map(Dialect::of).unwrap_or_default();
    if let Some(file) = context.files.find("options/main/options_main.yy") {
        json::read(context, &file, |root| {
            let option = |key: &str| configured(root, configurations, "option", key);
            let speed = option("game_speed").number();
            if limits::GAME_SPEED.contains(&speed) {
                options.speed = speed;
            }
            // Until a colour is chosen, the file holds 255, which stands for black.
            let colour = option("window_colour");
            if colour.exists() && colour.color().alpha() == 1.0 {
                options.window_color = colour.color();
            }
            root.get("option_gameguid").text().clone_into(&mut guid);
            *dialect = read_dialect(option, saved_by);
        });
    }
    read_platform(context, &guid, project);
}

/// Reads the options for Windows, and gives the game its identity. `guid` is that of the main options.
pub(super) fn read_platform(context: &Context, guid: &str, project: &mut Project) {
    let Project { name, identity, options, configurations, .. } = project;
    if let Some(file) = context.files.find("options/windows/options_windows.yy") {
        json::read(context, &file, |root| {
            read_windows(|key| configured(root, configurations, "option_windows", key), name, options);
        });
    }
    // Copies of a project keep its GUID, so the name of its file is part of the id too.
    *identity = Identity {
        id: Some(format!("{name} {guid}").trim_end().to_owned()),
        title: Some(options.title.clone()),
        former_name: Some(name.clone()),
        former_room_order: None,
    };
}

/// An option's value in the nearest configuration that sets it.
fn configured<'a>(root: Node<'a>, configurations: &[String], prefix: &str, key: &str) -> Node<'a> {
    let key = format!("{prefix}_{key}");
    let mut values = configurations.iter().map(|name| root.get("ConfigValues").get(name).get(&key));
    values.find(|value| value.exists()).unwrap_or(root.get(&key))
}

fn read_dialect<'a>(option: impl Fn(&str) -> Node<'a>, saved_by: Option<GameMakerVersion>) -> Dialect {
    // A project that names no version is at least as new as the newest switch that it has.
    let present = LEGACY_SWITCHES.iter().filter(|(key, _)| option(key).exists());
    let version = saved_by.or_else(|| present.map(|(_, rule)| rule.replaced_in()).max());
    let mut dialect = Dialect::of(version.unwrap_or(OLDEST_VERSION));
    for &(key, rule) in LEGACY_SWITCHES {
        // Options that were saved before a switch existed belong to a game written for the old behaviour.
        dialect.set(rule, option(key).flag_or(true));
    }
    dialect
}

fn read_windows<'a>(option: impl Fn(&str) -> Node<'a>, project_name: &str, options: &mut Options) {
    let title = option("display_name").text();
    if !title.is_empty() && !title.contains("with GameMaker") && !title.starts_with("Made in GameMaker") {
        options.title = title.replace("${project_name}", project_name);
    }
    let version = option("version");
    if version.get("major").exists() {
        options.version =
            ["major", "minor", "revision", "build"].map(|part| version.get(part).integer().to_string()).join(".");
    } else if !version.text().is_empty() {
        options.version = version.text().to_owned();
    }
    options.interpolate_pixels = option("interpolate_pixels").flag();
    options.start_fullscreen = option("start_fullscreen").flag();
    options.resizable_window = option("resize_window").flag();
    options.borderless_window = option("borderless").flag();
    options.show_cursor = option("display_cursor").flag_or(true);
    options.vsync = option("vsync").flag();
    options.fullscreen_key = option("allow_fullscreen_switching").flag();
    options.keep_aspect_ratio = option("scale").integer() == 0;
}
