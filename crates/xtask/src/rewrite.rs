//! Rewrites of the compiled wasm, which stable Rust has no flag for.

use std::collections::BTreeMap;
use walrus::ir::{
    BinaryOp, Call, Const, ExtendedLoad, Instr, InstrSeq, LoadKind, MemArg, StoreKind, UnaryOp, Value,
    VisitorMut, dfs_pre_order_mut,
};
use walrus::{
    ConstExpr, Data, DataKind, FunctionBuilder, FunctionId, FunctionKind, InstrSeqBuilder, MemoryId, Module,
    ValType,
};

/// Past this, `memory.copy` is as quick as loads and stores.
const LONGEST_UNROLLED: u32 = 160;

/// Functions that only word a panic. Nothing prints those words in wasm, where a panic is a trap.
const PANICS: [&str; 10] = [
    "::panicking::",
    "::slice_error_fail",
    "::slice_index_fail",
    "::len_mismatch_fail",
    "::unwrap_failed",
    "::expect_failed",
    "cell::panic_already",
    "raw_vec::handle_error",
    "::handle_alloc_error",
    // Clippy keeps `{:?}` out of our own messages.
    "::fmt::Debug>::fmt",
];

/// Makes each panic trap at once, so that wasm-opt can drop the code that formats its message.
pub fn silence_panics(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let is_panic =
            function.name.as_ref().is_some_and(|name| PANICS.iter().any(|part| name.contains(part)));
        if let (true, FunctionKind::Local(local)) = (is_panic, &mut function.kind) {
            let entry = local.entry_block();
            local.block_mut(entry).instrs.clear();
            local.builder_mut().func_body().unreachable();
        }
    }
}

/// Fills with zeros each panic's file, line and column, which nothing reads any more.
pub fn blank_panic_places(module: &mut Module) {
    let ids: Vec<_> = module.data.iter().map(Data::id).collect();
    for id in ids {
        let Data { kind, value: bytes, .. } = module.data.get_mut(id);
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = kind else { continue };
        let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
        // A place is four words, of which the first two are its file's name.
        let place_at = |at: usize| {
            let (start, length) = (word(at)?.checked_sub(*base as usize)?, word(at + 4)?);
            let name = str::from_utf8(bytes.get(start..start + length)?).ok()?;
            let is_path = name.bytes().all(|byte| byte.is_ascii_graphic()) && name.ends_with(".rs");
            is_path.then_some([at..at + 16, start..start + length])
        };
        let places: Vec<_> = (0..bytes.len()).step_by(4).filter_map(place_at).flatten().collect();
        places.into_iter().for_each(|range| bytes[range].fill(0));
    }
}

/// The allocator takes a block's size only to assert it. Without that, wasm-opt drops the code that works each size out.
pub fn free_by_address(module: &mut Module) -> Option<()> {
    let named = |parts: [&str; 2]| {
        let is_named = |name: &String| name.contains(parts[0]) && name.ends_with(parts[1]);
        module.funcs.iter().find(|function| function.name.as_ref().is_some_and(is_named))
    };
    // Another toolchain may inline `free`, and its wasm is then only a little larger.
    let free = named(["Dlmalloc", "::free"]).filter(|free| module.types.params(free.ty()).len() == 1)?.id();
    let dealloc = named(["__rustc", "::__rust_dealloc"])?.id();
    let local = module.funcs.get_mut(dealloc).kind.unwrap_local_mut();
    let (entry, address) = (local.entry_block(), local.args[0]);
    local.block_mut(entry).instrs.clear();
    local.builder_mut().func_body().local_get(address).call(free);
    Some(())
}

/// Rust moves a struct with `memory.copy` and clears one with `memory.fill`, for which V8 leaves wasm
/// and calls into C. This sends each small one to a function of plain loads and stores.
pub fn unroll_small_copies(module: &mut Module) -> anyhow::Result<()> {
    let memory = module.get_memory_id()?;
    // wasm-opt drops those that nothing calls.
    let unrolled = |size| (size, [copier(module, memory, size), filler(module, memory, size)]);
    let by_size = (1..=LONGEST_UNROLLED).map(unrolled).collect();
    let mut unroller = Unroller { by_size, any_size: any_copier(module, memory) };
    for (id, function) in module.funcs.iter_local_mut() {
        if id != unroller.any_size {
            dfs_pre_order_mut(&mut unroller, function, function.entry_block());
        }
    }
    Ok(())
}

/// The offset, load and store of each of the fewest words that cover `size` bytes.
fn words(size: u32) -> Vec<(MemArg, LoadKind, StoreKind)> {
    let (atomic, kind) = (false, ExtendedLoad::ZeroExtend);
    let (width, load, store) = match size {
        8.. => (8, LoadKind::I64 { atomic }, StoreKind::I64 { atomic }),
        4.. => (4, LoadKind::I64_32 { kind }, StoreKind::I64_32 { atomic }),
        2.. => (2, LoadKind::I64_16 { kind }, StoreKind::I64_16 { atomic }),
        _ => (1, LoadKind::I64_8 { kind }, StoreKind::I64_8 { atomic }),
    };
    // The last may overlap the one before it.
    let at = |offset: u32| MemArg { align: 1, offset: offset.min(size - width).into() };
    (0..size).step_by(width as usize).map(|offset| (at(offset), load, store)).collect()
}

/// A function of `(to, from)`. It loads all before it stores any, as the two may overlap.
fn copier(module: &mut Module, memory: MemoryId, size: u32) -> FunctionId {
    let [to, from] = [(); 2].map(|()| module.locals.add(ValType::I32));
    let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32; 2], &[]);
    let mut body = builder.name(format!("copy_{size}")).func_body();
    for (at, load, _) in words(size) {
        body.local_get(to).local_get(from).load(memory, load, at);
    }
    for (at, _, store) in words(size).into_iter().rev() {
        body.store(memory, store, at);
    }
    builder.finish(vec![to, from], &mut module.funcs)
}

/// A function of `(to, byte)`.
fn filler(module: &mut Module, memory: MemoryId, size: u32) -> FunctionId {
    let [to, byte, word] = [ValType::I32, ValType::I32, ValType::I64].map(|kind| module.locals.add(kind));
    let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32; 2], &[]);
    let mut body = builder.name(format!("fill_{size}")).func_body();
    body.local_get(byte).i32_const(0xff).binop(BinaryOp::I32And).unop(UnaryOp::I64ExtendUI32);
    body.i64_const(0x0101_0101_0101_0101).binop(BinaryOp::I64Mul).local_set(word);
    for (at, _, store) in words(size) {
        body.local_get(to).local_get(word).store(memory, store, at);
    }
    builder.finish(vec![to, byte], &mut module.funcs)
}

/// A function of `(to, from, size)`. It copies up to 16 bytes, as most strings are, as two words.
fn any_copier(module: &mut Module, memory: MemoryId) -> FunctionId {
    let [to, from, size] = [(); 3].map(|()| module.locals.add(ValType::I32));
    let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32; 3], &[]);
    let mut body = builder.name("copy_any".into()).func_body();
    for width in [8, 4, 2, 1] {
        let (at, load, store) = words(width)[0];
        // Whether `size` is from `width` to twice that.
        body.local_get(size).i32_const(width as i32).binop(BinaryOp::I32Sub);
        body.i32_const(width as i32).binop(BinaryOp::I32LeU);
        let copy = |then: &mut InstrSeqBuilder| {
            then.local_get(to).local_get(from).load(memory, load, at);
            for start in [to, from] {
                then.local_get(start).local_get(size).binop(BinaryOp::I32Add);
                then.i32_const(width as i32).binop(BinaryOp::I32Sub);
            }
            then.load(memory, load, at).store(memory, store, at).store(memory, store, at).return_();
        };
        body.if_else(None, copy, |_| {});
    }
    body.local_get(to).local_get(from).local_get(size).memory_copy(memory, memory);
    builder.finish(vec![to, from, size], &mut module.funcs)
}

struct Unroller {
    /// Each size's copier and filler.
    by_size: BTreeMap<u32, [FunctionId; 2]>,
    any_size: FunctionId,
}

impl VisitorMut for Unroller {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        // Of two neighbours, the later is dropped when this returns true.
        sequence.instrs.dedup_by(|(operation, _), (size, _)| {
            let Instr::Const(Const { value: Value::I32(bytes) }) = size else { return false };
            let func = match (self.by_size.get(&bytes.cast_unsigned()), operation) {
                (Some(&[copier, _]), Instr::MemoryCopy(_)) => copier,
                (Some(&[_, filler]), Instr::MemoryFill(_)) => filler,
                _ => return false,
            };
            *size = Instr::Call(Call { func });
            true
        });
        for (operation, _) in &mut sequence.instrs {
            if matches!(operation, Instr::MemoryCopy(_)) {
                *operation = Instr::Call(Call { func: self.any_size });
            }
        }
    }
}
