//! Reads a type's declaration, with the names and defaults that its serde attributes give it.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Ident, LitStr, Path, Type};

pub enum Declaration {
    Object(Object),
    /// An enum whose variants have no fields.
    Words(Vec<Object>),
    Tagged(Vec<Object>),
}

/// A struct, or a variant.
pub struct Object {
    /// `Self`, or `Self::Variant`.
    pub path: TokenStream,
    pub name: String,
    pub fields: Vec<Field>,
    pub is_point: bool,
}

pub struct Field {
    pub ident: Ident,
    pub ty: Type,
    pub key: String,
    pub is_flat: bool,
    pub is_omitted: bool,
    /// The function that gives its value when it is left out.
    pub default: Option<Path>,
}

/// Whether `#[list(option)]` is among the attributes, and its text if it has any.
pub fn option(attributes: &[Attribute], list: &str, option: &str) -> syn::Result<Option<Option<LitStr>>> {
    let mut found = None;
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(list)) {
        attribute.parse_nested_meta(|meta| {
            let text = meta.value().ok().map(|value| value.parse()).transpose()?;
            if meta.path.is_ident(option) {
                found = Some(text);
            }
            Ok(())
        })?;
    }
    Ok(found)
}

fn camel_case(name: &str) -> String {
    let word = |(index, word): (usize, &str)| {
        let (first, rest) = word.split_at(1);
        (if index == 0 { first.to_lowercase() } else { first.to_uppercase() }) + rest
    };
    name.split('_').enumerate().map(word).collect()
}

/// The name that `#[serde(rename)]` gives, or else its own, in camel case if `is_camel`.
fn name_of(ident: &Ident, attributes: &[Attribute], is_camel: bool) -> syn::Result<String> {
    let (given, own) = (option(attributes, "serde", "rename")?.flatten(), ident.unraw().to_string());
    Ok(given.map_or_else(|| if is_camel { camel_case(&own) } else { own }, |given| given.value()))
}

fn fields(fields: &syn::Fields) -> syn::Result<Vec<Field>> {
    let field = |field: &syn::Field| {
        let ident = field.ident.clone().ok_or_else(|| syn::Error::new_spanned(field, "name this field"))?;
        let default =
            |path: Option<LitStr>| path.map_or(Ok(syn::parse_quote!(Default::default)), |path| path.parse());
        Ok(Field {
            key: name_of(&ident, &field.attrs, true)?,
            ident,
            ty: field.ty.clone(),
            is_flat: option(&field.attrs, "serde", "flatten")?.is_some(),
            is_omitted: option(&field.attrs, "serde", "skip_serializing_if")?.is_some(),
            default: option(&field.attrs, "serde", "default")?.map(default).transpose()?,
        })
    };
    fields.iter().map(field).collect()
}

impl Declaration {
    pub fn of(input: &DeriveInput) -> syn::Result<Self> {
        let is_renamed = option(&input.attrs, "serde", "rename_all")?.is_some();
        let variant = |variant: &syn::Variant| {
            let (ident, name) = (&variant.ident, name_of(&variant.ident, &variant.attrs, is_renamed)?);
            Ok(Object { path: quote!(Self::#ident), name, fields: fields(&variant.fields)?, is_point: false })
        };
        match &input.data {
            Data::Struct(data) => Ok(Self::Object(Object {
                path: quote!(Self),
                name: input.ident.to_string(),
                fields: fields(&data.fields)?,
                is_point: option(&input.attrs, "wire", "point")?.is_some(),
            })),
            Data::Enum(data) => {
                let variants = data.variants.iter().map(variant).collect::<syn::Result<Vec<_>>>()?;
                let are_words = variants.iter().all(|variant| variant.fields.is_empty());
                Ok(if are_words { Self::Words(variants) } else { Self::Tagged(variants) })
            }
            Data::Union(_) => Err(syn::Error::new_spanned(input, "a union has no layout")),
        }
    }
}

pub fn is_also_encoded(input: &DeriveInput) -> bool {
    option(&input.attrs, "wire", "both").is_ok_and(|both| both.is_some())
}
