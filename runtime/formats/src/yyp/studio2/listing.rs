//! The `.yyp` file, and the folders of the resource tree, which give the order of assets and of rooms.

use std::collections::HashMap;

use gimlet_project::{AssetKind, IncludedFile, Project};
use indexmap::{IndexMap, IndexSet};

use super::options::MainOptions;
use super::{Studio2, upgrade};
use crate::LoadOptions;
use crate::yyp::json::{self, Node};
use crate::yyp::manifest::{Manifest, check_included_file, choose_configuration};

struct Folder {
    is_root: bool,
    children: Vec<String>,
}

pub(in crate::yyp) fn read_manifest(root: Node, load_options: &LoadOptions) -> Manifest {
    let context = root.context;
    let options = MainOptions::read(context);
    let mut manifest = Manifest {
        audio_groups: options.audio_groups.values().cloned().collect(),
        cropping_groups: options.cropping_groups.clone(),
        included_files: IncludedFile::all_in(&context.files),
        configurations: choose_configuration(context, load_options, |wanted, seen| chain_to(wanted, root, seen)),
        ..Manifest::default()
    };
    let groups = options.audio_groups.iter().chain(&options.texture_groups);
    let mut names: HashMap<_, _> = groups.map(|(guid, name)| (guid.clone(), name.clone())).collect();
    let mut folders = IndexMap::new();
    for resource in root.get("resources").items() {
        let (guid, listed) = (resource.get("Key").text(), resource.get("Value"));
        let path = listed.get("resourcePath").text();
        let file = || context.files.find(path);
        match listed.resource_type() {
            "GMFolder" => folders.extend(file().map(|file| (guid, json::read(context, &file, read_folder)))),
            "GMIncludedFile" => {
                if let Some(file) = file() {
                    json::read(context, &file, |listed| check_included_file(listed, &mut manifest.included_files));
                }
            }
            kind if kind.ends_with("Options") => {}
            _ => {
                let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
                let name = file_name.strip_suffix(".yy").unwrap_or(file_name);
                manifest.add(listed, name, path);
                names.insert(guid.to_owned(), name.to_owned());
            }
        }
    }
    let order = tree_order(&folders).into_iter().filter_map(|guid| names.get(guid).map(String::as_str));
    manifest.number_assets(root, &order.collect());
    for (_, file) in [AssetKind::Object, AssetKind::Room].into_iter().flat_map(|kind| manifest.resources(kind)) {
        json::peek(&file, |value| upgrade::note_parts(value, &mut names));
    }
    Manifest { studio2: Some(Studio2 { names, options }), ..manifest }
}

fn read_folder(folder: Node) -> Folder {
    let children = folder.get("children").items().map(|child| child.text().to_owned()).collect();
    Folder { is_root: folder.get("isDefaultView").flag(), children }
}

/// The GUIDs in the tree from top to bottom, and then those in folders that the tree has lost.
fn tree_order<'a>(folders: &'a IndexMap<&'a str, Folder>) -> IndexSet<&'a str> {
    let roots = folders.iter().filter(|(_, folder)| folder.is_root).map(|(guid, _)| guid);
    let mut waiting: Vec<&str> = roots.chain(folders.keys()).rev().copied().collect();
    let mut order = IndexSet::new();
    while let Some(guid) = waiting.pop() {
        if order.insert(guid)
            && let Some(folder) = folders.get(guid)
        {
            waiting.extend(folder.children.iter().rev().map(String::as_str));
        }
    }
    order
}

/// The wanted configuration and its ancestors. Each is listed with its path, as in `default;Demo;Short`.
fn chain_to<'a>(wanted: &str, root: Node<'a>, seen: &mut Vec<&'a str>) -> Option<Vec<String>> {
    let paths = root.get("configs").items().map(Node::text);
    std::iter::once("").chain(paths).find_map(|path| {
        let mut chain: Vec<_> =
            std::iter::once(Project::DEFAULT_CONFIGURATION).chain(path.split(';').skip(1)).collect();
        chain.reverse();
        seen.push(chain[0]);
        (chain[0] == wanted).then(|| chain.into_iter().map(str::to_owned).collect())
    })
}
