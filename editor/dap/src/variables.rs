//! The tree of variables that the editor opens.

use std::ops::Range;

use gimlet_stdlib_data::buffers::{BufferId, Buffers};
use gimlet_stdlib_data::structures::{EntryKey, Structures};
use gimlet_vm::{Array, Callee, Error, HandleKind, Result, Root, Struct, Target, Value, Vm};
use serde_json::json;

const BYTES_IN_A_ROW: usize = 16;

/// Something that has variables under it.
pub enum Node {
    /// The local and static variables of a frame, counted from the innermost.
    Frame(usize),
    Value(Root),
    BuiltinsOf(Root<Struct>),
    Instances,
}

pub struct Variable {
    pub name: String,
    /// Absent for a local variable that has not been set yet.
    pub value: Option<Value>,
    pub place: Place,
}

/// Where a variable's value is kept.
pub enum Place {
    Local {
        frame: usize,
        name: String,
    },
    Member(Struct, String),
    Element(Array, usize),
    /// It is set by calling this built-in with these arguments and then the value.
    Entry(&'static str, Vec<Value>),
    Fixed,
}

/// The nodes that the editor has been told of during one stop. A node's reference is its position, from 1.
#[derive(Default)]
pub struct Tree(Vec<Node>);

impl Place {
    pub fn set(&self, vm: &mut Vm, value: Value) -> Result<()> {
        match self {
            Self::Local { frame, name } => vm.set_local(*frame, name, value),
            Self::Member(holder, name) => {
                let name = vm.heap.name(name);
                vm.set_named_member(*holder, name, value)
            }
            Self::Element(array, index) => array.set(&mut vm.heap, *index, value),
            Self::Entry(setter, arguments) => {
                let setter = vm.library().native_named(setter).ok_or_else(fixed)?;
                let (scope, arguments) = (vm.scope(), [&arguments[..], &[value]].concat());
                vm.call_in(scope, Callee::Native(setter), &arguments).map(drop)
            }
            Self::Fixed => Err(fixed()),
        }
    }
}

impl Tree {
    pub fn add(&mut self, node: Node) -> usize {
        self.0.push(node);
        self.0.len()
    }

    /// The protocol's `Variable`s under a node. `wanted` is a page of a long one.
    pub fn open(&mut self, vm: &mut Vm, reference: usize, wanted: Range<usize>) -> Option<Vec<serde_json::Value>> {
        let node = self.0.get(reference.checked_sub(1)?)?;
        let value = if let Node::Value(value) = node { Some(value.get()) } else { None };
        if let Some(bytes) = value.and_then(|value| bytes_of(vm, value)) {
            return Some(
                bytes.chunks(BYTES_IN_A_ROW).enumerate().take(wanted.end).skip(wanted.start).map(row).collect(),
            );
        }
        let variables = children(vm, node, wanted);
        let mut shown: Vec<_> = variables.iter().map(|it| self.show(vm, &it.name, it.value)).collect();
        if let Some(instance) = value.and_then(|value| holder_of(vm, value)).filter(|holder| holder.is_instance()) {
            let reference = self.add(Node::BuiltinsOf(vm.heap.root(instance)));
            shown.push(json!({ "name": "Built-in variables", "value": "", "variablesReference": reference }));
        }
        Some(shown)
    }

    /// The frame in which a new value for a variable under a node is evaluated.
    pub fn frame_of(&self, reference: usize) -> usize {
        if let Some(&Node::Frame(frame)) = self.0.get(reference.wrapping_sub(1)) { frame } else { 0 }
    }

    pub fn find(&self, vm: &mut Vm, reference: usize, name: &str) -> Option<Variable> {
        let node = self.0.get(reference.checked_sub(1)?)?;
        children(vm, node, 0..usize::MAX).into_iter().find(|variable| variable.name == name)
    }

    /// The protocol's `Variable`.
    pub fn show(&mut self, vm: &mut Vm, name: &str, value: Option<Value>) -> serde_json::Value {
        let Some(value) = value else {
            return json!({ "name": name, "value": "not set yet", "variablesReference": 0 });
        };
        let (mut text, mut length) = (vm.describe(value), value.as_array().map(Array::len));
        if let Some(size) = value.as_handle().and_then(|handle| vm.state.get::<Structures>().size_of(handle)) {
            (text, length) = (format!("{text} (size {size})"), Some(size));
        } else if let Some(size) = bytes_of(vm, value).map(<[u8]>::len) {
            (text, length) = (format!("{text} (size {size})"), Some(size.div_ceil(BYTES_IN_A_ROW)));
        }
        let opens = length.map_or(holder_of(vm, value).is_some(), |length| length > 0);
        let reference = if opens { self.add(Node::Value(vm.heap.root(value))) } else { 0 };
        let mut shown =
            json!({ "name": name, "value": text, "type": value.type_name(), "variablesReference": reference });
        if let Some(length) = length {
            shown["indexedVariables"] = length.into();
        }
        shown
    }
}

/// The local variables of a frame, and then the static variables of its function.
pub fn of_frame(vm: &mut Vm, frame: usize) -> Vec<Variable> {
    let local = |(name, value): (&str, Option<Value>)| Variable {
        name: name.to_owned(),
        value,
        place: Place::Local { frame, name: name.to_owned() },
    };
    let mut variables: Vec<_> = vm.locals(frame).into_iter().map(local).collect();
    let function = vm.call_frames().nth(frame).map(|frame| frame.function.id);
    if let Some(function) = function {
        let statics = vm.statics_of(function);
        let mut statics = members(vm, statics);
        statics.retain(|it| variables.iter().all(|local| local.name != it.name));
        variables.extend(statics);
    }
    variables
}

fn children(vm: &mut Vm, node: &Node, wanted: Range<usize>) -> Vec<Variable> {
    let value = match node {
        Node::Frame(frame) => return of_frame(vm, *frame),
        Node::BuiltinsOf(instance) => {
            let builtins = vm.builtin_variables(instance.get()).into_iter();
            return builtins.map(|(name, value)| member(instance.get(), &name, value)).collect();
        }
        Node::Instances => {
            let mut instances = Vec::new();
            vm.host.collect(vm, Target::All, &mut instances);
            let id = |instance: Struct| instance.instance_id().and_then(Value::as_handle).map_or(0, |id| id.index);
            let listed =
                |it: Struct| Variable { name: id(it).to_string(), value: Some(it.into()), place: Place::Fixed };
            return instances.into_iter().map(listed).collect();
        }
        Node::Value(value) => value.get(),
    };
    if let Some(array) = value.as_array() {
        let element = |index: usize| Variable {
            name: format!("[{index}]"),
            value: array.get(index),
            place: Place::Element(array, index),
        };
        return (wanted.start..wanted.end.min(array.len())).map(element).collect();
    }
    if let Some(holder) = holder_of(vm, value) {
        return members(vm, holder);
    }
    let entries = value.as_handle().map(|handle| vm.state.get::<Structures>().entries_of(handle, wanted));
    let entry = |(key, held): (EntryKey, Value)| {
        let (name, place) = match key {
            EntryKey::ListIndex(at) => (format!("[| {at}]"), Place::Entry("ds_list_set", vec![value, at.into()])),
            EntryKey::MapKey(key) => {
                (format!("[? {}]", vm.describe(key)), Place::Entry("ds_map_set", vec![value, key]))
            }
            EntryKey::Cell(x, y) => {
                (format!("[# {x}, {y}]"), Place::Entry("ds_grid_set", vec![value, x.into(), y.into()]))
            }
            EntryKey::Turn(turn) => (turn.to_string(), Place::Fixed),
            EntryKey::Priority(at, priority) => (format!("{at}: priority {}", vm.describe(priority)), Place::Fixed),
        };
        Variable { name, value: Some(held), place }
    };
    entries.into_iter().flatten().map(entry).collect()
}

/// By name. The game's functions are global variables too, and would bury the others.
fn members(vm: &Vm, holder: Struct) -> Vec<Variable> {
    let is_function = |name: &str| holder == vm.heap.global() && vm.function_named(name).is_some();
    let position = ["x", "y"].into_iter().filter(|_| holder.is_instance());
    let position = position.filter_map(|name| Some(member(holder, name, holder.get(&vm.heap, name)?)));
    let members = holder.members(&vm.heap).into_iter().filter(|(name, _)| !is_function(name.as_str()));
    let mut members: Vec<_> =
        members.map(|(name, value)| member(holder, name.as_str(), value)).chain(position).collect();
    members.sort_by(|one, other| one.name.cmp(&other.name));
    members
}

fn member(holder: Struct, name: &str, value: Value) -> Variable {
    Variable { name: name.to_owned(), value: Some(value), place: Place::Member(holder, name.to_owned()) }
}

/// A struct, or the instance that an id stands for.
fn holder_of(vm: &Vm, value: Value) -> Option<Struct> {
    let id = value.as_handle_of(HandleKind::Instance).and_then(|_| Target::of(value));
    value.as_struct().or_else(|| vm.host.first(vm, id?))
}

fn bytes_of(vm: &Vm, value: Value) -> Option<&[u8]> {
    let id = BufferId::new(value.as_handle_of(HandleKind::Buffer)?);
    vm.state.get::<Buffers>().get(id).ok().map(|buffer| buffer.bytes())
}

fn row((index, bytes): (usize, &[u8])) -> serde_json::Value {
    let digits: Vec<_> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    let letter = |&byte: &u8| if byte.is_ascii_graphic() || byte == b' ' { char::from(byte) } else { '.' };
    let text = format!("{}  {}", digits.join(" "), bytes.iter().map(letter).collect::<String>());
    json!({ "name": (index * BYTES_IN_A_ROW).to_string(), "value": text, "variablesReference": 0 })
}

fn fixed() -> Error {
    Error::new("this value cannot be set here")
}
