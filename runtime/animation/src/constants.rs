//! Enums whose variants are a set of GML constants.

/// The constants are numbered from 0, in the order of the variants.
pub trait ConstantEnum: Copy + 'static {
    /// What messages call one of them, with its article.
    const NOUN: &'static str;
    const MEMBERS: &'static [(&'static str, Self)];

    fn numbered(number: i64) -> Option<Self> {
        Self::MEMBERS.get(usize::try_from(number).ok()?).map(|&(_, member)| member)
    }

    fn constants() -> impl Iterator<Item = (&'static str, i32)> {
        Self::MEMBERS.iter().map(|&(name, _)| name).zip(0..)
    }
}

/// Declares an enum and its [`ConstantEnum`]. The first variant is the default.
macro_rules! constant_enum {
    ($(#[$doc:meta])* $name:ident: $noun:literal { $($variant:ident = $constant:ident),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),* }

        impl $crate::ConstantEnum for $name {
            const NOUN: &'static str = $noun;
            const MEMBERS: &'static [(&'static str, Self)] = &[$((stringify!($constant), Self::$variant)),*];
        }

        impl Default for $name {
            fn default() -> Self {
                <Self as $crate::ConstantEnum>::MEMBERS[0].1
            }
        }
    };
}
pub(crate) use constant_enum;
