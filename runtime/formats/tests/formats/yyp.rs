//! GameMaker projects, and writing them out as folders.

use gimlet_formats::{FolderContents, LoadOptions, WriteError};
use gimlet_project::{Element, Project, Tilemap};

use crate::{load, problems};

const PROJECT: &[(&str, &str)] = &[
    (
        "Game.yyp",
        r#"{"resources": [
            {"id": {"name": "rm_child", "path": "rooms/rm_child/rm_child.yy"}},
            {"id": {"name": "rm_base", "path": "rooms/rm_base/rm_base.yy"}},
            {"id": {"name": "obj_a", "path": "objects/OBJ_A/OBJ_A.yy"}},
        ], "RoomOrderNodes": [{"roomId": {"name": "rm_base"}}, {"roomId": {"name": "rm_child"}}]}"#,
    ),
    (
        "objects/obj_a/obj_a.yy",
        r#"{"eventList": [{"eventType": 0, "eventNum": 0}], "properties": [
            {"name": "label", "varType": 2, "value": ""}, {"name": "on", "varType": 3, "value": "True"}]}"#,
    ),
    (
        "rooms/rm_base/rm_base.yy",
        r#"{"instanceCreationOrder": [{"name": "second"}, {"name": "first"}], "layers": [
            {"name": "Things", "instances": [
                {"name": "first", "objectId": {"name": "obj_a"}, "hasCreationCode": true},
                {"name": "off", "objectId": {"name": "obj_a"}, "ignore": true},
                {"name": "second", "objectId": {"name": "obj_a"},
                 "properties": [{"propertyId": {"name": "label"}, "value": "bare words"}]}]},
            {"resourceType": "GMRLayer", "layers": [{"resourceType": "GMRTileLayer", "name": "Tiles", "tiles":
                {"SerialiseWidth": 2, "SerialiseHeight": 2, "TileCompressedData": [-2, -2147483648, 2, 5, 268435457]}}]}]}"#,
    ),
    ("rooms/rm_base/InstanceCreationCode_first.gml", "on = false;"),
    (
        "rooms/rm_child/rm_child.yy",
        r#"{"parentRoom": {"name": "rm_base"}, "layers": [{"name": "Things", "instances": [
            {"name": "first", "objectId": {"name": "obj_a"}, "inheritCode": true, "inheritedItemId": {"name": "first"}}]}]}"#,
    ),
];

fn assert_is_the_project(project: &Project) {
    let text = |span| project.sources.slice(span);
    let ([object], [base, child]) = (&*project.objects, &*project.rooms) else { panic!("{:?}", project.names) };
    assert_eq!(object.variables.iter().map(|variable| text(variable.value)).collect::<Vec<_>>(), ["\"\"", "true"]);
    assert_eq!(object.events.len(), 1);
    let [second, first] = &base.instances[..] else { panic!("{:?}", base.instances) };
    assert_eq!(text(second.variables[0].value), "\"bare words\"");
    assert_eq!((child.instances[0].id, child.instances[0].creation_code.map(text)), (first.id, Some("on = false;")));
    let [Element::Tilemap(tiles)] = &base.layers[1].elements[..] else { panic!("{:?}", base.layers) };
    assert_eq!(tiles.cells, [0, 0, 5, 1 | Tilemap::MIRROR]);
}

#[test]
fn a_project_loads() {
    let loaded = load(PROJECT);
    assert_eq!(problems(&loaded), [""; 0]);
    assert_is_the_project(&loaded.project);
}

#[test]
fn a_project_written_as_a_folder_is_the_same_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let contents = FolderContents::of(&load(PROJECT).project);
    contents.save(folder.path()).unwrap();
    let loaded = gimlet_formats::load(folder.path(), &LoadOptions::default());
    assert_eq!(problems(&loaded), [""; 0]);
    assert_is_the_project(&loaded.project);
    assert!(matches!(contents.save(folder.path()), Err(WriteError::NotEmpty(_))));
}

#[test]
fn an_empty_or_a_damaged_project_says_so() {
    assert!(problems(&load(&[("Old.yyp", r#"{"modelName": "GMProject"}"#)]))[0].contains("has no room"));
    assert!(problems(&load(&[("Bad.yyp", "{\n<<<<<<< HEAD")]))[0].starts_with("Bad.yyp:2:1: this file is damaged"));
}
