//! Scripts, constants, extensions and shaders. Constants become macros, and an extension's functions become scripts.

use std::collections::{HashMap, HashSet};

use gimlet_diagnostics::Span;
use gimlet_project::{Extension, File, Project, Script, Shader};

use super::config::Config;
use super::manifest::{Listed, listed_file, listed_in};
use crate::context::{Context, part_of};
use crate::folder::after_marker;
use crate::gml::{self, Excerpt};
use crate::xml::{self, Tag};

/// The `returnType` of an extension's function that returns a string.
const RETURNS_STRING: i64 = 1;

/// Comes between the vertex shader and the fragment shader in a shader's file.
const SHADER_MARKER: &str = "//######################_==_YOYO_SHADER_MARKER_==_######################@~";

#[derive(Clone)]
pub(super) struct Constant {
    name: String,
    value: String,
    file: File,
    line: usize,
}

impl Constant {
    pub fn read(tag: Tag) -> Self {
        let value = tag.first("value").unwrap_or(tag).value();
        let name = tag.field("name").text.trim().to_owned();
        Self { name, value: value.text.to_owned(), file: tag.file.clone(), line: value.line() }
    }

    /// A constant is a whole expression, where a macro is only text, so one with an operator gets brackets.
    fn to_macro(&self) -> String {
        let value = self.value.trim().trim_end_matches(';').replace(['\r', '\n'], " ");
        let has_operator = value.trim_start_matches('-').contains(|character: char| "+-*/%&|^<>= ".contains(character));
        let needs_brackets = has_operator && !value.contains("//");
        format!("#macro {} {}", self.name, if needs_brackets { format!("({value})") } else { value })
    }
}

struct Reader<'a> {
    context: &'a Context,
    project: &'a mut Project,
    /// The names of all assets so far.
    taken: &'a mut HashSet<String>,
    /// The first of a name counts.
    constants: Vec<Constant>,
}

pub(super) fn read_all(root: Tag, config: &Config, taken: &mut HashSet<String>, project: &mut Project) {
    let constants = config.constants.iter().cloned().chain(root.list("constants").map(Constant::read)).collect();
    let mut reader = Reader { context: root.context, project, taken, constants };
    let mut seen = HashSet::new();
    for tag in listed_in(root, "script").into_iter().filter(|tag| seen.insert(tag.content())) {
        if let Some(file) = listed_file(tag, "") {
            reader.read_script(tag, &file);
        }
    }
    for file in root.list("NewExtensions").filter_map(|tag| listed_file(tag, ".extension.gmx")) {
        xml::read(root.context, &file, |extension| reader.read_extension(extension));
    }
    reader.add_macros();
}

impl Reader<'_> {
    /// Says no if an asset has the name.
    fn add(&mut self, name: &str, code: Span) -> bool {
        let is_free = self.taken.insert(name.to_owned());
        if is_free {
            self.project.scripts.push(Script { name: name.to_owned(), code });
        }
        is_free
    }

    /// Each tab of the script editor is a script of its own. The first has the asset's name.
    fn read_script(&mut self, tag: Tag, file: &File) {
        let mut tabs = sections(self.context, self.context.source(file));
        if tabs.len() > 1 && self.context.text(tabs[0].1).trim().is_empty() {
            tabs.remove(0);
        }
        let own_name = tag.content().trim().rsplit(['/', '\\']).next().unwrap_or_default();
        own_name.strip_suffix(".gml").unwrap_or(own_name).clone_into(&mut tabs[0].0);
        for (name, code) in tabs {
            if !self.add(&name, code) {
                tag.warn(format!("the script `{name}` is left out, because another asset has its name"));
            }
        }
    }

    fn read_extension(&mut self, root: Tag) {
        let (name, version) = (root.field("name").text.to_owned(), root.field("version").text.to_owned());
        let mut extension = Extension { name, version, ..Extension::default() };
        let (code_files, libraries): (Vec<_>, Vec<_>) =
            root.list("files").partition(|file| file.field("filename").text.to_lowercase().ends_with(".gml"));
        self.constants.extend(root.list("files").flat_map(|file| file.list("constants")).map(Constant::read));
        for listed in code_files {
            self.read_functions(listed);
            let call = |key| {
                let function = listed.field(key).text;
                gml::is_name(function).then(|| self.context.code_at(listed.span, &format!("{function}();")))
            };
            extension.on_start.extend(call("init"));
            extension.on_end.extend(call("final"));
        }
        // A native function fails as a call to a library that did not load does.
        for function in libraries.into_iter().flat_map(|library| library.list("functions")) {
            let name = function.field("name");
            let result = if function.field("returnType").integer() == RETURNS_STRING { "\"\"" } else { "0" };
            if gml::is_name(name.text) {
                let code = format!("external_call(\"{}\"); return {result};", name.text);
                self.add(name.text, self.context.add_source(root.file.path(), code, name.line()));
            }
        }
        self.project.extensions.push(extension);
    }

    fn read_functions(&mut self, listed: Tag) {
        let folder = listed.file.stem().trim_end_matches(".extension");
        let path = format!("{folder}/{}", listed.field("filename").text);
        let Some(file) = listed.file.beside(&path) else {
            return listed.warn(format!("this is left out, because the extension's folder has no `{path}`"));
        };
        let names: HashMap<_, _> =
            listed.list("functions").map(|it| (it.field("externalName").text, it.field("name").text)).collect();
        for (name, code) in sections(self.context, self.context.source(&file)).into_iter().skip(1) {
            self.add(names.get(name.as_str()).copied().unwrap_or(&name), code);
        }
    }

    /// One script for each file that defines constants, with each on the line that defines it.
    fn add_macros(mut self) {
        let (mut constants, mut seen) = (std::mem::take(&mut self.constants), HashSet::new());
        constants.retain(|constant| gml::is_name(&constant.name) && seen.insert(constant.name.clone()));
        for (of_file, number) in constants.chunk_by(|one, next| one.file == next.file).zip(1..) {
            let mut code = Excerpt::default();
            of_file.iter().for_each(|constant| code.add_line(constant.line, &constant.to_macro()));
            let code = code.finish(self.context, &of_file[0].file);
            self.add(&format!("__constants_{number}"), code);
        }
    }
}

/// The text before the first `#define NAME` line, with no name, and then the text after each.
fn sections(context: &Context, whole: Span) -> Vec<(String, Span)> {
    let text = context.text(whole);
    let (mut sections, mut name, mut start, mut position) = (Vec::new(), "", 0, 0);
    for line in text.split_inclusive('\n') {
        if let Some(heading) = after_marker(line, "#define").map(str::trim_start) {
            sections.push((name.to_owned(), part_of(whole, start..position)));
            (name, start) = (&heading[..gml::word_length(heading)], position + line.len());
        }
        position += line.len();
    }
    sections.push((name.to_owned(), part_of(whole, start..position)));
    sections
}

pub(super) fn read_shader(context: &Context, listed: &Listed) -> Shader {
    let whole = context.source(&listed.file);
    let marker = context.find_in(whole, SHADER_MARKER);
    Shader {
        name: listed.name.clone(),
        language: listed.language,
        vertex: marker.map(|marker| Span { end: marker.start, ..whole }),
        fragment: marker.map_or(whole, |marker| Span { start: marker.end, ..whole }),
    }
}
