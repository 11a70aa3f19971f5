//! The names that other games give their blocks, such as `minecraft:oak_stairs[facing=east,half=top]`.

mod colors;
mod luanti;
mod numbered;
mod stand_in;

use std::collections::BTreeMap;

use crate::blocks::properties::Spelling;

const MINECRAFT: &str = "minecraft";
/// Where the front of one of our blocks points, by its yaw.
const FRONTS: [&str; 4] = ["north", "west", "south", "east"];

/// A name with a namespace. Old Minecraft's numbers and Luanti's `param2` are put in modern Minecraft's terms.
pub(crate) struct Foreign {
    pub namespace: String,
    pub name: String,
    pub values: BTreeMap<String, String>,
}

impl Foreign {
    pub fn parse(spelt: &str) -> Option<Self> {
        let Spelling { type_name, pairs } = Spelling::parse(spelt);
        let (namespace, name) = type_name.split_once(':')?;
        if let (Ok(id), Ok(data)) = (namespace.parse(), name.parse()) {
            return Some(numbered::named(id, data));
        }
        let mut foreign = Self::new(namespace, name);
        pairs.into_iter().for_each(|(key, value)| foreign.set(key, value));
        luanti::explain_param2(&mut foreign);
        Some(foreign)
    }

    /// Whether it is Minecraft's, which no game is expected to have a block for.
    pub fn is_minecraft(spelt: &str) -> bool {
        spelt.split_once(':').is_some_and(|(own, _)| own == MINECRAFT || own.parse::<u16>().is_ok())
    }

    pub fn value(&self, key: &str) -> &str {
        self.values.get(key).map_or("", String::as_str)
    }

    /// The state in which one of our blocks stands as this one does.
    pub fn state(&self) -> u8 {
        let facing = FRONTS.iter().position(|&front| front == self.value("facing"));
        // These face the way that the player looked who placed them, and all others the player.
        let faces_away = self.has_word(&["stairs", "stair", "door", "bed"]);
        let yaw = match facing {
            Some(yaw) => (yaw as u8 + 2 * u8::from(faces_away)) % 4,
            None => u8::from(self.value("axis") == "x"),
        };
        let is_flipped = self.has_word(&["stairs", "stair", "slab"])
            && [self.value("half"), self.value("type")].contains(&"top");
        yaw | u8::from(is_flipped) << 2
    }

    fn new(namespace: &str, name: &str) -> Self {
        Self { namespace: namespace.into(), name: name.into(), values: BTreeMap::new() }
    }

    fn set(&mut self, key: &str, value: impl ToString) {
        self.values.insert(key.into(), value.to_string());
    }

    fn has_word(&self, words: &[&str]) -> bool {
        self.name.split('_').any(|word| words.contains(&word))
    }
}

/// The name of the same block in a mirror across x.
pub(crate) fn mirrored_name(spelt: &str) -> String {
    match spelt {
        _ if Foreign::parse(spelt).is_none() => spelt.into(),
        _ if spelt.contains("facing=east") => spelt.replace("facing=east", "facing=west"),
        _ => spelt.replace("facing=west", "facing=east"),
    }
}
