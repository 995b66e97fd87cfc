//! Flex panels, as scripts see them.

mod item_structs;
mod layout;
mod nodes;
mod structs;
mod style;

use gimlet_flex::{Forest, NodeId, TreeError};
use gimlet_vm::{Context, Error, FromValue, HandleKind, Heap, IntoValue, ParameterType, Result, Root, Struct, Value};

pub(crate) use self::layout::calculate;
use crate::layers::Item;

#[derive(Default)]
pub(crate) struct Panels {
    forest: Forest<Extra>,
    /// Goes up whenever a layout may have gone out of date.
    revision: u64,
}

/// What a node has besides its style.
#[derive(Default)]
pub(crate) struct Extra {
    /// Made when it is first asked for.
    pub data: Option<Root>,
    pub measure: Option<Root>,
    pub items: Vec<Item>,
}

impl Panels {
    pub fn of(vm: &Context) -> &Forest<Extra> {
        &vm.state.get::<Self>().forest
    }

    pub fn of_mut(vm: &mut Context) -> &mut Forest<Extra> {
        let panels = vm.state.get_mut::<Self>();
        panels.revision += 1;
        &mut panels.forest
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn footprint(&self) -> usize {
        self.forest.footprint(|extra| extra.items.iter().map(Item::footprint).sum())
    }
}

pub(crate) fn checked<T>(outcome: std::result::Result<T, TreeError>) -> Result<T> {
    outcome.map_err(|error| Error::new(error.to_string()))
}

/// A node that exists, as an argument or a result.
#[derive(Clone, Copy)]
pub(crate) struct Node(pub NodeId);

impl Node {
    fn get(self, vm: &Context) -> Result<&gimlet_flex::Node<Extra>> {
        checked(Panels::of(vm).get(self.0))
    }

    fn get_mut(self, vm: &mut Context) -> Result<&mut gimlet_flex::Node<Extra>> {
        checked(Panels::of_mut(vm).get_mut(self.0))
    }

    fn data(self, vm: &mut Context) -> Result<Value> {
        if let Some(data) = &self.get(vm)?.extra.data {
            return Ok(data.get());
        }
        let data: Struct = vm.heap.new_struct();
        let root = vm.heap.root(Value::from(data));
        self.get_mut(vm)?.extra.data = Some(root);
        Ok(data.into())
    }
}

impl FromValue<'_> for Node {
    const TYPE: ParameterType = ParameterType::Handle(HandleKind::FlexPanel);

    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        let index =
            value.as_handle_of(HandleKind::FlexPanel).ok_or_else(|| Error::expected("a flex panel node", value))?;
        let node = Self(NodeId(index.cast_unsigned()));
        node.get(vm).map(|_| node)
    }
}

impl IntoValue for Node {
    fn into_value(self, _: &mut Heap) -> Result<Value> {
        Ok(HandleKind::FlexPanel.handle(self.0.0.cast_signed()).into())
    }
}
