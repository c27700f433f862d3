//! Derives how a type crosses to and from JavaScript, as `hitwire_model::wire` describes, and how it is read from JSON.
//!
//! `Encode` and `Decode` also give the type its `Layout`. One that has both says `#[wire(both)]`, so that it gets only one.

mod declaration;
mod read;

use declaration::{Declaration, Field, Object};
use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

/// Lets a type be part of a reply.
#[proc_macro_derive(Encode, attributes(wire, serde))]
pub fn derive_encode(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    derive(input, |input, declaration| {
        let (name, generics) = (&input.ident, &input.generics);
        let (shaped, body) = (shaped(input, declaration), encode(declaration));
        quote! {
            #shaped
            impl #generics wire::Encode for #name #generics {
                #[inline]
                fn encode(&self, writer: &mut impl wire::Writer) -> wire::Cell { #body }
            }
        }
    })
}

/// Lets a type be part of a call.
#[proc_macro_derive(Decode, attributes(wire, serde))]
pub fn derive_decode(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    derive(input, |input, declaration| {
        let (name, body) = (&input.ident, decode(declaration));
        let shaped = (!declaration::is_also_encoded(input)).then(|| shaped(input, declaration));
        quote! {
            #shaped
            impl wire::Decode for #name {
                #[inline(always)]
                fn decode(cell: wire::Cell, reader: &impl wire::Reader) -> Option<Self> { #body }
            }
        }
    })
}

/// Lets a type be read from JSON, as `hitwire_model::read` describes.
#[proc_macro_derive(Read, attributes(serde))]
pub fn derive_read(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let items = syn::parse(input).and_then(|input| read::items(&input));
    let items = items.unwrap_or_else(syn::Error::into_compile_error);
    quote!(const _: () = { #items };).into()
}

fn derive(
    input: proc_macro::TokenStream,
    items: fn(&DeriveInput, &Declaration) -> TokenStream,
) -> proc_macro::TokenStream {
    let items = syn::parse(input).and_then(|input| Ok(items(&input, &Declaration::of(&input)?)));
    let items = items.unwrap_or_else(syn::Error::into_compile_error);
    quote!(const _: () = { use hitwire_model::wire; #items };).into()
}

fn shaped(input: &DeriveInput, declaration: &Declaration) -> TokenStream {
    let (name, generics) = (&input.ident, &input.generics);
    let object = |Object { name, fields, is_point, .. }: &Object| {
        let fields = fields.iter().map(|Field { key, ty, is_flat, is_omitted, .. }| {
            quote!(wire::Field { key: #key, layout: <#ty as wire::Shaped>::LAYOUT, is_flat: #is_flat, is_omitted: #is_omitted })
        });
        quote!(wire::Object { name: #name, fields: &[#(#fields),*], is_point: #is_point })
    };
    let layout = match declaration {
        Declaration::Object(only) => {
            let only = object(only);
            quote!(Object(&#only))
        }
        Declaration::Words(words) => {
            let words = words.iter().map(|word| &word.name);
            quote!(Word(&[#(#words),*]))
        }
        Declaration::Tagged(variants) => {
            let (name, variants) = (name.to_string(), variants.iter().map(object));
            quote!(Tagged(#name, &[#(#variants),*]))
        }
    };
    quote!(impl #generics wire::Shaped for #name #generics { const LAYOUT: wire::Layout = wire::Layout::#layout; })
}

fn encode(declaration: &Declaration) -> TokenStream {
    let arm = |Object { path, fields, .. }: &Object, tag: TokenStream| {
        let idents: Vec<_> = fields.iter().map(|field| &field.ident).collect();
        quote!(#path { #(#idents),* } => {
            let cells = [#tag #(wire::Encode::encode(#idents, writer)),*];
            writer.row(cells)
        })
    };
    let arms: Vec<_> = match declaration {
        Declaration::Object(only) => vec![arm(only, quote!())],
        Declaration::Words(_) => return quote!(wire::Cell::of_index(*self as usize)),
        Declaration::Tagged(variants) => variants
            .iter()
            .enumerate()
            .map(|(tag, variant)| arm(variant, quote!(wire::Cell::of_index(#tag),)))
            .collect(),
    };
    quote!(match self { #(#arms)* })
}

fn decode(declaration: &Declaration) -> TokenStream {
    // `first` is where the bits of the given fields are, in the row.
    let object = |Object { path, fields, .. }: &Object, first: usize| {
        let (count, length) = (fields.len(), first + 1 + fields.len());
        let values = fields.iter().enumerate().map(|(index, Field { ident, default, .. })| {
            let absent =
                default.as_ref().map_or(quote!(wire::Decode::absent()?), |default| quote!(#default()));
            quote!(#ident: match row[#first].index() >> #index & 1 {
                0 => #absent,
                _ => wire::Decode::decode(row[#first + 1 + #index], reader)?,
            })
        });
        quote!({
            const { assert!(#count < 32, "a cell has no more bits for fields") };
            let row = reader.row::<#length>(cell)?;
            #path { #(#values),* }
        })
    };
    let (tag, values): (_, Vec<_>) = match declaration {
        Declaration::Object(only) => {
            let only = object(only, 0);
            return quote!(Some(#only));
        }
        Declaration::Words(words) => (quote!(cell), words.iter().map(|word| word.path.clone()).collect()),
        Declaration::Tagged(variants) => {
            (quote!(reader.row::<1>(cell)?[0]), variants.iter().map(|variant| object(variant, 1)).collect())
        }
    };
    let tags = 0..values.len();
    quote!(Some(match #tag.index() { #(#tags => #values,)* _ => return None }))
}
