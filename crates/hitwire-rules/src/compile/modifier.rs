//! Compiles an effect's `stats`, and refuses those that would depend on themselves.

use super::Compiler;
use super::scope::Site;
use crate::format;
use crate::program::Modifier;
use crate::stats::StatId;
use hitwire_model::ByFormat;

pub(super) fn modifiers(compiler: &mut Compiler) -> Vec<Modifier> {
    let written: Vec<(&str, &format::Modifier)> = match compiler.written.stats.as_deref() {
        None => Vec::new(),
        Some(ByFormat::One(stats)) => {
            let all = [
                ("maxHealth", &stats.max_health),
                ("scale", &stats.scale),
                ("speed", &stats.speed),
                ("damage", &stats.damage),
                ("healing", &stats.healing),
            ];
            all.into_iter().filter_map(|(name, modifier)| Some((name, modifier.as_ref()?))).collect()
        }
        Some(ByFormat::Two(stats)) => stats.0.iter().map(|(name, modifier)| (&**name, modifier)).collect(),
    };
    compiler.check_count("stats", written.len(), 64);
    compiler.site = if compiler.is_format_2() { Site::Modifier } else { Site::Stacks };
    written.into_iter().take(64).filter_map(|(name, written)| modifier(compiler, name, written)).collect()
}

fn modifier(compiler: &mut Compiler, name: &str, written: &format::Modifier) -> Option<Modifier> {
    let field = format!("stats.{name}");
    let stat = compiler.stat_at(&field, name, StatId::MAX_HEALTH)?;
    compiler.reads.stats.clear();
    let parts = [("add", &written.add), ("mul", &written.mul), ("min", &written.min), ("max", &written.max)];
    let parts = parts.map(|(key, written)| compiler.number(&format!("{field}.{key}"), written));
    let condition = compiler.condition(&format!("{field}.if"), &written.r#if);
    let read = std::mem::take(&mut compiler.reads.stats);
    let [own, all] = &mut *compiler.dependencies;
    let Some(&other) = read
        .iter()
        .find(|&&other| own.leads(other, stat))
        .or(read.iter().find(|&&other| all.leads(other, stat)))
    else {
        read.iter()
            .for_each(|&other| [&mut *own, &mut *all].into_iter().for_each(|known| known.add(stat, other)));
        return Some(Modifier { stat, parts, condition });
    };
    let (is_own, other) = (own.leads(other, stat), &compiler.library.stats.names[other.0]);
    let cycle = match &**other {
        "maxHealth" if name == "maxHealth" => {
            "makes a cycle: it reads health or maxHealth, and health depends on maxHealth".into()
        }
        other if other == name => format!("makes a cycle: {name} depends on itself"),
        other => format!("makes a cycle: {name} depends on {other}, which depends on {name}"),
    };
    if is_own {
        compiler.refuse(&field, &format!("{cycle}; read self.base('{name}'), or keep the number in a var"));
    } else {
        compiler.warn(&field, &format!("{cycle} through an earlier pack, so this modifier is left out"));
    }
    None
}
