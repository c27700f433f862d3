//! Compiles an effect's `stats`, and refuses those that would depend on themselves.

use super::Compiler;
use super::declare::Through;
use super::link::Sort;
use super::scope::Site;
use crate::format;
use crate::program::Modifier;
use crate::stats::StatId;
use hitwire_model::FindingCode;

pub(super) fn modifiers(compiler: &mut Compiler) -> Vec<Modifier> {
    let written = compiler.written.stats.as_ref().map_or(&[][..], |stats| &stats.0);
    compiler.check_count("stats", written.len(), 64);
    compiler.site = Site::Modifier;
    written.iter().take(64).filter_map(|(name, written)| modifier(compiler, name, written)).collect()
}

fn modifier(compiler: &mut Compiler, name: &str, written: &format::Modifier) -> Option<Modifier> {
    let field = format!("stats.{name}");
    let stat = compiler.stat_at(&field, name, StatId::MAX_HEALTH)?;
    compiler.need(Sort::Reader, name, &field);
    compiler.reads.stats.clear();
    let parts = [("add", &written.add), ("mul", &written.mul), ("min", &written.min), ("max", &written.max)];
    let parts = parts.map(|(key, written)| compiler.number(&format!("{field}.{key}"), written));
    let condition = compiler.condition(&format!("{field}.if"), &written.r#if);
    let read = std::mem::take(&mut compiler.reads.stats);
    let Err((through, other)) = compiler.dependencies.add(stat, &read) else {
        return Some(Modifier { stat, parts, condition });
    };
    let other = &compiler.library.stats.names[other.0];
    let cycle = match &**other {
        "maxHealth" if name == "maxHealth" => {
            "makes a cycle: it reads health or maxHealth, and health depends on maxHealth".into()
        }
        other if other == name => format!("makes a cycle: {name} depends on itself"),
        other => format!("makes a cycle: {name} depends on {other}, which depends on {name}"),
    };
    let fix = format!("read self.base('{name}'), or keep the number in a var");
    match through {
        Through::Itself => compiler.report(FindingCode::StatCycle, &field, &format!("{cycle}; {fix}")),
        Through::Game => compiler.report(
            FindingCode::StatCycle,
            &field,
            &format!("{cycle} through the game's own packs; {fix}"),
        ),
        Through::Peer => compiler.warn(
            FindingCode::StatCycle,
            &field,
            &format!("{cycle} through an earlier pack, so this modifier is left out"),
        ),
    }
    None
}
