//! Arranges the finished wasm so that gzip finds more repeats in it. Only the order of its functions and the numbers
//! of their locals change, so an optimising engine makes the same code of it.

mod order;
mod slots;
mod variables;

use anyhow::Result;
use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};
use wasm_encoder::reencode::{self, Reencode, RoundtripReencoder};
use wasm_encoder::{CodeSection, Encode, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Operator, Parser, Payload, ValType, Validator};

struct Function<'w> {
    /// Its index in the wasm as it came.
    index: u32,
    signature: u32,
    params: usize,
    /// The types of its parameters, and then of its other locals.
    locals: Vec<ValType>,
    code: Vec<Step<'w>>,
}

struct Step<'w> {
    operator: Operator<'w>,
    /// The local that it reads or writes, in place of the operator's own.
    local: Option<usize>,
    /// A hash of the operator, less its local.
    shape: u64,
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn local_of<'o>(operator: &'o mut Operator) -> Option<&'o mut u32> {
    match operator {
        Operator::LocalGet { local_index }
        | Operator::LocalSet { local_index }
        | Operator::LocalTee { local_index } => Some(local_index),
        _ => None,
    }
}

fn step(mut operator: Operator) -> Result<Step> {
    let local = local_of(&mut operator).map(|local| std::mem::take(local) as usize);
    let mut bytes = Vec::new();
    RoundtripReencoder.instruction(operator.clone())?.encode(&mut bytes);
    Ok(Step { operator, local, shape: hash_of(bytes) })
}

fn functions_of(wasm: &[u8]) -> Result<Vec<Function<'_>>> {
    let (mut types, mut signatures, mut bodies) = (Vec::new(), Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::TypeSection(all) => types = all.into_iter_err_on_gc_types().collect::<Result<_, _>>()?,
            Payload::FunctionSection(all) => signatures = all.into_iter().collect::<Result<_, _>>()?,
            Payload::CodeSectionEntry(body) => bodies.push(body),
            _ => {}
        }
    }
    let imports = Validator::new().validate_all(wasm)?.as_ref().function_count() - bodies.len() as u32;
    let mut functions = Vec::new();
    for ((index, signature), body) in (imports..).zip(signatures).zip(bodies) {
        let mut locals = types[signature as usize].params().to_vec();
        let params = locals.len();
        for group in body.get_locals_reader()? {
            let (count, kind) = group?;
            locals.resize(locals.len() + count as usize, kind);
        }
        let code = body.get_operators_reader()?.into_iter().map(|operator| step(operator?));
        functions.push(Function { index, signature, params, locals, code: code.collect::<Result<_>>()? });
    }
    Ok(functions)
}

pub fn arrange(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut functions = functions_of(wasm)?;
    // Each step gives the other more to go by.
    for _ in 0..2 {
        functions = order::by_likeness(functions);
        slots::assign(&mut functions)?;
    }
    let mut module = Module::new();
    Arranged(&functions).parse_core_module(&mut module, Parser::new(0), wasm)?;
    let arranged = module.finish();
    Validator::new().validate_all(&arranged)?;
    Ok(arranged)
}

/// Copies a module, with these functions in place of its own.
struct Arranged<'f>(&'f [Function<'f>]);

type Copied<T = ()> = Result<T, reencode::Error>;

impl Reencode for Arranged<'_> {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Copied<u32> {
        let indices = || self.0.iter().map(|function| function.index);
        let place = indices().position(|index| index == old);
        Ok(place.zip(indices().min()).map_or(old, |(place, imports)| imports + place as u32))
    }

    fn parse_function_section(&mut self, section: &mut FunctionSection, _: FunctionSectionReader) -> Copied {
        for function in self.0 {
            section.function(function.signature);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, section: &mut CodeSection, _: CodeSectionReader) -> Copied {
        for Function { params, locals, code, .. } in self.0 {
            let locals = self.val_types(locals[*params..].to_vec())?;
            let mut body = wasm_encoder::Function::new_with_locals_types(locals);
            for step in code {
                let mut operator = step.operator.clone();
                if let Some((place, local)) = local_of(&mut operator).zip(step.local) {
                    *place = local as u32;
                }
                body.instruction(&self.instruction(operator)?);
            }
            section.function(&body);
        }
        Ok(())
    }
}
