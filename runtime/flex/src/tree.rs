//! Nodes, and which is inside which.

use gimlet_ids::{Missing, Registry};
use gimlet_project::{Panel, UiLayer};

use crate::Layout;

gimlet_ids::id!(NodeId: "flex panel node");

/// Every node of a game. Each carries a `T` of its owner's.
pub struct Forest<T> {
    nodes: Registry<NodeId, Node<T>>,
}

pub struct Node<T> {
    pub panel: Panel,
    /// As of the last time that it was calculated.
    pub layout: Layout,
    pub extra: T,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
}

#[derive(Debug, thiserror::Error)]
pub enum TreeError {
    #[error(transparent)]
    Missing(#[from] Missing),
    #[error("this node is already inside another: remove it from that one first")]
    HasParent,
    #[error("a node cannot be put inside itself")]
    Cycle,
    #[error("the index is {index}, and can be up to {count}, the number of children")]
    Index { index: usize, count: usize },
    #[error("flex panels can be nested up to {} deep", UiLayer::MOST_LEVELS)]
    TooDeep,
}

impl<T> Default for Forest<T> {
    fn default() -> Self {
        Self { nodes: Registry::default() }
    }
}

impl<T> Node<T> {
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    pub fn children(&self) -> &[NodeId] {
        &self.children
    }
}

impl<T> Forest<T> {
    pub fn add(&mut self, panel: Panel, extra: T) -> NodeId {
        self.nodes.add(Node { panel, layout: Layout::default(), extra, parent: None, children: Vec::new() })
    }

    pub fn get(&self, id: NodeId) -> Result<&Node<T>, TreeError> {
        Ok(self.nodes.get(id)?)
    }

    pub fn get_mut(&mut self, id: NodeId) -> Result<&mut Node<T>, TreeError> {
        Ok(self.nodes.get_mut(id)?)
    }

    /// With no index, it comes after the other children.
    pub fn insert(&mut self, parent: NodeId, child: NodeId, index: Option<usize>) -> Result<(), TreeError> {
        if self.get(child)?.parent.is_some() {
            return Err(TreeError::HasParent);
        }
        for (level, ancestor) in (1..).zip(self.lineage(parent)) {
            if ancestor == child {
                return Err(TreeError::Cycle);
            } else if level >= UiLayer::MOST_LEVELS {
                return Err(TreeError::TooDeep);
            }
        }
        let children = &mut self.get_mut(parent)?.children;
        let (index, count) = (index.unwrap_or(children.len()), children.len());
        if index > count {
            return Err(TreeError::Index { index, count });
        }
        children.insert(index, child);
        self.get_mut(child)?.parent = Some(parent);
        Ok(())
    }

    /// Makes a node the root of a tree of its own.
    pub fn detach(&mut self, id: NodeId) -> Result<(), TreeError> {
        if let Some(parent) = self.get_mut(id)?.parent.take() {
            let siblings = &mut self.get_mut(parent)?.children;
            // Scripts empty a panel from one end or the other.
            let place =
                if siblings.first() == Some(&id) { Some(0) } else { siblings.iter().rposition(|&other| other == id) };
            place.into_iter().for_each(|place| _ = siblings.remove(place));
        }
        Ok(())
    }

    pub fn detach_children(&mut self, id: NodeId) -> Result<(), TreeError> {
        for child in std::mem::take(&mut self.get_mut(id)?.children) {
            self.get_mut(child)?.parent = None;
        }
        Ok(())
    }

    /// Its children stay, each as a root.
    pub fn delete(&mut self, id: NodeId) -> Result<(), TreeError> {
        self.detach(id)?;
        self.detach_children(id)?;
        self.nodes.remove(id)?;
        Ok(())
    }

    pub fn delete_tree(&mut self, root: NodeId) -> Result<(), TreeError> {
        self.walk(root).map(|(id, _, _)| id).collect::<Vec<_>>().into_iter().try_for_each(|id| self.delete(id))
    }

    /// A node, its parent, and so on up.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.get(id).ok()?.parent)
    }

    /// A node and all inside it, each before its children, with how far below the first it is.
    pub fn walk(&self, root: NodeId) -> impl Iterator<Item = (NodeId, &Node<T>, usize)> {
        let mut waiting = vec![(root, 0)];
        std::iter::from_fn(move || {
            let (id, level) = waiting.pop()?;
            let node = self.get(id).ok()?;
            waiting.extend(node.children.iter().rev().map(|&child| (child, level + 1)));
            Some((id, node, level))
        })
    }

    /// About how many bytes the nodes take, given what each `T` holds.
    pub fn footprint(&self, holds: impl Fn(&T) -> usize) -> usize {
        self.nodes.footprint(|node| {
            32 * node.panel.style.len() + node.panel.name.as_ref().map_or(0, String::len) + holds(&node.extra)
        })
    }
}
