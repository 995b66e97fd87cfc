//! GML's values, in eight bytes each.
//!
//! A value is a double unless its top sixteen bits are `0xFFF9` or more. Those patterns are NaNs that no arithmetic
//! produces, and [`Value::real`] replaces any that come from outside. The remaining 48 bits hold a small integer, a
//! pointer into the heap, or a kind and 32 bits of data.
//!
//! Since every value that is not a double reads as a NaN, the interpreter does arithmetic first and looks at the types
//! only if the result is a NaN.
#![allow(unsafe_code)]

use std::fmt;
use std::marker::PhantomData;

use gimlet_bytecode::{Handle, HandleKind};

use crate::heap::{Array, Header, Method, Str, Struct, Wide};

const PAYLOAD_BITS: u32 = 48;
const PAYLOAD: u64 = (1 << PAYLOAD_BITS) - 1;

/// The top sixteen bits. Those from `STRING` up point into the heap.
mod tag {
    pub const SMALL: u64 = 0xFFF9;
    pub const INT64: u64 = 0xFFFA;
    pub const STRING: u64 = 0xFFFB;
    pub const ARRAY: u64 = 0xFFFC;
    pub const STRUCT: u64 = 0xFFFD;
    pub const METHOD: u64 = 0xFFFE;
    pub const WIDE: u64 = 0xFFFF;
}

/// The next sixteen bits of a `SMALL` value. Each kind of handle has its own, from `HANDLE` up. Those below `POINTER`
/// stand for the number in their low 32 bits.
mod small {
    pub const BOOL: u16 = 0;
    pub const INT32: u16 = 1;
    pub const HANDLE: u16 = 2;
    pub const POINTER: u16 = 0xFFFD;
    pub const UNSET: u16 = 0xFFFE;
    pub const UNDEFINED: u16 = 0xFFFF;
}

/// Any GML value. It belongs to the VM that made it; see the crate's documentation for how long it lives.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Value(u64, PhantomData<*const ()>);

/// A [`Value`] by its type, for matching on.
#[derive(Clone, Copy, Debug)]
pub enum Unpacked {
    Real(f64),
    Int32(i32),
    Int64(i64),
    Bool(bool),
    Undefined,
    /// An opaque address. `pointer_null` is 0 and `pointer_invalid` is -1.
    Pointer(i64),
    Handle(Handle),
    String(Str),
    Array(Array),
    Struct(Struct),
    Method(Method),
}

impl Value {
    pub const UNDEFINED: Self = Self::small(small::UNDEFINED, 0);
    pub const TRUE: Self = Self::bool(true);
    pub const FALSE: Self = Self::bool(false);
    pub const ZERO: Self = Self::from_bits(0);
    pub const POINTER_NULL: Self = Self::small_pointer(0);
    pub const NOONE: Self = Self::real(-4.0);
    /// A local variable that has not been assigned. Scripts never get hold of it.
    pub(crate) const UNSET: Self = Self::small(small::UNSET, 0);

    #[inline]
    pub const fn real(number: f64) -> Self {
        Self::from_bits(if number.is_nan() { f64::NAN } else { number }.to_bits())
    }

    #[inline]
    pub const fn bool(truth: bool) -> Self {
        Self::small(small::BOOL, truth as u32)
    }

    #[inline]
    pub const fn int32(number: i32) -> Self {
        Self::small(small::INT32, number as u32)
    }

    #[inline]
    pub const fn handle(handle: Handle) -> Self {
        Self::small(small::HANDLE + handle.kind as u16, handle.index as u32)
    }

    #[inline]
    pub fn unpack(self) -> Unpacked {
        let cell = self.payload();
        // SAFETY: only the `From` impls below and `Heap` write these tags, each over a cell of the matching type.
        unsafe {
            match self.tag() {
                tag::SMALL => self.unpack_small(),
                tag::INT64 => Unpacked::Int64(self.payload_signed()),
                tag::STRING => Unpacked::String(Str::from_address(cell)),
                tag::ARRAY => Unpacked::Array(Array::from_address(cell)),
                tag::STRUCT => Unpacked::Struct(Struct::from_address(cell)),
                tag::METHOD => Unpacked::Method(Method::from_address(cell)),
                tag::WIDE => Wide::from_address(cell).unpack(),
                _ => Unpacked::Real(self.as_float()),
            }
        }
    }

    /// The number, if the type is exactly real.
    #[inline]
    pub fn as_real(self) -> Option<f64> {
        (self.tag() < tag::SMALL).then(|| self.as_float())
    }

    /// The truth, if the type is exactly bool.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self.0 >> 1 == Self::FALSE.0 >> 1).then_some(self.0 & 1 == 1)
    }

    /// The number that a real, an integer, a bool or a handle stands for.
    #[inline]
    pub fn as_number(self) -> Option<f64> {
        self.as_real().or_else(|| self.as_small_integer().or_else(|| self.as_wide_int64()).map(|number| number as f64))
    }

    #[inline]
    pub fn as_handle(self) -> Option<Handle> {
        let kind = (self.0 >> 32).wrapping_sub(Self::small(small::HANDLE, 0).0 >> 32);
        HandleKind::ALL.get(kind as usize).map(|kind| kind.handle(self.0 as i32))
    }

    /// The index of a handle of just this kind.
    #[inline]
    pub fn as_handle_of(self, kind: HandleKind) -> Option<i32> {
        (self.0 >> 32 == Self::from(kind.handle(0)).0 >> 32).then_some(self.0 as i32)
    }

    /// The index of a handle of this kind. GML accepts a plain number in a handle's place.
    #[inline(always)]
    pub fn as_index_of(self, kind: HandleKind) -> Option<i32> {
        self.as_handle_of(kind).or_else(|| self.converted_to_index_of(kind))
    }

    #[inline(never)]
    fn converted_to_index_of(self, kind: HandleKind) -> Option<i32> {
        match self.as_handle() {
            Some(handle) => (handle.kind == kind).then_some(handle.index),
            None => self.as_number().filter(|number| !number.is_nan()).map(|number| number as i32),
        }
    }

    #[inline]
    pub fn is_undefined(self) -> bool {
        self.is(Self::UNDEFINED)
    }

    /// Whether `??` passes over this value.
    #[inline]
    pub fn is_nullish(self) -> bool {
        self.is_undefined() || self.is(Self::POINTER_NULL)
    }

    /// Identity: the same bits. GML's `==` is [`Vm::equal`](crate::Vm::equal).
    #[inline]
    pub fn is(self, other: Self) -> bool {
        self.0 == other.0
    }

    /// For an array, a struct or a method, a number that no other has while it lives.
    #[inline]
    pub fn address(self) -> Option<usize> {
        matches!(self.tag(), tag::ARRAY | tag::STRUCT | tag::METHOD).then(|| self.payload())
    }

    /// What GML's `typeof` gives.
    pub fn type_name(self) -> &'static str {
        match self.unpack() {
            Unpacked::Real(_) => "number",
            Unpacked::Int32(_) => "int32",
            Unpacked::Int64(_) => "int64",
            Unpacked::Bool(_) => "bool",
            Unpacked::Undefined => "undefined",
            Unpacked::Pointer(_) => "ptr",
            Unpacked::Handle(_) => "ref",
            Unpacked::String(_) => "string",
            Unpacked::Array(_) => "array",
            Unpacked::Struct(_) => "struct",
            Unpacked::Method(_) => "method",
        }
    }

    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits, PhantomData)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    /// The result of arithmetic on reals, which needs no check for a foreign NaN.
    #[inline]
    pub(crate) fn computed(number: f64) -> Self {
        Self::from_bits(number.to_bits())
    }

    /// The number if this is a real, and otherwise a NaN.
    #[inline]
    pub fn as_float(self) -> f64 {
        f64::from_bits(self.0)
    }

    #[inline]
    pub(crate) fn small_int64(number: i64) -> Option<Self> {
        let value = Self::tagged(tag::INT64, number as u64 & PAYLOAD);
        (value.payload_signed() == number).then_some(value)
    }

    #[inline]
    pub(crate) fn as_small_int64(self) -> Option<i64> {
        (self.tag() == tag::INT64).then(|| self.payload_signed())
    }

    #[inline]
    fn as_wide_int64(self) -> Option<i64> {
        match (self.tag() == tag::WIDE).then(|| self.unpack()) {
            Some(Unpacked::Int64(number)) => Some(number),
            _ => None,
        }
    }

    /// The number of a small int64, a bool, an int32 or a handle.
    #[inline]
    pub(crate) fn as_small_integer(self) -> Option<i64> {
        let is_in_low_half = (Self::FALSE.0..Self::POINTER_NULL.0).contains(&self.0);
        self.as_small_int64().or_else(|| is_in_low_half.then_some(i64::from(self.0 as i32)))
    }

    /// Whether it is a small int64 or an int32. Arithmetic on two of those does not give a real.
    #[inline]
    pub(crate) fn has_integer_type(self) -> bool {
        self.tag() == tag::INT64 || self.0 >> 32 == Self::int32(0).0 >> 32
    }

    /// Whether both are of one type, whose values are equal only if they are identical.
    #[inline]
    pub(crate) fn compares_by_identity_with(self, other: Self) -> bool {
        match self.tag() {
            tag::SMALL => self.0 >> 32 == other.0 >> 32,
            tag::INT64 | tag::ARRAY | tag::STRUCT | tag::METHOD => self.tag() == other.tag(),
            _ => false,
        }
    }

    pub(crate) const fn small_pointer(address: i32) -> Self {
        Self::small(small::POINTER, address as u32)
    }

    /// The header of the heap cell that this value points to.
    #[inline]
    pub(crate) fn header<'a>(self) -> Option<&'a Header> {
        // SAFETY: these tags point at cells, which start with a header and stay mapped while their heap lives.
        (self.tag() >= tag::STRING).then(|| unsafe { &*(self.payload() as *const Header) })
    }

    #[inline]
    const fn tagged(tag: u64, payload: u64) -> Self {
        Self::from_bits(tag << PAYLOAD_BITS | payload)
    }

    #[inline]
    const fn small(kind: u16, data: u32) -> Self {
        Self::tagged(tag::SMALL, (kind as u64) << 32 | data as u64)
    }

    #[inline]
    fn unpack_small(self) -> Unpacked {
        let data = self.0 as i32;
        match (self.0 >> 32) as u16 {
            small::BOOL => Unpacked::Bool(data != 0),
            small::INT32 => Unpacked::Int32(data),
            small::POINTER => Unpacked::Pointer(i64::from(data)),
            _ => self.as_handle().map_or(Unpacked::Undefined, Unpacked::Handle),
        }
    }

    #[inline]
    fn tag(self) -> u64 {
        self.0 >> PAYLOAD_BITS
    }

    #[inline]
    fn payload(self) -> usize {
        (self.0 & PAYLOAD) as usize
    }

    #[inline]
    fn payload_signed(self) -> i64 {
        (self.0 << (64 - PAYLOAD_BITS)) as i64 >> (64 - PAYLOAD_BITS)
    }
}

macro_rules! heap_values {
    ($($type:ident, $tag:ident $(, $as:ident)?;)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from(cell: $type) -> Self {
                Self::tagged(tag::$tag, cell.address() as u64)
            }
        }

        $(impl Value {
            #[inline]
            pub fn $as(self) -> Option<$type> {
                // SAFETY: the tag says what the cell is.
                (self.tag() == tag::$tag).then(|| unsafe { $type::from_address(self.payload()) })
            }
        })?
    )*};
}

heap_values! {
    Str, STRING, as_string;
    Array, ARRAY, as_array;
    Struct, STRUCT, as_struct;
    Method, METHOD, as_method;
    Wide, WIDE;
}

impl Value {
    /// The text, if this is a string.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        self.as_string().map(Str::text)
    }

    /// # Safety
    /// The value must be a struct, as `self` and `other` always are.
    #[inline]
    pub(crate) unsafe fn assume_struct(self) -> Struct {
        // SAFETY: the caller vouches for the type.
        unsafe { Struct::from_address(self.payload()) }
    }
}

macro_rules! reals_from {
    ($($type:ty),*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from(number: $type) -> Self {
                Self::real(number as f64)
            }
        }
    )*};
}

reals_from!(f64, f32, i8, u8, i16, u16, i32, u32, isize, usize);

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::bool(truth)
    }
}

impl From<Handle> for Value {
    #[inline]
    fn from(handle: Handle) -> Self {
        Self::handle(handle)
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::UNDEFINED
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unpack().fmt(f)
    }
}

#[cfg(feature = "jit")]
const _: () = {
    use gimlet_jit::layout;
    assert!(layout::PAYLOAD == PAYLOAD && layout::INT64_TAG == tag::INT64 && layout::STRING_TAG == tag::STRING);
    assert!(layout::ARRAY_TAG == tag::ARRAY && layout::STRUCT_TAG == tag::STRUCT && layout::METHOD_TAG == tag::METHOD);
    assert!(layout::NOONE == Value::NOONE.0);
    assert!(layout::FALSE == Value::FALSE.0 && layout::TRUE == Value::TRUE.0 && layout::UNSET == Value::UNSET.0);
    assert!(layout::UNDEFINED == Value::UNDEFINED.0 && layout::POINTER_NULL == Value::POINTER_NULL.0);
    assert!(layout::FIRST_INT32 == Value::int32(0).0 && layout::with::FIRST_POSITION == Value::int32(1).0);
    assert!(layout::first_handle(HandleKind::Grid) == Value::handle(HandleKind::Grid.handle(0)).0);
    assert!(layout::FIRST_SCRIPT == Value::handle(gimlet_bytecode::FunctionId(0).handle()).0);
};
