//! The body of an `impl Read`.

use crate::declaration::{Declaration, Field, Object, option};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Fields, Index};

pub fn items(input: &DeriveInput) -> syn::Result<TokenStream> {
    let has = |name| option(&input.attrs, "serde", name).map(|found| found.is_some());
    let (blank, fill) = match &input.data {
        Data::Struct(data) if matches!(data.fields, Fields::Unnamed(_)) => {
            tuple(data.fields.len(), has("transparent")?)
        }
        _ => match Declaration::of(input)? {
            Declaration::Object(only) => object(&only, has("default")?),
            Declaration::Words(words) => self::words(&words),
            Declaration::Tagged(variants) => tagged(&variants),
        },
    };
    let name = &input.ident;
    Ok(quote! {
        use hitwire_model::read;
        impl read::Read for #name {
            #[inline]
            fn blank() -> Self { #blank }
            fn fill(&mut self, node: &impl read::Source) -> read::Reading { #fill }
        }
    })
}

/// The bodies of `blank` and of `fill`.
type Bodies = (TokenStream, TokenStream);

fn tuple(length: usize, is_transparent: bool) -> Bodies {
    let blanks = (0..length).map(|_| quote!(read::Read::blank()));
    let parts = (0..length).map(Index::from);
    let fill = match is_transparent {
        true => quote!(read::Read::fill(&mut self.0, node)),
        false => quote!(node.parts(&mut |part| { #(read::Read::fill(&mut self.#parts, part)?;)* Ok(()) })),
    };
    (quote!(Self(#(#blanks),*)), fill)
}

fn blank(Object { path, fields, .. }: &Object) -> TokenStream {
    let values = fields.iter().map(|Field { ident, default, .. }| match default {
        Some(default) => quote!(#ident: #default()),
        None => quote!(#ident: read::Read::blank()),
    });
    quote!(#path { #(#values),* })
}

fn keys(Object { fields, .. }: &Object) -> TokenStream {
    let keys = fields.iter().map(|field| &field.key);
    quote!(&[#(#keys),*])
}

/// An arm that fills an object's fields from `_entries`. `has_defaults` says that all of them have one.
fn arm(Object { path, fields, .. }: &Object, has_defaults: bool) -> TokenStream {
    let idents = fields.iter().map(|field| &field.ident);
    let steps = fields.iter().map(|Field { ident, default, .. }| match has_defaults || default.is_some() {
        true => quote!(_entries.replace(#ident);),
        false => quote!(_entries.fill(#ident);),
    });
    quote!(#path { #(#idents),* } => { #(#steps)* })
}

fn object(only: &Object, has_defaults: bool) -> Bodies {
    let (keys, arm) = (keys(only), arm(only, has_defaults));
    let fill = quote! {
        let mut _entries = read::Entries::of_struct(node, #keys);
        match self { #arm }
        _entries.end()
    };
    (if has_defaults { quote!(Default::default()) } else { blank(only) }, fill)
}

/// A `match` that gives the blank of the variant at `index`.
fn variant_at(variants: &[Object]) -> TokenStream {
    let (indices, blanks) = (1..variants.len(), variants.iter().skip(1).map(blank));
    quote!(match index { #(#indices => #blanks,)* _ => <Self as read::Read>::blank() })
}

fn words(words: &[Object]) -> Bodies {
    let (names, variant) = (words.iter().map(|word| &word.name), variant_at(words));
    (blank(&words[0]), quote!(node.word(&[#(#names),*]).map(|index| *self = #variant)))
}

fn tagged(variants: &[Object]) -> Bodies {
    let (names, variant) = (variants.iter().map(|variant| &variant.name), variant_at(variants));
    let (keys, arms) = (variants.iter().map(keys), variants.iter().map(|variant| arm(variant, false)));
    let fill = quote! {
        const KEYS: &[read::Words] = &[#(#keys),*];
        let mut node = *node;
        let index = node.take_type(&[#(#names),*])?;
        *self = #variant;
        let mut _entries = read::Entries::of_struct(&node, KEYS[index]);
        match self { #(#arms)* }
        _entries.end()
    };
    (blank(&variants[0]), fill)
}
