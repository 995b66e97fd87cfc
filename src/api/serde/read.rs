//! From GML to Rust.

use std::fmt::Display;
use std::ops::Range;
use std::vec;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::forward_to_deserialize_any;

use super::{Depth, Problem};
use crate::api::convert::LARGEST_EXACT;
use crate::{Array, Engine, FromGml, Result, Struct, Value};

pub(super) struct Reader<'a> {
    engine: &'a Engine,
    value: Value,
    /// The reader of the array or struct that holds this value.
    outer: Option<&'a Reader<'a>>,
    depth: Depth,
}

impl<'a> Reader<'a> {
    pub(super) fn new(engine: &'a Engine, value: Value) -> Result<Self> {
        Ok(Self { engine, value, outer: None, depth: Depth::allowed(engine)? })
    }

    fn part<'de, S: DeserializeSeed<'de>>(
        &self,
        name: impl Display,
        value: Value,
        seed: S,
    ) -> Result<S::Value, Problem> {
        let read = |depth| seed.deserialize(Reader { engine: self.engine, value, outer: Some(self), depth });
        self.depth.descend(read).map_err(|Problem(error)| error.within(name).into())
    }

    fn check_for_cycle(&self) -> Result<(), Problem> {
        let mut outer = std::iter::successors(self.outer, |reader| reader.outer);
        if outer.any(|reader| reader.value == self.value) {
            Err(Problem::new("this value holds itself"))
        } else {
            Ok(())
        }
    }

    fn members(&self, holder: &Struct) -> Result<Members<'_>, Problem> {
        self.check_for_cycle()?;
        Ok(Members { reader: self, holder: holder.clone(), names: holder.names()?.into_iter(), name: String::new() })
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match self.value {
            Value::Undefined => visitor.visit_unit(),
            Value::Bool(truth) => visitor.visit_bool(truth),
            Value::Real(number) if is_integer(number) => visitor.visit_i64(number as i64),
            Value::Real(number) => visitor.visit_f64(number),
            Value::Int64(number) => visitor.visit_i64(number),
            Value::Handle(handle) => visitor.visit_i32(handle.index()),
            Value::String(text) => visitor.visit_string(text),
            Value::Struct(ref holder) => visitor.visit_map(self.members(holder)?),
            Value::Array(ref array) => {
                self.check_for_cycle()?;
                let mut elements = Elements { reader: &self, array, indices: 0..array.len()? };
                let read = visitor.visit_seq(&mut elements)?;
                let Range { start: taken, end: length } = elements.indices;
                let too_long = || Problem::new(format!("expected {taken} elements, but found {length}"));
                if taken == length { Ok(read) } else { Err(too_long()) }
            }
            Value::Function(_) | Value::Pointer(_) => Err(self.value.unexpected("data").into()),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_bool(bool::from_gml(self.value, self.engine)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        if self.value == Value::Undefined { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Problem> {
        match self.value {
            Value::String(variant) => visitor.visit_enum(variant.into_deserializer()),
            Value::Struct(ref holder) if holder.names()?.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.members(holder)?))
            }
            _ => Err(self.value.unexpected("the name of a variant, or a struct with one member").into()),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct identifier
    }
}

/// Serde's floats take an integer, but its integers take no float.
fn is_integer(number: f64) -> bool {
    (number as i64 as f64).to_bits() == number.to_bits() && number.abs() <= LARGEST_EXACT as f64
}

struct Elements<'a> {
    reader: &'a Reader<'a>,
    array: &'a Array,
    indices: Range<usize>,
}

impl<'de> SeqAccess<'de> for Elements<'_> {
    type Error = Problem;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Problem> {
        let Some(index) = self.indices.next() else { return Ok(None) };
        self.reader.part(format_args!("element {index}"), self.array.get(index)?, seed).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.indices.len())
    }
}

struct Members<'a> {
    reader: &'a Reader<'a>,
    holder: Struct,
    names: vec::IntoIter<String>,
    /// Of the member whose value comes next.
    name: String,
}

impl<'de> MapAccess<'de> for Members<'_> {
    type Error = Problem;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Problem> {
        let Some(name) = self.names.next() else { return Ok(None) };
        self.name = self.reader.engine.convert(Value::String(name))?;
        seed.deserialize(Key(&self.name)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Problem> {
        self.reader.part(format_args!("`{}`", self.name), self.holder.get(&self.name)?, seed)
    }
}

/// A member's name, which may spell the number that is a map's key.
struct Key<'a>(&'a str);

macro_rules! numeric_keys {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
            match self.0.parse() {
                Ok(number) => visitor.visit_i64(number),
                Err(_) => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Key<'_> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_str(self.0)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_enum(self.0.into_deserializer())
    }

    numeric_keys! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    forward_to_deserialize_any! {
        bool i128 u128 f32 f64 char str string bytes byte_buf option unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}
