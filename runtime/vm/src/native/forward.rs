//! Built-ins that are made of calls to other built-ins.

/// Declares functions that only rearrange their arguments and call other built-ins, by name and in order.
///
/// ```ignore
/// forward! { |vm|
///     draw_background(back, x, y) => draw_sprite(back, 0, x, y);
///     /// Its help, if "Use `first_target`." will not do.
///     name | other_spelling(size: f64; ignored) where half = size / 2.0 =>
///         first(half) as result, second(result) if half > 1.0
///         => result.to_bool()?;
/// }
/// ```
///
/// A parameter with no type is a [`Value`](crate::Value), and the one after a `;` may be left out and is ignored. The
/// result is that of the last call that was made, unless a second `=>` gives another. The expressions get only a
/// [`Context`](crate::Context), so only a target can run a script. The function has the needs of its targets.
#[macro_export]
macro_rules! forward {
    (|$vm:ident| $(
        $(#[doc = $doc:literal])?
        $($name:ident)|+ ($($parameter:ident $(: $type:ty)?),* $(; $ignored:ident)?)
        $(where $pattern:pat = $prepared:expr)? =>
        $($target:ident($($argument:expr),*) $(as $kept:ident)? $(if $condition:expr)?),+
        $(=> $result:expr)?;
    )*) => {$(
        $crate::declare::submit! {
            $crate::declare::Declaration {
                help: [$($doc,)? $(concat!("Use `", stringify!($target), "`.")),+][0].trim_ascii(),
                effect: $crate::EffectClass::ChangesState,
                ..$crate::declare::Declaration::plain(module_path!(), &[$(stringify!($name)),+], $crate::declare::Body::Forward {
                    targets: &[$(stringify!($target)),+],
                    parameters: $crate::Parameters(const { &[
                        $($crate::Parameter::of::<$crate::forward!(@type $($type)?)>(stringify!($parameter), $crate::Presence::Required),)*
                        $($crate::Parameter::of::<$crate::Value>(stringify!($ignored), $crate::Presence::Optional),)?
                    ] }),
                    #[allow(unused_assignments, unused_mut, unused_variables, clippy::let_unit_value)]
                    call: |whole, arguments| {
                        let mut positions = 0..;
                        $(let $parameter: $crate::forward!(@type $($type)?) =
                            $crate::declare::argument(whole, arguments, positions.next().unwrap_or(0_usize), stringify!($parameter))?;)*
                        $(let $pattern = $crate::forward!(@evaluate whole, $vm, $prepared);)?
                        let mut last = $crate::Value::UNDEFINED;
                        $(
                            if $crate::forward!(@holds whole, $vm, $($condition)?) {
                                let arguments = [$($crate::forward!(@value whole, $vm, $argument)),*];
                                last = whole.call_builtin(stringify!($target), &arguments)?;
                            }
                            $(let $kept = last;)?
                        )+
                        $(last = $crate::forward!(@value whole, $vm, $result);)?
                        Ok(last)
                    },
                })
            }
        }
    )*};
    (@type) => { $crate::Value };
    (@type $type:ty) => { $type };
    (@holds $whole:ident, $vm:ident,) => { true };
    (@holds $whole:ident, $vm:ident, $condition:expr) => { $crate::forward!(@evaluate $whole, $vm, $condition) };
    (@evaluate $whole:ident, $vm:ident, $expression:expr) => {{
        let $vm: &mut $crate::Context = $whole;
        $expression
    }};
    (@value $whole:ident, $vm:ident, $expression:expr) => {{
        let value = $crate::forward!(@evaluate $whole, $vm, $expression);
        $crate::IntoValue::into_value(value, &mut $whole.heap)?
    }};
}
