//! Which version's rules a game gets.

use gimlet_formats::{FolderContents, LoadOptions, load_files};
use gimlet_project::{Dialect, Files, GameMakerVersion, Legacy};

use crate::{load, problems};

fn of_folder(settings: &str) -> Dialect {
    let loaded = load(&[("game.toml", settings), ("rooms/rm_a.toml", "size = [8, 8]")]);
    assert_eq!(problems(&loaded), [""; 0]);
    loaded.project.dialect
}

/// Also checks that importing the project keeps its dialect.
fn of_project(version: &str, options: &str) -> Dialect {
    let manifest = format!(
        r#"{{"MetaData": {{"IDEVersion": "{version}"}}, "resources": [{{"id": {{"name": "a", "path": "rooms/a.yy"}}}}]}}"#
    );
    let project =
        load(&[("a.yyp", &manifest), ("rooms/a.yy", "{}"), ("options/main/options_main.yy", options)]).project;
    let imported = load_files(Files::in_memory(FolderContents::of(&project).files), "a", &LoadOptions::default());
    assert_eq!(imported.project.dialect, project.dialect);
    project.dialect
}

fn rules(dialect: Dialect) -> Vec<Legacy> {
    Legacy::ALL.iter().copied().filter(|&rule| dialect.has(rule)).collect()
}

#[test]
fn betas_and_long_term_releases_count_as_the_release_that_they_match() {
    let names = ["1.4.9999", "23.1.1.230", "2022.0.3.85", "2024.1400.0.880", "2026.0.0.16"];
    let versions = names.map(|name| name.parse::<GameMakerVersion>().unwrap());
    assert_eq!(versions.map(|version| version.to_string()), ["1.4", "2.3", "2022.9", "2024.14", "2026.0"]);
    assert!(versions.is_sorted());
}

#[test]
fn a_folder_has_the_newest_rules_unless_it_names_a_version_or_a_switch() {
    let for_tutorials = [
        Legacy::ObsoleteArrays,
        Legacy::ScriptMayBeFunction,
        Legacy::WithBeforeCreate,
        Legacy::PrimitiveDrawing,
        Legacy::InstanceChange,
    ];
    assert_eq!(rules(of_folder("")), for_tutorials);
    assert_eq!(rules(of_folder("gamemaker_version = '1.4'")), Legacy::ALL);
    assert_eq!(rules(of_folder("gamemaker_version = '2024.14'\nlegacy_json_parsing = true")), [Legacy::JsonParsing]);
    let problem = &problems(&load(&[("game.toml", "gamemaker_version = 'new'")]))[0];
    assert!(problem.starts_with("game.toml:1:21: expected a version of GameMaker"), "{problem}");
}

#[test]
fn a_project_has_the_rules_of_its_version_and_its_options() {
    let dialect = of_project("2022.3.0.625", r#"{"option_collision_compatibility": false}"#);
    assert_eq!(dialect.version(), Some(GameMakerVersion::new(2022, 3)));
    assert!(!dialect.has(Legacy::CollisionCompatibility) && dialect.has(Legacy::OtherBehaviour));
    let unnamed = of_project("9.9.1.814", r#"{"option_legacy_json_parsing": false}"#);
    assert_eq!(unnamed.version(), Some(GameMakerVersion::new(2024, 11)));
}
