//! The kinds of argument and result that these built-ins share.

use gimlet_animation::ConstantEnum;
use gimlet_ids::{Id, Registry};
use gimlet_vm::{Context, EffectClass, Error, FromValue, HandleKind, Heap, IntoValue, ParameterType, Result, Value};

/// The id of something that is kept in a registry in the VM's state.
pub trait Kept: Id + 'static {
    type Item: 'static;
    /// With none, scripts see a plain number.
    const HANDLE: Option<HandleKind>;
    const TYPE: ParameterType = match Self::HANDLE {
        Some(kind) => ParameterType::Handle(kind),
        None => ParameterType::Number,
    };

    fn registry(vm: &mut Context) -> &mut Registry<Self, Self::Item>;

    /// The id that a handle or a plain number stands for, if there is such a thing.
    fn find(vm: &mut Context, value: Value) -> Option<Self> {
        let index = match Self::HANDLE {
            Some(kind) => value.as_index_of(kind)?,
            None => value.as_number()? as i32,
        };
        Some(Self::from_index(index.try_into().ok()?)).filter(|&id| Self::registry(vm).contains(id))
    }

    fn get(self, vm: &mut Context) -> Option<&mut Self::Item> {
        Self::registry(vm).get_mut(self).ok()
    }

    fn add(vm: &mut Context, item: Self::Item) -> Known<Self> {
        Known(Some(Self::registry(vm).add(item)))
    }
}

/// Says where the things of one kind are kept: `kept!(PathId => Path, Some(HandleKind::Path), |vm| ...)`.
#[macro_export]
macro_rules! kept {
    ($id:ty => $item:ty, $handle:expr, |$vm:ident| $registry:expr) => {
        impl $crate::arguments::Kept for $id {
            type Item = $item;
            const HANDLE: Option<gimlet_vm::HandleKind> = $handle;

            fn registry($vm: &mut gimlet_vm::Context) -> &mut gimlet_ids::Registry<Self, $item> {
                $registry
            }
        }
    };
}

/// Something that exists, or nothing. As an argument, nothing comes with a warning; as a result, it equals -1.
#[derive(Clone, Copy)]
pub struct Known<I>(pub Option<I>);

impl<I: Kept> Known<I> {
    pub fn get(self, vm: &mut Context) -> Option<&mut I::Item> {
        self.0?.get(vm)
    }

    pub fn edit(self, vm: &mut Context, edit: impl FnOnce(&mut I::Item)) {
        self.get(vm).map(edit).unwrap_or_default();
    }

    /// The answer to a question about it, which for nothing is zero or false.
    pub fn read<R: Default>(self, vm: &mut Context, read: impl FnOnce(&mut I::Item) -> R) -> R {
        self.get(vm).map(read).unwrap_or_default()
    }

    pub fn remove(self, vm: &mut Context) -> Option<I::Item> {
        I::registry(vm).remove(self.0?).ok()
    }

    pub fn value(self) -> Value {
        let index = self.0.map_or(-1, |id| id.index().cast_signed());
        I::HANDLE.map_or(index.into(), |kind| kind.handle(index).into())
    }
}

impl<I: Kept> FromValue<'_> for Known<I> {
    const TYPE: ParameterType = I::TYPE;

    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        let found = I::find(vm, value);
        if found.is_none() {
            report_missing(vm, I::KIND, value)?;
        }
        Ok(Self(found))
    }
}

impl<I: Kept> IntoValue for Known<I> {
    fn into_value(self, _: &mut Heap) -> Result<Value> {
        Ok(self.value())
    }
}

/// A warning for what could have been a handle, since games often use one that they have freed. Otherwise an error.
#[cold]
pub fn report_missing(vm: &mut Context, noun: &str, value: Value) -> Result<()> {
    let article = if noun.starts_with('a') { "an" } else { "a" };
    if value.as_number().is_none() && !value.is_undefined() {
        return Err(Error::expected(&format!("{article} {noun}"), value));
    }
    vm.warn(|_| {
        Error::expected(&format!("{article} {noun} that exists"), value)
            .help("it was never created, or it has been destroyed, so this call does nothing")
    });
    Ok(())
}

/// Something that exists, or -1 for none.
pub struct Maybe<I>(pub Option<I>);

impl<I: Kept> FromValue<'_> for Maybe<I> {
    const TYPE: ParameterType = I::TYPE;

    fn from_value(vm: &mut Context, value: &Value) -> Result<Self> {
        if value.is_undefined() || value.as_number().is_some_and(|number| number < 0.0) {
            return Ok(Self(None));
        }
        Known::from_value(vm, value).map(|Known(id)| Self(id))
    }
}

/// One of a set of constants.
pub struct Choice<T>(pub T);

impl<T: ConstantEnum> FromValue<'_> for Choice<T> {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, &value: &Value) -> Result<Self> {
        let wanted = || Error::expected(&format!("{} such as `{}`", T::NOUN, T::MEMBERS[0].0), value);
        T::numbered(value.to_int64()?).map(Self).ok_or_else(wanted)
    }
}
