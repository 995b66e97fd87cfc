//! The lists in a syntax tree. Those of one type lie end to end in one vector, so a list takes no allocation of its own.

use std::marker::PhantomData;
use std::ops::{Add, Index};

use crate::ast::{Case, Declarator, ExprId, Field, StmtId};

/// Some items of a tree, which `ast[list]` gives as a slice.
#[derive(Clone, Copy, Debug)]
pub struct List<T> {
    start: u32,
    end: u32,
    item: PhantomData<T>,
}

/// How many items a list has so far. They are the last of their type in a [`Drafts`].
pub(crate) struct Draft<T>(u32, PhantomData<T>);

#[derive(Clone, Debug, Default)]
pub struct Lists {
    exprs: Vec<ExprId>,
    stmts: Vec<StmtId>,
    declarators: Vec<Declarator>,
    fields: Vec<Field>,
    cases: Vec<Case>,
}

/// The lists that are still being parsed. An inner one is finished before an outer one grows, so these are stacks.
#[derive(Default)]
pub(crate) struct Drafts(Lists);

/// What a tree has lists of.
pub trait Item: Copy {
    fn all(lists: &Lists) -> &[Self];
    fn all_mut(lists: &mut Lists) -> &mut Vec<Self>;
}

macro_rules! items {
    ($($item:ty => $field:ident),*) => {$(
        impl Item for $item {
            fn all(lists: &Lists) -> &[Self] {
                &lists.$field
            }

            fn all_mut(lists: &mut Lists) -> &mut Vec<Self> {
                &mut lists.$field
            }
        }
    )*};
}

items!(ExprId => exprs, StmtId => stmts, Declarator => declarators, Field => fields, Case => cases);

impl Drafts {
    pub fn push<T: Item>(&mut self, item: T) -> Draft<T> {
        T::all_mut(&mut self.0).push(item);
        Draft(1, PhantomData)
    }

    pub fn finish<T: Item>(&mut self, Draft(count, item): Draft<T>, into: &mut Lists) -> List<T> {
        let (from, to) = (T::all_mut(&mut self.0), T::all_mut(into));
        let start = to.len() as u32;
        to.extend(from.drain(from.len() - count as usize..));
        List { start, end: start + count, item }
    }
}

impl<T: Item> Index<List<T>> for Lists {
    type Output = [T];

    fn index(&self, list: List<T>) -> &[T] {
        &T::all(self)[list.start as usize..list.end as usize]
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { start: 0, end: 0, item: PhantomData }
    }
}

impl<T> Default for Draft<T> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<T> Add for Draft<T> {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0 + more.0, PhantomData)
    }
}
