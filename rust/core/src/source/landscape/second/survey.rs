//! Answers for the ground at many places near one another, and keeps the samples that they share.

use std::sync::Arc;

use glam::{IVec2, Vec3Swizzles, dvec2, ivec2};
use rustc_hash::FxHashMap;

use super::density::Plumbs;
use super::ground::{Ground, Waterside};
use super::relief::{Relief, Sample};
use super::{Form, Land};
use crate::source::landscape::NoiseShape;
use crate::source::landscape::layout::Site;
use crate::source::landscape::noise::{STEP, blend, ramp};
use crate::source::landscape::noise_source::Sampler;

/// A site keeps this share of the land's rise and fall, up to so many blocks.
const SITE_SLOPE: (f64, f64) = (0.35, 4.0);
/// How far around a building the ground is brought to its height.
const APRON: f64 = 6.0;

/// Which sites a survey levels the land for.
enum Sites {
    None,
    All,
    /// One that is being planned.
    Planned(Arc<Site>),
}

pub(super) struct Survey<'a> {
    pub land: &'a Land,
    sites: Sites,
    /// False while the buildings have no heights yet.
    has_aprons: bool,
    /// The site around the column that was last asked for.
    last_site: Option<(IVec2, Option<Arc<Site>>)>,
    samples: FxHashMap<IVec2, Sample>,
    last_samples: Option<(IVec2, [Sample; 4])>,
    plumbs: Plumbs,
}

impl<'a> Survey<'a> {
    pub fn new(land: &'a Land) -> Self {
        Self { sites: Sites::All, ..Self::bare(land) }
    }

    /// Of the land as it would be without sites.
    pub fn bare(land: &'a Land) -> Self {
        let (samples, plumbs) = Default::default();
        Self {
            land,
            sites: Sites::None,
            has_aprons: true,
            last_site: None,
            samples,
            last_samples: None,
            plumbs,
        }
    }

    pub fn of_plan(land: &'a Land, site: Arc<Site>, has_aprons: bool) -> Self {
        Self { sites: Sites::Planned(site), has_aprons, ..Self::bare(land) }
    }

    pub fn site(&mut self, at: IVec2) -> Option<Arc<Site>> {
        match (&self.sites, &self.last_site) {
            (Sites::None, _) => None,
            (Sites::Planned(site), _) => Some(site.clone()),
            (Sites::All, Some((column, site))) if *column == at >> 4 => site.clone(),
            (Sites::All, _) => {
                self.last_site.insert((at >> 4, self.land.site_around((at & !15) + 8))).1.clone()
            }
        }
    }

    pub fn ground(&mut self, at: IVec2) -> Ground {
        match &self.land.form {
            Form::Relief(relief) => {
                let corner = at & !(STEP - 1);
                let samples = match self.last_samples {
                    Some((last, samples)) if last == corner => samples,
                    _ => {
                        let corners = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)];
                        let samples = corners.map(|step| self.sample(relief, corner + step * STEP));
                        self.last_samples.insert((corner, samples)).1
                    }
                };
                let mut draft = relief.between(&self.land.settings, &samples, at);
                if draft.ground.shore >= 0.0 {
                    draft.height = self.with_aprons(at, draft.height);
                }
                relief.finish(draft, at)
            }
            Form::Heights(noise) => self.of_heights(noise, at),
            Form::Density(density) => {
                let ground = density.ground(at, &mut self.plumbs);
                self.beside_water(Ground { is_open: true, ..ground })
            }
        }
    }

    /// The same for the horizon, from one sample, and without its slope.
    pub fn far_ground(&mut self, at: IVec2, has_rivers: bool) -> Ground {
        match &self.land.form {
            Form::Relief(relief) => {
                let sample = self.levelled(relief.sample(&self.land.settings, at, has_rivers), at);
                relief.finish(relief.between(&self.land.settings, &[sample; 4], at), at)
            }
            Form::Heights(noise) => {
                let height = self.noise_height(noise, at).0;
                self.beside_water(Ground::plain(height.floor() as i32))
            }
            Form::Density(density) => self.ground(density.snapped(at)),
        }
    }

    fn sample(&mut self, relief: &Relief, at: IVec2) -> Sample {
        if let Some(known) = self.samples.get(&at) {
            return *known;
        }
        let sample = self.levelled(relief.sample(&self.land.settings, at, true), at);
        self.samples.insert(at, sample);
        sample
    }

    fn levelled(&mut self, mut sample: Sample, at: IVec2) -> Sample {
        if let Some(site) = self.site(at) {
            let (level, levelling) = (f64::from(self.land.sea_level), site.levelling(at));
            // The water's edge stays where it is.
            let share = levelling * ramp(0.0, 12.0, sample.shores.nearest());
            sample.rise =
                blend(sample.rise, (eased(&site, level + sample.rise) - level).max(0.5), share);
            sample.cliff *= 1.0 - levelling;
            sample.wildness *=
                ramp(-2.0, 8.0, (at - site.middle).as_dvec2().length() - f64::from(site.radius));
        }
        sample
    }

    /// `height`, brought to that of the buildings nearby.
    fn with_aprons(&mut self, at: IVec2, height: f64) -> f64 {
        let Some(site) = self.site(at).filter(|site| site.is_within(at, APRON as i32 + 1)) else {
            return height;
        };
        let (mut nearest, mut sum, mut weights) = (APRON, 0.0, 0.0);
        for stamp in site.stamps(site.structure(&self.land.settings)).filter(|_| self.has_aprons) {
            let area = stamp.area().grown(1);
            let gap = (at - at.clamp(area.min.xz(), area.max.xz() - 1)).as_dvec2().length();
            let top = f64::from(stamp.origin.y + stamp.template.depth) + 0.5;
            if gap == 0.0 {
                return top;
            }
            let weight = (1.0 / gap - 1.0 / APRON).max(0.0);
            (nearest, sum, weights) = (nearest.min(gap), sum + weight * top, weights + weight);
        }
        if weights == 0.0 { height } else { blend(sum / weights, height, nearest / APRON) }
    }

    /// With how much a site has levelled it.
    fn noise_height(&mut self, (shape, sampler): &(NoiseShape, Sampler), at: IVec2) -> (f64, f64) {
        let share = shape.curve_at(f64::from(sampler.flat(at)) * 0.5 + 0.5).clamp(0.0, 1.0);
        let height = blend(shape.min_height.into(), shape.max_height.into(), share) + 0.5;
        self.site(at).map_or((height, 0.0), |site| {
            (blend(height, eased(&site, height), site.levelling(at)), site.levelling(at))
        })
    }

    fn of_heights(&mut self, noise: &(NoiseShape, Sampler), at: IVec2) -> Ground {
        let (height, levelling) = self.noise_height(noise, at);
        let [east, south] = [IVec2::X, IVec2::Y].map(|way| self.noise_height(noise, at + way).0);
        let patch = self.land.patches.at(at.as_dvec2());
        let foot = self.with_aprons(at, height).floor() as i32;
        self.beside_water(Ground {
            slope: dvec2(east - height, south - height).length(),
            patch,
            is_open: patch < -0.3 && levelling == 0.0,
            ..Ground::plain(foot)
        })
    }

    /// A noise's coast is wherever its ground meets the water.
    fn beside_water(&self, ground: Ground) -> Ground {
        let above = ground.top() - self.land.sea_level;
        let waterside = match above {
            _ if self.land.water == Default::default() => return ground,
            ..0 => Waterside::Sea,
            0..2 => Waterside::Beach,
            2.. => Waterside::Inland,
        };
        Ground { waterside, shore: f64::from(above) * 4.0, ..ground }
    }
}

/// What a height of the land becomes within a site.
fn eased(site: &Site, height: f64) -> f64 {
    let top = f64::from(site.top) + 0.5;
    top + ((height - top) * SITE_SLOPE.0).clamp(-SITE_SLOPE.1, SITE_SLOPE.1)
}
