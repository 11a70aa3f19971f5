//! Applies a node's content. A part that is invalid is reported, and keeps its last valid value.

use std::sync::Arc;

use super::{HostedWorld, Message};
use crate::base::coords::Area;
use crate::base::error::Result;
use crate::blocks::foreign::Foreign;
use crate::blocks::registry::Registry;
use crate::source::Source;
use crate::terrain::AuthoredEdits;
use crate::world::Content;

/// A part of the content that can be wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is named after its field of `Content`")]
pub enum ContentPart {
    Blocks,
    Source,
    Bounds,
    Authored,
    /// The parts are valid each, but not together.
    Whole,
    /// The block set lacks names that the world uses.
    MissingBlocks,
}

/// A source to use from now on.
pub struct NewSource {
    /// The source itself.
    pub source: Arc<dyn Source>,
    /// Whether it makes the same blocks as the last, so that what has been streamed can stay.
    pub is_same_terrain: bool,
    /// Each block's name, after the part of the source that names it.
    pub named_blocks: Vec<(String, String)>,
}

/// The parts of the content that may have changed. One that is absent stays as it is.
#[derive(Default)]
#[allow(missing_docs, reason = "each is named after its field of `Content`")]
pub struct ContentUpdate {
    pub blocks: Option<Registry>,
    pub source: Option<NewSource>,
    pub seed: Option<i64>,
    pub bounds: Option<Area>,
    pub authored: Option<AuthoredEdits>,
}

#[derive(Default)]
pub(super) struct Reconciler {
    /// Whether problems are only listed, as an editor needs, where half-typed values are the rule.
    is_quiet: bool,
    has_content: bool,
    problems: [Option<String>; ContentPart::MissingBlocks as usize + 1],
    have_problems_changed: bool,
    named_blocks: Vec<(String, String)>,
    /// The placeholders that have been reported.
    known_placeholders: Vec<String>,
}

impl HostedWorld {
    /// Has problems with the content only listed, and not printed.
    pub fn keep_problems_quiet(&mut self) {
        self.reconciler.is_quiet = true;
    }

    /// Whether any content has been given.
    pub fn has_content(&self) -> bool {
        self.reconciler.has_content
    }

    /// The value of a part of the content, unless it is invalid. Then that is its problem.
    pub fn accept<T>(&mut self, part: ContentPart, value: Result<T>) -> Option<T> {
        let message = value.as_ref().err().map(ToString::to_string);
        let sentence = message.as_ref().map(|message| {
            let mut sentence = format!("{message}.");
            sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            sentence
        });
        self.reconciler.set_problem(part, sentence);
        self.messages.extend(message.filter(|_| !self.reconciler.is_quiet).map(Message::Error));
        value.ok()
    }

    /// Applies all of an update in one reload, and tells whether it is in force. A change of the block
    /// types alone leaves the view in place.
    pub fn reconcile(&mut self, update: ContentUpdate) -> bool {
        let old = self.content().clone();
        let checked = update.bounds.map(|bounds| Content::check_bounds(bounds).map(|()| bounds));
        let bounds = checked.and_then(|bounds| self.accept(ContentPart::Bounds, bounds));
        let (seed, bounds) = (update.seed.unwrap_or(old.seed), bounds.unwrap_or(old.bounds));
        let is_same_terrain = self.has_content()
            && (seed, bounds) == (old.seed, old.bounds)
            && update.authored.is_none()
            && update.source.as_ref().is_none_or(|new| new.is_same_terrain);
        if is_same_terrain && update.blocks.is_none() {
            return true;
        }
        let (source, named_blocks) =
            update.source.map(|new| (new.source, new.named_blocks)).unzip();
        let content = Content {
            blocks: update.blocks.unwrap_or(old.blocks),
            source: source.unwrap_or(old.source),
            authored: update.authored.unwrap_or(old.authored),
            seed,
            bounds,
        };
        let applied = if is_same_terrain {
            self.world.set_block_types(content)
        } else {
            self.world.set_content(content)
        };
        let is_applied = self.accept(ContentPart::Whole, applied).is_some();
        if is_applied {
            let reconciler = &mut self.reconciler;
            reconciler.has_content = true;
            reconciler.named_blocks =
                named_blocks.unwrap_or(std::mem::take(&mut reconciler.named_blocks));
            self.report_placeholders();
        }
        is_applied
    }

    /// Says, once for each, which names have no block in the set. Call it after anything that can
    /// bring new names.
    pub fn report_placeholders(&mut self) {
        let (reconciler, registry) = (&mut self.reconciler, self.world.registry());
        // A schematic's import has listed its own.
        let lacking = || registry.stand_ins().filter(|name| !Foreign::is_minecraft(name));
        if lacking().eq(&reconciler.known_placeholders) {
            return;
        }
        let all: Vec<String> = lacking().map(String::from).collect();
        let mut problems = Vec::new();
        for (is_of_known_type, shown_as, fix) in [
            (false, "placeholders", "blocks of those names"),
            (true, "their types with default values", "those values"),
        ] {
            let names =
                all.iter().filter(|name| registry.is_of_known_type(name) == is_of_known_type);
            let new = reconciler.describe(
                names.clone().filter(|name| !reconciler.known_placeholders.contains(name)),
            );
            let warning = new.map(|names| {
                format!("the block set lacks {names}; they are kept, and show as {shown_as}")
            });
            self.messages.extend(warning.filter(|_| !reconciler.is_quiet).map(Message::Warning));
            problems.extend(reconciler.describe(names).map(|names| {
                format!("The block set lacks {names}. They show as {shown_as} until it has {fix}.")
            }));
        }
        reconciler.set_problem(
            ContentPart::MissingBlocks,
            (!problems.is_empty()).then(|| problems.join(" ")),
        );
        reconciler.known_placeholders = all;
    }

    /// What is wrong with the content, as sentences.
    pub fn problems(&self) -> impl Iterator<Item = &str> {
        self.reconciler.problems.iter().flatten().map(String::as_str)
    }

    /// Whether this part was invalid when it was last given.
    pub fn has_problem(&self, part: ContentPart) -> bool {
        self.reconciler.problems[part as usize].is_some()
    }

    /// Whether the problems have changed since the last call.
    pub fn take_problem_change(&mut self) -> bool {
        std::mem::take(&mut self.reconciler.have_problems_changed)
    }
}

impl Reconciler {
    fn set_problem(&mut self, part: ContentPart, problem: Option<String>) {
        self.have_problems_changed |= self.problems[part as usize] != problem;
        self.problems[part as usize] = problem;
    }

    /// A list of names, each with the part of the source that uses it.
    fn describe<'a>(&self, names: impl Iterator<Item = &'a String>) -> Option<String> {
        let described =
            names.map(|name| match self.named_blocks.iter().find(|named| named.1 == *name) {
                Some((part, _)) => format!("{name:?} (in {part})"),
                None => format!("{name:?}"),
            });
        described.reduce(|list, name| format!("{list}, {name}"))
    }
}
