//! Two rewrites of the compiled wasm, which stable Rust has no flag for.

use std::collections::BTreeMap;
use walrus::ir::{Call, Const, Instr, InstrSeq, LoadKind, MemArg, StoreKind, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{FunctionBuilder, FunctionId, FunctionKind, MemoryId, Module, ValType};

/// Past this, `memory.copy` is as quick as loads and stores.
const LONGEST_UNROLLED: u32 = 160;

/// Functions that only word a panic. Nothing prints those words in wasm, where a panic is a trap.
const PANICS: [&str; 5] = ["::panicking::", "::slice_error_fail", "::slice_index_fail", "::unwrap_failed", "::expect_failed"];

/// Makes each panic trap at once, so that wasm-opt can drop the code that formats its message.
pub fn silence_panics(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let is_panic = function.name.as_ref().is_some_and(|name| PANICS.iter().any(|part| name.contains(part)));
        if let (true, FunctionKind::Local(local)) = (is_panic, &mut function.kind) {
            let entry = local.entry_block();
            local.block_mut(entry).instrs.clear();
            local.builder_mut().func_body().unreachable();
        }
    }
}

/// Rust moves a struct with `memory.copy`, for which V8 leaves wasm and calls into C. This sends
/// each small copy of a known size to a function of plain loads and stores.
pub fn unroll_small_copies(module: &mut Module) -> anyhow::Result<()> {
    let memory = module.get_memory_id()?;
    // wasm-opt drops those that nothing calls.
    let copiers = (4..=LONGEST_UNROLLED).step_by(4).map(|size| (size, copier(module, memory, size))).collect();
    let mut unroller = Unroller(copiers);
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut unroller, function, function.entry_block());
    }
    Ok(())
}

/// A function of `(to, from)`. It loads all before it stores any, as the two may overlap.
fn copier(module: &mut Module, memory: MemoryId, size: u32) -> FunctionId {
    let [to, from] = [(); 2].map(|()| module.locals.add(ValType::I32));
    let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32; 2], &[]);
    builder.name(format!("copy_{size}"));
    let mut body = builder.func_body();
    let words = (0..size).step_by(8).map(|offset| (MemArg { align: 1, offset: offset.into() }, size - offset >= 8));
    for (at, is_whole) in words.clone() {
        let kind = if is_whole { LoadKind::I64 { atomic: false } } else { LoadKind::I32 { atomic: false } };
        body.local_get(to).local_get(from).load(memory, kind, at);
    }
    for (at, is_whole) in words.rev() {
        let kind = if is_whole { StoreKind::I64 { atomic: false } } else { StoreKind::I32 { atomic: false } };
        body.store(memory, kind, at);
    }
    builder.finish(vec![to, from], &mut module.funcs)
}

struct Unroller(BTreeMap<u32, FunctionId>);

impl VisitorMut for Unroller {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        // Of two neighbours, the later is dropped when this returns true.
        sequence.instrs.dedup_by(|(copy, _), (size, _)| {
            let (Instr::Const(Const { value: Value::I32(bytes) }), Instr::MemoryCopy(_)) = (&*size, &*copy) else { return false };
            let Some(&func) = self.0.get(&bytes.cast_unsigned()) else { return false };
            *size = Instr::Call(Call { func });
            true
        });
    }
}
