//! Reading a Rust function's signature as a built-in's.

use proc_macro2::{Group, TokenStream as Tokens, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, FnArg, Ident, ItemFn, Lit, Pat, PathArguments, ReturnType, Type};

pub struct Signature {
    function: Ident,
    pub help: String,
    pub is_always_inlined: bool,
    pub parameters: Vec<Parameter>,
    result: ReturnType,
}

pub struct Parameter {
    pub name: String,
    pub role: Role,
    is_mutable: bool,
    /// The type as it is written.
    written: Type,
    /// The type, less any `&` or `&mut`.
    target: Type,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Vm,
    Context,
    Heap,
    State,
    This,
    Required,
    Optional,
    Rest,
}

/// The name as GML spells it: without `r#`, or underscores that only keep Rust happy.
pub fn plain_name(name: &Ident) -> String {
    name.to_string().trim_start_matches("r#").trim_matches('_').to_owned()
}

impl Signature {
    pub fn read(function: &ItemFn) -> syn::Result<Self> {
        let lines =
            function.attrs.iter().filter_map(|attribute| match &attribute.meta.require_name_value().ok()?.value {
                Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
                _ => None,
            });
        Ok(Self {
            function: function.sig.ident.clone(),
            help: lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" "),
            is_always_inlined: function
                .attrs
                .iter()
                .any(|attribute| attribute.meta.require_list().is_ok_and(|list| list.path.is_ident("inline"))),
            parameters: function.sig.inputs.iter().map(Parameter::read).collect::<syn::Result<_>>()?,
            result: function.sig.output.clone(),
        })
    }

    /// The parameters that GML supplies.
    pub fn arguments(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters
            .iter()
            .filter(|parameter| matches!(parameter.role, Role::Required | Role::Optional | Role::Rest))
    }

    /// The variant of `EffectClass` that the parameters which GML does not supply allow.
    pub fn effect(&self) -> Tokens {
        let any = |test: fn(&Parameter) -> bool| self.parameters.iter().any(test);
        if any(|parameter| parameter.role == Role::Vm && parameter.is_mutable) {
            quote!(RunsScripts)
        } else if any(|parameter| parameter.is_mutable) {
            quote!(ChangesState)
        } else if self.arguments().count() < self.parameters.len() {
            quote!(ReadsState)
        } else {
            quote!(Pure)
        }
    }

    /// For a function from `f64`s to an `f64` or a `bool`: a closure that calls it with the first of an array of numbers,
    /// and whether it gives a `bool`.
    pub fn numeric_call(&self) -> Option<(Tokens, bool)> {
        let is = |written: &Type, name: &str| matches!(written, Type::Path(path) if path.path.is_ident(name));
        let ReturnType::Type(_, result) = &self.result else { return None };
        let takes_numbers = !self.parameters.is_empty() && self.parameters.iter().all(|it| is(&it.written, "f64"));
        let (function, positions) = (&self.function, 0..self.parameters.len());
        let call = quote!(|__numbers| ::gimlet_vm::Value::from(#function(#(__numbers[#positions]),*)));
        (takes_numbers && (is(result, "f64") || is(result, "bool"))).then(|| (call, is(result, "bool")))
    }

    /// Statements that convert the arguments, borrow the state, call the function and convert its result.
    pub fn call(&self, this: Tokens, argument: impl Fn(usize, &Parameter) -> Tokens) -> Tokens {
        let (mut conversions, mut passed, mut states, mut state_types) = (vec![], vec![], vec![], vec![]);
        let mut index = 0;
        for (position, parameter) in self.parameters.iter().enumerate() {
            let local = format_ident!("__parameter{position}");
            passed.push(match parameter.role {
                Role::Vm | Role::Context => quote!(__vm),
                Role::Heap => quote!(&mut __vm.heap),
                _ => quote!(#local),
            });
            match parameter.role {
                Role::Vm | Role::Context | Role::Heap => {}
                Role::State => {
                    states.push(local);
                    state_types.push(&parameter.target);
                }
                Role::This => conversions.push(quote!(let #local = #this;)),
                Role::Required | Role::Optional | Role::Rest => {
                    let value = argument(index, parameter);
                    conversions.push(quote!(let #local = #value;));
                    index += 1;
                }
            }
        }
        let borrow = if self.parameters.iter().any(|parameter| parameter.role == Role::State && parameter.is_mutable) {
            quote!(let (#(#states,)*) = __vm.state.many::<(#(#state_types,)*)>();)
        } else {
            quote!(#(let #states = __vm.state.get::<#state_types>();)*)
        };
        let function = &self.function;
        quote! {
            #(#conversions)*
            #borrow
            ::gimlet_vm::IntoValue::into_value(#function(#(#passed),*), &mut __vm.heap)
        }
    }
}

impl Parameter {
    fn read(input: &FnArg) -> syn::Result<Self> {
        let FnArg::Typed(typed) = input else { return Err(syn::Error::new_spanned(input, "a built-in has no `self`")) };
        let name =
            pattern_name(&typed.pat).ok_or_else(|| syn::Error::new_spanned(input, "this parameter needs a name"))?;
        let (is_reference, target) = match &*typed.ty {
            Type::Reference(reference) => (true, &*reference.elem),
            other => (false, other),
        };
        let type_name = match target {
            Type::Path(path) => path.path.segments.last().map(|segment| segment.ident.to_string()),
            _ => None,
        };
        let role = match (is_reference, type_name.as_deref()) {
            (true, Some("Vm")) => Role::Vm,
            (true, Some("Context")) => Role::Context,
            (true, Some("Heap")) => Role::Heap,
            (true, None) => Role::Rest,
            (true, Some(name)) if name != "str" => Role::State,
            (false, Some("This")) => Role::This,
            (false, Some("Option")) => Role::Optional,
            _ => Role::Required,
        };
        let is_mutable = matches!(&*typed.ty, Type::Reference(reference) if reference.mutability.is_some());
        Ok(Self { name, role, is_mutable, written: (*typed.ty).clone(), target: target.clone() })
    }

    /// The type that one argument is converted to, in a form that is valid outside the function.
    pub fn converted_type(&self) -> Tokens {
        let inside_option = match &self.written {
            Type::Path(path) if self.role == Role::Optional => path.path.segments.last().map(|last| &last.arguments),
            _ => None,
        };
        without_lifetimes(match inside_option {
            Some(PathArguments::AngleBracketed(inside)) => inside.args.to_token_stream(),
            _ if self.role == Role::Rest => quote!(::gimlet_vm::Value),
            _ => self.written.to_token_stream(),
        })
    }
}

/// Replaces each lifetime with `'_`.
fn without_lifetimes(tokens: Tokens) -> Tokens {
    let mut follows_quote = false;
    let replace = |token: TokenTree| -> TokenTree {
        let is_quote = matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '\'');
        match (std::mem::replace(&mut follows_quote, is_quote), token) {
            (true, name) => Ident::new("_", name.span()).into(),
            (_, TokenTree::Group(group)) => Group::new(group.delimiter(), without_lifetimes(group.stream())).into(),
            (_, other) => other,
        }
    };
    tokens.into_iter().map(replace).collect()
}

/// The name in `name` or in `Wrapper(name)`.
fn pattern_name(pattern: &Pat) -> Option<String> {
    match pattern {
        Pat::Ident(pattern) => Some(plain_name(&pattern.ident)),
        Pat::TupleStruct(pattern) => pattern_name(pattern.elems.first()?),
        _ => None,
    }
}
