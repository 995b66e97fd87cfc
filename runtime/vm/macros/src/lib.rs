//! The attributes that declare built-ins. `gimlet_vm` re-exports and documents them.

mod signature;

use proc_macro::TokenStream;
use proc_macro2::TokenStream as Tokens;
use quote::quote;
use syn::{Ident, ItemFn, LitStr, parse_macro_input};

use signature::{Parameter, Role, Signature};

/// The most arguments that native code passes in machine registers.
const DIRECT_ARGUMENTS: usize = 4;
/// The same for a function of numbers alone.
const NUMERIC_ARGUMENTS: usize = 6;

/// Declares a built-in function.
#[proc_macro_attribute]
pub fn builtin(options: TokenStream, item: TokenStream) -> TokenStream {
    declare(options, item, function_body)
}

/// Declares a built-in variable by the function that reads it.
#[proc_macro_attribute]
pub fn variable(options: TokenStream, item: TokenStream) -> TokenStream {
    declare(options, item, variable_body)
}

/// Makes the named built-in variable writable.
#[proc_macro_attribute]
pub fn setter(variable: TokenStream, item: TokenStream) -> TokenStream {
    let name = parse_macro_input!(variable as Ident).to_string();
    declare(quote!(name = #name).into(), item, setter_body)
}

/// The parts of a declaration that differ between functions, variables and setters.
struct Body {
    /// Items that the other parts refer to.
    items: Tokens,
    variant: Tokens,
    direct: Tokens,
    numeric: Tokens,
}

fn declare(options: TokenStream, item: TokenStream, body: fn(&Signature) -> Body) -> TokenStream {
    let function = parse_macro_input!(item as ItemFn);
    let mut names = vec![signature::plain_name(&function.sig.ident)];
    let (mut is_absent, mut borrows_arrays) = (false, false);
    let mut needs = Vec::new();
    let parser = syn::meta::parser(|option| {
        match option.path.require_ident()?.to_string().as_str() {
            "name" => names[0] = option.value()?.parse::<LitStr>()?.value(),
            "alias" => names.push(option.value()?.parse::<LitStr>()?.value()),
            "absent" => is_absent = true,
            "borrows_arrays" => borrows_arrays = true,
            "needs" => option.parse_nested_meta(|need| {
                needs.push(need.path);
                Ok(())
            })?,
            _ => return Err(option.error("expected `name`, `alias`, `absent`, `borrows_arrays` or `needs`")),
        }
        Ok(())
    });
    parse_macro_input!(options with parser);
    let signature = match Signature::read(&function) {
        Ok(signature) => signature,
        Err(error) => return error.to_compile_error().into(),
    };
    let (help, effect, Body { items, variant, direct, numeric }) =
        (&signature.help, signature.effect(), body(&signature));
    quote! {
        // A built-in has as many parameters as GML gives it.
        #[allow(clippy::too_many_arguments)]
        #function

        const _: () = {
            #items

            ::gimlet_vm::declare::submit! {
                ::gimlet_vm::declare::Declaration {
                    module: module_path!(),
                    names: &[#(#names),*],
                    help: #help,
                    is_absent: #is_absent,
                    borrows_arrays: #borrows_arrays,
                    needs: ::gimlet_vm::Needs { #(#needs: true,)* ..::gimlet_vm::Needs::NOTHING },
                    effect: ::gimlet_vm::EffectClass::#effect,
                    body: #variant,
                    direct: #direct,
                    numeric: #numeric,
                }
            }
        };
    }
    .into()
}

fn function_body(signature: &Signature) -> Body {
    let arguments: Vec<_> = signature.arguments().collect();
    let least = arguments.iter().rposition(|parameter| parameter.role == Role::Required).map_or(0, |last| last + 1);
    let most = match arguments.last() {
        Some(Parameter { role: Role::Rest, .. }) => quote!(None),
        _ => {
            let count = arguments.len();
            quote!(Some(#count))
        }
    };
    let parameters = arguments.iter().enumerate().map(|(index, parameter)| {
        let presence = match parameter.role {
            Role::Rest => quote!(Rest),
            _ if index >= least => quote!(Optional),
            _ => quote!(Required),
        };
        let (name, converted) = (&parameter.name, parameter.converted_type());
        quote!(::gimlet_vm::Parameter::of::<#converted>(#name, ::gimlet_vm::Presence::#presence))
    });
    let call =
        signature.call(
            quote!(::gimlet_vm::This(__vm.scope().this)),
            |index, Parameter { name, role, .. }| match role {
                Role::Rest => quote!(__arguments.get(#index..).unwrap_or_default()),
                Role::Optional => quote!(::gimlet_vm::declare::optional_argument(__vm, __arguments, #index, #name)?),
                _ => quote!(::gimlet_vm::declare::argument(__vm, __arguments, #index, #name)?),
            },
        );
    // The interpreter and native code share one copy of a large function, unless it asks to be inlined.
    let inline = if signature.is_always_inlined { quote!(#[inline(always)]) } else { quote!(#[inline]) };
    let items = quote! {
        #inline
        fn __call(__vm: &mut ::gimlet_vm::Vm, __arguments: &[::gimlet_vm::Value]) -> ::gimlet_vm::Result<::gimlet_vm::Value> {
            #call
        }
    };
    let can_collect = signature.parameters.iter().any(|parameter| parameter.role == Role::Vm);
    let direct = if can_collect || arguments.len() > DIRECT_ARGUMENTS {
        quote!(::gimlet_vm::native_entry!(in_frame __call))
    } else {
        quote!(::gimlet_vm::native_entry!(in_registers __call, #most))
    };
    let numeric = match signature.numeric_call().filter(|_| arguments.len() <= NUMERIC_ARGUMENTS) {
        Some((call, gives_bool)) => quote!(::gimlet_vm::native_entry!(numeric #call, #gives_bool)),
        None => quote!(None),
    };
    let variant = quote! {
        ::gimlet_vm::declare::Body::Function {
            call: __call,
            arity: ::gimlet_vm::Arity { least: #least, most: #most },
            parameters: ::gimlet_vm::Parameters(const { &[#(#parameters),*] }),
        }
    };
    Body { items, variant, direct, numeric }
}

fn variable_body(signature: &Signature) -> Body {
    let is_instance = signature.parameters.iter().any(|parameter| parameter.role == Role::This);
    let is_array = signature.arguments().next().is_some();
    let call = signature.call(quote!(__this), |_, _| quote!(__index));
    let items = quote! {
        #[inline(always)]
        fn __read(__vm: &mut ::gimlet_vm::Context, __this: ::gimlet_vm::This, __index: usize) -> ::gimlet_vm::Result<::gimlet_vm::Value> {
            #call
        }
    };
    let variant =
        quote!(::gimlet_vm::declare::Body::Variable { read: __read, is_instance: #is_instance, is_array: #is_array });
    Body { items, variant, direct: quote!(::gimlet_vm::native_entry!(read __read)), numeric: quote!(None) }
}

fn setter_body(signature: &Signature) -> Body {
    let count = signature.arguments().count();
    let call = signature.call(quote!(__this), |index, _| {
        if index + 1 < count { quote!(__index) } else { quote!(::gimlet_vm::Argument::from_argument(__vm, &__value)?) }
    });
    let items = quote! {
        #[inline(always)]
        fn __write(__vm: &mut ::gimlet_vm::Vm, __this: ::gimlet_vm::This, __index: usize, __value: ::gimlet_vm::Value) -> ::gimlet_vm::Result<()> {
            #call.map(drop)
        }
    };
    let variant = quote!(::gimlet_vm::declare::Body::Setter(__write));
    Body { items, variant, direct: quote!(::gimlet_vm::native_entry!(write __write)), numeric: quote!(None) }
}
