//! Rules that turn other games' names for blocks into ours. `docs/schematics.md` gives their form.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{LEAVE_ALONE, Volume};
use crate::base::error::{Error, Result};
use crate::blocks::block::Block;
use crate::blocks::foreign::Foreign;
use crate::blocks::properties::Spelling;

/// Levels and structures are made through these, so a released rule must keep its result.
pub const BUILT_IN_RULES: &str = include_str!("built_in_mapping.txt");
const MAX_RULE_BYTES: usize = 1 << 20;
/// In place of a block, it ends the search with none.
const KEEP: &str = "<keep>";

static BUILT_IN: LazyLock<Mapping> =
    LazyLock::new(|| Mapping::parse(BUILT_IN_RULES, false).unwrap_or_default());

/// Each part may have wildcards.
#[derive(Clone)]
struct Pattern {
    namespace: String,
    name: String,
    values: Vec<(String, String)>,
}

/// The first rule that fits a name counts.
#[derive(Clone, Default)]
pub struct Mapping {
    rules: Vec<(Pattern, String)>,
    falls_back: bool,
}

impl Mapping {
    /// If it `falls_back`, the built-in rules follow these.
    pub fn parse(text: &str, falls_back: bool) -> Result<Self> {
        Error::check_size("the mapping's rules", text.len(), MAX_RULE_BYTES)?;
        let mut rules = Vec::new();
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (number, line) in (1..).zip(lines.map(str::trim)) {
            if !line.is_empty() && !line.starts_with('#') {
                let parsed = parse_rule(line);
                rules.extend(
                    parsed.map_err(|error| {
                        error.within(format_args!("line {number} of the mapping"))
                    })?,
                );
            }
        }
        Ok(Self { rules, falls_back })
    }

    /// The volume with our names and states. A name that no rule fits stays.
    pub fn apply(&self, mut volume: Volume) -> Volume {
        let mut states = BTreeMap::new();
        for (&number, name) in &mut volume.names {
            if let Some((own, state)) = self.block_for(name) {
                *name = own;
                states.extend((state != 0).then_some((number, state)));
            }
        }
        let stand = |block: Block| {
            states
                .get(&block.id())
                .map_or(block, |&state| Block(block.turned(state & 3).0 ^ u16::from(state & 4)))
        };
        for chunk in
            volume.chunks.values_mut().filter(|own| !own.all(|block| stand(block) == block))
        {
            chunk.replace_each(stand);
        }
        volume
    }

    /// For each of another game's types that no rule fits, how many blocks the volume has.
    pub fn unmapped(&self, volume: &Volume) -> BTreeMap<String, usize> {
        let is_unmapped =
            |name: &String| Foreign::parse(name).is_some() && self.block_for(name).is_none();
        let names: BTreeMap<_, _> = volume.names.iter().filter(|own| is_unmapped(own.1)).collect();
        let mut counts = BTreeMap::new();
        for (block, count) in volume.chunks.values().flat_map(|chunk| chunk.counts()) {
            if let Some(name) = names.get(&block.id()) {
                *counts.entry(Spelling::parse(name).type_name.into()).or_default() += count;
            }
        }
        counts
    }

    fn block_for(&self, name: &str) -> Option<(String, u8)> {
        let foreign = Foreign::parse(name)?;
        let mut rules = self.rules.iter().chain(BUILT_IN.rules.iter().filter(|_| self.falls_back));
        let (_, target) =
            rules.find(|rule| rule.0.fits(&foreign, name)).filter(|rule| rule.1 != KEEP)?;
        let state = if target == LEAVE_ALONE { 0 } else { foreign.state() };
        Some((filled_in(target, &foreign), state))
    }
}

impl Pattern {
    fn fits(&self, foreign: &Foreign, spelt: &str) -> bool {
        let has_type =
            |(namespace, name)| fits(&self.name, name) && fits(&self.namespace, namespace);
        // An old schematic's block answers to its numbers too.
        (has_type((&foreign.namespace, &foreign.name))
            || spelt.split_once(':').is_some_and(has_type))
            && self
                .values
                .iter()
                .all(|(key, value)| foreign.values.get(key).is_some_and(|own| fits(value, own)))
    }
}

/// A `*` in the pattern stands for any text.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    between
        .and_then(|text| {
            middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))
        })
        .is_some()
}

/// A property whose value the foreign block lacks is left out.
fn filled_in(target: &str, foreign: &Foreign) -> String {
    let fill = |text: &str| {
        let values = foreign
            .values
            .iter()
            .map(|(key, value)| (key.as_str(), value))
            .chain([("name", &foreign.name)]);
        values
            .fold(text.to_owned(), |text, (key, value)| text.replace(&format!("{{{key}}}"), value))
    };
    let filled = fill(target);
    let mut spelling = Spelling::parse(&filled);
    spelling.pairs.retain(|pair| !pair.1.contains('{'));
    spelling.to_string()
}

fn parse_rule(line: &str) -> Result<Vec<(Pattern, String)>> {
    let malformed = |expected| Error::invalid("the rule", format_args!("{line:.80}"), expected);
    let sides = line.split_once("->").map(|(patterns, target)| (patterns.trim(), target.trim()));
    let (patterns, target) = sides
        .filter(|own| !own.0.is_empty())
        .ok_or_else(|| malformed("of the form: patterns -> block"))?;
    Error::check_name("the block after ->", target)?;
    let mut is_in_brackets = false;
    let words = patterns.split(|letter: char| {
        is_in_brackets = letter == '[' || is_in_brackets && letter != ']';
        !is_in_brackets && (letter.is_whitespace() || letter == ',')
    });
    let rules = words.filter(|word| !word.is_empty()).map(|word| {
        let Spelling { type_name, pairs } = Spelling::parse(word);
        if type_name.is_empty() || type_name.contains(['[', ']']) {
            return Err(malformed("one whose patterns are like name or name[key=value]"));
        }
        let (namespace, name) = type_name.split_once(':').unwrap_or(("*", type_name));
        let values = pairs.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
        Ok((Pattern { namespace: namespace.into(), name: name.into(), values }, target.to_owned()))
    });
    rules.collect()
}
