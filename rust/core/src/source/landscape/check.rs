//! The limits of a landscape's settings, and the blocks that they name.

use glam::IVec3;

use super::settings::check_template_size;
use super::{Biome, Habitat, Landscape, Ore, Placement, Structure, Template};
use crate::base::coords::Cell;
use crate::base::error::{Error, Result};

pub(super) const HEIGHTS: std::ops::RangeInclusive<i32> = -4096..=4096;

fn within<T>(part: impl std::fmt::Display, result: Result<T>) -> Result<T> {
    result.map_err(|error| error.within(part))
}

impl Landscape {
    /// Names the first setting that is out of range, and the biome, structure or ore it is in.
    pub fn check(&self) -> Result<()> {
        Error::check_range("algorithm", self.algorithm, 1..=2)?;
        Error::check_range("lava_level", self.lava.as_ref().map_or(0, |lava| lava.level), HEIGHTS)?;
        Error::check_range("the number of biomes", self.biomes.len(), 1..=64)?;
        Error::check_range("the number of ores", self.ores.len(), 0..=64)?;
        Error::check_range("biome_size", self.biome_size, 16.0..=16_384.0)?;
        Error::check_range("sea_level", self.sea_level, HEIGHTS)?;
        Error::check_range("water_amount", self.water_amount, 0.0..=1.0)?;
        Error::check_range("cave_amount", self.cave_amount, 0.0..=1.0)?;
        Error::check_range("site_spacing", self.site_spacing, 256..=16_384)?;
        self.biomes.iter().try_for_each(|biome| {
            within(format_args!("biome {:?}", biome.name), biome.check(self.algorithm))
        })?;
        self.ores
            .iter()
            .try_for_each(|ore| within(format_args!("ore {:?}", ore.block), ore.check()))?;
        let cells: usize = self
            .structures()
            .flat_map(Structure::all_templates)
            .map(|template| template.blocks.len())
            .sum();
        Error::check_range("the number of cells in all templates", cells, 0..=1 << 22)?;
        self.named_blocks()
            .into_iter()
            .try_for_each(|(part, name)| within(part, Error::check_name("a block's name", name)))
    }

    /// Each use of a block's name, with the part of the landscape that it is in.
    pub fn named_blocks(&self) -> Vec<(String, &str)> {
        let mut named = Vec::new();
        let mut add = |part: String, names: Vec<_>| {
            named.extend(names.into_iter().map(|name: &String| (part.clone(), name.as_str())))
        };
        add("the landscape".into(), vec![&self.rock_block, &self.water_block, &self.beach_block]);
        let lava = self.lava.iter().filter(|_| self.algorithm > 1);
        add("the landscape".into(), lava.map(|lava| &lava.block).collect());
        for ore in &self.ores {
            add(format!("ore {:?}", ore.block), vec![&ore.block]);
        }
        for biome in &self.biomes {
            let plants = biome.all_plants().map(|plant| &plant.0);
            add(
                format!("biome {:?}", biome.name),
                [&biome.surface_block, &biome.soil_block, &biome.peak_block]
                    .into_iter()
                    .chain(plants)
                    .collect(),
            );
        }
        for structure in self.structures() {
            let path = (!structure.pieces.is_empty()).then_some(&structure.path_block);
            add(
                format!("structure {:?}", structure.name),
                structure
                    .all_templates()
                    .flat_map(|template| &template.names)
                    .chain(path)
                    .collect(),
            );
        }
        named
    }

    pub(super) fn structures(&self) -> impl Iterator<Item = &Structure> {
        self.biomes.iter().flat_map(|biome| &biome.structures)
    }
}

fn needs_second_algorithm(what: &'static str, value: impl std::fmt::Display) -> Error {
    Error::invalid(what, value, "left out, unless the landscape's algorithm is 2")
}

impl Biome {
    fn all_plants(&self) -> impl Iterator<Item = &(String, f64)> {
        self.plants.iter().chain(self.niches.all())
    }

    fn check(&self, algorithm: u32) -> Result<()> {
        if let Some((name, _)) = self.niches.all().next().filter(|_| algorithm == 1) {
            return Err(needs_second_algorithm(
                "a plant of the water or the caves",
                format_args!("{name:?}"),
            ));
        }
        Error::check_name("the name", &self.name)?;
        Error::check_range("temperature", self.temperature, -1.0..=1.0)?;
        Error::check_range("moisture", self.moisture, -1.0..=1.0)?;
        Error::check_range("base_height", self.base_height, -4096.0..=4096.0)?;
        Error::check_range("hill_height", self.hill_height, 0.0..=4096.0)?;
        Error::check_range("ruggedness", self.ruggedness, 0.0..=1.0)?;
        Error::check_range("soil_depth", self.soil_depth, 0..=64)?;
        Error::check_range("peak_height", self.peak_height, HEIGHTS)?;
        Error::check_range("the number of plants", self.all_plants().count(), 0..=64)?;
        Error::check_range("the number of structures", self.structures.len(), 0..=64)?;
        self.all_plants().try_for_each(|plant| {
            Error::check_range("a plant's chance", plant.1, 0.0..=1.0).map(drop)
        })?;
        self.structures.iter().try_for_each(|structure| {
            within(format_args!("structure {:?}", structure.name), structure.check(algorithm))
        })
    }
}

impl Ore {
    fn check(&self) -> Result<()> {
        Error::check_range("min_height", self.min_height, HEIGHTS)?;
        Error::check_range("max_height", self.max_height, self.min_height..=*HEIGHTS.end())?;
        Error::check_range("veins_per_chunk", self.veins_per_chunk, 0.0..=64.0)?;
        Error::check_range("vein_size", self.vein_size, 1..=256).map(drop)
    }
}

impl Structure {
    pub(super) fn all_templates(&self) -> impl Iterator<Item = &Template> {
        self.templates.iter().chain(&self.pieces)
    }

    fn check(&self, algorithm: u32) -> Result<()> {
        let is_site = self.placement == Placement::Site;
        if self.habitat != Habitat::Land && (algorithm == 1 || is_site) {
            return Err(needs_second_algorithm("placement", "underground or on a sea bed"));
        }
        let mut is_rare = is_site;
        if let Habitat::Underground(min_height, max_height) = self.habitat {
            Error::check_range("min_height", min_height, HEIGHTS)?;
            Error::check_range("max_height", max_height, min_height..=*HEIGHTS.end())?;
            is_rare = true;
        }
        Error::check_name("the name", &self.name)?;
        Error::check_range("frequency", self.frequency, 0.0..=if is_rare { 1.0 } else { 16.0 })?;
        Error::check_range("the number of templates", self.templates.len(), 1..=64)?;
        Error::check_range(
            "the number of pieces",
            self.pieces.len(),
            0..=if is_site { 64 } else { 0 },
        )?;
        Error::check_range("piece_count", self.piece_count, 0..=32)?;
        self.templates.iter().try_for_each(|template| {
            template.check(Template::MAX_SIDE / if is_site { 1 } else { 2 })
        })?;
        self.pieces.iter().try_for_each(|piece| piece.check(Template::MAX_SIDE / 2))
    }
}

impl Template {
    fn check(&self, width: i32) -> Result<()> {
        let size = IVec3::from(self.size);
        check_template_size(size, width)?;
        Error::check_range("the template's depth", self.depth, 0..=size.y)?;
        let is_whole = self.blocks.len() == size.element_product() as usize
            && self.blocks.iter().all(|block| usize::from(block.id()) < self.names.len());
        if !is_whole {
            return Err(Error::invalid("the template's data", "inconsistent", "as it was saved"));
        }
        Error::check_range("the number of markers", self.markers.len(), 0..=1024)?;
        match self.markers().find(|(_, cell)| {
            !crate::base::coords::Area::new(IVec3::ZERO, size).grown(8).contains(*cell)
        }) {
            Some((name, Cell(cell))) => Err(Error::invalid(
                "a marker",
                format_args!("{name:?} at {cell}"),
                "within 8 cells of its template",
            )),
            None => Ok(()),
        }
    }
}
