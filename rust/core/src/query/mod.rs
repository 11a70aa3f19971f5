//! Questions about the terrain: rays, moving boxes, paths, counts, islands and maps.

pub(crate) mod census;
mod footing;
pub(crate) mod islands;
pub(crate) mod map;
pub(crate) mod motion;
pub(crate) mod path;
pub(crate) mod ray;
mod tall_ray;

pub use footing::Walker;
pub use islands::Island;
pub use map::Map;
pub use motion::Motion;
pub use path::Path;
pub use ray::Hit;
