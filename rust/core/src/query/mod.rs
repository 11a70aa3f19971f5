//! Questions about the terrain: rays, moving boxes and paths.

mod footing;
pub(crate) mod motion;
pub(crate) mod path;
pub(crate) mod ray;

pub use footing::Walker;
pub use motion::Motion;
pub use path::Path;
pub use ray::Hit;
