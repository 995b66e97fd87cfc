//! A GameMaker project that is written out as a folder reads back as the same game.

use gimlet_diagnostics::has_errors;
use gimlet_formats::{FolderContents, LoadOptions, Loaded};
use gimlet_project::{Files, PhysicsShape, Project, RoomPhysics};
use libtest_mimic::Failed;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{Property, for_all};

pub const PROPERTIES: &[Property] = &[("import", imported_rooms_are_the_same)];

const MANIFEST: &str = r#"{"resources": [
    {"id": {"name": "rm_a", "path": "rooms/rm_a/rm_a.yy"}}, {"id": {"name": "obj_a", "path": "objects/obj_a/obj_a.yy"}},
    {"id": {"name": "pth_a", "path": "paths/pth_a/pth_a.yy"}}, {"id": {"name": "RoomUI", "path": "roomui/RoomUI/RoomUI.yy"}}
], "RoomOrderNodes": [{"roomId": {"name": "rm_a"}}]}"#;
const OBJECT: &str = r#"{"properties": [{"name": "label", "varType": 2, "value": ""}], "physicsObject": true,
    "physicsShape": 0, "physicsShapePoints": [{"x": 1.5, "y": 2}, {"x": 3, "y": 3}], "physicsDensity": 2, "physicsGroup": -1}"#;
const PHYSICS: &str =
    r#""physicsSettings": {"PhysicsWorld": true, "PhysicsWorldGravityX": 3, "PhysicsWorldPixToMetres": 0.25}"#;

fn imported_rooms_are_the_same() -> Result<(), Failed> {
    for_all((room(), path(), ui_layers()), |(room, path, ui_layers)| {
        let files = [
            ("Game.yyp", MANIFEST),
            ("objects/obj_a/obj_a.yy", OBJECT),
            ("rooms/rm_a/rm_a.yy", &room),
            ("paths/pth_a/pth_a.yy", &path),
            ("roomui/RoomUI/RoomUI.yy", &ui_layers),
        ];
        let files = Files::in_memory(files.map(|(path, text)| (path, text.as_bytes())));
        let original = sound(gimlet_formats::load_files(files, "Game", &LoadOptions::default()))?;
        let folder = tempfile::tempdir()?;
        FolderContents::of(&original).save(folder.path())?;
        let imported = sound(gimlet_formats::load(folder.path(), &LoadOptions::default()))?;
        let (before, after) = (&(*original.rooms)[0], &(*imported.rooms)[0]);
        prop_assert_eq!((before.size, &before.layers), (after.size, &after.layers));
        let (body, shape) = (&(*imported.objects)[0].physics, PhysicsShape::Circle { centre: [1.5, 2.0], radius: 3.0 });
        prop_assert_eq!((&body.shape, body.density, body.group), (&shape, 2.0, -1));
        prop_assert_eq!(after.physics, RoomPhysics { gravity: [3.0, 0.0], metres_per_pixel: 0.25 });
        prop_assert_eq!(instances(&original), instances(&imported));
        prop_assert_eq!(&original.ui_layers, &imported.ui_layers);
        prop_assert_eq!(&*original.paths, &*imported.paths);
        Ok(())
    })
}

fn sound(Loaded { project, diagnostics }: Loaded) -> Result<Project, TestCaseError> {
    prop_assert!(!has_errors(&diagnostics), "{diagnostics:?}");
    Ok(project)
}

/// Code is at other places after an import, so its text is compared.
fn instances(project: &Project) -> Vec<String> {
    let describe = |instance: &gimlet_project::Instance| {
        let values: Vec<_> = instance.variables.iter().map(|variable| project.sources.slice(variable.value)).collect();
        format!("{} {:?} {} {values:?}", instance.layer, instance.placement, instance.image_index)
    };
    project.rooms.iter().flat_map(|room| &room.instances).map(describe).collect()
}

fn room() -> impl Strategy<Value = String> {
    ([1..100_000, 1..100_000], vec(layer(), 0..5)).prop_map(|([width, height], layers)| {
        // No two layers have the same name.
        let layers: Vec<_> =
            (0..).zip(layers).map(|(at, layer)| layer.replacen(": \"", &format!(": \"{at}"), 1)).collect();
        format!(
            r#"{{"roomSettings": {{"Width": {width}, "Height": {height}}}, {PHYSICS}, "layers": [{}]}}"#,
            layers.join(",")
        )
    })
}

fn layer() -> impl Strategy<Value = String> {
    let cell = (0..40u32, 0..8u32).prop_map(|(tile, turns)| tile | turns << 28);
    let tiles = (1..6usize, vec(cell, 5..30)).prop_map(|(width, mut cells)| {
        let height = cells.len() / width;
        cells.truncate(width * height);
        let size = format!(r#""SerialiseWidth": {width}, "SerialiseHeight": {height}"#);
        format!(r#""resourceType": "GMRTileLayer", "tiles": {{{size}, "TileSerialiseData": {cells:?}}}"#)
    });
    let contents = prop_oneof![
        tiles,
        vec(instance(), 0..5).prop_map(|all| format!(r#""instances": [{}]"#, all.join(","))),
        any::<u32>().prop_map(|colour| format!(r#""resourceType": "GMRBackgroundLayer", "colour": {colour}"#)),
    ];
    (text(), -20_000..20_000, any::<bool>(), contents).prop_map(|(name, depth, visible, contents)| {
        format!(r#"{{"name": {name}, "depth": {depth}, "visible": {visible}, {contents}}}"#)
    })
}

fn instance() -> impl Strategy<Value = String> {
    let numbers = [(); 5].map(|()| prop_oneof![-1e5f32..1e5, select(&[0.0, 1.0, -1.0][..])]);
    (numbers, any::<u32>(), text()).prop_map(|([x, y, scale, angle, frame], colour, label)| {
        format!(
            r#"{{"objectId": {{"name": "obj_a"}}, "x": {x}, "y": {y}, "scaleX": {scale}, "scaleY": 1, "rotation": {angle},
            "imageIndex": {frame}, "colour": {colour}, "properties": [{{"propertyId": {{"name": "label"}}, "value": {label}}}]}}"#
        )
    })
}

fn ui_layers() -> impl Strategy<Value = String> {
    let item =
        (any::<bool>(), text(), 0..9, 0..9, any::<bool>()).prop_map(|(is_text, text, anchor, pivot, stretch)| {
            let kind = if is_text {
                format!(r#""resourceType": "GMRTextItem", "text": {text}, "origin": {pivot}"#)
            } else {
                r#""resourceType": "GMRInstance", "objectId": {"name": "obj_a"}"#.to_owned()
            };
            format!(r#"{{{kind}, "flexProperties": {{"anchor": {anchor}, "stretchWidth": {stretch}}}}}"#)
        });
    let node = item.prop_recursive(3, 12, 3, |inner| {
        (text(), 0..4, -1e3f32..1e3, 0..4, vec(inner, 0..3)).prop_map(|(name, unit, value, direction, children)| {
            format!(
                r#"{{"resourceType": "GMRFlexPanel", "name": {name}, "positionTop": {{"unit": {unit}, "value": {value}}},
                "flexDirection": {direction}, "gapRow": {value}, "children": [{}]}}"#,
                children.join(",")
            )
        })
    });
    (text(), any::<bool>(), vec(node, 0..3)).prop_map(|(name, visible, nodes)| {
        format!(
            r#"{{"viewspaceChildren": [{{"name": {name}, "visible": {visible}, "children": [{}]}}]}}"#,
            nodes.join(",")
        )
    })
}

fn path() -> impl Strategy<Value = String> {
    let point = [-1e4f32..1e4, -1e4..1e4, 0.0..500.0]
        .prop_map(|[x, y, speed]| format!(r#"{{"x": {x}, "y": {y}, "speed": {speed}}}"#));
    (vec(point, 0..5), 0..2, any::<bool>(), 1..=8).prop_map(|(points, kind, closed, precision)| {
        format!(r#"{{"points": [{}], "kind": {kind}, "closed": {closed}, "precision": {precision}}}"#, points.join(","))
    })
}

/// A JSON string.
fn text() -> impl Strategy<Value = String> {
    "[a-z \"'\\\\#=\n\té{}]{1,8}".prop_map(|text| format!("{text:?}"))
}
