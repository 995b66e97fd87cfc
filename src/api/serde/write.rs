//! From Rust to GML.

use serde::ser::{self, Serialize, Serializer};

use super::{Depth, Problem};
use crate::{Array, Engine, IntoGml, Result, Struct, Value};

#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    engine: &'a Engine,
    depth: Depth,
}

impl<'a> Writer<'a> {
    pub(super) fn new(engine: &'a Engine) -> Result<Self> {
        Ok(Self { engine, depth: Depth::allowed(engine)? })
    }

    pub(super) fn write(self, value: &(impl Serialize + ?Sized)) -> Result<Value, Problem> {
        value.serialize(self)
    }

    fn part(self, value: &(impl Serialize + ?Sized)) -> Result<Value, Problem> {
        self.depth.descend(|depth| Self { depth, ..self }.write(value))
    }

    fn plain(self, value: impl IntoGml) -> Result<Value, Problem> {
        Ok(value.into_gml(self.engine)?)
    }

    /// Puts the data of an enum's variant under its name.
    fn tagged(self, variant: Option<&str>, value: Value) -> Result<Value, Problem> {
        let Some(variant) = variant else { return Ok(value) };
        let holder = Struct::new(self.engine)?;
        holder.set(variant, value)?;
        Ok(Value::Struct(holder))
    }

    fn elements(self, variant: Option<&'static str>) -> Result<Elements<'a>, Problem> {
        Ok(Elements { writer: self, variant, array: Array::new(self.engine, None::<Value>)? })
    }

    fn members(self, variant: Option<&'static str>) -> Result<Members<'a>, Problem> {
        Ok(Members { writer: self, variant, holder: Struct::new(self.engine)?, key: String::new() })
    }
}

macro_rules! plain {
    ($($method:ident: $type:ty,)*) => {$(
        fn $method(self, value: $type) -> Result<Value, Problem> {
            self.plain(value)
        }
    )*};
}

impl<'a> Serializer for Writer<'a> {
    type Ok = Value;
    type Error = Problem;
    type SerializeSeq = Elements<'a>;
    type SerializeTuple = Elements<'a>;
    type SerializeTupleStruct = Elements<'a>;
    type SerializeTupleVariant = Elements<'a>;
    type SerializeMap = Members<'a>;
    type SerializeStruct = Members<'a>;
    type SerializeStructVariant = Members<'a>;

    plain! {
        serialize_bool: bool, serialize_f32: f32, serialize_f64: f64, serialize_str: &str,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64,
    }

    fn serialize_char(self, character: char) -> Result<Value, Problem> {
        self.plain(character.to_string())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value, Problem> {
        self.plain(bytes.to_vec())
    }

    fn serialize_none(self) -> Result<Value, Problem> {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Value, Problem> {
        self.write(value)
    }

    fn serialize_unit(self) -> Result<Value, Problem> {
        Ok(Value::Undefined)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Value, Problem> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<Value, Problem> {
        self.plain(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<Value, Problem> {
        self.write(value)
    }

    fn serialize_newtype_variant<T>(self, _: &str, _: u32, variant: &str, value: &T) -> Result<Value, Problem>
    where
        T: Serialize + ?Sized,
    {
        self.tagged(Some(variant), self.part(value)?)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Elements<'a>, Problem> {
        self.elements(None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Elements<'a>, Problem> {
        self.elements(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Elements<'a>, Problem> {
        self.elements(None)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, name: &'static str, _: usize) -> Result<Elements<'a>, Problem> {
        self.elements(Some(name))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Members<'a>, Problem> {
        self.members(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Members<'a>, Problem> {
        self.members(None)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, name: &'static str, _: usize) -> Result<Members<'a>, Problem> {
        self.members(Some(name))
    }
}

pub(super) struct Elements<'a> {
    writer: Writer<'a>,
    variant: Option<&'static str>,
    array: Array,
}

macro_rules! elements {
    ($($trait:ident::$method:ident,)*) => {$(
        impl ser::$trait for Elements<'_> {
            type Ok = Value;
            type Error = Problem;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Problem> {
                Ok(self.array.push(self.writer.part(value)?)?)
            }

            fn end(self) -> Result<Value, Problem> {
                self.writer.tagged(self.variant, Value::Array(self.array))
            }
        }
    )*};
}

elements! {
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field,
}

pub(super) struct Members<'a> {
    writer: Writer<'a>,
    variant: Option<&'static str>,
    holder: Struct,
    /// The key of a map's next value.
    key: String,
}

macro_rules! members {
    ($($trait:ident),*) => {$(
        impl ser::$trait for Members<'_> {
            type Ok = Value;
            type Error = Problem;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result<(), Problem> {
                Ok(self.holder.set(name, self.writer.part(value)?)?)
            }

            fn end(self) -> Result<Value, Problem> {
                self.writer.tagged(self.variant, Value::Struct(self.holder))
            }
        }
    )*};
}

members!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Members<'_> {
    type Ok = Value;
    type Error = Problem;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Problem> {
        self.key = match self.writer.part(key)? {
            Value::String(text) => text,
            Value::Real(number) if number.fract() == 0.0 => number.to_string(),
            Value::Int64(number) => number.to_string(),
            other => return Err(other.unexpected("a string or a whole number, to name a member").into()),
        };
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Problem> {
        Ok(self.holder.set(&self.key, self.writer.part(value)?)?)
    }

    fn end(self) -> Result<Value, Problem> {
        Ok(Value::Struct(self.holder))
    }
}
