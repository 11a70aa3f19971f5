//! How a slot keeps a source's settings. `docs/save-format.md` gives the forms.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Habitat, Landscape, Lava, Niches, NoiseShape, NoiseSource};
use crate::base::codec::{Reader, write};
use crate::source::{Source, SourceRecord};

/// A landscape's version is its algorithm. Those of noise sources count from here.
const NOISE_VERSION: u32 = 1001;

/// The fields that a landscape's own encoding skips, in the order of its biomes and structures.
#[derive(Serialize, Deserialize)]
struct Additions {
    lava: Option<Lava>,
    niches: Vec<Niches>,
    habitats: Vec<Habitat>,
}

fn encode(landscape: &Landscape) -> Vec<u8> {
    let mut settings = Vec::new();
    write(&mut settings, landscape);
    if landscape.algorithm > 1 {
        let additions = Additions {
            lava: landscape.lava.clone(),
            niches: landscape.biomes.iter().map(|biome| biome.niches.clone()).collect(),
            habitats: landscape.structures().map(|structure| structure.habitat).collect(),
        };
        write(&mut settings, &additions);
    }
    settings
}

fn decode(reader: &mut Reader, algorithm: u32) -> Option<Landscape> {
    let mut landscape = Landscape { algorithm, ..reader.large().ok()? };
    if algorithm > 1 {
        let Additions { lava, niches, habitats } = reader.small().ok()?;
        landscape.lava = lava;
        landscape.biomes.iter_mut().zip(niches).for_each(|(biome, own)| biome.niches = own);
        let structures = landscape.biomes.iter_mut().flat_map(|biome| &mut biome.structures);
        structures.zip(habitats).for_each(|(structure, own)| structure.habitat = own);
    }
    Some(landscape)
}

pub(super) fn of_landscape(landscape: &Landscape) -> SourceRecord {
    SourceRecord::Landscape { version: landscape.algorithm, settings: encode(landscape).into() }
}

pub(super) fn of_noise(source: &NoiseSource) -> SourceRecord {
    let mut settings = encode(&source.dressing);
    write(&mut settings, &source.shape);
    SourceRecord::Landscape { version: NOISE_VERSION, settings: settings.into() }
}

/// What users call the sources that are recorded with this version.
pub(crate) fn kind_of(version: u32) -> &'static str {
    if version < NOISE_VERSION { "landscape" } else { "noise source" }
}

/// The source that a slot recorded, unless this release does not know it.
pub(crate) fn recorded_source(version: u32, settings: &[u8]) -> Option<Arc<dyn Source>> {
    let reader = &mut Reader::new(settings);
    let source: Arc<dyn Source> = match version {
        1 | 2 => Arc::new(decode(reader, version)?),
        NOISE_VERSION => {
            let dressing = decode(reader, 2)?;
            Arc::new(NoiseSource { dressing, shape: reader.small::<NoiseShape>().ok()? })
        }
        _ => return None,
    };
    source.check().ok().map(|()| source)
}
