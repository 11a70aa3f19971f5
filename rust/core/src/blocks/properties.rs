//! A type's named properties, and how a choice of their values is spelt: `wheat[age=3]`.

use std::fmt;

use crate::base::error::{Error, Result};
use crate::base::limits::MAX_VALUES_OF_A_TYPE;
use crate::blocks::behaviour::{FALLING, FLOW_PROPERTY};
use crate::blocks::orientation::{Orientation, Pose};

/// A value of a property. Two are the same if they are spelt the same, as 1 and 1.0 are.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is named after its type")]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Name(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Name(value) => value.fmt(f),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Property {
    pub name: String,
    pub values: Vec<Value>,
    spellings: Vec<String>,
    /// What the number of a combination rises by from one value to the next.
    stride: usize,
}

impl Property {
    /// The index of its value in a combination.
    pub fn index_in(&self, combination: usize) -> usize {
        combination / self.stride % self.values.len()
    }

    /// The combination with the value at `index` in place of the one that it had.
    pub fn with_index(&self, combination: usize, index: usize) -> usize {
        combination - self.index_in(combination) * self.stride + index * self.stride
    }

    /// The number that a combination has among the other properties alone.
    pub fn without(&self, combination: usize) -> usize {
        combination % self.stride + combination / (self.stride * self.values.len()) * self.stride
    }

    pub fn find(&self, spelling: &str) -> Option<usize> {
        self.spellings.iter().position(|known| known == spelling)
    }

    pub fn index_of(&self, value: &Value) -> Result<usize> {
        self.find(&value.to_string()).ok_or_else(|| {
            let expected = format_args!("one of {}", listed(&self.spellings));
            Error::invalid("the value", value, expected)
                .within(format_args!("property {:?}", self.name))
        })
    }
}

/// The properties of one type. Each combination of their values has a number, and 0 is that of the defaults.
#[derive(Clone, Debug, Default)]
pub struct Properties {
    /// By name, so that the spelling does not depend on the order in which they were given.
    list: Vec<Property>,
    pub(crate) orientation: Orientation,
}

impl Properties {
    /// The first value of each is its default. An orientation that tilts the block adds the property `pose`.
    pub fn new(mut given: Vec<(String, Vec<Value>)>, orientation: Orientation) -> Result<Self> {
        for (kept, giver) in [(Pose::PROPERTY, "orientation"), (FLOW_PROPERTY, "flow_reach")] {
            if given.iter().any(|(name, _)| name == kept) {
                let expected = format_args!("another, since the block's {giver} gives that one");
                return Err(Error::invalid(
                    "a property's name",
                    format_args!("{kept:?}"),
                    expected,
                ));
            }
        }
        let poses = orientation.poses().iter().map(|pose| Value::Name(pose.name().into()));
        given.extend((poses.len() > 1).then(|| (Pose::PROPERTY.into(), poses.collect())));
        Self::of_all(given, orientation)
    }

    /// With one more, for the stages of a liquid.
    pub(crate) fn with_flow(&self) -> Result<Self> {
        let stages = (0..FALLING.into()).map(Value::Int).chain([Value::Name("falling".into())]);
        let own = self.list.iter().map(|own| (own.name.clone(), own.values.clone()));
        Self::of_all(
            own.chain([(FLOW_PROPERTY.into(), stages.collect())]).collect(),
            self.orientation,
        )
    }

    fn of_all(mut given: Vec<(String, Vec<Value>)>, orientation: Orientation) -> Result<Self> {
        let count =
            given.iter().fold(1usize, |count, (_, own)| count.saturating_mul(own.len().max(1)));
        let what = "the number of combinations of the properties' values";
        Error::check_range(what, count, 1..=MAX_VALUES_OF_A_TYPE)?;

        given.sort_by(|a, b| a.0.cmp(&b.0));
        let (mut list, mut stride) = (Vec::<Property>::new(), 1);
        for (name, values) in given {
            check_word("a property's name", &name, list.iter().map(|known| &known.name))?;
            let spellings: Vec<_> = values.iter().map(Value::to_string).collect();
            check_values(&spellings)
                .map_err(|error| error.within(format_args!("property {name:?}")))?;
            let count = values.len();
            list.push(Property { name, values, spellings, stride });
            stride *= count;
        }
        Ok(Self { list, orientation })
    }

    /// How many combinations there are.
    pub fn count(&self) -> usize {
        self.list.iter().map(|property| property.values.len()).product()
    }

    /// For each combination, whether every property that `condition` names has one of the values listed there.
    pub fn matching(&self, condition: &[(String, Vec<Value>)]) -> Result<Vec<bool>> {
        let mut matches = vec![true; self.count()];
        for (name, values) in condition {
            let property = self.named(name)?;
            let wanted = values.iter().map(|value| property.index_of(value));
            let wanted = wanted.collect::<Result<Vec<_>>>()?;
            for (combination, is_match) in matches.iter_mut().enumerate() {
                *is_match &= wanted.contains(&property.index_in(combination));
            }
        }
        Ok(matches)
    }

    /// The combination that has these values, and the defaults for all else.
    pub fn combination(&self, values: &[(String, Value)]) -> Result<usize> {
        values.iter().try_fold(0, |combination, (name, value)| {
            let property = self.named(name)?;
            Ok(property.with_index(combination, property.index_of(value)?))
        })
    }

    /// The name of each, with its value in a combination.
    pub fn values_in(&self, combination: usize) -> impl Iterator<Item = (&str, &Value)> {
        self.list.iter().map(move |own| (own.name.as_str(), &own.values[own.index_in(combination)]))
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Property> {
        self.list.iter().find(|property| property.name == name)
    }

    pub(crate) fn named(&self, name: &str) -> Result<&Property> {
        self.find(name).ok_or_else(|| {
            let names: Vec<_> = self.list.iter().map(|property| property.name.clone()).collect();
            let expected = match names.is_empty() {
                true => "in the block's properties, which are empty".into(),
                false => format!("one of {}", listed(&names)),
            };
            Error::invalid("the property", format_args!("{name:?}"), expected)
        })
    }

    pub(crate) fn pose_in(&self, combination: usize) -> Pose {
        self.find(Pose::PROPERTY)
            .map_or(Pose::Upright, |pose| Pose::ALL[pose.index_in(combination)])
    }

    /// Every value is spelt, or an update that reorders them would change what was saved.
    pub(crate) fn spell<'a>(&'a self, type_name: &'a str, combination: usize) -> Spelling<'a> {
        let pairs =
            self.list.iter().map(|own| (&*own.name, &*own.spellings[own.index_in(combination)]));
        Spelling { type_name, pairs: pairs.collect() }
    }

    /// Whether both spell and number every combination alike.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let words = |own: &Property| (own.name.clone(), own.spellings.clone());
        self.list.iter().map(words).eq(other.list.iter().map(words))
    }
}

/// A block's name in parts.
pub(crate) struct Spelling<'a> {
    pub type_name: &'a str,
    /// Each property with its value.
    pub pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Spelling<'a> {
    /// A name that does not end in a list of values is all the type's.
    pub fn parse(name: &'a str) -> Self {
        let parts = name.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
        let parsed = parts.and_then(|(type_name, list)| {
            let pairs = list.split(',').map(|pair| pair.split_once('='));
            let pairs = pairs.map(|pair| pair.map(|(name, value)| (name.trim(), value.trim())));
            Some(Self { type_name, pairs: pairs.collect::<Option<_>>()? })
        });
        parsed.unwrap_or(Self { type_name: name, pairs: Vec::new() })
    }
}

impl fmt::Display for Spelling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Upright goes without saying, so a type that gains poses keeps the name that it was saved by.
        // So do a liquid's source, and the plain grass, which were released with no properties.
        let said = self.pairs.iter().filter(|&&pair| {
            ![(Pose::PROPERTY, Pose::Upright.name()), (FLOW_PROPERTY, "0")].contains(&pair)
                && (self.type_name, pair) != ("grass", ("lush", "false"))
        });
        let list: Vec<_> = said.map(|(name, value)| format!("{name}={value}")).collect();
        match list.is_empty() {
            true => f.write_str(self.type_name),
            false => write!(f, "{}[{}]", self.type_name, list.join(",")),
        }
    }
}

fn check_values(spellings: &[String]) -> Result<()> {
    if spellings.is_empty() {
        return Err(Error::invalid("the list of values", "empty", "at least the default"));
    }
    let mut numbered = spellings.iter().enumerate();
    numbered.try_for_each(|(index, word)| check_word("a value", word, spellings[..index].iter()))
}

fn check_word<'a>(
    what: &'static str,
    word: &str,
    mut earlier: impl Iterator<Item = &'a String>,
) -> Result<()> {
    Error::check_name(what, word)?;
    let expected = if word.contains(['[', ']', ',', '=']) || word.trim() != word {
        "without any of [ ] , = and without spaces at its ends"
    } else if earlier.any(|other| other == word) {
        "given only once"
    } else {
        return Ok(());
    };
    Err(Error::invalid(what, format_args!("{word:?}"), expected))
}

fn listed(words: &[String]) -> String {
    const SHOWN: usize = 16;
    let rest = (words.len() > SHOWN).then(|| format!(" and {} more", words.len() - SHOWN));
    words[..words.len().min(SHOWN)].join(", ") + &rest.unwrap_or_default()
}
